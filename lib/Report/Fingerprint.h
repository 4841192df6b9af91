#ifndef CUDA_TIDY_REPORT_FINGERPRINT_H
#define CUDA_TIDY_REPORT_FINGERPRINT_H

#include "Report/Finding.h"
#include "Report/Sources.h"

namespace cudatidy {

/// What a finding is, in terms that survive moved lines and reformatting.
struct Identity {
  /// From the project's root.
  std::string File;
  std::string Check;
  /// The call, the launch or the macro's name, without its layout.
  std::string Code;
  /// Hashes of the words before and after, which tell copies apart.
  std::string Before;
  std::string After;

  auto operator<=>(const Identity &) const = default;
};

/// \p Findings must be sorted by place.
std::vector<Identity> identitiesOf(ArrayRef<Finding> Findings, Sources &Files);
/// As short strings, no two alike.
std::vector<std::string> fingerprintsOf(ArrayRef<Finding> Findings,
                                        Sources &Files);

} // namespace cudatidy

#endif
