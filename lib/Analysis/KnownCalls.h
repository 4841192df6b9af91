#ifndef CUDA_TIDY_ANALYSIS_KNOWNCALLS_H
#define CUDA_TIDY_ANALYSIS_KNOWNCALLS_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

/// What a function's name says about it, where its type cannot.
namespace cudatidy {

enum class ApiRole : std::uint8_t {
  Ordinary,
  GetLastError,
  PeekLastError,
  /// "Not ready" is an answer.
  Query,
  /// Fails in healthy programs: no device, peer access already on.
  MayRefuse,
  Cleanup,
  Synchronize,
  /// Turns a status into text.
  NameStatus,
};

ApiRole roleOf(llvm::StringRef ApiName);

inline bool readsLastError(ApiRole Role) {
  return Role == ApiRole::GetLastError || Role == ApiRole::PeekLastError;
}

/// A runtime call that CUDA 12 or 13 no longer declares.
bool isRemovedRuntimeCall(llvm::StringRef Name);

/// A library function with an API-like name that returns no status.
bool returnsPlainValue(llvm::StringRef ApiName);

bool endsProgram(llvm::StringRef Name);
bool releasesResource(llvm::StringRef Name);

/// Only a hint, for code that cannot be read.
bool soundsLikeChecker(llvm::StringRef Name);
bool soundsLikeDiscard(llvm::StringRef Name);

} // namespace cudatidy

#endif
