#ifndef CUDA_TIDY_PROJECT_UNITRESULT_H
#define CUDA_TIDY_PROJECT_UNITRESULT_H

#include "Analysis/Coverage.h"
#include "Analysis/FlowGraph.h"
#include "Fix/Checker.h"
#include "Project/FileStore.h"
#include "Report/Finding.h"

namespace cudatidy {

/// All that one parse yields. A worker returns it and the cache stores it.
struct UnitResult {
  /// Before their provisos are settled.
  std::vector<Finding> Findings;
  UnitFlow Flow;
  std::vector<FileCoverage> Coverage;
  /// What it adds to what other files' fixes know.
  ProjectFacts Facts;
  /// Clang's errors. For one in a system header, where the project includes it.
  std::vector<Note> Errors;
  /// Each #include that found nothing, with the name as its message.
  std::vector<Note> MissingHeaders;
  /// Why there is no result. Such a result is never cached.
  std::string Failure;

  std::vector<Input> Inputs;
  /// The key of the precompiled prefix, which has inputs of its own, or "".
  std::string Prefix;
  uint64_t PrefixHash = 0;
  bool UsedLayer = false;

  std::vector<Note> errorsAndMissingHeaders() const {
    std::vector<Note> All = Errors;
    for (const Note &Missing : MissingHeaders)
      All.push_back({Missing.At, "'" + Missing.Message + "' file not found"});
    return All;
  }

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Findings, S.Flow, S.Coverage, S.Facts, S.Errors,
                    S.MissingHeaders, S.Failure, S.Inputs, S.Prefix,
                    S.PrefixHash, S.UsedLayer);
  }
};

} // namespace cudatidy

#endif
