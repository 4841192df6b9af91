#ifndef CUDA_TIDY_ANALYSIS_CHECKMACROS_H
#define CUDA_TIDY_ANALYSIS_CHECKMACROS_H

#include "Analysis/Effects.h"
#include "Source/MacroTable.h"

#include <map>

namespace cudatidy {

/// What one definition of a macro does with CUDA errors, read from its words
/// so that unused and inactive definitions count too.
struct CheckMacro {
  const Macro *Of = nullptr;
  /// Its body with the project's macros expanded, and which those are.
  MacroTable::Flattened Flat;

  /// The parameter that takes a status.
  std::optional<unsigned> Status;
  /// The parameter that is run as a statement before the last error is read.
  std::optional<unsigned> Wrapped;
  /// 0 if the body fits any family.
  FamilySet Families = 0;
  /// How often the status or wrapped argument can run.
  unsigned Evaluations = 0;
  /// The status argument is tested or handed on.
  bool Tests = false;
  /// An assert looks at the status argument or the last error.
  bool Asserts = false;
  /// It reads the last error and does something with the value.
  bool ReadsLastError = false;
  /// It tests the status of a call in its own body.
  bool TestsOwnCall = false;
  bool Launches = false;
  EffectSet OnFailure = 0;
  /// For a definition that checks less than another arm of its #if: that one.
  const CheckMacro *Fuller = nullptr;

  bool checksErrors() const {
    return Status || ReadsLastError || Fuller ||
           (TestsOwnCall && (OnFailure & effect::Synchronizes));
  }
};

/// What a use of a macro does that its syntax tree does not show, because this
/// build compiles it out or because it did not parse.
struct HiddenSteps {
  bool Launch = false;
  bool Test = false;
};

class CheckMacros {
public:
  explicit CheckMacros(Unit &U) : U(U) {}

  /// Null if the definition has nothing to do with CUDA.
  const CheckMacro *of(const Macro &Definition);

  /// The definition of \p Name that checks most.
  const CheckMacro *named(StringRef Name);

  /// The macro whose status argument holds the expression at \p Loc.
  const CheckMacro *receiverOf(SourceLocation Loc);

  /// Whether some build compiles out a check that \p Model makes.
  bool variesByBuild(const CheckMacro &Model);

  HiddenSteps hiddenBy(const CallSite &Use);

private:
  CheckMacro *readAlone(const Macro &Definition);
  bool mayConcernCuda(const Macro &Definition);
  const CheckMacro *receiverAt(Spot At);

  Unit &U;
  std::map<const Macro *, std::optional<CheckMacro>> Read;
  llvm::DenseSet<const Macro *> Compared;
  llvm::DenseMap<const Macro *, bool> Concerned;
};

} // namespace cudatidy

#endif
