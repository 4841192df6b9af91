#ifndef CUDA_TIDY_PROJECT_DIALECT_H
#define CUDA_TIDY_PROJECT_DIALECT_H

#include "Project/Paths.h"

#include <optional>

namespace cudatidy {

/// Respells the launches that nvcc accepts and clang does not: spaced chevrons
/// and braced dimensions. Every offset stays. Nothing if there are none.
std::optional<std::string> respellLaunches(StringRef Text);

} // namespace cudatidy

#endif
