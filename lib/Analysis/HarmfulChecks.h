#ifndef CUDA_TIDY_ANALYSIS_HARMFULCHECKS_H
#define CUDA_TIDY_ANALYSIS_HARMFULCHECKS_H

#include "Analysis/Occurrence.h"

namespace cudatidy {

/// A check that ends a program which could have carried on.
struct HarmfulCheck {
  enum Kind : std::uint8_t {
    /// It throws where no exception may leave.
    Throws,
    /// It calls a function with a throwing check there.
    CallsThrower,
    /// It takes "not ready" for a failure.
    FatalQuery,
  };
  Spot Where;
  Kind How;
  Occurrence At;
};

std::vector<HarmfulCheck> findHarmfulChecks(Unit &U);

/// Whether a try block of the function stands around \p Node.
bool isInsideTry(const Body &B, const Stmt *Node);

} // namespace cudatidy

#endif
