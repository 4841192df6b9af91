#ifndef CUDA_TIDY_PROJECT_PREFIX_H
#define CUDA_TIDY_PROJECT_PREFIX_H

#include "Project/FileStore.h"
#include "Project/Flags.h"

namespace cudatidy {

/// System headers that are precompiled once for many files. No file of the
/// project is ever in it, so edits do not outdate it.
struct Prefix {
  /// The part of its users' flags that can change a system header.
  Flags With;
  std::vector<std::string> Headers;

  /// The rest is known once it is built.
  bool Usable = false;
  /// Of the precompiled file, as in an Input.
  uint64_t Checksum = 0;
  uint64_t Stamp = 0;
  std::vector<Input> Inputs;
  /// Its files, and which of them each includes. Files[0] is what every unit
  /// includes unasked.
  std::vector<std::string> Files;
  std::vector<std::vector<unsigned>> Includes;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.With, S.Headers, S.Usable, S.Checksum, S.Stamp, S.Inputs,
                    S.Files, S.Includes);
  }
};

} // namespace cudatidy

#endif
