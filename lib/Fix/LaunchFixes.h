#ifndef CUDA_TIDY_FIX_LAUNCHFIXES_H
#define CUDA_TIDY_FIX_LAUNCHFIXES_H

#include "Analysis/Launches.h"
#include "Fix/CheckerChoice.h"

namespace cudatidy {

/// Tests the last error right after the launch. Never adds a sync.
Fix checkLaunch(CheckerChooser &Chooser, const Launch &Unchecked);

} // namespace cudatidy

#endif
