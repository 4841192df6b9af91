#ifndef CUDA_TIDY_ANALYSIS_LAUNCHES_H
#define CUDA_TIDY_ANALYSIS_LAUNCHES_H

#include "Analysis/FlowSolver.h"
#include "Analysis/Occurrence.h"

namespace cudatidy {

struct Launch {
  Spot Where;
  /// As far as this translation unit shows.
  LaunchVerdict Verdict;
  SmallVector<Occurrence, 1> Occurrences;
  /// A later sync or copy whose status is tested, as if that checked the
  /// launch.
  const CallSite *MistakenCheck = nullptr;
  /// A discarded read of the last error that is the very next statement.
  const CallSite *DiscardedRead = nullptr;
};

/// The launches that their own function does not test on every path.
std::vector<Launch> findOpenLaunches(Unit &U);

} // namespace cudatidy

#endif
