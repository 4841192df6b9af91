#ifndef CUDA_TIDY_FIX_NAMEFIXES_H
#define CUDA_TIDY_FIX_NAMEFIXES_H

#include "Analysis/LostErrors.h"
#include "Analysis/Mismatches.h"
#include "Fix/Fix.h"

/// Fixes that put one name in the place of another.
namespace cudatidy {

Fix useRightConstant(const Mismatch &Wrong);
Fix keepFirstRead(Unit &U, const LostError &Lost);

} // namespace cudatidy

#endif
