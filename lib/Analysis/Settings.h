#ifndef CUDA_TIDY_ANALYSIS_SETTINGS_H
#define CUDA_TIDY_ANALYSIS_SETTINGS_H

#include <string>
#include <vector>

namespace cudatidy {

/// What a project can tell the analysis. docs/reference.md describes each.
struct Settings {
  std::vector<std::string> StatusTypes;
  std::vector<std::string> LastErrorCheckers;
  std::vector<std::string> CheckedByCallers;
  std::vector<std::string> FixWith;
  bool Strict = false;
  /// Left out of what names a function, so that checkouts agree.
  std::string Root;
};

} // namespace cudatidy

#endif
