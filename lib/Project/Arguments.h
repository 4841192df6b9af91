#ifndef CUDA_TIDY_PROJECT_ARGUMENTS_H
#define CUDA_TIDY_PROJECT_ARGUMENTS_H

#include "Project/Flags.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cudatidy {

std::vector<std::string> splitLikeShell(StringRef Text);

/// The compiler in a command line, past launchers such as ccache.
StringRef compilerIn(ArrayRef<std::string> CommandLine);

/// Reads a command line of nvcc, gcc or clang, run in \p Folder. \p Files is
/// only used for response files.
Expected<Flags> translateCommand(ArrayRef<std::string> CommandLine,
                                 StringRef Folder,
                                 llvm::vfs::FileSystem &Files);

/// Reads flags with no compiler before them: nvcc's and clang's may be mixed.
Expected<Flags> translateFlags(ArrayRef<std::string> Arguments,
                               StringRef Folder, llvm::vfs::FileSystem &Files);

} // namespace cudatidy

#endif
