#ifndef CUDA_TIDY_REPORT_BASELINE_H
#define CUDA_TIDY_REPORT_BASELINE_H

#include "Report/Fingerprint.h"

namespace cudatidy {

/// Findings that are known, and do not fail a run.
using Baseline = std::vector<Identity>;

Expected<Baseline> readBaseline(StringRef Path);
std::string formatBaseline(Baseline Known);

/// Removes one finding for each entry, and returns the entries left over.
Baseline removeKnown(std::vector<Finding> &Findings, const Baseline &Known,
                     Sources &Files);

} // namespace cudatidy

#endif
