#include "Project/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <filesystem>

namespace cudatidy {

std::string absolutePath(StringRef Path, StringRef Folder) {
  SmallString<256> Result(Path.starts_with("/") ? "" : Folder);
  llvm::sys::path::append(Result, Path);
  // ".." after a link leads to the parent of its target.
  if (Result.str().contains("/.."))
    return realPath(Result);
  llvm::sys::path::remove_dots(Result);
  return Result.str().str();
}

std::string realPath(const Twine &Path) {
  std::error_code Failed;
  std::string Real = std::filesystem::weakly_canonical(Path.str(), Failed);
  if (Real.size() > 1 && Real.back() == '/')
    Real.pop_back();
  return Failed ? Path.str() : Real;
}

Error writeAtomically(StringRef Path, StringRef Text) {
  namespace fs = llvm::sys::fs;
  const std::string Target = realPath(Path);
  const auto Failed = [&](const Twine &Reason) {
    return failure("cannot write '" + Path + "': " + Reason);
  };
  fs::file_status Old;
  const bool Exists = !fs::status(Target, Old);
  if (Exists && !fs::is_regular_file(Old))
    return Failed("it is not a regular file");
  int Descriptor = -1;
  SmallString<256> Temporary;
  std::error_code Problem =
      fs::createUniqueFile(Target + ".%%%%%%.tmp", Descriptor, Temporary);
  if (Problem)
    return Failed(Problem.message());
  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
  if (Exists) {
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    std::ignore = fs::setPermissions(Descriptor, Old.permissions());
  }
  Out << Text;
  Out.close();
  Problem = Out.has_error() ? Out.error() : fs::rename(Temporary, Target);
  Out.clear_error();
  if (!Problem)
    return Error::success();
  std::ignore = fs::remove(Temporary);
  return Failed(Problem.message());
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

std::string commonFolder(StringRef A, StringRef B) {
  while (!isWithin(B, A))
    A = parent_path(A);
  return A.str();
}

StringRef shortPath(StringRef Path, StringRef Folder) {
  return isWithin(Path, Folder) && Path != Folder
             ? Path.drop_front(Folder.rtrim('/').size() + 1)
             : Path;
}

} // namespace cudatidy
