#ifndef CUDA_TIDY_PROJECT_NAMESEARCH_H
#define CUDA_TIDY_PROJECT_NAMESEARCH_H

#include "Project/Paths.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {

/// Finds the files that could say something about some functions, without a
/// parse. It errs toward finding.
class NameSearch {
public:
  NameSearch(llvm::StringSet<> Mentioned, llvm::StringSet<> Defined)
      : Mentioned(std::move(Mentioned)), Defined(std::move(Defined)) {}

  bool empty() const { return Mentioned.empty() && Defined.empty(); }
  bool matches(StringRef Text) const;

private:
  llvm::StringSet<> Mentioned;
  llvm::StringSet<> Defined;
};

} // namespace cudatidy

#endif
