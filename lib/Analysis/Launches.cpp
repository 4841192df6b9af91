#include "Analysis/Launches.h"

#include "Analysis/FlowLowering.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"

namespace cudatidy {

static void describeSequel(Unit &U, const Body &B, const Step &Start,
                           Launch &Into) {
  constexpr unsigned MaxCalls = 8;
  unsigned Calls = 0;
  B.explore(B.indexOf(Start), [&](const Step &S) -> ArrayRef<unsigned> {
    if (Into.MistakenCheck || Calls == MaxCalls)
      return {};
    if (S.What != Step::Call)
      return healthySuccessors(U, B, S);
    const CallSite &Call = *S.Site;
    const bool Waits = Call.Role == ApiRole::Synchronize ||
                       (Call.IsApi && Call.Name.starts_with("cudaMemcpy"));
    if (Waits && U.statuses().ofCall(B, Call).What == Fate::Handled)
      Into.MistakenCheck = &Call;
    ++Calls;
    return S.Next;
  });

  if (Start.Next.size() != 1)
    return;
  const Step &Next = B.Steps[Start.Next.front()];
  if (Next.What == Step::Call && readsLastError(Next.Site->Role) && Next.Node &&
      B.parentOf(Next.Node) == B.parentOf(Start.Node) &&
      U.statuses().ofCall(B, *Next.Site).What == Fate::Dropped)
    Into.DiscardedRead = Next.Site;
}

std::vector<Launch> findOpenLaunches(Unit &U) {
  FindingsByPlace<Launch> Found;
  for (const Body *B : U.bodies())
    for (const Step &S : B->Steps) {
      if (!S.Site || !(S.Site->IsLaunch || S.What == Step::MacroUse) ||
          meaningOf(U, *B, S) != FlowNode::Launch)
        continue;
      const Spot Where = U.source().written(S.Loc);
      Launch &Kept = Found.add(Where, {Where, {}, {}});
      if (Kept.Occurrences.empty())
        Kept.Verdict = U.solver().judge(Where.place());
      if (Kept.Occurrences.empty() && !Kept.Verdict.Final)
        describeSequel(U, *B, S, Kept);
      Kept.Occurrences.push_back({B, S.Site});
    }
  std::vector<Launch> Open = Found.take();
  llvm::erase_if(Open, [](const Launch &L) { return L.Verdict.Final; });
  return Open;
}

} // namespace cudatidy
