// Follows a status from the local variable that it is stored in.

#include "Analysis/StatusFlow.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/Attr.h"

namespace cudatidy {

bool StatusFlow::isReadInLostText(const Body &B, const VarDecl &Variable) {
  const auto [Known, IsNew] = NamesInLostText.try_emplace(&B);
  if (IsNew && !B.Text.empty()) {
    const Spot Start = U.source().written(B.Owner->getLocation());
    llvm::DenseSet<unsigned> Parsed;
    for (const Step &S : B.Steps)
      if (S.Variable)
        for (const SourceLocation Loc : {S.Loc, S.Variable->getLocation()})
          if (const Spot At = U.source().written(Loc); At.File == Start.File)
            Parsed.insert(At.Offset);
    for (const Assertion &Assert : B.Assertions)
      for (const Word &W : Assert.Condition)
        Parsed.insert(W.Offset);
    for (size_t I = 1; Start && I < B.Text.size(); ++I) {
      const Word &W = B.Text[I];
      const Word &Before = B.Text[I - 1];
      // A macro may drop its argument in this build and use it in another.
      const bool MayBeLost = U.hasErrors()
                                 ? !Before.isName() || Before.is("return")
                                 : Before.isAny({"(", ",", "<<"});
      if (W.isName() && MayBeLost && !Parsed.contains(W.Offset) &&
          !U.source().isInactive({Start.File, W.Offset}))
        Known->second.insert(W.Text);
    }
  }
  return Known->second.contains(plainName(Variable));
}

static const Assertion *assertionOf(const Body &B, const Step &S,
                                    const VarDecl &Variable) {
  for (const Assertion &Assert : B.assertionsAt(S))
    if (mentions(Assert.Condition, plainName(Variable)))
      return &Assert;
  return nullptr;
}

/// The variables that the call in \p Value fills in.
static SmallVector<const ValueDecl *, 2> outputsOf(const Body &B,
                                                   const Expr &Value) {
  SmallVector<const ValueDecl *, 2> Outputs;
  if (const CallSite *Call = B.siteOf(Value.IgnoreParenCasts()))
    for (const Expr *Argument : Call->Arguments)
      if (const auto *Address =
              dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
          Address && Address->getOpcode() == UO_AddrOf)
        if (const VarDecl *Local = localNamedBy(*Address->getSubExpr()))
          Outputs.push_back(Local);
  return Outputs;
}

/// A check macro answers for its argument even if this build drops it.
static bool isGivenToChecker(Unit &U, const CallSite &Use,
                             const VarDecl &Variable) {
  const CheckMacro *Model = U.checkMacros().named(Use.Name);
  if (!Model || !Model->Status || !isCallAt(Use.Text, 0))
    return false;
  const auto Arguments = argumentsAt(Use.Text, 1);
  return *Model->Status < Arguments.size() &&
         Arguments[*Model->Status].size() == 1 &&
         Arguments[*Model->Status][0].is(plainName(Variable));
}

static bool isAccumulation(const Step &Write) {
  return isa<CompoundAssignOperator>(Write.Node);
}

Fate StatusFlow::stored(const Body &B, const VarDecl &Variable, unsigned Write,
                        const Expr &Value) {
  Fate Result;
  Result.Variable = &Variable;
  const QualType Type = Variable.getType();
  if (!Variable.hasLocalStorage() || B.Escaped.contains(&Variable) ||
      Variable.getDeclContext() != B.Function || Type.isVolatileQualified() ||
      (Type->isReferenceType() && isa<ParmVarDecl>(Variable)) ||
      Type->isRecordType() || Type->isArrayType() || Type->isPointerType()) {
    Result.Tested = true;
    return Result;
  }

  const bool EverRead = B.Reads.contains(&Variable);
  const auto Outputs = outputsOf(B, Value);
  const Step *Loss = nullptr;
  const Assertion *Asserted = nullptr;
  bool Discarded = Variable.hasAttr<UnusedAttr>();
  bool Noticed = false;
  const auto Visit = [&](const Step &S) -> ArrayRef<unsigned> {
    if (Loss && Noticed)
      return {};
    if (S.What == Step::Assert && !Asserted)
      Asserted = assertionOf(B, S, Variable);
    if (S.What == Step::MacroUse && isGivenToChecker(U, *S.Site, Variable)) {
      Noticed = Result.Tested = true;
      return {};
    }
    const bool Ours = S.Variable == &Variable;
    if (S.What == Step::Return || S.What == Step::Exit ||
        (S.What == Step::Write && Ours && !isAccumulation(S))) {
      Loss = Loss ? Loss : &S;
      return {};
    }
    // "if (!pointer)" notices a failed allocation too.
    if (S.What == Step::Read && EverRead && !S.Next.empty() &&
        llvm::is_contained(Outputs, S.Variable) &&
        B.Steps[S.Next.front()].What == Step::Branch)
      return {};
    if (S.What != Step::Read || !Ours)
      return healthySuccessors(U, B, S);
    const Fate Use = ofValue(B, *cast<Expr>(S.Node));
    Discarded |= Use.What == Fate::Discarded;
    if (Use.What != Fate::Handled && Use.What != Fate::Asserted)
      return S.Next;
    Noticed = true;
    if (Use.OnFailure & effect::Fatal && !Result.FatalRead)
      Result.FatalRead = S.Node;
    Result.Tested |= Use.Tested;
    Result.Returned |= Use.Returned;
    Result.OnFailure |= Use.OnFailure;
    Result.Checker = Use.Checker.empty() ? Result.Checker : Use.Checker;
    return {};
  };
  const bool Complete = B.explore(Write, Visit);
  if (!Loss && (Complete || EverRead) && (Noticed || !Asserted))
    return Result;
  if (isReadInLostText(B, Variable) || (Asserted && Noticed))
    return Result;

  if (Asserted) {
    Result.What = Fate::Asserted;
    Result.Assert = Asserted;
  } else if (Discarded) {
    Result.What = Fate::Discarded;
  } else if (Loss && Loss->What == Step::Write) {
    Result.What = Fate::Overwritten;
    Result.Witness = Loss->Loc;
  } else if (Loss && Noticed) {
    Result.What = Fate::Bypassed;
    Result.Witness = Loss->Loc;
  } else {
    Result.What = Fate::NeverRead;
  }
  return Result;
}

} // namespace cudatidy
