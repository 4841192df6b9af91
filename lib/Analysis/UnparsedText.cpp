#include "Analysis/UnparsedText.h"

#include "Analysis/Unit.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy {

UnparsedText::UnparsedText(Unit &U, const SourceFile *File, Words Text,
                           bool Whole)
    : U(U), File(File), Text(Text), MayLackCalls(Whole || U.hasErrors()) {}

void UnparsedText::ignore(SourceRange Range) {
  if (Text.empty())
    return;
  const Spot Begin = U.source().written(Range.getBegin());
  const Spot End = U.source().written(Range.getEnd());
  if (Begin.File == File && End.File == File)
    Ignored.emplace_back(Begin.Offset, End.Offset);
}

SmallVector<UnparsedText::Found, 0> UnparsedText::upTo(SourceLocation Loc) {
  if (Cursor == Text.size())
    return {};
  const Spot At = U.source().written(Loc);
  return upTo(At.File == File ? At.Offset : 0);
}

SmallVector<UnparsedText::Found, 0> UnparsedText::upTo(unsigned Offset) {
  SmallVector<Found, 0> Steps;
  for (; Cursor < Text.size() && Text[Cursor].Offset < Offset; ++Cursor) {
    // A call happens at its closing parenthesis, after its arguments.
    size_t Index = Cursor;
    if (Text[Cursor].is(")") && isCallAt(Text, partnerOf(Text, Cursor) - 1))
      Index = partnerOf(Text, Cursor) - 1;
    else if (Text[Cursor].is("assert") && isCallAt(Text, Cursor))
      Cursor = partnerOf(Text, Cursor + 1);
    if (Index > Cursor || (Index == Cursor && isCallAt(Text, Cursor)) ||
        !(Text[Index].isName() || Text[Index].isLaunch()))
      continue;
    const unsigned At = Text[Index].Offset;
    if (llvm::none_of(Ignored, [&](const auto &Range) {
          return Range.first <= At && At <= Range.second;
        }))
      inspect(Index, Steps);
  }
  llvm::erase_if(Ignored,
                 [&](const auto &Range) { return Range.second < Offset; });
  return Steps;
}

/// Whether the name at \p Index is next mentioned other than to assign to it.
static bool isReadNext(Words Text, size_t Index) {
  constexpr size_t MaxWords = 2000;
  for (size_t I = Index + 1; I < std::min(Text.size(), Index + MaxWords); ++I)
    if (Text[I].is(wordAt(Text, Index).Text))
      return !wordAt(Text, I + 1).is("=");
  return false;
}

void UnparsedText::inspect(size_t Index, SmallVectorImpl<Found> &Into) {
  const Word &Name = Text[Index];
  const Spot At{File, Name.Offset};
  const bool IsMacro =
      llvm::is_contained(U.settings().LastErrorCheckers, Name.Text) ||
      llvm::any_of(U.macros().named(Name.Text), [&](const Macro *M) {
        return (*M)->FunctionLike || (*M)->Body.size() > 2;
      });
  if ((!IsMacro && !MayLackCalls) || U.source().isInactive(At))
    return;
  const bool Parsed = !MayLackCalls || U.wasParsed(At);
  if (IsMacro) {
    CallSite Use;
    Use.NameLoc = Use.BeginLoc = At.location();
    Use.Name = Name.Text;
    Use.IsBareText = !Parsed;
    Use.Text = Text.slice(Index, Cursor + 1 - Index);
    Into.push_back({Step::MacroUse, Use});
    U.markRecovered(At);
    return;
  }
  const Preprocessor &PP = U.source().preprocessor();
  if (Parsed || Name.is("assert") ||
      (Name.isName() &&
       PP.getIdentifierInfo(Name.Text)->isKeyword(PP.getLangOpts())) ||
      (!Name.isLaunch() && !isCallAt(Text, Index)))
    return;
  const Word &Before = wordAt(Text, Index - 1);
  const bool Declares = !Name.isLaunch() && Before.isName() &&
                        !Before.isAny({"return", "else", "do"});
  if (Declares)
    return;
  Into.push_back({Step::Call, describeWrittenCall(U, *File, Text, Index)});
  // The text alone cannot show that a stored status is never read.
  const CallSite &Call = Into.back().Site;
  if (Call.IsLaunch ||
      (Call.Family && (!Before.is("=") || isReadNext(Text, Index - 2))))
    U.markRecovered(At);
}

std::pair<const SourceFile *, Words> writtenBody(Unit &U,
                                                 const FunctionDecl &Function) {
  const Stmt *Parsed = Function.hasSkippedBody() ? nullptr : Function.getBody();
  const Spot From =
      U.source().written(Parsed ? Parsed->getBeginLoc() : Function.getEndLoc());
  if (!From)
    return {};
  const Words Code = From.File->Code;
  size_t Open = From.wordIndex();
  while (!Parsed && Open < Code.size() && !Code[Open].isAny({"{", ";"}))
    ++Open;
  if (!wordAt(Code, Open).isAny({"{", "try"}))
    return {};
  const Spot To = Parsed ? U.source().written(Parsed->getEndLoc()) : Spot();
  const size_t Close =
      To.File == From.File ? To.wordIndex() : partnerOf(Code, Open);
  if (Close < Open)
    return {};
  return {From.File, Code.slice(Open).take_front(Close - Open + 1)};
}

} // namespace cudatidy
