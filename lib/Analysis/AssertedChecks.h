#ifndef CUDA_TIDY_ANALYSIS_ASSERTEDCHECKS_H
#define CUDA_TIDY_ANALYSIS_ASSERTEDCHECKS_H

#include "Analysis/Body.h"

namespace cudatidy {

/// A call, or the only test of its status, that NDEBUG removes.
struct AssertedCheck {
  Spot Where;
  /// The call itself goes, not just its test.
  bool RemovesCall;
  /// The function that is called, the variable, or the macro that asserts.
  StringRef Subject;
  /// The rest is null for a macro.
  const Body *In = nullptr;
  const Assertion *Assert = nullptr;
  const StatusFamily *Family = nullptr;
  ApiRole Role = ApiRole::Ordinary;
  /// False for a variable that holds the status as an integer.
  bool HasStatusType = true;
  /// The variable is a parameter, which makes the function a checker.
  bool InChecker = false;
};

std::vector<AssertedCheck> findAssertedChecks(Unit &U);

} // namespace cudatidy

#endif
