#ifndef CUDA_TIDY_PROJECT_DATABASEWRITER_H
#define CUDA_TIDY_PROJECT_DATABASEWRITER_H

#include "Project/Project.h"

namespace cudatidy {

/// Writes a compile_commands.json that clang's tools can read into \p Folder,
/// and returns the number of entries.
Expected<size_t> writeDatabase(Project &Of, StringRef Folder);

} // namespace cudatidy

#endif
