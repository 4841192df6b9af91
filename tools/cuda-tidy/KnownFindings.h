#ifndef CUDA_TIDY_TOOL_KNOWNFINDINGS_H
#define CUDA_TIDY_TOOL_KNOWNFINDINGS_H

#include "Project/ProjectLint.h"
#include "Report/Baseline.h"
#include "tools/cuda-tidy/Options.h"

namespace cudatidy {

/// The findings that --baseline and --changed-since excuse.
class KnownFindings {
public:
  /// Lints the older revision, if one is named.
  Error load(const Options &Given, Project &Of, ProjectLint &Lint);
  void removeFrom(Outcome &Run, Sources &Files);

  /// These two are about the last outcome.
  size_t removed() const { return Removed; }
  /// Entries of the baseline for findings that no longer occur.
  const Baseline &outdated() const { return Outdated; }

private:
  Project *Of = nullptr;
  Baseline Recorded;
  Baseline InRevision;
  size_t Removed = 0;
  Baseline Outdated;
};

} // namespace cudatidy

#endif
