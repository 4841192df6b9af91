#ifndef CUDA_TIDY_PROJECT_VERDICTS_H
#define CUDA_TIDY_PROJECT_VERDICTS_H

#include "Analysis/FlowSolver.h"
#include "Project/ProjectLint.h"

namespace cudatidy {

/// The findings in \p Reported that stand once all \p Units are seen together,
/// one for each place. \p Open gets the names that other files could bear on.
std::vector<Finding> settleFindings(ArrayRef<LintedUnit> Units,
                                    const std::set<std::string> &Reported,
                                    FlowSolver::Unknowns &Open);

} // namespace cudatidy

#endif
