#ifndef CUDA_TIDY_FIX_INCLUDEEDITS_H
#define CUDA_TIDY_FIX_INCLUDEEDITS_H

#include "Fix/Fix.h"

namespace cudatidy {

/// Adds whole lines where \p File has its includes.
Change addToPrelude(const SourceFile &File, StringRef Lines);

/// An #include of \p Header that works from \p File under any flags.
std::string includeByRelativePath(StringRef File, StringRef Header);

/// The name under which \p File can include \p Header with this unit's flags,
/// without leaving its folder by "..". Empty if there is none.
std::string includeName(Preprocessor &PP, const SourceFile &File,
                        StringRef Header);

} // namespace cudatidy

#endif
