#ifndef CUDA_TIDY_FIX_CHECKERCATALOG_H
#define CUDA_TIDY_FIX_CHECKERCATALOG_H

#include "Analysis/Unit.h"
#include "Fix/Checker.h"

namespace cudatidy {

struct LocalChecker : Checker {
  const Macro *AsMacro = nullptr;
  const FunctionDecl *AsFunction = nullptr;
  /// It names something that only the function around it can declare.
  bool NeedsCaller = false;
  /// Its uses outside macro bodies, sorted.
  std::vector<Span> Uses;
};

/// The unit's checkers that a fix may use: each tests its status in every
/// build, runs it once, waits for nothing, and does nothing on success.
std::vector<LocalChecker> catalogCheckers(Unit &U);

/// The parse was given a library's header that the file does not include. What
/// a header defines "#ifdef CUBLAS_API_H_" may then be missing from the build.
bool hasGuessedHeaders(Unit &U);

/// Those among \p Catalog whose header another file can safely include.
std::vector<Checker> shareableCheckers(Unit &U, ArrayRef<LocalChecker> Catalog);

} // namespace cudatidy

#endif
