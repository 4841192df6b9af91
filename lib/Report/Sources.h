#ifndef CUDA_TIDY_REPORT_SOURCES_H
#define CUDA_TIDY_REPORT_SOURCES_H

#include "Project/FileStore.h"
#include "Source/Place.h"

namespace cudatidy {

/// Lines and columns count from 1. A byte-order mark takes no column.
struct Position {
  unsigned Line = 1;
  /// In bytes, as clang counts.
  unsigned Column = 1;
  /// The line's text, without its ending.
  StringRef Text;

  unsigned columnInCharacters() const;
};

/// Turns places into what a report says about them.
class Sources {
public:
  Sources(FileStore &Store, std::string Root)
      : Store(Store), Root(std::move(Root)) {}

  StringRef text(StringRef File) { return Store.read(File).value_or(""); }
  Position positionOf(const Place &At);
  /// For people: from the current folder.
  StringRef shownPath(StringRef File) const {
    return shortPath(File, CurrentFolder);
  }
  /// For machines: from the project's root.
  std::string projectPath(StringRef File) const;
  /// "file:line:column", safe to print.
  std::string describe(const Place &At);

private:
  FileStore &Store;
  std::string Root;
  std::string CurrentFolder = realPath(".");
  llvm::StringMap<std::vector<unsigned>> LineStarts;
};

/// With control characters and bytes that are not UTF-8 written out, as "<1B>".
std::string printable(StringRef Text);
/// With each byte that is not UTF-8 read as Latin-1.
std::string validUtf8(StringRef Text);

} // namespace cudatidy

#endif
