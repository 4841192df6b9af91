#ifndef CUDA_TIDY_ANALYSIS_DROPPEDSTATUSES_H
#define CUDA_TIDY_ANALYSIS_DROPPEDSTATUSES_H

#include "Analysis/Occurrence.h"
#include "Analysis/StatusFlow.h"

namespace cudatidy {

struct DroppedStatus {
  Spot Where;
  Fate What;
  /// The text of the expression that is dropped, if there is such a text.
  Span Text;
  SmallVector<Occurrence, 1> Occurrences;
  /// No finding after all if each of these functions tests the last error.
  std::vector<std::string> UnlessTested;
  /// No finding after all if this function reports its own failures.
  std::string UnlessReported;
};

/// The calls whose failure can go unnoticed.
std::vector<DroppedStatus> findDroppedStatuses(Unit &U);

} // namespace cudatidy

#endif
