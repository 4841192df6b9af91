#ifndef CUDA_TIDY_PROJECT_PREFIX_H
#define CUDA_TIDY_PROJECT_PREFIX_H

#include "Project/FileStore.h"
#include "Project/Flags.h"
#include "Source/Inclusion.h"

namespace cudatidy {

/// Headers that are precompiled once for many files. A base holds system
/// headers alone, so edits do not outdate it. A layer lies on a base, and holds
/// the project's headers that its users begin with.
struct Prefix {
  /// For a base, only the flags that can change a system header.
  Flags With;
  /// The project's have absolute paths.
  std::vector<std::string> Headers;

  /// The rest is known once it is built.
  bool Usable = false;
  /// Of the precompiled file, as in an Input.
  uint64_t Checksum = 0;
  uint64_t Stamp = 0;
  std::vector<Input> Inputs;

  /// A base's files, and which of them each includes. Files[0] is what every
  /// unit includes unasked.
  std::vector<std::string> Files;
  std::vector<std::vector<unsigned>> Includes;

  /// What the parse of a layer learnt, which its users would have learnt too.
  uint64_t BaseChecksum = 0;
  std::vector<unsigned> IncludedFromBase;
  std::vector<Inclusion> Inclusions;
  std::vector<std::string> KeptFunctions;
  /// Those of Headers that the layer has marked as if by "#pragma once".
  std::vector<std::string> Unguarded;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.With, S.Headers, S.Usable, S.Checksum, S.Stamp, S.Inputs,
                    S.Files, S.Includes, S.BaseChecksum, S.IncludedFromBase,
                    S.Inclusions, S.KeptFunctions, S.Unguarded);
  }
};

/// For an entry of Prefix::Headers.
inline bool isProjectHeader(StringRef Header) {
  return Header.starts_with("/");
}

/// A prefix in the cache, or one on its way there.
struct StoredPrefix {
  std::string Key;
  std::string File;
  Prefix Value;
  /// Value is complete, and the headers are still as it saw them.
  bool Current = false;
  bool Building = false;
  /// Whether File holds what was built, once that has been looked at.
  std::optional<bool> Whole;

  bool isReady() const {
    return Current && Value.Usable && Whole.value_or(false);
  }
};

/// What a parse starts from. Either may be null.
struct Precompiled {
  const StoredPrefix *Base = nullptr;
  const StoredPrefix *Layer = nullptr;
};

} // namespace cudatidy

#endif
