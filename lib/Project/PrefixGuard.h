#ifndef CUDA_TIDY_PROJECT_PREFIXGUARD_H
#define CUDA_TIDY_PROJECT_PREFIXGUARD_H

#include "Project/Prefix.h"
#include "clang/Lex/PPCallbacks.h"

namespace cudatidy {

class UnitSource;

/// Fills in Prefix::Files and Prefix::Includes while a prefix is built.
std::unique_ptr<PPCallbacks> recordIncludes(Preprocessor &PP, Prefix &Into);

/// A prefix can hold headers that a file includes late, or never. That is
/// harmless unless the project asks whether one was included, as in
/// "#ifdef CUBLAS_API_H_". This sets \p Misled when it does.
std::unique_ptr<PPCallbacks> guardPrefix(UnitSource &Source, const Prefix &Used,
                                         bool &Misled);

} // namespace cudatidy

#endif
