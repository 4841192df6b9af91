#include "Source/ScannedText.h"

#include "Source/Layout.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

namespace cudatidy {

std::optional<unsigned>
MacroDefinition::parameterIndex(StringRef Spelling) const {
  const auto *Found = llvm::find(Parameters, Spelling);
  if (Found == Parameters.end())
    return std::nullopt;
  return Found - Parameters.begin();
}

namespace {

LangOptions cudaLanguage() {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = Language.CUDA = true;
  return Language;
}

class Scanner {
public:
  explicit Scanner(StringRef Text)
      : Raw(SourceLocation(), Language, Text.begin(), Text.begin(),
            Text.end()) {
    Result.Text = Text;
    Result.Arms.emplace_back();
    constexpr size_t BytesPerWord = 5;
    Result.Code.reserve(Text.size() / BytesPerWord);
  }

  ScannedText scan() {
    advance();
    Result.IncludeSlot = slotBefore(Next.Offset);
    std::vector<Word> Line;
    while (Next.Kind != tok::eof) {
      if (Next.Kind != tok::hash || !Next.StartsLine) {
        append(Result.Code, Next);
        advance();
        continue;
      }
      Line.clear();
      do {
        append(Line, Next);
        advance();
      } while (Next.Kind != tok::eof && !Next.StartsLine);
      directive(Line);
    }
    pairBrackets(Result.Code);
    return std::move(Result);
  }

private:
  void advance() {
    Token Lexed;
    Raw.LexFromRawLexer(Lexed);
    StringRef Text(Raw.getBufferLocation() - Lexed.getLength(),
                   Lexed.getLength());
    // A word that follows a line splice directly is lexed with the splice.
    if (Lexed.needsCleaning() && Text.size() > 1)
      Text = Text.ltrim("\\ \t\r\n");
    Next = {Text, static_cast<unsigned>(Text.data() - Result.Text.data()), 0,
            Lexed.getKind(), Lexed.isAtStartOfLine()};
  }

  void append(std::vector<Word> &To, const Word &New) const {
    if (New.Kind != tok::less && New.Kind != tok::lessless && !New.isLaunch())
      return To.push_back(New);
    const Word &Last = wordAt(To, To.size() - 1);
    const bool Opens = (Last.Kind == tok::lessless && New.Kind == tok::less) ||
                       (Last.Kind == tok::less && New.Kind == tok::lessless);
    if (Opens && !wordAt(To, To.size() - 2).is("operator")) {
      To.back().Kind = tok::lesslessless;
      To.back().Text = Result.Text.slice(Last.Offset, New.end());
      return;
    }
    const bool NamesOperator = New.isLaunch() && Last.is("operator");
    To.push_back(New);
    if (NamesOperator)
      To.back().Kind = tok::lessless;
  }

  /// The start of the line, unless a comment reaches into it.
  unsigned slotBefore(unsigned Offset) const {
    const unsigned Start = lineStart(Result.Text, Offset);
    return Result.Text.slice(Start, Offset).trim().empty()
               ? Start
               : lineStart(Result.Text, 0);
  }

  void directive(Words Line) {
    const Word &Name = wordAt(Line, 1);
    const Word &Operand = wordAt(Line, 2);
    bool MovesSlot = false;
    if (Name.isAny({"if", "ifdef", "ifndef"})) {
      openArm(Line, Current, Result.Arms.size());
      if (Directives == 0 && Result.Code.empty() && Name.is("ifndef"))
        Guard = Operand.Text;
    } else if (Name.is("else") || Name.Text.starts_with("elif")) {
      if (Current)
        openArm(Line, Result.Arms[Current].Parent, Result.Arms[Current].Group);
    } else if (Name.is("endif")) {
      Current = Result.Arms[Current].Parent;
      MovesSlot = !Result.Includes.empty() &&
                  Result.Includes.back().Offset >= Result.IncludeSlot;
    } else if (Name.is("define") && Operand.isName()) {
      define(Line);
      if (Directives == 1 && Operand.is(Guard) && Line.size() <= 4 &&
          Next.Kind != tok::eof &&
          !Result.Text.substr(Next.Offset).starts_with("#endif")) {
        Result.GuardArm = Current;
        MovesSlot = true;
      }
    } else if (Name.is("include")) {
      include(Line);
      MovesSlot = true;
    } else {
      MovesSlot = Name.is("pragma") && Operand.is("once");
    }
    if (MovesSlot && Result.Code.empty() &&
        (Current == 0 || Current == Result.GuardArm))
      Result.IncludeSlot = nextLineStart(
          Result.Text, endOfTrailingComments(Result.Text, Line.back().end()));
    ++Directives;
  }

  void openArm(Words Line, unsigned Parent, unsigned Group) {
    const bool Never = Line.size() == 3 && Line[2].is("0");
    const Arm Opened{Parent, Group,
                     Result.Text.slice(Line[1].Offset, Line.back().end()),
                     Never || Result.Arms[Parent].Disabled};
    Current = Result.Arms.size();
    Result.Arms.push_back(Opened);
  }

  void define(Words Line) {
    MacroDefinition &Macro = Result.Macros.emplace_back();
    Macro.Name = Line[2];
    Macro.HashOffset = Line[0].Offset;
    Macro.Arm = Current;
    size_t I = 3;
    Macro.FunctionLike =
        wordAt(Line, I).is("(") && Line[I].Offset == Macro.Name.end();
    for (bool InList = Macro.FunctionLike; InList && I < Line.size(); ++I) {
      if (Line[I].isName())
        Macro.Parameters.push_back(Line[I].Text);
      if (Line[I].is("...") && !Line[I - 1].isName())
        Macro.Parameters.push_back("__VA_ARGS__");
      Macro.Variadic |= Line[I].is("...");
      InList = !Line[I].is(")");
    }
    Macro.HeadEnd = Line[I - 1].end();
    Macro.Body = Line.drop_front(I).vec();
    pairBrackets(Macro.Body);
  }

  void include(Words Line) {
    if (Line.size() < 3)
      return;
    StringRef Rest = Result.Text.slice(Line[2].Offset, Line.back().end());
    const bool Angled = Rest.consume_front("<");
    if (Angled || Rest.consume_front("\""))
      Result.Includes.push_back({Rest.split(Angled ? '>' : '"').first, Angled,
                                 Line[0].Offset, Current});
  }

  const LangOptions Language = cudaLanguage();
  Lexer Raw;
  Word Next;
  ScannedText Result;
  unsigned Current = 0;
  unsigned Directives = 0;
  StringRef Guard;
};

} // namespace

ScannedText scanText(StringRef Text) { return Scanner(Text).scan(); }

SmallVector<StringRef> namesAfterDirective(StringRef Text,
                                           StringRef Directive) {
  SmallVector<StringRef> Names;
  for (size_t At = Text.find('#'); At != StringRef::npos;
       At = Text.find('#', At + 1))
    if (StringRef Rest = Text.substr(At + 1).ltrim(" \t");
        Rest.consume_front(Directive)) {
      Rest = Rest.ltrim(" \t");
      const bool IsPath = Rest.consume_front("\"") || Rest.consume_front("<");
      Names.push_back(Rest.take_front(
          Rest.find_first_of(IsPath ? "\">\n" : "( \t\r\n\\/")));
    }
  return Names;
}

} // namespace cudatidy
