#include "Source/MacroRepair.h"

#include "Source/Layout.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

static int openBrackets(Words All) {
  int Open = 0;
  for (const Word &W : All)
    Open += W.isAny({"{", "("}) - W.isAny({"}", ")"});
  return Open;
}

static bool hasDirective(StringRef Text) {
  return llvm::any_of(llvm::split(Text, '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return Line.consume_front("#") &&
           llvm::is_contained({"if", "ifdef", "ifndef", "else", "elif", "endif",
                               "define", "undef", "include", "pragma"},
                              Line.ltrim().take_while(llvm::isAlpha));
  });
}

/// Outside every function, where no statement can stand.
static bool isAtFileScope(Words Code, size_t Index) {
  const size_t Open = enclosingBracket(Code, Index);
  return Open == Code.size() || wordAt(Code, Open - 2).is("extern") ||
         wordAt(Code, Open - 1).is("namespace") ||
         wordAt(Code, Open - 2).is("namespace");
}

static bool usesParameter(const MacroDefinition &Macro, Words All) {
  for (size_t I = 0; I < All.size(); ++I)
    if (Macro.parameterIndex(All[I].Text) && !wordAt(All, I - 1).isName() &&
        !wordAt(All, I - 1).isAny({"*", "&"}))
      return true;
  return false;
}

static Words restOfLine(Words Code, size_t From) {
  size_t To = From + 1;
  while (To < Code.size() && !Code[To].StartsLine)
    ++To;
  return Code.slice(From, To - From);
}

/// Where the lines end that fell out of the macro; 0 if none did.
static unsigned endOfLostLines(const ScannedText &File,
                               const MacroDefinition &Macro) {
  constexpr size_t MaxLostWords = 1000;
  const Words Code = File.Code;
  const size_t First = firstWordFrom(Code, Macro.end());
  int Open = openBrackets(Macro.Body);
  unsigned End = Macro.end();
  size_t Next = First;
  while (Next < Code.size() && Next - First < MaxLostWords) {
    const Words Line = restOfLine(Code, Next);
    const StringRef Gap = File.Text.slice(End, Line.front().Offset);
    if (Open <= 0) {
      const bool IsStatement =
          Line[0].isAny({"do", "if", "else", "while", "{"}) ||
          (Next > First && (Code[Next - 1].isAny({"do", "else"}) ||
                            (Gap.count('\n') == 1 && isCallAt(Code, Next) &&
                             startsStatement(Code, Next)))) ||
          (Next == First && Macro.Body.empty() && Gap.count('\n') == 1 &&
           (Line[0].is("(") || isCallAt(Code, Next) || mentions(Line, "=")) &&
           usesParameter(Macro, Line));
      if (!IsStatement || Gap.count('\n') > 2 || hasDirective(Gap) ||
          !isAtFileScope(Code, First))
        break;
    } else if (hasDirective(Gap)) {
      return 0;
    }
    // A macro that opens a block on purpose is used before the block closes.
    if (mentions(Line, Macro.Name.Text))
      return 0;
    Open += openBrackets(Line);
    End = Line.back().end();
    Next += Line.size();
  }
  const Words Lost = Code.slice(First, Next - First);
  // The brace that closes a namespace does not belong to such a macro either.
  const bool Fits = Macro.Parameters.empty() ||
                    usesParameter(Macro, Macro.Body) ||
                    usesParameter(Macro, Lost);
  const bool DefinesFunction =
      llvm::any_of(llvm::seq(Lost.size()), [&](size_t I) {
        return isCallAt(Lost, I) && wordAt(Lost, I - 1).isName() &&
               !Lost[I].is("if") && !Lost[I].is("constexpr") &&
               wordAt(Lost, partnerOf(Lost, I + 1) + 1).is("{");
      });
  return Open == 0 && !Lost.empty() && Fits && !DefinesFunction ? End : 0;
}

/// Where the lines end that a "//" comment with a backslash swallowed.
static unsigned endOfSwallowedLines(StringRef Text, unsigned From) {
  unsigned End = lineEnd(Text, From);
  const auto Continues = [&] {
    return End < Text.size() &&
           Text.take_front(End).rtrim(" \t").ends_with("\\");
  };
  bool Commented = Text.slice(From, End).contains("//");
  bool SwallowsCode = false;
  while (Continues()) {
    const unsigned Start = nextLineStart(Text, End);
    End = lineEnd(Text, Start);
    const StringRef Line = Text.slice(Start, End).trim(" \t\\");
    SwallowsCode |= Commented && !Line.starts_with("//") &&
                    Line.find_first_of(";{}()") != StringRef::npos;
    Commented |= Line.starts_with("//");
  }
  return SwallowsCode ? End : 0;
}

/// The builtin that the word at \p Index was before markup ate its underscores.
static StringRef lostBuiltin(Words All, size_t Index) {
  const StringRef Core = All[Index].Text.trim('_');
  if (!All[Index].isName() || All[Index].Text.size() >= Core.size() + 4 ||
      !llvm::is_contained(
          {"LINE", "FILE", "FUNCTION", "PRETTY_FUNCTION", "VA_ARGS"}, Core))
    return "";
  const Word &Before = wordAt(All, Index - 1);
  const Word &After = wordAt(All, Index + 1);
  const bool IsType = Core == "FILE" &&
                      (After.isName() || wordAt(All, Index - 2).is("sizeof") ||
                       (After.isAny({"*", "&"}) && !Before.is("*")));
  return IsType || isQualifiedAt(All, Index) || After.is("(") ? "" : Core;
}

namespace {

class Repairer {
public:
  Repairer(const ScannedText &File, const MacroDefinition &Macro,
           MacroRepair &Into)
      : File(File), Macro(Macro), Into(Into) {}

  void repairLines() {
    const StringRef Text = File.Text;
    for (unsigned Start = Macro.HeadEnd;; Start = nextLineStart(Text, Start)) {
      const unsigned End = lineEnd(Text, Start);
      const bool IsLast = End >= Into.End;
      StringRef Line = Text.slice(Start, End).rtrim(" \t");
      const bool Continued = Line.consume_back("\\");
      repairLine(Start, Line, IsLast);
      if (!Continued && !IsLast) {
        Into.LostBackslashes = true;
        change(Start + Line.size(), End - Start - Line.size(), " \\");
      }
      if (IsLast)
        return;
    }
  }

private:
  void change(unsigned Offset, unsigned Length, const Twine &Text) {
    std::vector<MacroRepair::Change> &Changes = Into.Changes;
    if (!Changes.empty() &&
        Changes.back().Offset + Changes.back().Length == Offset) {
      Changes.back().Length += Length;
      Changes.back().Text += Text.str();
    } else {
      Changes.push_back({Offset, Length, Text.str()});
    }
  }

  void repairLine(unsigned Start, StringRef Line, bool IsLast) {
    // The semicolon keeps a line that begins with '#' from being a directive.
    const std::string Copy = (";" + Line).str();
    const ScannedText Scanned = scanText(Copy);
    const Words All = Scanned.Code;
    for (size_t I = 1; I < All.size(); ++I) {
      const unsigned At = Start + All[I].Offset - 1;
      if (All[I].is("\\")) {
        Into.JoinedLines = true;
        if (I + 1 == All.size())
          change(At, 1, "");
        else
          change(At + 1, 0, newlineOf(File.Text) + " ");
      } else if (const StringRef Core = lostBuiltin(All, I);
                 !Core.empty() && !Macro.parameterIndex(All[I].Text)) {
        const unsigned Bold =
            Line.substr(0, At - Start).ends_with("**") ? 2 : 0;
        Into.BareBuiltin =
            Into.BareBuiltin.empty() ? All[I].Text.str() : Into.BareBuiltin;
        change(At - Bold, All[I].Text.size() + (2 * Bold), "__" + Core + "__");
      }
    }
    const size_t Comment = Line.find("//", All.back().end() - 1);
    if (Comment == StringRef::npos ||
        Line.slice(All.back().end() - 1, Comment).contains("/*"))
      return;
    const StringRef Remark = Line.substr(Comment + 2).split('\\').first;
    const size_t After = Comment + 2 + Remark.size();
    if (IsLast && (After == Line.size() || !Into.JoinedLines))
      return;
    change(Start + Comment, 2 + Remark.rtrim().size(),
           (Remark.contains("*/") ? "" : "/*" + Remark.rtrim().str() + " */"));
    if (After < Line.size())
      repairLine(Start + After, Line.substr(After), IsLast);
  }

  const ScannedText &File;
  const MacroDefinition &Macro;
  MacroRepair &Into;
};

} // namespace

std::unique_ptr<MacroRepair> repairOf(const ScannedText &File,
                                      const MacroDefinition &Macro) {
  if (!Macro.FunctionLike && Macro.Body.size() == 1 &&
      !Macro.Body[0].isAny({"{", "do"}))
    return nullptr;
  const unsigned Swallowed = endOfSwallowedLines(File.Text, Macro.end());
  const unsigned Lost = Swallowed ? 0 : endOfLostLines(File, Macro);
  if (!Swallowed && !Lost &&
      llvm::none_of(llvm::seq(Macro.Body.size()), [&](size_t I) {
        return Macro.Body[I].is("\\") || !lostBuiltin(Macro.Body, I).empty();
      }))
    return nullptr;

  auto Repair = std::make_unique<MacroRepair>();
  Repair->SwallowingComment = Swallowed != 0;
  Repair->End = std::max({Swallowed, Lost, Macro.end()});
  Repairer(File, Macro, *Repair).repairLines();
  if (Repair->Changes.empty())
    return nullptr;
  unsigned Copied = Macro.HashOffset;
  for (const MacroRepair::Change &Change : Repair->Changes) {
    Repair->RepairedText += File.Text.slice(Copied, Change.Offset);
    Repair->RepairedText += Change.Text;
    Copied = Change.Offset + Change.Length;
  }
  Repair->RepairedText +=
      File.Text.slice(Copied, lineEnd(File.Text, Repair->End));
  ScannedText Repaired = scanText(Repair->RepairedText);
  if (Repaired.Macros.empty())
    return nullptr;
  Repair->Intended = std::move(Repaired.Macros.front());
  Repair->Intended.Name = Macro.Name;
  Repair->Intended.Arm = Macro.Arm;
  return Repair;
}

} // namespace cudatidy
