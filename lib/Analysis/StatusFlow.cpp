// Follows a status through the expression that holds it.

#include "Analysis/StatusFlow.h"

#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {

static Fate fate(Fate::Kind What) {
  Fate Result;
  Result.What = What;
  Result.Tested = What == Fate::Handled;
  return Result;
}

static bool isStdIgnore(const Expr &E) {
  const auto *Target = dyn_cast<DeclRefExpr>(E.IgnoreParenImpCasts());
  return Target && plainName(*Target->getDecl()) == "ignore" &&
         Target->getDecl()->isInStdNamespace();
}

/// A check macro answers for its argument, and is itself reported if it fails
/// to, so that no verdict depends on the variant that this build uses.
static Fate checkedBy(const CheckMacro &Checker) {
  Fate Result = fate(Fate::Handled);
  Result.OnFailure = Checker.OnFailure;
  Result.Checker = Checker.Of->name();
  return Result;
}

Fate StatusFlow::ofCall(const Body &B, const CallSite &Call) {
  if (Call.Node)
    return ofValue(B, *Call.Node);
  if (const CheckMacro *Checker = U.checkMacros().receiverOf(Call.BeginLoc))
    return checkedBy(*Checker);
  return fate(Call.IsBareText ? Fate::Dropped : Fate::Handled);
}

Fate StatusFlow::ofValue(const Body &B, const Expr &Value) {
  constexpr unsigned MaxDepth = 32;
  if (Depth > MaxDepth)
    return fate(Fate::Handled);
  // The placeholder answers a question that leads back to itself.
  if (const auto [Known, IsNew] =
          Values.try_emplace(&Value, fate(Fate::Handled));
      !IsNew)
    return Known->second;
  const llvm::SaveAndRestore Nesting(Depth, Depth + 1);
  const CheckMacro *Checker =
      Value.getBeginLoc().isMacroID()
          ? U.checkMacros().receiverOf(Value.getBeginLoc())
          : nullptr;
  const Fate Result = Checker ? checkedBy(*Checker) : follow(B, Value);
  return Values[&Value] = Result;
}

Fate StatusFlow::follow(const Body &B, const Expr &Value) {
  Fate Trail;
  const Expr *Node = &Value;
  while (const Stmt *Parent = B.parentOf(Node)) {
    if (std::optional<Fate> End = useBy(B, *Parent, *Node, Trail)) {
      End->Through = End->Through ? End->Through : Trail.Through;
      return *End;
    }
    Node = cast<Expr>(isa<CompoundStmt>(Parent) ? B.parentOf(Parent) : Parent);
  }
  return fate(Fate::Handled);
}

std::optional<Fate> StatusFlow::useBy(const Body &B, const Stmt &Parent,
                                      const Expr &Value, Fate &Trail) {
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&Parent);
      Cast && Cast->getTypeAsWritten()->isVoidType())
    return fate(Fate::Discarded);
  if (isa<ParenExpr, CastExpr, FullExpr, MaterializeTemporaryExpr,
          CXXBindTemporaryExpr, UnaryOperator>(Parent))
    return std::nullopt;
  if (const auto *List = dyn_cast<InitListExpr>(&Parent);
      List && List->getNumInits() == 1 && List->getType()->isScalarType())
    return std::nullopt;
  if (const auto *Operator = dyn_cast<BinaryOperator>(&Parent))
    return useByOperator(B, *Operator, Value);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent)) {
    if (Choice->getCond() == &Value)
      return tested(B, Value);
    return std::nullopt;
  }
  if (const CallSite *Call = B.siteOf(&Parent))
    return useByCall(*Call, Value, Trail);
  if (isa<Expr>(Parent))
    return fate(Fate::Handled);
  if (const auto *Block = dyn_cast<CompoundStmt>(&Parent);
      Block && Block->body_back() == &Value &&
      isa_and_nonnull<StmtExpr>(B.parentOf(Block)))
    return std::nullopt;
  return useByStatement(B, Parent, Value);
}

std::optional<Fate> StatusFlow::useByOperator(const Body &B,
                                              const BinaryOperator &Operator,
                                              const Expr &Value) {
  const bool OnLeft = Operator.getLHS() == &Value;
  if (Operator.isCommaOp() && OnLeft) {
    Fate Result = fate(Fate::Dropped);
    Result.Statement = &Value;
    return Result;
  }
  if (Operator.isLogicalOp() && OnLeft)
    return tested(B, Value);
  // In a template, "stream << status" is not yet a call.
  if (Operator.isShiftOp())
    return fate(Fate::Handled);
  if (!Operator.isAssignmentOp())
    return std::nullopt;
  if (isStdIgnore(*Operator.getLHS()))
    return fate(Fate::Discarded);
  const VarDecl *Target = localNamedBy(*Operator.getLHS());
  const auto Write = B.StepOf.find(&Operator);
  if (!Target || OnLeft || Write == B.StepOf.end())
    return fate(Fate::Handled);
  const Fate Passed = ofValue(B, Operator);
  const Fate Kept = stored(B, *Target, Write->second, Value);
  if (Passed.What != Fate::Handled)
    return Kept;
  Fate Both = Passed;
  Both.OnFailure |= Kept.OnFailure;
  return Both;
}

std::optional<Fate> StatusFlow::useByCall(const CallSite &Call,
                                          const Expr &Value, Fate &Trail) {
  const auto *Position = llvm::find(Call.Arguments, &Value);
  if (!Call.Callee || Position == Call.Arguments.end())
    return fate(Fate::Handled);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Node);
      Operator && isStdIgnore(*Operator->getArg(0)))
    return fate(Fate::Discarded);
  const bool Forwards =
      Call.Name == "__builtin_expect" ||
      (Call.Role == ApiRole::NameStatus && !Call.Family) ||
      (Call.Callee->isInStdNamespace() && Call.Arguments.size() == 1 &&
       (Call.Name == "move" || Call.Name == "forward"));
  if (Forwards)
    return std::nullopt;
  const ParameterFate Inside =
      ofParameter(*Call.Callee, Position - Call.Arguments.begin());
  if (Inside.Tests || Inside.OnlyAsserts) {
    Fate Result = fate(Fate::Handled);
    Result.OnFailure = Inside.OnFailure;
    Result.Checker = Call.Name;
    return Result;
  }
  Trail.Through = Call.Callee;
  if (Inside.Returns)
    return std::nullopt;
  Fate Result = fate(Inside.Discards ? Fate::Discarded : Fate::Dropped);
  Result.Statement = &Value;
  return Result;
}

static const Expr *conditionOf(const Stmt &S) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return While->getCond();
  if (const auto *Do = dyn_cast<DoStmt>(&S))
    return Do->getCond();
  if (const auto *For = dyn_cast<ForStmt>(&S))
    return For->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return Switch->getCond();
  return nullptr;
}

Fate StatusFlow::useByStatement(const Body &B, const Stmt &Parent,
                                const Expr &Value) {
  if (conditionOf(Parent) == &Value)
    return tested(B, Value);
  if (isa<ReturnStmt, CoreturnStmt>(Parent)) {
    Fate Result;
    Result.Returned = true;
    return Result;
  }
  if (const auto *Declaration = dyn_cast<DeclStmt>(&Parent)) {
    for (const Decl *D : Declaration->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D);
          Variable && Variable->getInit() == &Value &&
          B.Writes.contains(Variable))
        return stored(B, *Variable, B.Writes.at(Variable).front(), Value);
    return fate(Fate::Handled);
  }
  if (isa<AsmStmt>(Parent))
    return fate(Fate::Handled);
  Fate Result = fate(Fate::Dropped);
  Result.Statement = &Value;
  return Result;
}

Fate StatusFlow::tested(const Body &B, const Expr &Condition) {
  Fate Result = fate(Fate::Handled);
  // "status != cudaSuccess" may be one part of the condition.
  const Expr *Part = &Condition;
  if (const auto *Logic = dyn_cast<BinaryOperator>(Part->IgnoreParenImpCasts());
      Logic && Logic->isLogicalOp())
    Part = Logic->getRHS();
  Result.OnFailure =
      U.effects().ofStatement(B, failureBranchOf(U, B, *Part)) |
      (U.effects().ofStatement(B, &Condition) & effect::KnowsNotReady);
  return Result;
}

} // namespace cudatidy
