#ifndef CUDA_TIDY_TOOL_SUMMARY_H
#define CUDA_TIDY_TOOL_SUMMARY_H

#include "Report/Baseline.h"
#include "Report/Outcome.h"

namespace cudatidy {

/// What goes to the standard error beside a report.

std::string counted(size_t Count, StringRef Noun);
void listUnanalysedSites(const Outcome &Run, Sources &Files);
void printStatistics(const Outcome &Run);
void printOutdated(const Baseline &Entries);
/// \p Known findings were left out of \p Run.
void printSummary(const Outcome &Run, size_t Known);
/// Keeps one line of a terminal up to date, and clears it at the end.
void showProgress(size_t Done, size_t Total);

} // namespace cudatidy

#endif
