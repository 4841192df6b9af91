#ifndef CUDA_TIDY_ANALYSIS_COVERAGE_H
#define CUDA_TIDY_ANALYSIS_COVERAGE_H

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace cudatidy {

class Unit;

/// The CUDA calls and launches in one file's text, and what became of each.
struct FileCoverage {
  /// Ordered so that the best that any translation unit made of a site counts.
  enum State : std::uint8_t { Inactive, Lost, Analysed };
  struct Site {
    unsigned Offset = 0;
    State Is = Lost;

    template <class Self> static auto fields(Self &S) {
      return std::tie(S.Offset, S.Is);
    }
  };
  std::string File;
  std::vector<Site> Sites;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.File, S.Sites);
  }
};

/// One entry for each file of the project that the unit read.
std::vector<FileCoverage> accountForSites(Unit &U);

} // namespace cudatidy

#endif
