#ifndef CUDA_TIDY_REPORT_OUTCOME_H
#define CUDA_TIDY_REPORT_OUTCOME_H

#include "Analysis/Coverage.h"
#include "Report/Finding.h"

namespace cudatidy {

/// What a run has to say about a project. Every list is sorted by place.
struct Outcome {
  std::vector<Finding> Findings;
  /// One entry for each file that the run speaks for.
  std::vector<FileCoverage> Coverage;
  /// Code that was not analysed, each with the cause and the remedy.
  std::vector<Note> Gaps;
  /// Clang's errors, whether they hid a site or not.
  std::vector<Note> ParseErrors;

  size_t countSites(FileCoverage::State Is) const {
    size_t Count = 0;
    for (const FileCoverage &File : Coverage)
      for (const FileCoverage::Site &Site : File.Sites)
        Count += Site.Is == Is;
    return Count;
  }
};

} // namespace cudatidy

#endif
