#ifndef CUDA_TIDY_TOOL_CONFIGURATION_H
#define CUDA_TIDY_TOOL_CONFIGURATION_H

#include "Project/Paths.h"
#include "clang-tidy/ClangTidyOptions.h"

namespace cudatidy {

/// What .clang-tidy files and --checks say for each folder.
class Configuration : private tidy::FileOptionsProvider {
public:
  explicit Configuration(std::string ChosenChecks);

  const tidy::ClangTidyOptions &optionsFor(StringRef File);
  /// The first thing that was wrong in what has been read so far.
  Error problem() const {
    return Problem.empty() ? Error::success() : failure(Problem);
  }

private:
  llvm::ErrorOr<tidy::ClangTidyOptions> parse(llvm::MemoryBufferRef File);
  void complain(StringRef Where, const std::string &What);

  std::string ChosenChecks;

  llvm::StringMap<tidy::ClangTidyOptions> ByFolder;
  std::string Problem;
};

/// Empty if \p Glob matches one of our checks, else a message with the nearest.
std::string complaintAboutCheck(StringRef Glob);

} // namespace cudatidy

#endif
