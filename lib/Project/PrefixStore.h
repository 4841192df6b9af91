#ifndef CUDA_TIDY_PROJECT_PREFIXSTORE_H
#define CUDA_TIDY_PROJECT_PREFIXSTORE_H

#include "Project/Cache.h"
#include "Project/Parse.h"
#include "Project/Project.h"
#include "Project/Workers.h"

namespace cudatidy {

/// A precompiled prefix in the cache, or one on its way there.
struct StoredPrefix {
  std::string Key;
  std::string File;
  Prefix Value;
  /// Value is complete, and the system headers are still as it saw them.
  bool Current = false;
  bool Building = false;
  /// Whether File holds what was built, once that has been looked at.
  std::optional<bool> Whole;

  /// Differs if it was built from other headers.
  uint64_t inputsHash() const;
  bool isReady() const {
    return Current && Value.Usable && Whole.value_or(false);
  }
};

/// Finds or builds the prefixes for the units that must be parsed.
class PrefixStore {
public:
  PrefixStore(Project &Of, Cache &Stored, Parser &Clang)
      : Of(Of), Stored(Stored), Clang(Clang) {}

  /// The prefix of each unit, or null. Adds the jobs that build missing ones.
  /// \p SpareCores may build prefixes that only later runs gain from.
  std::vector<const StoredPrefix *> assign(ArrayRef<const PlannedUnit *> Units,
                                           unsigned SpareCores,
                                           std::vector<Job> &Builds);
  StoredPrefix &named(const std::string &Key);

private:
  bool isBuilt(StoredPrefix &Entry);
  Job build(StoredPrefix &Entry);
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
