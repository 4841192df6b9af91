#ifndef CUDA_TIDY_ANALYSIS_STATUSFLOW_H
#define CUDA_TIDY_ANALYSIS_STATUSFLOW_H

#include "Analysis/Effects.h"

namespace cudatidy {

/// What becomes of a status.
struct Fate {
  enum Kind : std::uint8_t {
    Dropped,
    /// Cast to void, or thrown away in another way that shows intent.
    Discarded,
    NeverRead,
    Overwritten,
    /// Read on some paths, but one leaves the function first.
    Bypassed,
    /// Only an assert looks at it.
    Asserted,
    /// Tested, handed on, or kept where we cannot follow it.
    Handled,
  };
  Kind What = Handled;
  /// For Handled: something other than a return looks at it.
  bool Tested = false;
  bool Returned = false;
  /// What its tests do when it is a failure.
  EffectSet OnFailure = 0;
  /// For Dropped: the whole expression whose value is dropped.
  const Expr *Statement = nullptr;
  const VarDecl *Variable = nullptr;
  /// A function that it passed through untested.
  const FunctionDecl *Through = nullptr;
  /// The overwrite or the return.
  SourceLocation Witness;
  const Assertion *Assert = nullptr;
  /// For a stored status: the read whose test may end the program.
  const Stmt *FatalRead = nullptr;
  /// The checker that received it, if that is a macro or a function.
  StringRef Checker;

  bool goesUnnoticed() const { return What < Asserted && What != Discarded; }
};

/// What a function does with the status that it is given.
struct ParameterFate {
  bool Tests = false;
  bool Returns = false;
  bool OnlyAsserts = false;
  /// It exists to throw a status away.
  bool Discards = false;
  EffectSet OnFailure = 0;
  /// The families that its type or its body shows it to be for; 0 if none do.
  FamilySet Families = 0;
};

class StatusFlow {
public:
  explicit StatusFlow(Unit &U) : U(U) {}

  Fate ofCall(const Body &B, const CallSite &Call);
  Fate ofValue(const Body &B, const Expr &Value);

  /// A function whose body is out of sight counts as testing it.
  ParameterFate ofParameter(const FunctionDecl &Function, unsigned Index);

  /// Whether each failure that \p Function returns was already reported.
  bool reportsOwnFailures(const FunctionDecl &Function);

private:
  Fate follow(const Body &B, const Expr &Value);
  /// Nothing if \p Parent has the same value, and the search goes on there.
  std::optional<Fate> useBy(const Body &B, const Stmt &Parent,
                            const Expr &Value, Fate &Trail);
  std::optional<Fate> useByOperator(const Body &B,
                                    const BinaryOperator &Operator,
                                    const Expr &Value);
  std::optional<Fate> useByCall(const CallSite &Call, const Expr &Value,
                                Fate &Trail);
  Fate useByStatement(const Body &B, const Stmt &Parent, const Expr &Value);
  Fate tested(const Body &B, const Expr &Condition);
  Fate stored(const Body &B, const VarDecl &Variable, unsigned Write,
              const Expr &Value);
  bool isReadInLostText(const Body &B, const VarDecl &Variable);
  bool isReported(const Body &B, const ReturnStmt &Return);
  FamilySet familiesShownBy(const Body &B, const ParmVarDecl &Parameter);

  Unit &U;
  llvm::DenseMap<const Expr *, Fate> Values;
  llvm::DenseMap<const ParmVarDecl *, ParameterFate> Parameters;
  llvm::DenseMap<const FunctionDecl *, bool> Reporters;
  llvm::DenseMap<const Body *, llvm::DenseSet<StringRef>> NamesInLostText;
  unsigned Depth = 0;
};

} // namespace cudatidy

#endif
