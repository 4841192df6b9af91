#ifndef CUDA_TIDY_ANALYSIS_MACRODEFECTS_H
#define CUDA_TIDY_ANALYSIS_MACRODEFECTS_H

#include "Analysis/CheckMacros.h"
#include "Analysis/MacroShape.h"

namespace cudatidy {

struct MacroDefects {
  const CheckMacro *Model;
  MacroShape Shape = MacroShape::OneStatement;
  /// Another build's variant runs the argument, and this one does not.
  bool DropsCall = false;
  /// Another build's variant tests what this one does not.
  bool DropsCheck = false;
  bool NeverTests = false;
  bool EvaluatesTwice = false;
  /// Its locals that hide a name in an argument, and the first such argument.
  SmallVector<std::pair<StringRef, Spot>, 1> Captures;

  bool isMisshapen() const {
    return Shape != MacroShape::OneStatement && Shape != MacroShape::Fragment;
  }
  bool losesErrors() const { return DropsCall || DropsCheck || NeverTests; }
  bool any() const {
    return isMisshapen() || losesErrors() || EvaluatesTwice ||
           !Captures.empty();
  }
};

/// The defects of this definition itself, not of the macros that it uses.
MacroDefects defectsOf(Unit &U, const CheckMacro &Model);

std::vector<MacroDefects> findUnsafeMacros(Unit &U);

/// The check macros that were damaged in copying.
std::vector<const Macro *> findBrokenMacros(Unit &U);

} // namespace cudatidy

#endif
