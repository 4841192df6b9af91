#ifndef CUDA_TIDY_REPORT_CHECKPAGES_H
#define CUDA_TIDY_REPORT_CHECKPAGES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {

/// A page of docs/checks, built into the program.
struct CheckPage {
  llvm::StringRef Name;
  llvm::StringRef Text;

  /// The line under the title.
  llvm::StringRef summary() const {
    return Text.split("\n\n").second.split('\n').first;
  }
};

inline llvm::ArrayRef<CheckPage> checkPages() {
  static constexpr CheckPage Pages[] = {
#include "CheckPages.inc"
  };
  return Pages;
}

} // namespace cudatidy

#endif
