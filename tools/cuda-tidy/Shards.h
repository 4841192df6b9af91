#ifndef CUDA_TIDY_TOOL_SHARDS_H
#define CUDA_TIDY_TOOL_SHARDS_H

#include "Project/ProjectLint.h"

namespace cudatidy {

/// Parses one share of the project into a file in the current folder, and
/// returns its name. \p Index counts from 1.
Expected<std::string> writeShard(Project &Of, UnitRunner &Runner,
                                 unsigned Index, unsigned Count);
/// Hands the shards in \p Folder to \p Runner, which parses what they lack.
Error readShards(const Project &Of, UnitRunner &Runner, StringRef Folder);

} // namespace cudatidy

#endif
