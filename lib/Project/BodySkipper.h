#ifndef CUDA_TIDY_PROJECT_BODYSKIPPER_H
#define CUDA_TIDY_PROJECT_BODYSKIPPER_H

#include "Source/UnitSource.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class MacroInfo;
} // namespace clang

namespace cudatidy {

/// Decides which function bodies a parse can leave out without changing a
/// verdict: all of the toolkit's, and those of libraries and of device code
/// that name nothing which has to do with a status.
class BodySkipper : public ASTConsumer {
public:
  BodySkipper(UnitSource &Source, std::function<void(ASTContext &)> Done)
      : Source(Source), Done(std::move(Done)) {}

  bool shouldSkipFunctionBody(Decl *D) override;
  void HandleTranslationUnit(ASTContext &Context) override { Done(Context); }

  /// The device functions that matter, and so make their callers matter.
  llvm::StringSet<> KeptFunctions;

private:
  bool matters(StringRef Name);
  bool bodyMatters(const FunctionDecl &Function);

  UnitSource &Source;
  std::function<void(ASTContext &)> Done;
  llvm::DenseMap<const MacroInfo *, bool> Macros;
};

} // namespace cudatidy

#endif
