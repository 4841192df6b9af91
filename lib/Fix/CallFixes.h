#ifndef CUDA_TIDY_FIX_CALLFIXES_H
#define CUDA_TIDY_FIX_CALLFIXES_H

#include "Analysis/AssertedChecks.h"
#include "Analysis/DroppedStatuses.h"
#include "Analysis/HarmfulChecks.h"
#include "Fix/CheckerChoice.h"

/// Fixes that hand a status to a checker.
namespace cudatidy {

Fix checkStatus(CheckerChooser &Chooser, const DroppedStatus &Dropped);
Fix replaceAssert(CheckerChooser &Chooser, const AssertedCheck &Asserted);
Fix useHarmlessChecker(CheckerChooser &Chooser, const HarmfulCheck &Harmful);

} // namespace cudatidy

#endif
