#ifndef CUDA_TIDY_PROJECT_JSON_H
#define CUDA_TIDY_PROJECT_JSON_H

#include "Project/Paths.h"
#include "llvm/Support/JSON.h"

namespace cudatidy {

/// llvm::json::parse, for a file as an editor may have saved it.
inline Expected<llvm::json::Value> parseJson(StringRef Text) {
  // The parser recurses once for each level.
  constexpr int MaxDepth = 500;
  int Depth = 0;
  for (const char C : Text) {
    Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return failure("it is nested too deeply");
  }
  Text.consume_front("\xEF\xBB\xBF");
  return llvm::json::parse(Text);
}

} // namespace cudatidy

#endif
