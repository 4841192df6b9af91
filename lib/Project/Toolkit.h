#ifndef CUDA_TIDY_PROJECT_TOOLKIT_H
#define CUDA_TIDY_PROJECT_TOOLKIT_H

#include "Project/Flags.h"

namespace cudatidy {

/// The CUDA headers, and what else a parse needs from this machine.
struct Toolkit {
  std::string IncludeFolder;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// Our own headers, which stand between clang and the toolkit.
  std::string DialectFolder;
  /// Clang's own headers.
  std::string ResourceFolder;

  std::string version() const;

  /// A clang command line that parses the host side, without the file's name.
  std::vector<std::string> clangArguments(const Flags &With) const;
};

/// Only \p Chosen if that is given. Else the toolkit that \p Compiler belongs
/// to, which is not run, then the environment's, then the usual folders.
Expected<Toolkit> findToolkit(StringRef Chosen, StringRef Compiler);

} // namespace cudatidy

#endif
