#include "Analysis/FlowSolver.h"

#include "Source/LlvmVersions.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/PointerIntPair.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using llvm::SmallVector;
using llvm::StringRef;

namespace cudatidy {

FlowSolver::FlowSolver(llvm::ArrayRef<const UnitFlow *> Units) {
  for (const UnitFlow *Unit : Units)
    addGraphs(*Unit);
  linkCalls();
  solve();
}

void FlowSolver::addGraphs(const UnitFlow &Unit) {
  for (const FlowAlias &Alias : Unit.Aliases)
    Aliases.emplace_back(&Alias, &Unit);
  for (const FlowFunction &Function : Unit.Functions) {
    Group &Owner = Groups[Function.Id];
    if (llvm::any_of(Owner.Graphs,
                     [&](const Graph *G) { return *G->Function == Function; }))
      continue;
    Graph &G = Graphs.emplace_back(Graph{&Function, &Unit, &Owner});
    G.Callees.resize(Function.Nodes.size());
    G.Before.resize(Function.Nodes.size());
    Owner.Graphs.push_back(&G);
    Owner.HasInstances |= !Function.IsPattern;
    if (!Function.Link.empty())
      Definitions[Function.Link].push_back(&G);
    for (const auto &[Index, Node] : llvm::enumerate(Function.Nodes))
      if (Node.What == FlowNode::Launch)
        Launches[{Function.File, Node.Offset}].push_back(
            {&G, static_cast<unsigned>(Index)});
  }
}

SmallVector<FlowSolver::Group *, 1> FlowSolver::resolve(StringRef Target,
                                                        StringRef From) {
  if (const auto Local = Groups.find(Target); Local != Groups.end())
    return {&Local->second};
  // Programs that share a tree reuse names: the nearest definition is meant.
  SmallVector<Group *, 1> Nearest;
  size_t Best = 0;
  for (const Graph *G : Definitions.lookup(Target)) {
    const size_t Shared =
        nearness(From, G->Unit->MainFile) + (From == G->Unit->MainFile);
    if (Shared > Best)
      Nearest.clear();
    Best = std::max(Best, Shared);
    if (Shared == Best && !llvm::is_contained(Nearest, G->Owner))
      Nearest.push_back(G->Owner);
  }
  return Nearest;
}

bool FlowSolver::counts(const Graph &G) {
  return !G.Function->IsPattern || !G.Owner->HasInstances;
}

void FlowSolver::linkCalls() {
  llvm::StringMap<std::vector<Point>> CallsOf;
  for (Graph &G : Graphs)
    for (unsigned I = 0; I < G.Function->Nodes.size(); ++I) {
      const FlowNode &Node = G.Function->Nodes[I];
      if (Node.What != FlowNode::Call)
        continue;
      G.Callees[I] = resolve(Node.Target, G.Unit->MainFile);
      if (!counts(G))
        continue;
      CallsOf[Node.Target].push_back({&G, I});
      if (Node.Target.starts_with("|"))
        CallsOf[StringRef(Node.Target).split('.').first].push_back({&G, I});
      for (Group *Callee : G.Callees[I])
        Callee->Callers.push_back({&G, I});
    }
  llvm::DenseSet<std::pair<Group *, StringRef>> Linked;
  for (const auto &[Alias, Unit] : Aliases)
    for (Group *Callee : resolve(Alias->Target, Unit->MainFile)) {
      const auto [Type, Member] = StringRef(Alias->Through).split('.');
      Callee->HandedOutBy.append({Alias->Via, Member});
      if (!Linked.insert({Callee, Alias->Through}).second)
        continue;

      // A member that nobody calls must be copied to one that somebody does.
      const bool ByMember = !Member.empty() && CallsOf.contains(Alias->Through);
      for (const Point Call : CallsOf[Type]) {
        const std::string &Called = Call.In->Function->Nodes[Call.Node].Target;
        // Too many callbacks take no argument for their type to say who calls.
        const bool ByType = (!ByMember || Called.ends_with(".")) &&
                            (Type != "|" || Call.In->Unit == Unit);
        if (ByType || (ByMember && Called == Alias->Through)) {
          Callee->Callers.push_back(Call);
          Call.In->Dispatched[Call.Node].push_back(Callee);
        }
      }
    }
}

FlowSolver::Outcomes FlowSolver::effectOfCall(const Graph &G,
                                              unsigned Node) const {
  Outcomes Effect = G.Callees[Node].empty() ? Survives : 0;
  for (const Group *Callee : G.Callees[Node])
    Effect |= Callee->Summary;
  // Another file can only help: a launch that its own file tests stays tested,
  // so that linting one file needs no look at the others.
  if (!G.Function->Nodes[Node].Target.starts_with("@") &&
      Effect & (Lost | Ends))
    Effect = (Effect & ~Untested) | Survives;
  return Effect;
}

FlowSolver::Outcomes FlowSolver::after(Point P) {
  Outcomes All = 0;
  for (const unsigned Next : P.In->Function->Nodes[P.Node].Next)
    All |= P.In->Before[Next];
  return All;
}

bool FlowSolver::solve(Graph &G) {
  const std::vector<FlowNode> &Nodes = G.Function->Nodes;
  std::vector<SmallVector<unsigned, 2>> Previous(Nodes.size());
  SmallVector<unsigned, 32> Work;
  for (unsigned I = 0; I < Nodes.size(); ++I) {
    Work.push_back(I);
    for (const unsigned Next : Nodes[I].Next)
      Previous[Next].push_back(I);
  }
  const auto Transfer = [&](unsigned I) -> Outcomes {
    switch (Nodes[I].What) {
    case FlowNode::Test:
      return Tested;
    case FlowNode::Clear:
    case FlowNode::Take:
    case FlowNode::Intervene:
      return Lost;
    case FlowNode::Return:
      return Survives;
    case FlowNode::Exit:
      return Ends;
    case FlowNode::Launch:
      return Joined | after({&G, I});
    case FlowNode::Call: {
      const Outcomes Effect = effectOfCall(G, I);
      return (Effect & ~Survives) | (Effect & Survives ? after({&G, I}) : 0);
    }
    default:
      return after({&G, I});
    }
  };
  // Outcomes only grow, so each node changes at most five times.
  while (!Work.empty()) {
    const unsigned I = Work.pop_back_val();
    const Outcomes New = G.Before[I] | Transfer(I);
    if (std::exchange(G.Before[I], New) != New)
      llvm::append_range(Work, Previous[I]);
  }
  if (!counts(G))
    return false;
  // A helper that can also return ends the program only for its own reasons.
  Outcomes Summary = G.Before[0];
  if (llvm::any_of(
          Nodes, [](const FlowNode &N) { return N.What == FlowNode::Return; }))
    Summary &= ~Ends;
  Summary |= G.Owner->Summary;
  return std::exchange(G.Owner->Summary, Summary) != Summary;
}

void FlowSolver::solve() {
  llvm::DenseMap<const Group *, llvm::SmallSetVector<Graph *, 4>> Dependents;
  std::deque<Graph *> Work;
  llvm::DenseSet<const Graph *> Waiting;
  for (Graph &G : Graphs) {
    Work.push_back(&G);
    Waiting.insert(&G);
    for (const auto &Callees : G.Callees)
      for (const Group *Callee : Callees)
        Dependents[Callee].insert(&G);
  }
  for (; !Work.empty(); Work.pop_front()) {
    Waiting.erase(Work.front());
    if (solve(*Work.front()))
      for (Graph *Caller : Dependents[Work.front()->Owner])
        if (Waiting.insert(Caller).second)
          Work.push_back(Caller);
  }
}

static StringRef nameInLink(StringRef Link) { return Link.split('|').first; }

void FlowSolver::noteUnknownCallees(Point From) {
  SmallVector<Point, 16> Work;
  const auto Reach = [&](Graph *G, unsigned Node) {
    if (G->Before[Node] & Untested && Noted.insert({G, Node}).second)
      Work.push_back({G, Node});
  };
  for (const unsigned Next : From.In->Function->Nodes[From.Node].Next)
    Reach(From.In, Next);
  while (!Work.empty()) {
    const auto [G, Index] = Work.pop_back_val();
    const FlowNode &Node = G->Function->Nodes[Index];
    if (Node.What == FlowNode::Call && !Node.Target.starts_with("@") &&
        !nameInLink(Node.Target).empty())
      Open.Definitions.insert(nameInLink(Node.Target));
    for (const Group *Callee : G->Callees[Index])
      for (Graph *Inner : Callee->Graphs)
        Reach(Inner, 0);
    for (const unsigned Next : Node.Next)
      Reach(G, Next);
  }
}

void FlowSolver::noteUnknownCallers(const Group &Callee) {
  for (const Graph *G : Callee.Graphs)
    if (!G->Function->Link.empty() || G->Function->File != G->Unit->MainFile)
      Open.Callers.insert(G->Function->Name);
  insertAll(Open.Callers, Callee.HandedOutBy);
  Open.Callers.erase("");
  Open.Callers.erase("main");
}

constexpr size_t MaxSearched = 200;

/// The nodes that can follow \p From, as far as a bounded search finds them.
static llvm::SmallSetVector<unsigned, 16>
nodesAfter(const FlowFunction &Function, unsigned From) {

  llvm::SmallSetVector<unsigned, 16> Reached;
  insertAll(Reached, Function.Nodes[From].Next);
  for (size_t I = 0; I < Reached.size() && I < MaxSearched; ++I)
    insertAll(Reached, Function.Nodes[Reached[I]].Next);
  return Reached;
}

/// A benchmark warms a launcher up or times it, and then a loop makes a call of
/// it that is tested, directly or in a helper. A rejected launch fails there
/// too.
bool FlowSolver::repeatsTestedCall(Point Call, const Group &Launcher) {
  const FlowFunction &Caller = *Call.In->Function;
  return llvm::any_of(nodesAfter(Caller, Call.Node), [&](unsigned Later) {
    const auto &Callees = Call.In->Callees[Later];
    const auto IsTestedThere = [&](Point Other) {
      return ((Other.In == Call.In && Other.Node == Later) ||
              llvm::is_contained(Callees, Other.In->Owner)) &&
             !(after(Other) & Untested);
    };
    return !Callees.empty() &&
           llvm::any_of(
               llvm::ArrayRef(Launcher.Callers).take_front(MaxSearched),
               IsTestedThere) &&
           nodesAfter(Caller, Later).contains(Later);
  });
}

/// A loop that runs stages through a pointer, some of which test. Data decides
/// which stage is last, so above it a test on some path has to be enough.
bool FlowSolver::runsTestingStages(Point Call) {
  const auto Stages = Call.In->Dispatched.find(Call.Node);
  if (Stages == Call.In->Dispatched.end() ||
      !nodesAfter(*Call.In->Function, Call.Node).contains(Call.Node))
    return false;
  if (llvm::any_of(Stages->second,
                   [](const Group *Stage) { return Stage->Summary & Tested; }))
    return true;
  for (const Group *Stage : Stages->second)
    for (Graph *G : Stage->Graphs)
      noteUnknownCallees({G, 0});
  for (const auto &[Alias, Unit] : Aliases)
    if (Alias->Through == Call.In->Function->Nodes[Call.Node].Target &&
        !Alias->Target.starts_with("@"))
      Open.Definitions.insert(nameInLink(Alias->Target));
  return false;
}

bool FlowSolver::callersTest(Group &Callee) {
  if (Callee.CallersTest)
    return *Callee.CallersTest;
  // The error climbs through every caller that returns with it still pending.
  llvm::SmallSetVector<llvm::PointerIntPair<Group *, 1, bool>, 8> Climbed;
  // For each level but the first: the call that led to it, and from which
  // level.
  SmallVector<std::pair<Point, size_t>, 8> Steps(1);
  const auto Blame = [&](size_t Level, std::vector<Point> Calls) {
    Callee.CallersTest = false;
    for (; Level; Level = Steps[Level].second)
      Calls.push_back(Steps[Level].first);
    Callee.CarelessCalls.assign(Calls.rbegin(), Calls.rend());
  };
  Climbed.insert({&Callee, false});
  bool AnyTest = false;
  for (size_t I = 0; I < Climbed.size(); ++I) {
    Group &Level = *Climbed[I].getPointer();
    const bool AboveStages = Climbed[I].getInt();
    if (Level.Graphs.front()->Function->CallersCheck) {
      AnyTest = true;
      continue;
    }
    noteUnknownCallers(Level);
    const FlowFunction &Written = *Level.Graphs.front()->Function;
    Callee.ReachesOutside |=
        Level.Callers.empty() && Written.Name != "main" &&
        (!Written.Link.empty() ||
         Written.File != Level.Graphs.front()->Unit->MainFile);
    if (Level.Callers.empty() && !Callee.CallersTest)
      Blame(I, {});
    for (const Point Call : Level.Callers) {
      Outcomes Then = after(Call);
      if (Then & (Survives | Ends) &&
          ((AboveStages && Then & Tested) || repeatsTestedCall(Call, Level)))
        Then &= Lost;

      noteUnknownCallees(Call);
      AnyTest |= !(Then & Survives);
      if (Then & (Lost | Ends) && !Callee.CallersTest)
        Blame(I, {Call});
      if (Then & Survives &&
          Climbed.insert(
              {Call.In->Owner, AboveStages || runsTestingStages(Call)}))
        Steps.emplace_back(Call, I);
    }
  }
  if (!Callee.CallersTest)
    Callee.CallersTest = AnyTest;
  return *Callee.CallersTest;
}

bool FlowSolver::findBadPath(Point Launch, bool CallersTest,
                             LaunchVerdict &Into) {
  constexpr size_t MaxNodes = 500;
  const Graph &G = *Launch.In;
  const std::vector<FlowNode> &Nodes = G.Function->Nodes;
  const std::vector<int> &Known = Nodes[Launch.Node].Conditions;
  llvm::SmallSetVector<unsigned, 16> Queue;
  insertAll(Queue, Nodes[Launch.Node].Next);
  bool Found = false;
  for (size_t I = 0; I < Queue.size(); ++I) {
    if (I == MaxNodes)
      return true;
    const FlowNode &Node = Nodes[Queue[I]];
    const Outcomes Effect =
        Node.What == FlowNode::Call ? effectOfCall(G, Queue[I]) : Survives;
    const bool Bad = Effect & (Lost | Ends) ||
                     (Node.What == FlowNode::Return && !CallersTest) ||
                     llvm::is_contained({FlowNode::Clear, FlowNode::Take,
                                         FlowNode::Intervene, FlowNode::Exit},
                                        Node.What);
    if (Bad && !std::exchange(Found, true)) {
      Into.End = Node.What;
      Into.EndsAt = {G.Function->File, Node.Offset};
    }
    if (Bad)
      continue;
    Into.MayBeTestedUnseen |= Node.What == FlowNode::Call &&
                              G.Callees[Queue[I]].empty() &&
                              !nameInLink(Node.Target).empty();
    if (Node.What == FlowNode::Test || !(Effect & Survives))
      Into.TestedElsewhere = true;
    else if (Node.What == FlowNode::Branch &&
             llvm::is_contained(Known, Node.Conditions[0]))
      Queue.insert(Node.Next[0]);
    else if (Node.What == FlowNode::Branch &&
             llvm::is_contained(Known, -Node.Conditions[0]))
      Queue.insert(Node.Next[1]);
    else
      insertAll(Queue, Node.Next);
  }
  return Found;
}

LaunchVerdict FlowSolver::judge(const Place &Launch) {
  LaunchVerdict Verdict;
  const auto Copies = Launches.find(Launch);
  if (Copies == Launches.end())
    return Verdict;
  const bool Instantiated = llvm::any_of(
      Copies->second, [](Point P) { return !P.In->Function->IsPattern; });
  for (const Point Copy : Copies->second) {
    LaunchVerdict Local;
    if ((Instantiated && Copy.In->Function->IsPattern) ||
        !(after(Copy) & Untested) ||
        !findBadPath(Copy, /*CallersTest=*/false, Local))
      continue;
    Verdict.Final = false;
    noteUnknownCallees(Copy);
    Group &Owner = *Copy.In->Owner;
    if (after(Copy) & Survives && callersTest(Owner)) {
      Local = {};
      if (!(after(Copy) & (Lost | Ends)) ||
          !findBadPath(Copy, /*CallersTest=*/true, Local))
        continue;
    }
    if (!Verdict.Checked)
      continue;
    Verdict = Local;
    Verdict.Checked = Verdict.Final = false;
    Verdict.MayBeTestedUnseen |=
        Local.End == FlowNode::Return && Owner.ReachesOutside;
    constexpr size_t MaxCallers = 8;
    if (Local.End == FlowNode::Return)
      for (const auto [In, Node] :
           llvm::ArrayRef(Owner.CarelessCalls).take_front(MaxCallers)) {
        const FlowFunction &Caller = *In->Function;
        if (const unsigned Offset = Caller.Nodes[Node].Offset)
          Verdict.Callers.emplace_back(
              Place{Caller.File, Offset},
              (Caller.Name.empty() ? "a caller" : "'" + Caller.Name + "'") +
                  " does not test it after this call either");
      }
  }
  return Verdict;
}

bool FlowSolver::testsAtOnce(StringRef Link, StringRef MainFile) {
  if (!Link.starts_with("@"))
    Open.Definitions.insert(nameInLink(Link));
  const auto Callees = resolve(Link, MainFile);
  return !Callees.empty() && llvm::all_of(Callees, [](const Group *G) {
    return !(G->Summary & ~Tested);
  });
}

bool FlowSolver::reportsOwnFailures(StringRef Link, StringRef MainFile) {
  Open.Definitions.insert(nameInLink(Link));
  const auto Callees = resolve(Link, MainFile);
  return !Callees.empty() && llvm::all_of(Callees, [](const Group *G) {
    return G->Graphs.front()->Function->ReportsOwnFailures;
  });
}

std::map<Place, Place> FlowSolver::clearedLaunches() {
  std::map<Place, Place> Cleared;
  llvm::DenseSet<std::pair<const Graph *, unsigned>> Seen;
  for (const auto &[Launch, Copies] : Launches)
    for (const auto [G, Start] : Copies) {
      if (!counts(*G))
        continue;
      const std::vector<FlowNode> &Nodes = G->Function->Nodes;
      for (std::vector<unsigned> Work = Nodes[Start].Next; !Work.empty();) {
        const unsigned I = Work.back();
        Work.pop_back();
        if (!(G->Before[I] & Lost) || !Seen.insert({G, I}).second)
          continue;
        if (Nodes[I].What == FlowNode::Clear)
          Cleared.try_emplace({G->Function->File, Nodes[I].Offset}, Launch);
        else if (Nodes[I].What != FlowNode::Take &&
                 (Nodes[I].What != FlowNode::Call ||
                  effectOfCall(*G, I) & Survives))
          llvm::append_range(Work, Nodes[I].Next);
      }
    }
  return Cleared;
}

} // namespace cudatidy
