#include "Analysis/HarmfulChecks.h"

#include "Analysis/Unit.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy {

bool isInsideTry(const Body &B, const Stmt *Node) {
  for (const Stmt *Parent = nullptr; Node && (Parent = B.parentOf(Node));
       Node = Parent)
    if (const auto *Try = dyn_cast<CXXTryStmt>(Parent);
        Try && Try->getTryBlock() == Node &&
        // A destructor's own function-try-block throws again.
        !(Try == B.Root && isa_and_nonnull<CXXDestructorDecl>(B.Function)))
      return true;
  return false;
}

namespace {

class Finder {
public:
  explicit Finder(Unit &U) : U(U) {}

  std::vector<HarmfulCheck> find() {
    for (const Body *B : U.bodies()) {
      if (B->Function && mustNotThrow(*B->Function))
        for (const HarmfulCheck &Check : throwingChecks(*B))
          Found.add(Check.Where, Check);
      findFatalQueries(*B);
    }
    return Found.take();
  }

private:
  Spot placeOfTest(const CallSite &Call, const Fate &Use) const {
    // A status that a macro keeps in a local is tested where the macro is used.
    const bool Stored = Use.FatalRead && Use.Variable->getLocation().isFileID();
    return U.source().written(Stored ? Use.FatalRead->getBeginLoc()
                                     : Call.BeginLoc);
  }

  bool throwsOnFailure(const FunctionDecl &Function) {
    const Body *B = U.bodyOf(Function);
    if (!B || mustNotThrow(Function) ||
        !(U.effects().ofFunction(Function) & effect::Throws))
      return false;
    if (const auto [Known, IsNew] = Throwers.try_emplace(B); !IsNew)
      return Known->second;
    const bool Throws = !throwingChecks(*B).empty();
    return Throwers[B] = Throws;
  }

  std::vector<HarmfulCheck> throwingChecks(const Body &B) {
    std::vector<HarmfulCheck> Checks;
    for (const CallSite &Call : B.Sites) {
      if (!Call.Node)
        continue;
      const Fate Use = Call.Family ? U.statuses().ofCall(B, Call) : Fate();
      const bool TakesStatus = llvm::any_of(Call.Arguments, [&](const Expr *A) {
        return U.familyOf(A->getType());
      });
      if (Use.OnFailure & effect::Throws) {
        if (!isInsideTry(B, Use.FatalRead ? Use.FatalRead : Call.Node))
          Checks.push_back(
              {placeOfTest(Call, Use), HarmfulCheck::Throws, {&B, &Call}});
      } else if (Call.Callee && !TakesStatus && throwsOnFailure(*Call.Callee) &&
                 !isInsideTry(B, Call.Node)) {
        Checks.push_back({U.source().written(Call.BeginLoc),
                          HarmfulCheck::CallsThrower,
                          {&B, &Call}});
      }
    }
    return Checks;
  }

  void findFatalQueries(const Body &B) {
    // After a wait, or a loop that polls, the work is known to be done.
    bool Waited = false;
    for (const CallSite &Call : B.Sites) {
      if (Call.Role == ApiRole::Query) {
        const Fate Use = U.statuses().ofCall(B, Call);
        const bool Fatal = Use.OnFailure & effect::Fatal &&
                           !(Use.OnFailure & effect::KnowsNotReady);
        if (Fatal && !Waited)
          Found.add(
              placeOfTest(Call, Use),
              {placeOfTest(Call, Use), HarmfulCheck::FatalQuery, {&B, &Call}});
        Waited |= !Fatal && Use.What == Fate::Handled;
      } else if (Call.Role == ApiRole::Synchronize) {
        Waited = true;
      } else if (Call.IsLaunch ||
                 (Call.IsApi && (Call.Name.contains("Async") ||
                                 Call.Name.contains("Record")))) {
        Waited = false;
      }
    }
  }

  Unit &U;
  FindingsByPlace<HarmfulCheck> Found;
  llvm::DenseMap<const Body *, bool> Throwers;
};

} // namespace

std::vector<HarmfulCheck> findHarmfulChecks(Unit &U) {
  return Finder(U).find();
}

} // namespace cudatidy
