#ifndef CUDA_TIDY_PROJECT_NAMESEARCH_H
#define CUDA_TIDY_PROJECT_NAMESEARCH_H

#include "Project/Paths.h"
#include "llvm/ADT/StringSet.h"
#include <array>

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
  llvm::StringSet<> Mentioned;
  llvm::StringSet<> Defined;
  /// For each first letter, the lengths of names modulo 64, as bits.
  std::array<uint64_t, 256> Lengths{};
};

} // namespace cudatidy

#endif
