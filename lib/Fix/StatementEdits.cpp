#include "Fix/StatementEdits.h"

#include "Source/Layout.h"

namespace cudatidy {

void insertStatementAfter(Fix &Into, Span Old, bool NeedsBraces,
                          StringRef Statement) {
  const Words All = Old.words();
  const StringRef Text = Old.File->Text;
  if (!All[Old.Last].is(";") && wordAt(All, Old.Last + 1).is(";"))
    ++Old.Last;
  const bool Terminated = All[Old.Last].is(";");
  const unsigned End = Old.end().Offset;
  const unsigned LineEnd = endOfTrailingComments(Text, End);
  const Word &Head = wordAt(All, Old.First - 1);
  const bool OwnLines =
      !Old.Inside && All[Old.First].StartsLine && Terminated &&
      LineEnd == lineEnd(Text, LineEnd) &&
      // The brace goes on the line of the "if", so no directive may part them.
      (!NeedsBraces ||
       !Text.slice(Head.end(), Old.begin().Offset).contains('#'));
  if (!OwnLines) {
    if (NeedsBraces)
      Into.insert(Old.begin(), "{ ");
    Into.insert(Old.end(), Twine(Terminated ? " " : "; ") + Statement +
                               (NeedsBraces ? "; }" : ";"));
    return;
  }
  const StringRef Newline = newlineOf(Text);
  std::string Lines =
      (Newline + indentationAt(Text, Old.begin().Offset) + Statement + ";")
          .str();
  if (NeedsBraces) {
    const size_t Keyword =
        Head.is(")") ? partnerOf(All, Old.First - 1) : Old.First - 1;
    Into.insert({Old.File, Head.end()}, " {");
    Lines += (Newline + indentationAt(Text, wordAt(All, Keyword).Offset) + "}")
                 .str();
  }
  Into.insert({Old.File, LineEnd}, Lines);
}

static bool hasBareComma(Words Text) {
  for (size_t I = 0; I < Text.size(); ++I) {
    if (Text[I].is(","))
      return true;
    if (Text[I].is("("))
      I = partnerOf(Text, I);
  }
  return false;
}

void wrapText(Fix &Into, const Span &Old, StringRef Before, StringRef After,
              bool IsMacro) {
  const bool Protect = IsMacro && hasBareComma(Old.own());
  const std::string Opening = (Before + (Protect ? "(" : "")).str();
  Into.insert(Old.begin(), Opening);
  const StringRef Text = Old.File->Text;
  const auto ColumnOf = [&](const Word &W) {
    return W.Offset - lineStart(Text, W.Offset);
  };
  const Word *Open =
      llvm::find_if(Old.own(), [](const Word &W) { return W.is("("); });
  for (const Word &W : Old.own().drop_front())
    if (W.StartsLine && Open < &W && ColumnOf(W) == ColumnOf(*Open) + 1)
      Into.insert({Old.File, W.Offset}, std::string(Opening.size(), ' '));
  Into.insert(Old.end(), Twine(Protect ? ")" : "") + After);
}

} // namespace cudatidy
