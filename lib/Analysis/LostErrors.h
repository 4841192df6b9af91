#ifndef CUDA_TIDY_ANALYSIS_LOSTERRORS_H
#define CUDA_TIDY_ANALYSIS_LOSTERRORS_H

#include "Analysis/Body.h"

namespace cudatidy {

struct LostError {
  Spot Where;
  const Body *In;
  /// The read that throws an error away, or that comes too late to see it.
  const CallSite *Read;
  /// For a read that comes too late: the one that reset the error.
  const CallSite *Reset = nullptr;
  /// The variable that still holds what Reset returned, if any.
  const VarDecl *Kept = nullptr;
  /// For a discarded read: the launch whose error it takes.
  Spot Launch;
};

std::vector<LostError> findLostErrors(Unit &U);

} // namespace cudatidy

#endif
