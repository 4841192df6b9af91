#ifndef CUDA_TIDY_PROJECT_NAMESEARCH_H
#define CUDA_TIDY_PROJECT_NAMESEARCH_H

#include "Project/Paths.h"
#include "llvm/ADT/StringSet.h"
#include <bitset>

namespace cudatidy {

/// Finds the files that could say something about some functions, without a
/// parse. It errs toward finding.
class NameSearch {
public:
  NameSearch(llvm::StringSet<> Mentioned, llvm::StringSet<> Defined);

  bool empty() const { return Mentioned.empty() && Defined.empty(); }
  enum Match : std::uint8_t {
    None,
    /// It defines one, with a body that shows no sign of testing anything.
    IdleDefinition,
    Likely,
  };
  Match match(StringRef Text) const;

private:
  size_t probeAt(const char *Start) const;

  llvm::StringSet<> Mentioned;
  llvm::StringSet<> Defined;
  /// Only every Stride-th place of a text is looked at. Wherever a name stands,
  /// one of those is near its end, and Probes has the hash of the bytes there.
  size_t ProbeLength = 4;
  size_t Stride = 1;
  std::bitset<1 << 16> Probes;
};

} // namespace cudatidy

#endif
