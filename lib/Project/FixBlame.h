#ifndef CUDA_TIDY_PROJECT_FIXBLAME_H
#define CUDA_TIDY_PROJECT_FIXBLAME_H

#include "Project/EditSet.h"
#include "Project/ProjectLint.h"

namespace cudatidy {

/// Where \p At is once \p Edits are in.
Place shifted(const Place &At, const EditsByFile &Edits);

/// The fixes of \p Round that may have brought errors which \p Before did not
/// have, each with the reason to refuse it. \p Store has the edited texts.
std::map<const Finding *, std::string>
blameFixes(ArrayRef<const Finding *> Round, const EditsByFile &Edits,
           ArrayRef<LintedUnit> Before, ArrayRef<LintedUnit> After,
           FileStore &Store);

/// The fixes of \p Round whose findings are still among \p After, which is
/// sorted.
std::map<const Finding *, std::string>
idleFixes(ArrayRef<const Finding *> Round, const EditsByFile &Edits,
          ArrayRef<Finding> After);

} // namespace cudatidy

#endif
