#ifndef CUDA_TIDY_PROJECT_SITEACCOUNT_H
#define CUDA_TIDY_PROJECT_SITEACCOUNT_H

#include "Project/ProjectLint.h"

namespace cudatidy {

/// Adds what became of each site in \p Reported, and why any was lost.
void accountForUnits(Project &Of, ArrayRef<LintedUnit> Units,
                     const std::set<std::string> &Reported, Outcome &Into);

} // namespace cudatidy

#endif
