#ifndef CUDA_TIDY_ANALYSIS_MACROSHAPE_H
#define CUDA_TIDY_ANALYSIS_MACROSHAPE_H

#include "Source/Words.h"

namespace cudatidy {

/// How a macro's body behaves when its use is followed by a semicolon.
enum class MacroShape : std::uint8_t {
  OneStatement,
  /// Not meant as a statement: a definition, a case label, half of a pair.
  Fragment,
  Block,
  BareIf,
  SeveralStatements,
  TrailingSemicolon,
};

MacroShape shapeOf(Words Body);

/// Whether \p Body has a break or a continue that is meant for the caller.
bool leavesCallersLoop(Words Body);

} // namespace cudatidy

#endif
