#ifndef CUDA_TIDY_PROJECT_LEADINGINCLUDES_H
#define CUDA_TIDY_PROJECT_LEADINGINCLUDES_H

#include "Project/IncludeGraph.h"

namespace cudatidy {

/// A point near the top of a unit before which it has done nothing but include
/// headers. Including just those brings a parse to the same state.
struct Lead {
  /// As in Prefix::Headers. The last is one of the project's.
  std::vector<std::string> Headers;
  /// The files that have been entered there and not left, and their guards.
  std::vector<std::string> OpenFiles;
  std::vector<std::string> OpenGuards;
};

class LeadFinder {
public:
  LeadFinder(FileStore &Store, IncludeGraph &Graph)
      : Store(Store), Graph(Graph) {}

  /// Earliest first. System headers that \p IsGiven accepts are left out.
  std::vector<Lead> leadsOf(const Command &Unit,
                            llvm::function_ref<bool(StringRef)> IsGiven);

private:
  /// The top of a file, up to whatever is neither a guard, an #include, nor
  /// a block for another system.
  struct Head {
    bool Guarded = false;
    std::string Guard;
    /// With their quotes or angle brackets.
    std::vector<std::string> Includes;
  };
  const Head &headOf(StringRef File);

  FileStore &Store;
  IncludeGraph &Graph;
  llvm::StringMap<Head> Heads;
};

} // namespace cudatidy

#endif
