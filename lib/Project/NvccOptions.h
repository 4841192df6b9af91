#ifndef CUDA_TIDY_PROJECT_NVCCOPTIONS_H
#define CUDA_TIDY_PROJECT_NVCCOPTIONS_H

#include "llvm/ADT/StringRef.h"

namespace cudatidy {

struct NvccOption {
  llvm::StringRef Long;
  llvm::StringRef Short;
  bool TakesValue;
};

/// The option that \p Spelling names, with one dash or two. Options without a
/// value are only listed if they define a macro or could be taken for another.
const NvccOption *findNvccOption(llvm::StringRef Spelling);

} // namespace cudatidy

#endif
