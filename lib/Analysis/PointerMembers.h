#ifndef CUDA_TIDY_ANALYSIS_POINTERMEMBERS_H
#define CUDA_TIDY_ANALYSIS_POINTERMEMBERS_H

#include "Analysis/Body.h"

/// A struct's function pointers often share one type, so only the member's name
/// tells which calls can reach a function.
namespace cudatidy {

/// The member that \p Value, a function or a lambda, is stored in; else "".
StringRef memberHolding(const Body &B, const Expr &Value);

/// The member that \p Call takes its callee from; else "".
StringRef memberCalledBy(const CallSite &Call);

} // namespace cudatidy

#endif
