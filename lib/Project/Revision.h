#ifndef CUDA_TIDY_PROJECT_REVISION_H
#define CUDA_TIDY_PROJECT_REVISION_H

#include "Project/Project.h"

namespace cudatidy {

/// How a checkout's source files differ from where it branched off a revision.
struct Revision {
  /// The text that each changed file had; none for a file that is new.
  std::map<std::string, std::optional<std::string>> Texts;
  /// From a renamed file's old path to its new one.
  std::map<std::string, std::string> Renamed;
};

/// Asks git, and changes nothing in the checkout.
Expected<Revision> readRevision(StringRef Root, StringRef Name);

} // namespace cudatidy

#endif
