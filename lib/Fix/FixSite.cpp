#include "Fix/FixSite.h"

#include "Analysis/FlowLowering.h"
#include "Analysis/HarmfulChecks.h"
#include "Analysis/StatusValue.h"
#include "Analysis/Unit.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"

namespace cudatidy {

static const FunctionDecl *canonical(const FunctionDecl &Function) {
  return writtenForm(Function).getCanonicalDecl();
}

/// A smart pointer's deleter runs inside a destructor.
static bool isDeleter(const Body &B) {
  return B.Function->getOverloadedOperator() == OO_Call &&
         B.Function->getNumParams() == 1 &&
         llvm::any_of(B.Sites, [](const CallSite &Call) {
           return Call.Role == ApiRole::Cleanup;
         });
}

SiteContexts::SiteContexts(Unit &U, const ProjectFacts &Facts) : U(U) {
  for (const Body *B : U.bodies()) {
    if (llvm::any_of(B->Sites, [](const CallSite &Call) {
          return Call.Name == "atexit" || Call.Name == "at_quick_exit";
        })) {
      for (const DeclRefExpr *Name : B->AddressesTaken)
        Teardown.insert(canonical(*cast<FunctionDecl>(Name->getDecl())));
      for (const FunctionDecl *Handler : B->Nested)
        Teardown.insert(canonical(*Handler));
    }
    const FunctionDecl *Function = B->Function;
    if (!Function)
      continue;
    if (isa<CXXDestructorDecl>(Function) || isDeleter(*B) ||
        Function->hasAttr<DestructorAttr>() ||
        (!Facts.Teardown.empty() &&
         llvm::binary_search(Facts.Teardown, linkNameOf(*Function))))
      Teardown.insert(canonical(*Function));
    if (mustNotThrow(*Function) ||
        (Function->isExternC() && !Function->isMain()))
      NonThrowing.insert(canonical(*Function));
  }
  addCallees(Teardown);
  addCallees(NonThrowing);
}

void SiteContexts::addCallees(Functions &Set) {
  for (size_t I = 0; I < Set.size(); ++I)
    if (const Body *B = U.bodyOf(*Set[I]))
      for (const CallSite &Call : B->Sites)
        if (Call.Callee && !U.source().isForeign(Call.Callee->getLocation()))
          Set.insert(canonical(*Call.Callee));
}

std::vector<std::string> SiteContexts::teardownElsewhere() const {
  std::vector<std::string> Links;
  for (const FunctionDecl *Function : Teardown)
    if (!U.bodyOf(*Function) && !Function->isDefaulted())
      Links.push_back(linkNameOf(*Function));
  llvm::erase(Links, "");
  return Links;
}

/// In the host's arm of a test for the side that is being compiled.
static bool isHostOnlyText(Spot At) {
  const StringRef Before = At.File->Text.take_front(At.Offset);
  const size_t Test = Before.rfind("__CUDA_ARCH__");
  return Test != StringRef::npos && !Before.substr(Test).contains("#endif");
}

static bool isInHandler(const Body &B, const Stmt *Node) {
  while (Node && !isa<CXXCatchStmt>(Node))
    Node = B.parentOf(Node);
  return Node != nullptr;
}

void SiteContexts::addAppearance(FixSite &Site, const Body &In,
                                 const Stmt *Node, SourceLocation Loc) const {
  Site.Appearances.emplace_back(&In, Loc);
  if (!In.Function)
    return;
  const FunctionDecl *Function = canonical(*In.Function);
  Site.OnDevice |= runsOnDevice(*In.Function) &&
                   (isDeviceOnly(*In.Function) || !isHostOnlyText(Site.Where));
  Site.MustNotThrow |= NonThrowing.contains(Function) && !isInsideTry(In, Node);
  // While one failure is being handled, a second must not cut that short.
  Site.ReportOnly |= Teardown.contains(Function) || isInHandler(In, Node) ||
                     (Node && failureAround(U, In, *Node));
  // An exception cannot leave a parallel region.
  Site.MustNotThrow |= !In.Text.empty() &&
                       StringRef(In.Text.front().Text.begin(),
                                 In.Text.back().end() - In.Text.front().Offset)
                           .take_front(1 << 16)
                           .contains("#pragma omp");
}

FixSite::Position positionOf(const Body &B, const Stmt &Node) {
  const Stmt *Parent = B.parentOf(&Node);
  if (const auto *Comma = dyn_cast_or_null<BinaryOperator>(Parent);
      Comma && Comma->isCommaOp() && Comma->getLHS() == &Node)
    return FixSite::Discarded;
  if (!Parent || isa<Expr>(Parent))
    return FixSite::Operand;
  if (const auto *For = dyn_cast<ForStmt>(Parent);
      For && For->getBody() != &Node)
    return FixSite::Discarded;
  if (const auto *If = dyn_cast<IfStmt>(Parent); If && If->getInit() == &Node)
    return FixSite::Discarded;
  if (const auto *Switch = dyn_cast<SwitchStmt>(Parent);
      Switch && Switch->getInit() == &Node)
    return FixSite::Discarded;
  while (isa<SwitchCase, LabelStmt>(Parent))
    Parent = B.parentOf(Parent);
  return isa<CompoundStmt>(Parent) ? FixSite::InBlock : FixSite::Governed;
}

} // namespace cudatidy
