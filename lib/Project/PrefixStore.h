#ifndef CUDA_TIDY_PROJECT_PREFIXSTORE_H
#define CUDA_TIDY_PROJECT_PREFIXSTORE_H

#include "Project/Cache.h"
#include "Project/LayerPlan.h"
#include "Project/Parse.h"
#include "Project/Project.h"
#include "Project/Workers.h"

namespace cudatidy {

/// Finds or builds the prefixes for the units that must be parsed.
class PrefixStore {
public:
  PrefixStore(Project &Of, Cache &Stored, Parser &Clang)
      : Of(Of), Stored(Stored), Clang(Clang) {}

  /// What each unit starts from. Adds the jobs that build missing ones.
  /// \p SpareCores may build prefixes that only later runs gain from.
  std::vector<Precompiled> assign(ArrayRef<const PlannedUnit *> Units,
                                  unsigned SpareCores,
                                  std::vector<Job> &Builds);
  StoredPrefix &named(const std::string &Key);

private:
  std::vector<Precompiled> assignBases(ArrayRef<const PlannedUnit *> Units,
                                       unsigned &SpareCores,
                                       std::vector<Job> &Builds);
  StoredPrefix &layerFor(const LayerOption &Option);
  bool isBuilt(StoredPrefix &Entry, const StoredPrefix *Base = nullptr);
  Job build(StoredPrefix &Entry, const StoredPrefix *Base = nullptr);
  std::string reminderKey(const PlannedUnit &Unit) const;
  std::string keyFor(const Flags &With, ArrayRef<std::string> Headers,
                     StringRef Kind) const;

  Project &Of;
  Cache &Stored;
  Parser &Clang;
  std::map<std::string, StoredPrefix> Known;
};

} // namespace cudatidy

#endif
