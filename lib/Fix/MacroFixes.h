#ifndef CUDA_TIDY_FIX_MACROFIXES_H
#define CUDA_TIDY_FIX_MACROFIXES_H

#include "Analysis/MacroDefects.h"
#include "Fix/Fix.h"

namespace cudatidy {

/// Makes the macro one statement that runs its argument once and hides no
/// name in it, and adds the semicolons that its uses then need.
Fix mendUnsafeMacro(Unit &U, const MacroDefects &Defects);

Fix mendBrokenMacro(const Macro &Broken);

} // namespace cudatidy

#endif
