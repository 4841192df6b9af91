#ifndef CUDA_TIDY_ANALYSIS_MISMATCHES_H
#define CUDA_TIDY_ANALYSIS_MISMATCHES_H

#include "Analysis/Body.h"

namespace cudatidy {

/// A status of one family that is treated as one of another.
struct Mismatch {
  enum Kind : std::uint8_t { Compared, Stored, Passed, Returned };
  Spot Where;
  Kind How;
  const StatusFamily *Actual;
  const StatusFamily *Assumed;
  /// The other family's success constant, where only this status meets it.
  Span WrongSuccess;
  /// The family whose success constant belongs there.
  const StatusFamily *Right = nullptr;
};

std::vector<Mismatch> findMismatches(Unit &U);

} // namespace cudatidy

#endif
