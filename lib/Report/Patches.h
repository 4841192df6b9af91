#ifndef CUDA_TIDY_REPORT_PATCHES_H
#define CUDA_TIDY_REPORT_PATCHES_H

#include "Project/FixRun.h"
#include "Report/Sources.h"

namespace cudatidy {

/// A patch for "git apply" in the project's root.
void writeDiff(const std::map<std::string, FixedFile> &Fixed,
               const Sources &Files, llvm::raw_ostream &Out);
/// The YAML that clang-apply-replacements takes.
std::string formatReplacements(const std::map<std::string, FixedFile> &Fixed);

} // namespace cudatidy

#endif
