#include "Analysis/FlowGraph.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cudatidy {

/// The functions that can touch the last error, or call out of the unit.
static llvm::StringSet<> relevantFunctions(const UnitFlow &Flow) {
  llvm::StringSet<> Relevant;
  llvm::StringMap<std::vector<llvm::StringRef>> CallersOf;
  std::vector<llvm::StringRef> Work;
  for (const FlowFunction &Function : Flow.Functions) {
    if (Function.ReportsOwnFailures)
      Work.emplace_back(Function.Id);
    for (const FlowNode &Node : Function.Nodes)
      if (Node.What == FlowNode::Call && Node.Target.starts_with("@"))
        CallersOf[Node.Target].emplace_back(Function.Id);
      else if (Node.What >= FlowNode::Launch && Node.What <= FlowNode::Call)
        Work.emplace_back(Function.Id);
  }
  // A virtual method stands for those that override it.
  for (const FlowAlias &Alias : Flow.Aliases)
    if (Alias.Through.starts_with("@"))
      Work.emplace_back(Alias.Through);
  while (!Work.empty()) {
    const llvm::StringRef Id = Work.back();
    Work.pop_back();
    if (Relevant.insert(Id).second)
      llvm::append_range(Work, CallersOf[Id]);
  }
  return Relevant;
}

/// Bypasses each node that does nothing and leads to one place only.
static void skipIdleNodes(std::vector<FlowNode> &Nodes) {
  const auto IsIdle = [&](unsigned I) {
    return Nodes[I].What == FlowNode::Pass && Nodes[I].Next.size() == 1;
  };
  const auto Destination = [&](unsigned From) {
    unsigned To = From;
    for (size_t Hops = 0; IsIdle(To) && Hops < Nodes.size(); ++Hops)
      To = Nodes[To].Next.front();
    while (From != To && IsIdle(From))
      From = std::exchange(Nodes[From].Next.front(), To);
    return To;
  };
  // A fork whose arms were emptied becomes idle in turn; few nest deeper.
  constexpr int Rounds = 4;
  for (int Round = 0; Round < Rounds; ++Round)
    for (unsigned I = Nodes.size(); I-- > 0;) {
      std::vector<unsigned> Next = Nodes[I].Next;
      for (unsigned &To : Next)
        To = Destination(To);
      if (Nodes[I].What == FlowNode::Pass) {
        llvm::sort(Next);
        Next.erase(llvm::unique(Next), Next.end());
        llvm::erase(Next, I);
      }
      Nodes[I].Next = std::move(Next);
    }
}

static void dropUnreachedNodes(std::vector<FlowNode> &Nodes) {
  constexpr unsigned Unreached = ~0U;
  std::vector<unsigned> NewIndex(Nodes.size(), Unreached);
  std::vector<unsigned> Order;
  const auto Reach = [&](unsigned I) {
    if (NewIndex[I] == Unreached) {
      NewIndex[I] = Order.size();
      Order.push_back(I);
    }
  };
  // Handlers and failure branches have no way in, but may launch or call.
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (I == 0 || Nodes[I].What == FlowNode::Launch ||
        Nodes[I].What == FlowNode::Call)
      Reach(I);
  std::vector<FlowNode> Kept;
  while (Kept.size() < Order.size()) {
    FlowNode Node = std::move(Nodes[Order[Kept.size()]]);
    for (unsigned &Next : Node.Next) {
      Reach(Next);
      Next = NewIndex[Next];
    }
    Kept.push_back(std::move(Node));
  }
  Nodes = std::move(Kept);
}

void shrink(UnitFlow &Flow) {
  const llvm::StringSet<> Relevant = relevantFunctions(Flow);
  const auto Matters = [&](const std::string &Target) {
    return !Target.starts_with("@") || Relevant.contains(Target);
  };
  llvm::erase_if(Flow.Aliases,
                 [&](const FlowAlias &A) { return !Matters(A.Target); });
  llvm::sort(Flow.Aliases);
  Flow.Aliases.erase(llvm::unique(Flow.Aliases), Flow.Aliases.end());

  std::vector<FlowFunction> Kept;
  llvm::StringMap<std::vector<size_t>> Copies;
  for (FlowFunction &Function : Flow.Functions) {
    if (!Matters(Function.Id))
      continue;
    for (FlowNode &Node : Function.Nodes)
      if (Node.What == FlowNode::Call && !Matters(Node.Target))
        Node = {FlowNode::Pass, Node.Next, 0, {}, {}};
    skipIdleNodes(Function.Nodes);
    dropUnreachedNodes(Function.Nodes);
    std::vector<size_t> &Known = Copies[Function.Id];
    if (llvm::any_of(Known, [&](size_t I) { return Kept[I] == Function; }))
      continue;
    Known.push_back(Kept.size());
    Kept.push_back(std::move(Function));
  }
  Flow.Functions = std::move(Kept);
}

} // namespace cudatidy
