#ifndef CUDA_TIDY_PROJECT_EDITSET_H
#define CUDA_TIDY_PROJECT_EDITSET_H

#include "Project/Project.h"
#include "Report/Finding.h"
#include "clang/Tooling/Core/Replacement.h"

namespace cudatidy {

using EditsByFile = std::map<std::string, tooling::Replacements>;

/// The fixes that go in together: none overlaps another, and what several need
/// at the top of a file is added once.
class EditSet {
public:
  /// False, and nothing is added, if it overlaps one that is already in.
  bool add(const Finding &Found);
  /// The files that get definitions of the checkers that we supply.
  std::vector<std::string> filesWithDefinitions() const;
  /// Includes \p Header in the place of those definitions.
  void includeInstead(StringRef Header, FileStore &Store);
  EditsByFile replacements() const;

private:
  struct FileEdits {
    /// In order of offset, then of arrival.
    std::multimap<unsigned, Edit> Edits;
    std::vector<Edit> Prelude;
  };
  std::map<std::string, FileEdits> Files;
};

/// \p Edits, with the lines that they touch laid out as the .clang-format of
/// \p File says, if it has one.
tooling::Replacements withFormatting(StringRef File, StringRef Text,
                                     const tooling::Replacements &Edits);

} // namespace cudatidy

#endif
