#ifndef CUDA_TIDY_PROJECT_IGNORERULES_H
#define CUDA_TIDY_PROJECT_IGNORERULES_H

#include "Project/Paths.h"

#include <vector>

namespace cudatidy {

/// Patterns as in .gitignore, of which the last that matches decides.
class IgnoreRules {
public:
  /// \p Lines are relative to \p Folder.
  void add(StringRef Folder, StringRef Lines);

  /// Looks at the path itself, not at the folders above it.
  bool ignores(StringRef Path, bool IsFolder) const;

  /// Whether a file, or a folder above it up to \p Root, is ignored.
  bool hides(StringRef File, StringRef Root) const;

private:
  struct Rule {
    std::string Folder;
    std::vector<std::string> Parts;
    bool Negated;
    bool FoldersOnly;
  };
  std::vector<Rule> Rules;
};

} // namespace cudatidy

#endif
