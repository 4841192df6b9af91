#ifndef CUDA_TIDY_PROJECT_CLANGRUN_H
#define CUDA_TIDY_PROJECT_CLANGRUN_H

#include "Project/ParserFiles.h"
#include "Project/Prefix.h"
#include "Project/Toolkit.h"
#include "Report/Finding.h"
#include "clang/Tooling/Tooling.h"

namespace cudatidy {

/// Where the project's own text leads to \p Loc.
Place placeInProject(const SourceManager &SM, SourceLocation Loc);

/// One run of clang's front end on the files of a store.
class ClangRun : public tooling::FrontendActionFactory {
public:
  std::unique_ptr<FrontendAction> Action;
  Precompiled From;
  std::function<void(CompilerInvocation &)> Adjust;

  void run(FileStore &Store, const Toolkit &Cuda, StringRef Root,
           const Command &Unit);

  std::vector<Input> Inputs;
  std::vector<Note> Errors;

private:
  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }
  bool runInvocation(std::shared_ptr<CompilerInvocation> Settings,
                     FileManager *Manager,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override;

  IntrusiveRefCntPtr<ParserFiles> Files;
};

} // namespace cudatidy

#endif
