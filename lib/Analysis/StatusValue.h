#ifndef CUDA_TIDY_ANALYSIS_STATUSVALUE_H
#define CUDA_TIDY_ANALYSIS_STATUSVALUE_H

#include "Analysis/Body.h"

/// Which expressions are statuses, and which conditions test one.
namespace cudatidy {

/// The family that the value of \p E began in, whatever it was cast to.
const StatusFamily *familyOfValue(Unit &U, const Body &B, const Expr &E);

/// The enumerator that \p E names, through casts.
const EnumConstantDecl *constantIn(const Expr &E);

struct StatusTest {
  const Expr *Status;
  /// Which outcome of the condition proves that the status is a failure.
  bool FailsIfTrue;
};
std::optional<StatusTest> statusTestIn(Unit &U, const Body &B,
                                       const Expr &Condition);

/// The successors of \p S, less the one that a failed status leads to: on that
/// path the program already knows that something went wrong.
ArrayRef<unsigned> healthySuccessors(Unit &U, const Body &B, const Step &S);

/// The statement that runs when the status that \p Condition tests has failed.
const Stmt *failureBranchOf(Unit &U, const Body &B, const Expr &Condition);

/// The innermost test in whose failure branch \p Node is.
std::optional<StatusTest> failureAround(Unit &U, const Body &B,
                                        const Stmt &Node);

} // namespace cudatidy

#endif
