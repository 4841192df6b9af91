#ifndef CUDA_TIDY_SOURCE_LLVMVERSIONS_H
#define CUDA_TIDY_SOURCE_LLVMVERSIONS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Config/llvm-config.h"

#include <string>

/// Everything that differs between the versions of LLVM that we build against.
namespace cudatidy {

/// LLVM 19's sets have no insert_range.
template <class Set, class Range>
void insertAll(Set &Into, const Range &Values) {
  Into.insert(Values.begin(), Values.end());
}

/// Why this LLVM cannot parse that CUDA, and what can. Empty if it can.
inline std::string unsupportedPair(unsigned Major, unsigned Minor) {
  const std::string Cuda =
      "CUDA " + std::to_string(Major) + "." + std::to_string(Minor);
  if (Major < 12)
    return Cuda + " is too old; pass --cuda-path with CUDA 12 or 13, of which "
                  "only the headers are needed";
  if (Major >= 13 && LLVM_VERSION_MAJOR < 22)
    return "LLVM " LLVM_VERSION_STRING " cannot parse " + Cuda +
           "; use cuda-tidy built with LLVM 22, or pass --cuda-path with CUDA "
           "12";
  return "";
}

} // namespace cudatidy

#endif
