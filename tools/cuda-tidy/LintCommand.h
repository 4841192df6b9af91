#ifndef CUDA_TIDY_TOOL_LINTCOMMAND_H
#define CUDA_TIDY_TOOL_LINTCOMMAND_H

#include "tools/cuda-tidy/Options.h"

namespace cudatidy {

enum ExitCode : std::uint8_t { Clean = 0, FindingsRemain = 1, CouldNotRun = 2 };

/// Everything that the tool does with a project.
Expected<ExitCode> lintProject(const Options &Given);

} // namespace cudatidy

#endif
