#ifndef CUDA_TIDY_ANALYSIS_UNIT_H
#define CUDA_TIDY_ANALYSIS_UNIT_H

#include "Analysis/Body.h"
#include "Analysis/CheckMacros.h"
#include "Analysis/Declarations.h"
#include "Analysis/Effects.h"
#include "Analysis/FlowSolver.h"
#include "Analysis/Settings.h"
#include "Analysis/StatusFlow.h"
#include "Source/MacroTable.h"

namespace cudatidy {

/// One parsed translation unit, and what has been worked out about it so far.
/// All checks share it, and each part is computed when first needed.
class Unit {
public:
  Unit(ASTContext &Context, UnitSource &Source, Settings Chosen);

  ASTContext &context() const { return Context; }
  UnitSource &source() const { return Source; }
  const Settings &settings() const { return Chosen; }
  MacroTable &macros() { return Macros; }
  Declarations &declarations() { return Declared; }
  CheckMacros &checkMacros() { return MacroModels; }
  Effects &effects() { return KnownEffects; }
  StatusFlow &statuses() { return Statuses; }

  /// Some statements may be missing from the syntax tree.
  bool hasErrors() const { return HasErrors; }

  /// Every body of the project that can hold a CUDA call or lead to one.
  ArrayRef<const Body *> bodies();

  /// Null if the definition is out of sight, or belongs to a library.
  const Body *bodyOf(const FunctionDecl &Function);

  const StatusFamily *familyOf(QualType Type) const {
    return familyOfType(Type, Chosen.StatusTypes);
  }
  std::optional<int64_t> valueOf(const Expr &E) const;

  const UnitFlow &flow();
  /// Judges flow() alone.
  FlowSolver &solver();

  /// Which written calls the analysis reached, for the account of all sites.
  void markParsed(const CallSite &Call);
  void markRecovered(Spot At) { Recovered.insert({At.File, At.Offset}); }
  bool wasParsed(Spot At) const {
    return Parsed.contains({At.File, At.Offset});
  }
  bool wasRecovered(Spot At) const {
    return Recovered.contains({At.File, At.Offset});
  }

private:
  const Body *build(const ValueDecl &Owner);

  ASTContext &Context;
  UnitSource &Source;
  Settings Chosen;
  bool HasErrors;
  MacroTable Macros;
  Declarations Declared;
  CheckMacros MacroModels;
  Effects KnownEffects;
  StatusFlow Statuses;
  llvm::DenseMap<const ValueDecl *, std::unique_ptr<Body>> Built;
  std::optional<std::vector<const Body *>> Bodies;
  std::optional<UnitFlow> Flow;
  std::optional<FlowSolver> Solver;
  llvm::DenseSet<std::pair<const SourceFile *, unsigned>> Parsed;
  llvm::DenseSet<std::pair<const SourceFile *, unsigned>> Recovered;
};

} // namespace cudatidy

#endif
