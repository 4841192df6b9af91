#include "Fix/LaunchFixes.h"

#include "Fix/StatementEdits.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {

/// The variables that decide the size of the grid, unless it is constant.
static SmallVector<const ValueDecl *>
gridInputs(Unit &U, const Body &B, const CUDAKernelCallExpr &Launch) {
  constexpr size_t MaxNodes = 200;
  SmallVector<const ValueDecl *> Inputs;
  SmallVector<const Stmt *> Work{Launch.getConfig()->getArg(0)};
  for (size_t I = 0; I < std::min(Work.size(), MaxNodes); ++I) {
    const auto *E = dyn_cast_or_null<Expr>(Work[I]);
    if (!E || U.valueOf(*E))
      continue;
    const auto *Reference = dyn_cast<DeclRefExpr>(E);
    const auto *Variable =
        Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
    if (Variable && Variable->getInit() && !isa<ParmVarDecl>(Variable) &&
        B.Writes.lookup(Variable).size() <= 1 &&
        (Variable->hasLocalStorage() ||
         Variable->getType().isConstQualified()) &&
        (!Variable->getType()->isRecordType() ||
         Variable->getInit()->getSourceRange().getEnd() !=
             Variable->getLocation()))
      Work.push_back(Variable->getInit());
    else if (Variable)
      Inputs.push_back(Variable);
    else if (const auto *Member = dyn_cast<MemberExpr>(E);
             Member && Member->isImplicitAccess())
      Inputs.push_back(Member->getMemberDecl());
    llvm::append_range(Work, E->children());
  }
  return Inputs;
}

static bool mayHaveEmptyGrid(Unit &U, const Body &B, const CallSite &Call) {
  const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(Call.Node);
  if (!Launch)
    return true;
  const auto Inputs = gridInputs(U, B, *Launch);
  const auto IsGuard = [&](unsigned Read) {
    const Step &S = B.Steps[Read];
    return Read < B.StepOf.lookup(Launch) && !S.Next.empty() &&
           B.Steps[S.Next.front()].What == Step::Branch;
  };
  return !Inputs.empty() && llvm::none_of(Inputs, [&](const ValueDecl *Input) {
    const auto Reads = B.Reads.find(Input);
    return Reads != B.Reads.end() && llvm::any_of(Reads->second, IsGuard);
  });
}

/// A failure that the function puts up with stays behind as the last error,
/// and a new check would blame the launch for it.
static bool followsToleratedFailure(Unit &U, const Body &B,
                                    const CallSite &Launch) {
  constexpr size_t MaxCalls = 2000;
  bool Stale = false;
  size_t Calls = 0;
  for (const CallSite &Call : B.Sites) {
    if (&Call == &Launch || ++Calls > MaxCalls)
      break;
    if (Call.Role == ApiRole::GetLastError)
      Stale = false;
    else if (Call.isRuntimeCall() && Call.Name.contains("PeerAccess") &&
             Call.Role == ApiRole::MayRefuse)
      Stale |= !(U.statuses().ofCall(B, Call).OnFailure & effect::Fatal);
  }
  return Stale;
}

namespace {
struct Anchor {
  Span Text;
  bool NeedsBraces = false;
};
} // namespace

static Anchor anchorInText(Unit &U, const CallSite &Call) {
  Span Text = wordSpan(U.source().written(Call.BeginLoc));
  if (!Text || !startsStatement(Text.words(), Text.First))
    return {};
  Text.Last = statementEnd(Text.words(), Text.First) - 1;
  return {Text,
          wordAt(Text.words(), Text.First - 1).isAny({")", "else", "do"})};
}

static bool isArgumentItself(const Span &Text) {
  return wordAt(Text.words(), Text.First - 1).isAny({"(", ","});
}

/// The statement after which the check goes: the launch, or else the use of
/// the macro that holds it.
static Anchor anchorOf(Unit &U, const Body &B, const CallSite &Call) {
  if (!Call.Node)
    return anchorInText(U, Call);
  const Stmt *Statement = Call.Node;
  while (isa_and_nonnull<Expr>(B.parentOf(Statement)))
    Statement = B.parentOf(Statement);
  if (isa_and_nonnull<ReturnStmt>(B.parentOf(Statement)))
    return {};
  Anchor InMacro;
  for (const Stmt *S = Statement; S && S != B.Root; S = B.parentOf(S)) {
    const Span Text = U.source().spanOf(S->getSourceRange());
    const FixSite::Position Stands = positionOf(B, *S);
    if (!Text || Stands > FixSite::Governed || isArgumentItself(Text))
      continue;
    if (Text.Inside) {
      if (S == Statement && wordAt(Text.words(), Text.Last + 1).is(";"))
        InMacro = {Text, Stands == FixSite::Governed};
      continue;
    }
    const bool IsMacroUse = llvm::any_of(
        U.source().expansionsAround(Call.BeginLoc), [&](const auto &Expansion) {
          return U.source().written(Expansion.Name) == Text.begin();
        });
    if (S != Statement && (!IsMacroUse || isa<SwitchCase>(S)))
      break;
    // A path that jumps out of the macro would miss a check that follows it.
    if (S == Statement || !InMacro.Text ||
        !(U.effects().ofStatement(B, S) & effect::Returns))
      return {Text, Stands == FixSite::Governed};
  }
  if (InMacro.Text)
    return InMacro;
  // One of several statements in a macro that is used directly in a block.
  const Span Use = wordSpan(U.source().written(
      U.source().sourceManager().getExpansionLoc(Call.BeginLoc)));
  if (Call.BeginLoc.isFileID() || !Use || !isCallAt(Use.words(), Use.First) ||
      !wordAt(Use.words(), Use.First - 1).isAny({";", "{", "}"}) ||
      B.Root->getBeginLoc().isMacroID())
    return {};
  return {{Use.File, nullptr, Use.First, partnerOf(Use.words(), Use.First + 1)},
          false};
}

static Fix checkOccurrence(CheckerChooser &Chooser, const Launch &Unchecked,
                           Occurrence Which) {
  Unit &U = Chooser.unit();
  const auto [In, Call] = Which;
  Anchor After = anchorOf(U, *In, *Call);
  // "return kernel<<<...>>>(...);" in a function that returns nothing.
  const Stmt *Return = Call->Node ? In->parentOf(Call->Node) : nullptr;
  const Span Returned = isa_and_nonnull<ReturnStmt>(Return)
                            ? U.source().spanOf(Return->getSourceRange())
                            : Span();
  if (Returned)
    After = {Returned, positionOf(*In, *Return) == FixSite::Governed};
  if (!After.Text)
    return Fix::blockedBy("there is no statement after which a check could go");

  FixSite Site;
  Site.Where = After.Text.begin();
  Site.Family = &runtimeFamily();
  Site.Name = Call->Name.empty() ? "kernel launch" : Call->Name;
  Site.AfterLaunch = true;
  Site.ReportOnly = followsToleratedFailure(U, *In, *Call);
  for (const auto [Each, Launch] : Unchecked.Occurrences)
    Chooser.contexts().addAppearance(Site, *Each, Launch->Node,
                                     Launch->BeginLoc);
  const Choice Chosen = Chooser.choose(Site);
  const std::string Check = Chosen.around("cudaGetLastError()");

  Fix Result;
  Result.Prelude = Chosen.Prelude;
  const Span Read =
      Unchecked.DiscardedRead
          ? U.source().spanOf(Unchecked.DiscardedRead->Node->getSourceRange())
          : Span();
  if (Read && !Read.Inside) {
    Result.replace(Read, Check);
  } else if (Returned) {
    insertStatementAfter(Result, After.Text, After.NeedsBraces,
                         Check + "; return");
    Result.replace(Returned.begin(),
                   Returned.own()[1].Offset - Returned.begin().Offset, "");
  } else {
    insertStatementAfter(Result, After.Text, After.NeedsBraces, Check);
  }
  if (!Site.ReportOnly && mayHaveEmptyGrid(U, *In, *Call))
    Result.Caveat = "once checked, this launch fails if its grid is empty; "
                    "guard it if that can happen";
  return Result;
}

Fix checkLaunch(CheckerChooser &Chooser, const Launch &Unchecked) {
  const Occurrence First = Unchecked.Occurrences.front();
  Fix Result = checkOccurrence(Chooser, Unchecked, First);
  if (Result.Changes.empty() || !Result.Changes.back().At.enclosingMacro())
    return Result;
  // The macro may launch in several places, and each needs its own check.
  for (const Occurrence Other : llvm::drop_begin(Unchecked.Occurrences)) {
    if (Other.In != First.In)
      break;
    for (Change &Each : checkOccurrence(Chooser, Unchecked, Other).Changes)
      if (llvm::none_of(Result.Changes, [&](const Change &Known) {
            return Known.At == Each.At;
          }))
        Result.Changes.push_back(std::move(Each));
  }
  return Result;
}

} // namespace cudatidy
