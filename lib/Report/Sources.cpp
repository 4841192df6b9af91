#include "Report/Sources.h"

#include "Source/Layout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

#include <filesystem>

namespace cudatidy {

/// Visits each character; a byte that is not UTF-8 comes as itself, invalid.
static void forEachCharacter(
    StringRef Text,
    llvm::function_ref<void(StringRef Bytes, llvm::UTF32 Code, bool Valid)>
        Visit) {
  while (!Text.empty()) {
    const llvm::UTF8 *Next = Text.bytes_begin();
    llvm::UTF32 Code = 0;
    const bool Valid =
        llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Code,
                                  llvm::strictConversion) == llvm::conversionOK;
    const size_t Size = Valid ? Next - Text.bytes_begin() : 1;
    Visit(Text.take_front(Size), Valid ? Code : *Text.bytes_begin(), Valid);
    Text = Text.drop_front(Size);
  }
}

std::string printable(StringRef Text) {
  std::string Shown;
  forEachCharacter(Text, [&](StringRef Bytes, llvm::UTF32 Code, bool Valid) {
    if (Valid && llvm::sys::unicode::isPrintable(static_cast<int>(Code)))
      Shown += Bytes;
    else
      Shown += "<" + llvm::toHex(Bytes) + ">";
  });
  return Shown;
}

std::string validUtf8(StringRef Text) {
  std::vector<llvm::UTF32> Codes;
  forEachCharacter(
      Text, [&](StringRef, llvm::UTF32 Code, bool) { Codes.push_back(Code); });
  std::string Converted;
  llvm::convertUTF32ToUTF8String(Codes, Converted);
  return Converted;
}

unsigned Position::columnInCharacters() const {
  unsigned Count = 1;
  forEachCharacter(Text.take_front(Column - 1),
                   [&](StringRef, llvm::UTF32, bool) { ++Count; });
  return Count;
}

Position Sources::positionOf(const Place &At) {
  const StringRef Text = text(At.File);
  std::vector<unsigned> &Starts = LineStarts[At.File];
  if (Starts.empty()) {
    Starts.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    for (size_t End = Text.find('\n'); End != StringRef::npos;
         End = Text.find('\n', End + 1))
      Starts.push_back(End + 1);
  }
  const unsigned Offset = std::max(At.Offset, Starts.front());
  const unsigned Line = llvm::upper_bound(Starts, Offset) - Starts.begin();
  const unsigned Start = Starts[Line - 1];
  return {Line, Offset - Start + 1,
          Text.slice(Start, Line < Starts.size() ? Starts[Line] : Text.size())
              .rtrim("\r\n")};
}

std::string Sources::projectPath(StringRef File) const {
  return std::filesystem::path(File.str()).lexically_relative(Root).string();
}

std::string Sources::describe(const Place &At) {
  if (At.File.empty())
    return "<command line>";
  const Position Where = positionOf(At);
  return (printable(shownPath(At.File)) + ":" + Twine(Where.Line) + ":" +
          Twine(Where.Column))
      .str();
}

} // namespace cudatidy
