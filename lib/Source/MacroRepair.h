#ifndef CUDA_TIDY_SOURCE_MACROREPAIR_H
#define CUDA_TIDY_SOURCE_MACROREPAIR_H

#include "Source/ScannedText.h"

#include <memory>
#include <string>

namespace cudatidy {

/// How a macro was damaged in copying, and what it was meant to be.
struct MacroRepair {
  struct Change {
    unsigned Offset;
    unsigned Length;
    std::string Text;
  };
  bool LostBackslashes = false;
  bool JoinedLines = false;
  bool SwallowingComment = false;
  /// The first name that lost its underscores.
  std::string BareBuiltin;
  /// Where the definition was meant to end.
  unsigned End = 0;
  std::vector<Change> Changes;
  std::string RepairedText;
  /// Its offsets are in RepairedText, apart from that of the name.
  MacroDefinition Intended;
};

/// Null for a definition that is whole. It knows nothing about CUDA.
std::unique_ptr<MacroRepair> repairOf(const ScannedText &File,
                                      const MacroDefinition &Macro);

} // namespace cudatidy

#endif
