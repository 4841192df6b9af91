#ifndef CUDA_TIDY_PROJECT_BODYSKIPPER_H
#define CUDA_TIDY_PROJECT_BODYSKIPPER_H

#include "Source/UnitSource.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class MacroInfo;
} // namespace clang

namespace cudatidy {

/// Decides which function bodies a parse can leave out without changing a
/// verdict: all of the toolkit's, and those of libraries and of device code
/// that name nothing which has to do with a status.
class BodySkipper {
public:
  explicit BodySkipper(UnitSource &Source) : Source(Source) {}

  bool canSkip(const Decl &Function);

private:
  bool matters(StringRef Name);
  bool bodyMatters(const FunctionDecl &Function);

  UnitSource &Source;
  llvm::StringSet<> KeptFunctions;
  llvm::DenseMap<const MacroInfo *, bool> Macros;
};

} // namespace cudatidy

#endif
