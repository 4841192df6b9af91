#include "Analysis/Body.h"

#include "clang/AST/DeclCXX.h"

namespace cudatidy {

const CallSite *Body::siteOf(const Stmt *Node) const {
  const auto Found = StepOf.find(Node);
  return Found == StepOf.end() ? nullptr : Steps[Found->second].Site;
}

ArrayRef<Assertion> Body::assertionsAt(const Step &S) const {
  const auto First = llvm::partition_point(
      Assertions, [&](const Assertion &A) { return A.Step < indexOf(S); });
  return ArrayRef(Assertions)
      .drop_front(First - Assertions.begin())
      .take_while([&](const Assertion &A) { return A.Step == indexOf(S); });
}

const Stmt *Body::parentOf(const Stmt *Node) const {
  if (!Parents) {
    Parents = std::make_unique<ParentMap>(const_cast<Stmt *>(Root));
    if (const auto *Constructor =
            dyn_cast_or_null<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Member : Constructor->inits())
        Parents->addStmt(Member->getInit());
  }
  return Parents->getParent(Node);
}

bool Body::explore(unsigned From, Visitor Visit) const {
  constexpr size_t MaxSteps = 2000;
  SmallVector<unsigned, 32> Queue(ArrayRef(Steps[From].Next));
  llvm::SmallDenseSet<unsigned, 32> Seen(Queue.begin(), Queue.end());
  for (size_t I = 0; I < Queue.size(); ++I) {
    if (I == MaxSteps)
      return false;
    for (const unsigned Next : Visit(Steps[Queue[I]]))
      if (Seen.insert(Next).second)
        Queue.push_back(Next);
  }
  return true;
}

const VarDecl *localNamedBy(const Expr &E) {
  const auto *Reference = dyn_cast<DeclRefExpr>(E.IgnoreParens());
  const auto *Variable =
      Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
  return Variable && Variable->hasLocalStorage() ? Variable : nullptr;
}

} // namespace cudatidy
