#include "Analysis/DroppedStatuses.h"

#include "Analysis/FlowLowering.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"

namespace cudatidy {

static bool isArgumentOfRuntimeCall(const Body &B, const Stmt *Node) {
  while (Node && isa_and_nonnull<Expr>(Node = B.parentOf(Node)))
    if (const CallSite *Call = B.siteOf(Node); Call && Call->isRuntimeCall())
      return true;
  return false;
}

/// The variables through which a failed \p Call leaves garbage behind.
static SmallVector<const ValueDecl *, 4> resultsOf(const CallSite &Call) {
  SmallVector<const ValueDecl *, 4> Results;
  SmallVector<const Stmt *, 8> Work;
  for (const Expr *Argument : Call.Arguments)
    if (!Argument->getType()->isArithmeticType() || Argument->isLValue())
      Work.push_back(Argument);
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (const auto *Member = dyn_cast_or_null<MemberExpr>(S))
      Results.push_back(Member->getMemberDecl());
    else if (const auto *Reference = dyn_cast_or_null<DeclRefExpr>(S))
      Results.push_back(Reference->getDecl());
    else if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(S))
      Work.push_back(Element->getBase());
    else if (const auto *Sum = dyn_cast_or_null<BinaryOperator>(S))
      Work.push_back(Sum->getLHS());
    else if (S)
      llvm::append_range(Work, S->children());
  }
  return Results;
}

/// A failed runtime call also sets the last error. That covers the call if
/// every path tests it before a launch or a use of the call's results. Returns
/// the functions that must test it for this to hold, or nothing if it cannot.
static std::optional<std::vector<std::string>>
lastErrorCover(Unit &U, const Body &B, const Step &Start, bool UnseenMayTest) {
  const auto Results = resultsOf(*Start.Site);
  std::vector<std::string> Helpers;
  bool Uncovered = false;
  bool Tested = false;
  const auto Visit = [&](const Step &S) -> ArrayRef<unsigned> {
    if (Uncovered)
      return {};
    const FlowNode::Kind What = meaningOf(U, B, S);
    if (What == FlowNode::Test) {
      Tested = true;
      return {};
    }
    if (What == FlowNode::Call && !isArgumentOfRuntimeCall(B, S.Node)) {
      const CallSite &Call = *S.Site;
      std::string Target = targetOf(U, Call);
      const EffectSet Does = Call.Callee && !Target.empty()
                                 ? U.effects().ofFunction(*Call.Callee)
                                 : EffectSet();
      const bool TakesStatus =
          !Call.Arguments.empty() && familyOfValue(U, B, *Call.Arguments[0]);
      if (Does & effect::ReadsLastError ||
          (UnseenMayTest && Does & effect::Unseen && !TakesStatus)) {
        Helpers.push_back(std::move(Target));
        return {};
      }
      Uncovered = Does & effect::CallsCuda || (!Call.Callee && !Target.empty());
    } else if (S.What == Step::Read) {
      Uncovered = llvm::is_contained(Results, S.Variable) &&
                  !isArgumentOfRuntimeCall(B, S.Node);
    } else {
      Uncovered = What != FlowNode::Pass && What != FlowNode::Call;
    }
    return healthySuccessors(U, B, S);
  };
  if (!B.explore(B.indexOf(Start), Visit) || Uncovered ||
      (!Tested && Helpers.empty()))
    return std::nullopt;
  return Helpers;
}

static bool mayDropStatus(const CallSite &Call) {
  return readsLastError(Call.Role) || Call.Role == ApiRole::Query ||
         Call.Role == ApiRole::NameStatus;
}

/// Nothing if the failure is noticed in another way.
static std::optional<DroppedStatus> judge(Unit &U, const Body &B, const Step &S,
                                          bool MayBeCovered) {
  const CallSite &Call = *S.Site;
  const bool Strict = U.settings().Strict;
  if (!Strict && mayDropStatus(Call))
    return std::nullopt;
  DroppedStatus Dropped;
  Dropped.What = U.statuses().ofCall(B, Call);
  if (!Dropped.What.goesUnnoticed() &&
      !(Strict && Dropped.What.What == Fate::Discarded))
    return std::nullopt;
  if (Call.Callee && !Call.IsApi &&
      !U.source().isForeign(Call.Callee->getLocation())) {
    // What it was given is judged where that came from.
    const bool TakesStatus = llvm::any_of(Call.Arguments, [&](const Expr *A) {
      return familyOfValue(U, B, *A) == Call.Family;
    });
    if (TakesStatus || U.statuses().reportsOwnFailures(*Call.Callee))
      return std::nullopt;
    if (!U.bodyOf(*Call.Callee))
      Dropped.UnlessReported = linkNameOf(*Call.Callee);
  }
  if (Strict || !MayBeCovered || !Call.isRuntimeCall())
    return Dropped;
  // A call that cannot be read, such as a timer's, need not be the test.
  auto Helpers = lastErrorCover(U, B, S, /*UnseenMayTest=*/false);
  if (!Helpers)
    Helpers = lastErrorCover(U, B, S, /*UnseenMayTest=*/true);
  if (Helpers) {
    if (llvm::all_of(*Helpers, [&](StringRef Helper) {
          return U.solver().testsAtOnce(Helper, U.flow().MainFile);
        }))
      return std::nullopt;
    Dropped.UnlessTested = std::move(*Helpers);
  }
  return Dropped;
}

static Span textOf(Unit &U, const CallSite &Call, const Fate &What) {
  if (Call.Node)
    return U.source().spanOf(
        (What.Statement ? What.Statement : Call.Node)->getSourceRange());
  Span Text = wordSpan(U.source().written(Call.BeginLoc));
  Text.Last = Text.First + Call.Text.size() - 1;
  return Text;
}

std::vector<DroppedStatus> findDroppedStatuses(Unit &U) {
  FindingsByPlace<DroppedStatus> Found;
  for (const Body *B : U.bodies()) {
    const bool MayBeCovered = llvm::any_of(B->Sites, [](const CallSite &Call) {
      return readsLastError(Call.Role) || (!Call.IsApi && !Call.IsLaunch);
    });
    for (const Step &S : B->Steps) {
      if (S.What != Step::Call || !S.Site->Family || S.Site->IsLaunch)
        continue;
      std::optional<DroppedStatus> Dropped = judge(U, *B, S, MayBeCovered);
      if (!Dropped)
        continue;
      Dropped->Text = textOf(U, *S.Site, Dropped->What);
      const Span Own = textOf(U, *S.Site, {});
      // The caller of a macro names the function that the macro calls.
      const bool NamedByCaller =
          Own.Inside && Own.Inside->parameterIndex(Own.own()[0].Text);
      Dropped->Where = Own && !NamedByCaller
                           ? Own.begin()
                           : U.source().spelled(S.Site->BeginLoc);
      if (NamedByCaller)
        Dropped->Text = {};
      DroppedStatus &Kept = Found.add(Dropped->Where, *Dropped);
      if (Kept.UnlessTested != Dropped->UnlessTested)
        Kept.UnlessTested.clear();
      Kept.Occurrences.push_back({B, S.Site});
    }
  }
  return Found.take();
}

} // namespace cudatidy
