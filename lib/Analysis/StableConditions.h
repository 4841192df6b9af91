#ifndef CUDA_TIDY_ANALYSIS_STABLECONDITIONS_H
#define CUDA_TIDY_ANALYSIS_STABLECONDITIONS_H

#include "Analysis/Unit.h"

namespace cudatidy {

/// Numbers the conditions that a function tests more than once and never
/// changes, so that "if (n) launch; if (n) test;" counts as tested.
class StableConditions {
public:
  StableConditions(Unit &U, const Body &B) : U(U), B(B) {
    for (const Step &S : B.Steps)
      if (S.What == Step::Branch)
        if (const std::optional<unsigned> Key = keyOf(*cast<Expr>(S.Node)))
          ++Tests[*Key];
  }

  /// 0 for any other condition.
  int numberOf(const Expr &Condition) {
    const std::optional<unsigned> Key = keyOf(Condition);
    if (!Key || Tests.lookup(*Key) < 2)
      return 0;
    return Numbers.try_emplace(*Key, Numbers.size() + 1).first->second;
  }

  std::vector<int> holdingAt(const Stmt *Node) {
    constexpr unsigned MaxLevels = 64;
    std::vector<int> Known;
    for (unsigned Level = 0; Node && Level < MaxLevels; ++Level) {
      const Stmt *Parent = B.parentOf(Node);
      if (const auto *If = dyn_cast_or_null<IfStmt>(Parent);
          If && If->getCond() &&
          (Node == If->getThen() || Node == If->getElse()))
        assume(*If->getCond(), Node == If->getThen(), Known);
      Node = Parent;
    }
    return Known;
  }

private:
  void assume(const Expr &Condition, bool Holds, std::vector<int> &Known) {
    SmallVector<std::pair<const Expr *, bool>> Work{{&Condition, Holds}};
    while (!Work.empty()) {
      const auto [Part, Value] = Work.pop_back_val();
      const Expr *Bare = Part->IgnoreParenImpCasts();
      const auto *Not = dyn_cast<UnaryOperator>(Bare);
      const auto *Logic = dyn_cast<BinaryOperator>(Bare);
      if (Not && Not->getOpcode() == UO_LNot)
        Work.emplace_back(Not->getSubExpr(), !Value);
      else if (Logic && Logic->getOpcode() == (Value ? BO_LAnd : BO_LOr))
        Work.append({{Logic->getLHS(), Value}, {Logic->getRHS(), Value}});
      else if (const int Number = numberOf(*Bare))
        Known.push_back(Value ? Number : -Number);
    }
  }

  bool neverChanges(const ValueDecl &Named) const {
    const auto *Variable = dyn_cast<VarDecl>(&Named);
    if (!Variable || Variable->getType().isConstQualified())
      return true;
    const auto Writes = B.Writes.find(Variable);
    return Variable->hasLocalStorage() && !B.Escaped.contains(Variable) &&
           (Writes == B.Writes.end() ||
            (Writes->second.size() == 1 &&
             isa<DeclStmt>(B.Steps[Writes->second.front()].Node)));
  }

  std::optional<unsigned> keyOf(const Expr &Condition) const {
    constexpr size_t MaxNodes = 24;
    SmallVector<const Stmt *, MaxNodes> Nodes{&Condition};
    for (size_t I = 0; I < Nodes.size(); ++I) {
      const auto *Reference = dyn_cast<DeclRefExpr>(Nodes[I]);
      const auto *Operator = dyn_cast<BinaryOperator>(Nodes[I]);
      const bool Stable =
          Reference  ? neverChanges(*Reference->getDecl())
          : Operator ? !Operator->isAssignmentOp()
                     : isa<CastExpr, ParenExpr, IntegerLiteral,
                           CXXNullPtrLiteralExpr, GNUNullExpr>(Nodes[I]);
      if (!Stable || I == MaxNodes)
        return std::nullopt;
      llvm::append_range(Nodes, Nodes[I]->children());
    }
    llvm::FoldingSetNodeID Profile;
    Condition.Profile(Profile, U.context(), /*Canonical=*/true);
    return Profile.ComputeHash() >> 1;
  }

  Unit &U;
  const Body &B;
  llvm::DenseMap<unsigned, unsigned> Tests;
  llvm::DenseMap<unsigned, int> Numbers;
};

} // namespace cudatidy

#endif
