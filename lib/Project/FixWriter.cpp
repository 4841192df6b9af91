#include "Project/FixRun.h"

#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {

static Error checkWritable(const std::string &File, const FixedFile &Fixed) {
  FileStore Now;
  if (Now.read(File) != (Fixed.Original
                             ? std::optional<StringRef>(*Fixed.Original)
                             : std::nullopt))
    return failure("'" + File + "' changed since it was read; run --fix again");
  if ((Fixed.Original && fs::access(File, fs::AccessMode::Write)) ||
      fs::access(parent_path(File), fs::AccessMode::Write))
    return failure("'" + File +
                   "' is read-only; make it writable, or pass --exclude");
  return Error::success();
}

Error writeFixedFiles(const std::map<std::string, FixedFile> &Files) {
  // One file's fixes can need another's, so none is written if one cannot be.
  for (const auto &[File, Fixed] : Files)
    if (Error Failed = checkWritable(File, Fixed))
      return failure("nothing was fixed: " + toString(std::move(Failed)));
  // A new header comes before its users, and the users of a macro get their
  // semicolons before it needs them, so a run that is cut short breaks nothing.
  const auto Turn = [](const auto &Entry) {
    return Entry.second.Original ? 1 + isHeader(Entry.first) : 0;
  };
  for (const int Now : {0, 1, 2})
    for (const auto &Entry : Files) {
      if (Turn(Entry) != Now)
        continue;
      if (Error Failed = checkWritable(Entry.first, Entry.second))
        return Failed;
      if (Error Failed = writeAtomically(Entry.first, Entry.second.Text))
        return Failed;
    }
  return Error::success();
}

} // namespace cudatidy
