#include "Analysis/FlowLowering.h"

#include "Analysis/PointerMembers.h"
#include "Analysis/StableConditions.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "Source/LlvmVersions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

static std::string digest(const Twine &Text) {
  return llvm::utohexstr(llvm::xxh3_64bits(Text.str()) >> 24);
}

static std::string signatureOf(QualType Function) {
  std::string Text;
  if (const auto *Type =
          Function.getCanonicalType()->getAs<FunctionProtoType>())
    for (const QualType Parameter : Type->param_types())
      Text += Parameter.getAsString(LangOptions()) + ",";
  return Text;
}

/// Constructors and destructors go by their class.
static std::string spokenName(const NamedDecl &Owner) {
  const NamedDecl *Named = &Owner;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Owner) ||
      (isa<CXXMethodDecl>(Owner) && !Owner.getIdentifier()))
    Named = cast<CXXMethodDecl>(Owner).getParent();
  return plainName(*Named).str();
}

std::string linkNameOf(const FunctionDecl &Function) {
  if (!Function.isExternallyVisible() || isLambdaCallOperator(&Function))
    return "";
  if (Function.isExternC())
    return spokenName(Function) + "|";
  // A template is one function here, whatever its arguments.
  const FunctionDecl *Written =
      Function.getTemplateInstantiationPattern(/*ForDefinition=*/false);
  if (!Written)
    Written = &Function;
  return spokenName(Function) + "|" +
         digest(Written->getQualifiedNameAsString() +
                signatureOf(Written->getType()));
}

static std::string idOf(Unit &U, const NamedDecl &Owner) {
  const auto *Function = dyn_cast<FunctionDecl>(&Owner);
  const SourceLocation Loc =
      (Function ? writtenForm(*Function) : Owner).getLocation();
  // One macro may define several functions, and a header define one by a name
  // that its includer chooses.
  const Place Written = U.source().written(Loc).place();
  StringRef File = Written.File;
  File.consume_front(U.settings().Root);
  return "@" + digest(File + ":" + Twine(Written.Offset) + ":" +
                      Twine(U.source().spelled(Loc).Offset) + plainName(Owner));
}

static std::string pointerTarget(QualType Function, StringRef Member) {
  const std::string Signature = signatureOf(Function);
  return "|" + (Signature.empty() ? "" : digest(Signature)) + "." +
         Member.str();
}

static std::string targetOf(Unit &U, const FunctionDecl &Callee) {
  if (Callee.isTrivial() || Callee.isDefaulted() || Callee.getBuiltinID() ||
      Callee.hasAttr<CUDAGlobalAttr>())
    return "";
  if (const Body *B = U.bodyOf(Callee))
    return idOf(U, *B->Function);
  return U.source().isForeign(Callee.getLocation()) ? "" : linkNameOf(Callee);
}

std::string targetOf(Unit &U, const CallSite &Call) {
  if (!Call.Signature.isNull())
    return pointerTarget(Call.Signature, memberCalledBy(Call));
  if (Call.Callee)
    return isDeviceOnly(*Call.Callee) && !Call.Family &&
                   !(U.effects().ofFunction(*Call.Callee) &
                     (effect::CallsCuda | effect::ReadsLastError))
               ? ""
               : targetOf(U, *Call.Callee);
  return Call.IsUndeclared && !Call.Name.empty() ? (Call.Name + "|").str() : "";
}

FlowNode::Kind meaningOf(Unit &U, const Body &B, const Step &S) {
  if (S.What == Step::Return)
    return FlowNode::Return;
  if (S.What == Step::Exit)
    return FlowNode::Exit;
  if (S.What == Step::MacroUse) {
    const HiddenSteps Hidden = U.checkMacros().hiddenBy(*S.Site);
    if (Hidden.Test)
      return FlowNode::Test;
    return Hidden.Launch ? FlowNode::Launch : FlowNode::Pass;
  }
  // A test in an assert is another check's finding.
  if (S.What == Step::Assert)
    return llvm::any_of(B.assertionsAt(S),
                        [](const Assertion &A) {
                          return llvm::any_of(A.Condition, [](const Word &W) {
                            return readsLastError(roleOf(W.Text));
                          });
                        })
               ? FlowNode::Test
               : FlowNode::Pass;
  if (S.What != Step::Call)
    return FlowNode::Pass;
  const CallSite &Call = *S.Site;
  if (Call.IsLaunch)
    return FlowNode::Launch;
  if (readsLastError(Call.Role)) {
    const Fate::Kind Use = U.statuses().ofCall(B, Call).What;
    if (Use == Fate::Handled || Use == Fate::Asserted)
      return FlowNode::Test;
    return Call.Role == ApiRole::GetLastError ? FlowNode::Clear
                                              : FlowNode::Pass;
  }
  if (Call.TakesLastError)
    return FlowNode::Take;
  if (Call.IsApi)
    return U.settings().Strict && Call.Family ? FlowNode::Intervene
                                              : FlowNode::Pass;
  // What a missing header or a template's argument supplies cannot be read.
  if (Call.IsUndeclared && soundsLikeChecker(Call.Name) &&
      !Call.Name.contains_insensitive("assert") &&
      (Call.Arguments.empty() || Call.Name.contains_insensitive("last") ||
       Call.Name.contains_insensitive("kernel") ||
       Call.Name.contains_insensitive("launch") ||
       isa<StringLiteral>(Call.Arguments.front()->IgnoreParenImpCasts())) &&
      Call.Text.size() <= 4)
    return FlowNode::Test;
  if (Call.Callee && !U.settings().LastErrorCheckers.empty() &&
      llvm::is_contained(U.settings().LastErrorCheckers,
                         Call.Callee->getQualifiedNameAsString()))
    return FlowNode::Test;
  return FlowNode::Call;
}

namespace {

class Lowering {
public:
  explicit Lowering(Unit &U) : U(U) {}

  UnitFlow lower() {
    Flow.MainFile = U.source().mainFile()->Path;
    insertAll(Queue, U.bodies());
    for (size_t I = 0; I < Queue.size(); ++I) {
      lowerAliases(*Queue[I]);
      if (Queue[I]->Function)
        Flow.Functions.push_back(lowerBody(*Queue[I]));
    }
    return std::move(Flow);
  }

private:
  void addAlias(std::string Through, const FunctionDecl &Function,
                std::string Via) {
    if (std::string Target = targetOf(U, Function);
        !Target.empty() && !Through.empty())
      Flow.Aliases.push_back(
          {std::move(Through), std::move(Target), std::move(Via)});
  }

  void lowerAliases(const Body &B) {
    const auto AddPointer = [&](const FunctionDecl &Function,
                                const Expr &Value) {
      addAlias(pointerTarget(Function.getType(), memberHolding(B, Value)),
               Function, spokenName(*B.Owner));
    };
    for (const DeclRefExpr *Name : B.AddressesTaken)
      AddPointer(*cast<FunctionDecl>(Name->getDecl()), *Name);
    if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(B.Function)) {
      SmallVector<const CXXMethodDecl *> Bases(Method->overridden_methods());
      for (size_t I = 0; I < Bases.size(); ++I) {
        addAlias(targetOf(U, *Bases[I]), *Method, spokenName(*Method));
        llvm::append_range(Bases, Bases[I]->overridden_methods());
      }
    }
    for (const auto &[Lambda, Value] : B.StoredLambdas)
      AddPointer(*Lambda, *Value);
  }

  bool callersCheck(const FunctionDecl &Function) const {
    return llvm::any_of(U.settings().CheckedByCallers, [&](StringRef Pattern) {
      const auto Glob =
          llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
      return Glob && (Glob->match(plainName(Function)) ||
                      Glob->match(Function.getQualifiedNameAsString()));
    });
  }

  FlowNode lowerStep(const Body &B, const Step &S, const SourceFile *File) {
    FlowNode Node;
    Node.What = meaningOf(U, B, S);
    Node.Next = healthySuccessors(U, B, S).vec();
    if (Node.What == FlowNode::Call) {
      Node.Target = targetOf(U, *S.Site);
      if (Node.Target.empty())
        Node.What = FlowNode::Pass;
      // A helper in a system header, or one that an editor skipped.
      else if (Node.Target.starts_with("@"))
        Queue.insert(U.bodyOf(*S.Site->Callee));
    }
    if (Node.What != FlowNode::Pass)
      if (const Spot At = U.source().written(S.Loc); At.File == File)
        Node.Offset = At.Offset;
    return Node;
  }

  FlowFunction lowerBody(const Body &B) {
    const FunctionDecl &Function = *B.Function;
    const Spot Start = U.source().written(writtenForm(Function).getLocation());
    FlowFunction Result{idOf(U, Function),
                        linkNameOf(Function),
                        spokenName(Function),
                        Start.place().File,
                        Function.isDependentContext(),
                        callersCheck(Function),
                        U.familyOf(Function.getReturnType()) &&
                            U.statuses().reportsOwnFailures(Function),
                        {}};
    for (const Step &S : B.Steps)
      Result.Nodes.push_back(lowerStep(B, S, Start.File));
    enterCountedLoops(B, Result.Nodes);
    if (hasLaunch(Result.Nodes))
      refineLaunches(B, Result.Nodes);
    return Result;
  }

  static bool hasLaunch(ArrayRef<FlowNode> Nodes) {
    return llvm::any_of(Nodes, [](const FlowNode &Node) {
      return Node.What == FlowNode::Launch;
    });
  }

  /// A loop is taken to run if one with the same bound has launched, as when a
  /// second loop over the devices tests them. So is every loop of a caller: to
  /// blame it for a count of zero is nearly always wrong.
  void enterCountedLoops(const Body &B, std::vector<FlowNode> &Nodes) const {
    const bool OnlyCalls = !hasLaunch(Nodes);
    llvm::DenseSet<unsigned> LaunchedBounds;
    for (const Body::CountedLoop &Loop : B.CountedLoops) {
      llvm::FoldingSetNodeID Profile;
      Loop.Bound->Profile(Profile, U.context(), /*Canonical=*/true);
      const unsigned Bound = Profile.ComputeHash() >> 1;
      if (hasLaunch(ArrayRef(Nodes).slice(Loop.First, Loop.End - Loop.First)))
        LaunchedBounds.insert(Bound);
      else if (OnlyCalls || LaunchedBounds.contains(Bound))
        Nodes[Loop.Before].Next = {Loop.First};
    }
  }

  void refineLaunches(const Body &B, std::vector<FlowNode> &Nodes) const {
    StableConditions Conditions(U, B);
    for (unsigned I = 0; I < B.Steps.size(); ++I) {
      const Step &S = B.Steps[I];
      if (Nodes[I].What == FlowNode::Launch)
        Nodes[I].Conditions = Conditions.holdingAt(S.Node);
      if (S.What == Step::Branch && Nodes[I].Next.size() == 2)
        if (const int Number = Conditions.numberOf(*cast<Expr>(S.Node))) {
          Nodes[I].What = FlowNode::Branch;
          Nodes[I].Conditions = {Number};
        }
    }
    if (!U.settings().Strict)
      return;
    // In strict mode a launch is also "another CUDA call" for those before it.
    const unsigned Count = Nodes.size();
    std::vector<unsigned> Gate(Count);
    for (unsigned I = 0; I < Count; ++I) {
      Gate[I] = Nodes[I].What == FlowNode::Launch ? Nodes.size() : I;
      if (Gate[I] != I)
        Nodes.push_back({FlowNode::Intervene, {I}, Nodes[I].Offset, {}, {}});
    }
    for (unsigned I = 0; I < Count; ++I)
      for (unsigned &Next : Nodes[I].Next)
        Next = Gate[Next];
  }

  Unit &U;
  UnitFlow Flow;
  llvm::SetVector<const Body *> Queue;
};

} // namespace

UnitFlow lowerUnit(Unit &U) {
  UnitFlow Flow = Lowering(U).lower();
  shrink(Flow);
  return Flow;
}

} // namespace cudatidy
