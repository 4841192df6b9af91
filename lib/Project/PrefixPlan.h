#ifndef CUDA_TIDY_PROJECT_PREFIXPLAN_H
#define CUDA_TIDY_PROJECT_PREFIXPLAN_H

#include "Project/Prefix.h"
#include "Project/Project.h"

namespace cudatidy {

/// The part of \p With that can change what a system header declares.
Flags systemFlagsOf(const Flags &With);

struct PlannedPrefix {
  Prefix Headers;
  /// Indices into the units that were planned for.
  std::vector<size_t> Users;
};

/// Groups units that can share precompiled headers, and picks those headers.
std::vector<PlannedPrefix> planPrefixes(ArrayRef<const PlannedUnit *> Units,
                                        IncludeGraph &Graph);

} // namespace cudatidy

#endif
