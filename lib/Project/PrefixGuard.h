#ifndef CUDA_TIDY_PROJECT_PREFIXGUARD_H
#define CUDA_TIDY_PROJECT_PREFIXGUARD_H

#include "Project/Prefix.h"
#include "clang/Lex/PPCallbacks.h"

namespace cudatidy {

class UnitSource;

/// Fills in Prefix::Files and Prefix::Includes while a prefix is built.
std::unique_ptr<PPCallbacks> recordIncludes(Preprocessor &PP, Prefix &Into);

/// How a parse's own includes compare with those of its prefix.
struct PrefixUse {
  /// A base can hold headers that a file includes late, or never. That is
  /// harmless unless the project asks whether one was included, as in
  /// "#ifdef CUBLAS_API_H_".
  bool Misled = false;
  /// The layer's headers that the file has not included yet, as expected.
  std::vector<std::string> Awaited;
  /// Indices into the base's Files.
  std::vector<unsigned> Included;

  bool isFaithful() const { return !Misled && Awaited.empty(); }
};

/// Keeps \p Into up to date during a parse that starts from \p Used.
std::unique_ptr<PPCallbacks> guardPrefix(UnitSource &Source, Precompiled Used,
                                         PrefixUse &Into);

} // namespace cudatidy

#endif
