#include "Source/Layout.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cudatidy {

StringRef newlineOf(StringRef Text) {
  return Text.substr(lineEnd(Text, 0)).starts_with("\r\n") ? "\r\n" : "\n";
}

std::string withNewlinesOf(StringRef Text, StringRef Lines) {
  llvm::SmallVector<StringRef> Parts;
  Lines.split(Parts, '\n');
  return llvm::join(Parts, newlineOf(Text));
}

unsigned lineStart(StringRef Text, unsigned Offset) {
  constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";
  const size_t Break = Text.take_front(Offset).rfind('\n');
  if (Break != StringRef::npos)
    return Break + 1;
  return Text.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
}

unsigned lineEnd(StringRef Text, unsigned Offset) {
  const size_t Break = Text.find('\n', Offset);
  if (Break == StringRef::npos)
    return Text.size();
  return Break > Offset && Text[Break - 1] == '\r' ? Break - 1 : Break;
}

unsigned nextLineStart(StringRef Text, unsigned Offset) {
  const size_t Break = Text.find('\n', Offset);
  return Break == StringRef::npos ? Text.size() : Break + 1;
}

StringRef indentationAt(StringRef Text, unsigned Offset) {
  return Text.substr(lineStart(Text, Offset)).take_while([](char C) {
    return C == ' ' || C == '\t';
  });
}

unsigned endOfTrailingComments(StringRef Text, unsigned Offset) {
  while (true) {
    Offset = std::min(Text.find_first_not_of(" \t", Offset), Text.size());
    const StringRef Rest = Text.substr(Offset);
    if (Rest.starts_with("//"))
      return lineEnd(Text, Offset);
    const size_t Close =
        Rest.starts_with("/*") ? Rest.find("*/", 2) : StringRef::npos;
    if (Close == StringRef::npos)
      return Offset;
    Offset += Close + 2;
  }
}

} // namespace cudatidy
