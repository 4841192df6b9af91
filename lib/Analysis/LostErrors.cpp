#include "Analysis/LostErrors.h"

#include "Analysis/FlowLowering.h"
#include "Analysis/Occurrence.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy {

static bool maySetLastError(Unit &U, const CallSite &Call) {
  if (Call.IsLaunch || !Call.Callee)
    return true;
  if (Call.IsApi)
    return Call.Role != ApiRole::NameStatus;
  if (!U.source().isForeign(Call.Callee->getLocation()))
    return U.effects().ofFunction(*Call.Callee) &
           (effect::CallsCuda | effect::Synchronizes | effect::Unseen);
  const DeclContext *Scope =
      Call.Callee->getDeclContext()->getEnclosingNamespaceContext();
  return !Call.Callee->getBuiltinID() && !Scope->isStdNamespace() &&
         !llvm::is_contained({"puts", "fputs", "fflush"}, Call.Name);
}

/// Whether \p First runs, and runs once, each time before \p Second does.
static bool alwaysPrecedes(const Body &B, const Stmt &First,
                           const Stmt &Second) {
  llvm::SmallPtrSet<const Stmt *, 16> AroundFirst;
  bool Conditional = false;
  for (const Stmt *Node = &First; Node && !Conditional;) {
    const Stmt *Parent = B.parentOf(Node);
    const auto *If = dyn_cast_or_null<IfStmt>(Parent);
    Conditional = isa_and_nonnull<ForStmt, WhileStmt, CXXForRangeStmt,
                                  SwitchStmt, CXXTryStmt>(Parent) ||
                  (If && (Node == If->getThen() || Node == If->getElse())) ||
                  (isa_and_nonnull<ConditionalOperator>(Parent) &&
                   cast<ConditionalOperator>(Parent)->getCond() != Node);
    if (!Conditional)
      AroundFirst.insert(Node = Parent);
  }
  for (const Stmt *Node = &Second; Node; Node = B.parentOf(Node)) {
    if (AroundFirst.contains(Node))
      return !isa_and_nonnull<SwitchStmt>(B.parentOf(Node));
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt, LabelStmt>(Node) ||
        (isa<DoStmt>(Node) && Node->getBeginLoc().isFileID()))
      return false;
  }
  return false;
}

static void findRereads(Unit &U, const Body &B,
                        const std::map<Place, Place> &Cleared,
                        FindingsByPlace<LostError> &Found) {
  // The resets since the last call that could have failed, in written order.
  SmallVector<const CallSite *, 4> Resets;
  for (const Step &S : B.Steps) {
    if (S.What != Step::Call)
      continue;
    const CallSite &Read = *S.Site;
    if (!readsLastError(Read.Role) || !Read.Node) {
      if (!Resets.empty() && maySetLastError(U, Read))
        Resets.clear();
      continue;
    }
    const Spot Where = U.source().spelled(Read.BeginLoc);
    const Fate Use = U.statuses().ofCall(B, Read);
    if (!Resets.empty() && Use.What == Fate::Handled &&
        alwaysPrecedes(B, *Resets.back()->Node, *Read.Node)) {
      const CallSite &First = *Resets.front();
      const Fate FirstUse = U.statuses().ofCall(B, First);
      const std::optional<StatusTest> Failed = failureAround(U, B, *Read.Node);
      const Expr *Tested =
          Failed ? Failed->Status->IgnoreParenCasts() : nullptr;
      const bool AfterFailure =
          Tested &&
          (Tested == First.Node || isa<BinaryOperator>(Tested) ||
           (FirstUse.Variable && localNamedBy(*Tested) == FirstUse.Variable));
      const bool OnlyLook =
          FirstUse.What != Fate::Handled &&
          !Cleared.contains(U.source().written(First.BeginLoc).place());
      const bool HandedOn = Use.Returned && FirstUse.What == Fate::Handled &&
                            !(FirstUse.OnFailure & effect::Leaves) &&
                            !FirstUse.Returned;
      // One argument that a macro evaluates twice is that macro's defect.
      const bool SameText = U.source().spelled(First.BeginLoc) == Where;
      if ((AfterFailure || OnlyLook || HandedOn) && !SameText)
        Found.add(Where, {Where,
                          &B,
                          &Read,
                          Resets.back(),
                          AfterFailure && FirstUse.Variable &&
                                  localNamedBy(*Tested) == FirstUse.Variable
                              ? FirstUse.Variable
                              : nullptr,
                          {}});
      else
        Resets.clear();
    } else if (Read.Role == ApiRole::GetLastError) {
      Resets.clear();
    }
    if (Read.Role == ApiRole::GetLastError)
      Resets.push_back(&Read);
  }
}

std::vector<LostError> findLostErrors(Unit &U) {
  FindingsByPlace<LostError> Found;
  const std::map<Place, Place> Cleared = U.solver().clearedLaunches();
  for (const Body *B : U.bodies()) {
    for (const CallSite &Call : B->Sites) {
      if (Call.Role != ApiRole::GetLastError)
        continue;
      const Spot Where = U.source().written(Call.BeginLoc);
      if (const auto Launch = Cleared.find(Where.place());
          Launch != Cleared.end())
        Found.add(Where, {Where,
                          B,
                          &Call,
                          nullptr,
                          nullptr,
                          {Where.File, Launch->second.Offset}});
    }
    findRereads(U, *B, Cleared, Found);
  }
  return Found.take();
}

} // namespace cudatidy
