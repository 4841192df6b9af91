#ifndef CUDA_TIDY_PROJECT_PATHS_H
#define CUDA_TIDY_PROJECT_PATHS_H

#include "Source/Place.h"
#include "clang/Basic/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"

#include <string>

namespace cudatidy {
using namespace clang;
using llvm::Error;
using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

inline Error failure(const Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

/// Absolute and without dots. Links stay.
std::string absolutePath(StringRef Path, StringRef Folder);

/// Without links, as far as the path exists.
std::string realPath(const Twine &Path);

/// Whatever happens, the file has either its old text or all of \p Text. It
/// keeps its permissions, and a link to it stays a link.
Error writeAtomically(StringRef Path, StringRef Text);

bool isWithin(StringRef Path, StringRef Folder);
std::string commonFolder(StringRef A, StringRef B);

/// Relative to \p Folder if it is inside it, else as it is.
StringRef shortPath(StringRef Path, StringRef Folder);

} // namespace cudatidy

#endif
