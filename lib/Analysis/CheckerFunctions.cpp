// What a function does with the statuses that it takes and returns.

#include "Analysis/StatusFlow.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {

static FamilySet familiesTakenBy(Unit &U, const Expr &Callee, unsigned Index) {
  FamilySet Families = 0;
  const auto Add = [&](const Decl *D) {
    const FunctionDecl *Function = D ? D->getAsFunction() : nullptr;
    if (Function && Index < Function->getNumParams())
      if (const auto *Family =
              U.familyOf(Function->getParamDecl(Index)->getType()))
        Families |= Family->bit();
  };
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee.IgnoreImpCasts()))
    llvm::for_each(Overloads->decls(), Add);
  else
    Add(Callee.getReferencedDeclOfCallee());
  return Families;
}

FamilySet StatusFlow::familiesShownBy(const Body &B,
                                      const ParmVarDecl &Parameter) {
  FamilySet Families = 0;
  for (const unsigned Read : B.Reads.lookup(&Parameter)) {
    const Stmt *Node = B.Steps[Read].Node;
    const Stmt *Parent = B.parentOf(Node);
    while (isa_and_nonnull<ParenExpr, CastExpr>(Parent))
      Parent = B.parentOf(Node = Parent);
    if (const auto *Compare = dyn_cast_or_null<BinaryOperator>(Parent)) {
      for (const Expr *Side : {Compare->getLHS(), Compare->getRHS()})
        if (constantIn(*Side))
          if (const StatusFamily *Family = familyOfValue(U, B, *Side))
            Families |= Family->bit();
    } else if (const auto *Call = dyn_cast_or_null<CallExpr>(Parent)) {
      for (unsigned I = 0; I < Call->getNumArgs(); ++I)
        if (Call->getArg(I) == Node)
          Families |= familiesTakenBy(U, *Call->getCallee(), I);
    }
  }
  return Families;
}

ParameterFate StatusFlow::ofParameter(const FunctionDecl &Function,
                                      unsigned Index) {
  ParameterFate Result;
  Result.Tests = true;
  if (Index >= Function.getNumParams())
    return Result;
  if (const auto *Family = U.familyOf(Function.getParamDecl(Index)->getType()))
    Result.Families = Family->bit();
  const Body *B = U.bodyOf(Function);
  if (!B && U.source().isForeign(Function.getLocation()))
    return Result;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!B || !B->Root || Index >= B->Function->getNumParams() ||
      (Method && Method->isVirtual())) {
    Result.OnFailure = U.effects().ofFunction(Function);
    return Result;
  }
  const ParmVarDecl &Parameter = *B->Function->getParamDecl(Index);
  if (const auto [Known, IsNew] = Parameters.try_emplace(&Parameter, Result);
      !IsNew)
    return Known->second;

  Result.Tests = B->Escaped.contains(&Parameter) ||
                 Parameter.isParameterPack() ||
                 (Parameter.getType()->isReferenceType() &&
                  B->Writes.contains(&Parameter));
  Result.Discards = plainName(Parameter).empty();
  for (const unsigned Read : B->Reads.lookup(&Parameter)) {
    const Fate Use = ofValue(*B, *cast<Expr>(B->Steps[Read].Node));
    Result.Tests |= Use.What == Fate::Handled && Use.Tested;
    Result.Returns |= Use.Returned;
    Result.Discards |= Use.What == Fate::Discarded;
    Result.OnlyAsserts |= Use.What == Fate::Asserted;
  }
  Result.Tests = Result.Tests || isReadInLostText(*B, Parameter);
  Result.OnlyAsserts |= llvm::any_of(B->Assertions, [&](const Assertion &A) {
    return mentions(A.Condition, plainName(Parameter));
  });
  Result.OnlyAsserts &= !Result.Tests;
  Result.Discards =
      (Result.Discards && !soundsLikeChecker(plainName(Function))) ||
      soundsLikeDiscard(plainName(Function));
  Result.OnFailure = U.effects().ofFunction(Function);

  // A switch that picks a message leaves it to the caller to use it.
  const bool OnlyTranslates =
      !(Result.OnFailure & (effect::Fatal | effect::Logs | effect::Unseen)) &&
      Function.getReturnType()->isPointerType();
  if (Result.Tests && OnlyTranslates) {
    Result.Tests = false;
    Result.Returns = true;
  }
  const FunctionDecl &Written = writtenForm(Function);
  if (!Result.Families ||
      (Index < Written.getNumParams() &&
       Written.getParamDecl(Index)->getType()->isDependentType()))
    Result.Families = familiesShownBy(*B, Parameter);
  return Parameters[&Parameter] = Result;
}

bool StatusFlow::isReported(const Body &B, const ReturnStmt &Return) {
  constexpr EffectSet Reports = effect::Logs | effect::Fatal | effect::Unseen;
  if (!Return.getRetValue())
    return true;
  const Expr &Value = *Return.getRetValue()->IgnoreParenCasts();
  if (U.valueOf(Value) == 0)
    return true;
  if (const auto Test = failureAround(U, B, Return))
    return U.effects().ofStatement(B, B.parentOf(&Return)) & Reports &&
           !isa<IfStmt>(B.parentOf(&Return));
  if (const CallSite *Call = B.siteOf(&Value))
    return Call->Callee && reportsOwnFailures(*Call->Callee);
  const VarDecl *Local = localNamedBy(Value);
  if (!Local)
    return false;
  // A status that was passed in is followed from the caller's side.
  if (isa<ParmVarDecl>(Local) && !B.Writes.contains(Local))
    return true;
  return llvm::any_of(B.Reads.lookup(Local), [&](unsigned Read) {
    return ofValue(B, *cast<Expr>(B.Steps[Read].Node)).OnFailure & Reports;
  });
}

bool StatusFlow::reportsOwnFailures(const FunctionDecl &Function) {
  const Body *B = U.bodyOf(Function);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  if (!B || (Method && Method->isVirtual()))
    return false;
  if (!B->Root)
    return U.effects().ofFunction(Function) & (effect::Logs | effect::Fatal);
  if (const auto [Known, IsNew] = Reporters.try_emplace(B->Function); !IsNew)
    return Known->second;
  const bool Result = llvm::all_of(B->Steps, [&](const Step &S) {
    return S.What != Step::Return || !S.Node ||
           isReported(*B, *cast<ReturnStmt>(S.Node));
  });
  return Reporters[B->Function] = Result;
}

} // namespace cudatidy
