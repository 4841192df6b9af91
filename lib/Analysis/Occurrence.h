#ifndef CUDA_TIDY_ANALYSIS_OCCURRENCE_H
#define CUDA_TIDY_ANALYSIS_OCCURRENCE_H

#include "Analysis/Body.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy {

/// One of the times that a written call appears in the syntax tree: in a
/// template and each instantiation, or in each use of a macro.
struct Occurrence {
  const Body *In;
  const CallSite *Call;
};

/// Findings in the order found, one for each written place.
template <class Finding> class FindingsByPlace {
public:
  /// The finding at \p Where, which is \p First if there was none.
  Finding &add(Spot Where, const Finding &First) {
    return Found.try_emplace({Where.File, Where.Offset}, First).first->second;
  }

  std::vector<Finding> take() {
    std::vector<Finding> All;
    for (auto &[Where, One] : Found)
      if (Where.first && !Where.first->Foreign)
        All.push_back(std::move(One));
    return All;
  }

private:
  llvm::MapVector<std::pair<const SourceFile *, unsigned>, Finding> Found;
};

} // namespace cudatidy

#endif
