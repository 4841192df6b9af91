#include "Analysis/StatusValue.h"

#include "Analysis/Unit.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {

const EnumConstantDecl *constantIn(const Expr &E) {
  const auto *Reference = dyn_cast<DeclRefExpr>(E.IgnoreParenCasts());
  return Reference ? dyn_cast<EnumConstantDecl>(Reference->getDecl()) : nullptr;
}

static const StatusFamily *declaredFamily(Unit &U, const Body &B,
                                          const Expr &Bare) {
  // In C an enumerator has type int.
  if (const EnumConstantDecl *Constant = constantIn(Bare))
    return U.familyOf(U.context().getTypeDeclType(
        cast<TypeDecl>(Constant->getDeclContext())));
  if (const CallSite *Call = B.siteOf(&Bare))
    return Call->Family;
  return U.familyOf(Bare.getType());
}

static const Expr *valueWrittenAt(const Step &Write) {
  if (const auto *Assignment = dyn_cast<BinaryOperator>(Write.Node))
    return Assignment->getRHS();
  return cast<VarDecl>(Write.Variable)->getInit();
}

const StatusFamily *familyOfValue(Unit &U, const Body &B, const Expr &E) {
  const Expr *Bare = E.IgnoreParenCasts();
  if (const auto *Assignment = dyn_cast<BinaryOperator>(Bare);
      Assignment && Assignment->getOpcode() == BO_Assign)
    Bare = Assignment->getLHS()->IgnoreParens();
  if (const StatusFamily *Family = declaredFamily(U, B, *Bare))
    return Family;
  // An integer has a family if it only ever holds statuses of one.
  const VarDecl *Local = localNamedBy(*Bare);
  const auto Writes = B.Writes.find(Local);
  if (!Local || Writes == B.Writes.end() || isa<ParmVarDecl>(Local) ||
      Local->getType()->isBooleanType())
    return nullptr;
  constexpr size_t MaxWrites = 64;
  const StatusFamily *Only = nullptr;
  for (const unsigned Write : ArrayRef(Writes->second).take_front(MaxWrites)) {
    const Expr *Value = valueWrittenAt(B.Steps[Write])->IgnoreParenCasts();
    if (isa<IntegerLiteral>(Value))
      continue;
    const StatusFamily *Family = declaredFamily(U, B, *Value);
    if (!Family || (Only && Only != Family))
      return nullptr;
    Only = Family;
  }
  return Only;
}

static bool isQuery(const Body &B, const Expr &E) {
  const CallSite *Call = B.siteOf(E.IgnoreParenCasts());
  return Call && Call->Role == ApiRole::Query;
}

static std::optional<StatusTest> comparisonIn(Unit &U, const Body &B,
                                              const BinaryOperator &Compare) {
  const Expr *Status = Compare.getLHS();
  const Expr *Other = Compare.getRHS();
  if (constantIn(*Status) || isa<IntegerLiteral>(Status->IgnoreParenCasts()))
    std::swap(Status, Other);
  const EnumConstantDecl *Constant = constantIn(*Other);
  const std::optional<int64_t> Value = U.valueOf(*Other);
  // Of two statuses that differ, one is a failure.
  if (!Value && Compare.getOpcode() == BO_NE && familyOfValue(U, B, *Status) &&
      familyOfValue(U, B, *Other))
    return StatusTest{Status, true};
  if (!Value ||
      !(familyOfValue(U, B, *Status) ||
        (Constant && familyOfValue(U, B, *Other))) ||
      (Constant && (Constant->getName().ends_with("NotReady") ||
                    Constant->getName().ends_with("NOT_READY"))))
    return std::nullopt;
  return StatusTest{Status, (Compare.getOpcode() == BO_NE) == (*Value == 0)};
}

std::optional<StatusTest> statusTestIn(Unit &U, const Body &B,
                                       const Expr &Condition) {
  const Expr *Bare = Condition.IgnoreParenCasts();
  if (const auto *Not = dyn_cast<UnaryOperator>(Bare);
      Not && Not->getOpcode() == UO_LNot) {
    std::optional<StatusTest> Test = statusTestIn(U, B, *Not->getSubExpr());
    if (Test)
      Test->FailsIfTrue = !Test->FailsIfTrue;
    return Test;
  }
  if (const auto *Compare = dyn_cast<BinaryOperator>(Bare);
      Compare && Compare->isEqualityOp())
    return comparisonIn(U, B, *Compare);
  if (familyOfValue(U, B, *Bare))
    return StatusTest{Bare, true};
  const CallSite *Call = B.siteOf(Bare);
  if (!Call || Call->Arguments.empty())
    return std::nullopt;
  const Expr &First = *Call->Arguments.front();
  if (Call->Name == "__builtin_expect")
    return statusTestIn(U, B, First);
  if (!Bare->getType()->isBooleanType() || !familyOfValue(U, B, First))
    return std::nullopt;
  return StatusTest{&First, Call->Name.contains_insensitive("fail") ||
                                Call->Name.contains_insensitive("err")};
}

ArrayRef<unsigned> healthySuccessors(Unit &U, const Body &B, const Step &S) {
  if (S.What == Step::Branch)
    if (const auto Test = statusTestIn(U, B, *cast<Expr>(S.Node));
        Test && !isQuery(B, *Test->Status))
      return S.Next[Test->FailsIfTrue ? 1 : 0];
  return S.Next;
}

const Stmt *failureBranchOf(Unit &U, const Body &B, const Expr &Condition) {
  const std::optional<StatusTest> Test = statusTestIn(U, B, Condition);
  if (!Test)
    return nullptr;
  bool IfTrue = Test->FailsIfTrue;
  for (const Stmt *Node = &Condition, *Parent = nullptr;
       (Parent = B.parentOf(Node)); Node = Parent) {
    if (const auto *If = dyn_cast<IfStmt>(Parent))
      return IfTrue ? If->getThen() : If->getElse();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent);
        Choice && Choice->getCond() == Node)
      return IfTrue ? Choice->getTrueExpr() : Choice->getFalseExpr();
    if (const auto *Not = dyn_cast<UnaryOperator>(Parent))
      IfTrue ^= Not->getOpcode() == UO_LNot;
    if (!isa<Expr>(Parent))
      break;
  }
  return nullptr;
}

static std::optional<StatusTest>
failureImpliedBy(Unit &U, const Body &B, const Expr &Condition, bool Holds) {
  SmallVector<const Expr *, 4> Parts{&Condition};
  while (!Parts.empty()) {
    const Expr *Part = Parts.pop_back_val()->IgnoreParenImpCasts();
    if (const auto *Logic = dyn_cast<BinaryOperator>(Part);
        Logic && Logic->isLogicalOp())
      Parts.append({Logic->getLHS(), Logic->getRHS()});
    else if (const auto Test = statusTestIn(U, B, *Part);
             Test && Test->FailsIfTrue == Holds)
      return Test;
  }
  return std::nullopt;
}

std::optional<StatusTest> failureAround(Unit &U, const Body &B,
                                        const Stmt &Node) {
  constexpr unsigned MaxLevels = 64;
  const Stmt *Child = &Node;
  for (unsigned Level = 0; Child && Level < MaxLevels; ++Level) {
    const Stmt *Parent = B.parentOf(Child);
    const auto *If = dyn_cast_or_null<IfStmt>(Parent);
    if (If && If->getCond() &&
        (Child == If->getThen() || Child == If->getElse()))
      if (const auto Test =
              failureImpliedBy(U, B, *If->getCond(), Child == If->getThen()))
        return Test;
    Child = Parent;
  }
  return std::nullopt;
}

} // namespace cudatidy
