#ifndef CUDA_TIDY_EDITOR_EDITORCOMMANDS_H
#define CUDA_TIDY_EDITOR_EDITORCOMMANDS_H

#include "Project/Flags.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

#include <chrono>
#include <mutex>

namespace cudatidy {

/// Gives the editor the command with which the tool would parse a file.
class EditorCommands {
public:
  /// Leaves a command that has nothing to do with CUDA as it is.
  void adjust(tooling::CompileCommand &Found, StringRef File);

private:
  using Clock = std::chrono::steady_clock;
  struct Answer {
    std::vector<std::string> Asked;
    std::vector<std::string> Given;
    Clock::time_point GoodUntil;
  };
  std::mutex Lock;
  llvm::StringMap<Answer> Answers;
};

} // namespace cudatidy

#endif
