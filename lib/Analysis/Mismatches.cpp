#include "Analysis/Mismatches.h"

#include "Analysis/Occurrence.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {
namespace {

class Finder {
public:
  Finder(Unit &U, const Body &B, FindingsByPlace<Mismatch> &Found)
      : U(U), B(B), Found(Found) {}

  void visit(const Stmt &S) {
    if (const auto *Operator = dyn_cast<BinaryOperator>(&S)) {
      if (Operator->isEqualityOp())
        compare(*Operator->getLHS(), *Operator->getRHS());
      else if (Operator->getOpcode() == BO_Assign)
        expect(*Operator->getRHS(), U.familyOf(Operator->getLHS()->getType()),
               Mismatch::Stored);
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *D : Declaration->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->getInit())
          expect(*Variable->getInit(), U.familyOf(Variable->getType()),
                 Mismatch::Stored);
    } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
      if (Return->getRetValue() && B.Function)
        expect(*Return->getRetValue(), U.familyOf(B.Function->getReturnType()),
               Mismatch::Returned);
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(&S)) {
      for (const SwitchCase *Label = Switch->getSwitchCaseList(); Label;
           Label = Label->getNextSwitchCase())
        if (const auto *Case = dyn_cast<CaseStmt>(Label))
          compare(*Switch->getCond(), *Case->getLHS());
    } else if (const CallSite *Call = B.siteOf(&S); Call && Call->Callee) {
      for (const auto &[Index, Argument] : llvm::enumerate(Call->Arguments))
        pass(*Argument, *Call->Callee, Index);
    }
  }

private:
  void compare(const Expr &Left, const Expr &Right) {
    const bool Swap = constantIn(Left) != nullptr;
    const Expr &Other = Swap ? Left : Right;
    expect(Swap ? Right : Left, familyOfValue(U, B, Other), Mismatch::Compared,
           &Other);
  }

  void pass(const Expr &Argument, const FunctionDecl &Callee, unsigned Index) {
    const StatusFamily *Actual = familyOfValue(U, B, Argument);
    if (!Actual || Argument.isTypeDependent() || Callee.isDependentContext() ||
        B.Function == nullptr)
      return;
    const FamilySet Taken = U.statuses().ofParameter(Callee, Index).Families;
    if (Taken & Actual->bit())
      return;
    for (const StatusFamily &Family : statusFamilies())
      if (Taken & Family.bit())
        return expect(Argument, &Family, Mismatch::Passed);
  }

  /// A checker template is judged where it is given the wrong status.
  bool isDeducedParameter(const Expr &Status) const {
    const auto *Parameter =
        dyn_cast_or_null<ParmVarDecl>(localNamedBy(*Status.IgnoreParenCasts()));
    return Parameter && Parameter->getType()
                            .getNonReferenceType()
                            ->getAs<SubstTemplateTypeParmType>();
  }

  /// What a macro's local was initialised with, which may be its argument.
  const Expr &originOf(const Expr &Status) const {
    const Expr &Bare = *Status.IgnoreParenCasts();
    const VarDecl *Local = localNamedBy(Bare);
    return Local && Local->getLocation().isMacroID() && Local->getInit() &&
                   !U.source().sourceManager().isMacroArgExpansion(
                       Local->getLocation())
               ? *Local->getInit()->IgnoreParenCasts()
               : Bare;
  }

  void expect(const Expr &Status, const StatusFamily *Assumed,
              Mismatch::Kind How, const Expr *Other = nullptr) {
    const StatusFamily *Actual =
        Assumed ? familyOfValue(U, B, Status) : nullptr;
    if (!Actual || Actual == Assumed || Actual == &extraFamily() ||
        Assumed == &extraFamily() || isDeducedParameter(Status))
      return;
    Mismatch New{{}, How, Actual, Assumed, {}};
    const Expr &Origin = originOf(Status);
    const VarDecl *Local = localNamedBy(*Status.IgnoreParenCasts());
    // A variable that is declared with its family is wrong for every caller.
    const bool MacroAtFault = Local && &Origin != Status.IgnoreParenCasts() &&
                              U.familyOf(Local->getType()) &&
                              !Local->getType()->getContainedAutoType() &&
                              !Local->getType()->getAs<DecltypeType>();
    New.Where =
        U.source().spelled((MacroAtFault ? Status : Origin).getBeginLoc());
    const MacroDefinition *Inside =
        New.Where ? New.Where.enclosingMacro() : nullptr;
    if (Inside)
      New.Where.Offset = Inside->Name.Offset;

    const Expr &Constant = Other ? *Other : Status;
    if (const EnumConstantDecl *Named = constantIn(Constant);
        Named && Named->getInitVal() == 0) {
      const Span Text =
          U.source().spanOf(Constant.IgnoreParenCasts()->getSourceRange());
      const bool Cast = isa<ExplicitCastExpr>(Status.IgnoreParenImpCasts()) ||
                        isa<ExplicitCastExpr>(Constant.IgnoreParenImpCasts());
      if (Text && Text.Inside == Inside && !Cast &&
          !(B.Function && B.Function->isTemplateInstantiation())) {
        New.WrongSuccess = Text;
        New.Right = Other ? Actual : Assumed;
      }
    }
    Found.add(New.Where, New);
  }

  Unit &U;
  const Body &B;
  FindingsByPlace<Mismatch> &Found;
};

} // namespace

std::vector<Mismatch> findMismatches(Unit &U) {
  FindingsByPlace<Mismatch> Found;
  for (const Body *B : U.bodies()) {
    const bool HasStatus =
        (B->Function && U.familyOf(B->Function->getReturnType())) ||
        llvm::any_of(B->Steps, [&](const Step &S) {
          return (S.Site && S.Site->Family) ||
                 (S.Variable && U.familyOf(S.Variable->getType()));
        });
    Finder InBody(U, *B, Found);
    for (SmallVector<const Stmt *> Work{B->Root}; HasStatus && !Work.empty();) {
      const Stmt *S = Work.pop_back_val();
      // An assert is judged by its text alone, for the same result under
      // NDEBUG.
      if (!S || isa<LambdaExpr, UnaryExprOrTypeTraitExpr>(S) ||
          (B->StepOf.contains(S) &&
           B->Steps[B->StepOf.at(S)].What == Step::Assert))
        continue;
      InBody.visit(*S);
      const size_t First = Work.size();
      llvm::append_range(Work, S->children());
      std::reverse(Work.begin() + First, Work.end());
    }
  }
  return Found.take();
}

} // namespace cudatidy
