#ifndef CUDA_TIDY_SOURCE_INCLUSION_H
#define CUDA_TIDY_SOURCE_INCLUSION_H

#include <tuple>
#include <vector>

namespace cudatidy {

/// Offsets in a file between which the preprocessor read no code.
struct SkippedRange {
  unsigned Begin = 0;
  unsigned End = 0;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Begin, S.End);
  }
};

/// One reading of a project's header, in a form that outlives the parse.
struct Inclusion {
  /// The raw location of its first byte.
  unsigned Start = 0;
  std::vector<SkippedRange> Skipped;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Start, S.Skipped);
  }
};

} // namespace cudatidy

#endif
