#ifndef CUDA_TIDY_ANALYSIS_BODY_H
#define CUDA_TIDY_ANALYSIS_BODY_H

#include "Analysis/CallSite.h"
#include "clang/AST/ParentMap.h"

#include <deque>

namespace cudatidy {

/// One thing that a function does.
struct Step {
  enum Kind : std::uint8_t {
    Join,
    /// A call or a launch.
    Call,
    /// A use of a local variable or a member.
    Read,
    /// An assignment to a local variable, or its initialisation.
    Write,
    /// Next[0] follows when the condition holds, and Next[1] when it does not.
    Branch,
    Return,
    /// The program ends and claims success.
    Exit,
    /// The end of a use of one of the project's macros, which may hide steps.
    MacroUse,
    Assert,
  };
  Kind What = Join;
  const Stmt *Node = nullptr;
  const CallSite *Site = nullptr;
  const ValueDecl *Variable = nullptr;
  SourceLocation Loc;
  /// Empty after a return, a throw, and a call that does not return.
  SmallVector<unsigned, 2> Next;
};

/// An assert, read from the text so that NDEBUG makes no difference.
struct Assertion {
  Span Whole;
  Words Condition;
  unsigned Step;
  /// The words are the arguments of a macro that holds the assert.
  bool ThroughMacro;
};

/// The control-flow graph of a function, a lambda or a global's initialiser.
/// It stands in for clang::CFG, which needs instantiated code without errors
/// and has no place for a statement that a macro compiled out.
struct Body {
  /// Null for an initialiser.
  const FunctionDecl *Function = nullptr;
  const NamedDecl *Owner = nullptr;
  const Stmt *Root = nullptr;
  /// Steps[0] is the entry.
  std::vector<Step> Steps;
  std::deque<CallSite> Sites;
  std::vector<Assertion> Assertions;
  /// The step of each call, read, write and assert.
  llvm::DenseMap<const Stmt *, unsigned> StepOf;
  llvm::DenseMap<const ValueDecl *, SmallVector<unsigned, 2>> Reads;
  llvm::DenseMap<const ValueDecl *, SmallVector<unsigned, 2>> Writes;
  /// A "for (i = first; i < bound; ...)" that may run zero times.
  struct CountedLoop {
    const Expr *Bound;
    /// The step before it, its body's first, and one past its body's last.
    unsigned Before, First, End;
  };
  SmallVector<CountedLoop, 0> CountedLoops;
  /// Locals that a lambda, a pointer or a reference can reach.
  llvm::DenseSet<const ValueDecl *> Escaped;
  /// Functions that are named without being called.
  SmallVector<const DeclRefExpr *, 0> AddressesTaken;
  /// Lambdas that are turned into a pointer or a std::function variable.
  SmallVector<std::pair<const FunctionDecl *, const Expr *>, 0> StoredLambdas;
  /// Lambdas, their instantiations, and the methods of local classes.
  SmallVector<const FunctionDecl *, 0> Nested;
  /// The words between its braces, where those are written in one file.
  Words Text;

  const CallSite *siteOf(const Stmt *Node) const;
  ArrayRef<Assertion> assertionsAt(const Step &S) const;
  const Stmt *parentOf(const Stmt *Node) const;

  /// Visits the steps that can follow \p From, nearest first, and goes on to
  /// the successors that \p Visit returns. False if it gave up at its limit,
  /// which keeps the analysis linear in the size of a function.
  using Visitor = llvm::function_ref<ArrayRef<unsigned>(const Step &)>;
  bool explore(unsigned From, Visitor Visit) const;

  unsigned indexOf(const Step &S) const { return &S - Steps.data(); }

private:
  mutable std::unique_ptr<ParentMap> Parents;
};

/// \p Owner is a function's definition, or a variable with an initialiser.
std::unique_ptr<Body> buildBody(Unit &U, const ValueDecl &Owner);

/// The local variable or parameter that \p E names, if any.
const VarDecl *localNamedBy(const Expr &E);

} // namespace cudatidy

#endif
