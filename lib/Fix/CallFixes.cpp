#include "Fix/CallFixes.h"

#include "Fix/StatementEdits.h"
#include "clang/AST/ASTLambda.h"

namespace cudatidy {

/// Whether a failure of the call is one of its normal answers.
static bool mayRefuse(Unit &U, const CallSite &Call) {
  const auto Refuses = [](const CallSite &Inner) {
    return Inner.Role == ApiRole::MayRefuse || Inner.Role == ApiRole::Query;
  };
  const Body *Wrapper = Call.Callee ? U.bodyOf(*Call.Callee) : nullptr;
  return Refuses(Call) || (Wrapper && llvm::any_of(Wrapper->Sites, Refuses));
}

static FixSite siteFor(CheckerChooser &Chooser, const Span &Text,
                       ArrayRef<Occurrence> Occurrences) {
  Unit &U = Chooser.unit();
  const CallSite &Call = *Occurrences.front().Call;
  FixSite Site;
  Site.Where = Text.begin();
  Site.Status = Text.own();
  Site.Family = Call.Family;
  Site.Name = writtenName(U, Call);
  Site.LibraryLinked =
      Call.IsApi || (Call.Callee && Call.Family == &runtimeFamily());
  Site.ReportOnly = mayRefuse(U, Call);
  for (const auto [In, Each] : Occurrences)
    Chooser.contexts().addAppearance(Site, *In, Each->Node, Each->BeginLoc);
  return Site;
}

static bool hasDirectiveInside(const Span &Text) {
  const Words Own = Text.own();
  for (size_t I = 1; I < Own.size(); ++I)
    if (Own[I].StartsLine &&
        Text.File->Text.slice(Own[I - 1].end(), Own[I].Offset).contains("\n#"))
      return true;
  return false;
}

static Fix checkStoredStatus(CheckerChooser &Chooser,
                             const DroppedStatus &Dropped) {
  Unit &U = Chooser.unit();
  const auto [In, Call] = Dropped.Occurrences.front();
  const VarDecl &Variable = *Dropped.What.Variable;
  if (Dropped.What.Tested || Dropped.What.Returned)
    return Fix::blockedBy("other paths handle this status in their own way");
  const Stmt *Statement = In->parentOf(Call->Node);
  const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Statement);
  const Span Text =
      Statement ? U.source().spanOf(Statement->getSourceRange()) : Span();
  if (!Text || Text.Inside || U.familyOf(Variable.getType()) != Call->Family ||
      !(isa<DeclStmt>(Statement) ||
        (Assignment && Assignment->getOpcode() == BO_Assign)) ||
      positionOf(*In, *Statement) > FixSite::Governed)
    return Fix::blockedBy("the status is not stored by a statement of its own");
  FixSite Site = siteFor(Chooser, Text, Dropped.Occurrences);
  Site.Status = wordSpan(U.source().written(Variable.getLocation())).own();
  const Choice Chosen = Chooser.choose(Site);
  Fix Result;
  Result.Prelude = Chosen.Prelude;
  insertStatementAfter(Result, Text,
                       positionOf(*In, *Statement) == FixSite::Governed,
                       Chosen.around(Variable.getName()));
  return Result;
}

Fix checkStatus(CheckerChooser &Chooser, const DroppedStatus &Dropped) {
  Unit &U = Chooser.unit();
  const auto [In, Call] = Dropped.Occurrences.front();
  if (Dropped.What.What == Fate::Discarded || Call->Role == ApiRole::Query ||
      Call->Role == ApiRole::NameStatus || readsLastError(Call->Role))
    return Fix::blockedBy("the status may be dropped on purpose");
  if (In->Function && In->Function->isTemplateInstantiation())
    return Fix::blockedBy("other instantiations may return no status here");
  if (In->Function && In->Function->isConstexpr() &&
      !isLambdaCallOperator(In->Function))
    return Fix::blockedBy("the function is constexpr");
  if (Dropped.What.Variable)
    return checkStoredStatus(Chooser, Dropped);
  Span Text = Dropped.Text;
  if (!Text || llvm::any_of(Dropped.Occurrences, [&](const Occurrence &O) {
        return O.Call->Family != Call->Family;
      }))
    return Fix::blockedBy("a macro builds the call from its arguments");

  FixSite::Position Stands =
      startsStatement(Text.words(), Text.First) &&
              !wordAt(Text.words(), Text.First - 1).isAny({")", "else", "do"})
          ? FixSite::InBlock
          : FixSite::Governed;
  if (const Expr *Whole = Dropped.What.Statement) {
    const bool Simple =
        Whole->IgnoreUnlessSpelledInSource() == Call->Node ||
        Whole->IgnoreParens() == Call->Node ||
        (Dropped.What.Through && U.familyOf(Whole->getType()) == Call->Family &&
         isa<CallExpr>(Whole->IgnoreImplicit()));
    Stands = Simple ? positionOf(*In, *Whole) : FixSite::Operand;
    if (!Simple)
      Text = U.source().spanOf(Call->Node->getSourceRange());
    // A macro may use its argument as a statement here and a value there.
    if (Text && Stands == FixSite::InBlock &&
        !startsStatement(Text.words(), Text.First) &&
        !wordAt(Text.words(), Text.First - 1).is(":"))
      Stands = FixSite::Governed;
  }
  if (!Text || hasDirectiveInside(Text))
    return Fix::blockedBy("the call cannot be made a macro's argument");
  FixSite Site = siteFor(Chooser, Text, Dropped.Occurrences);
  Site.Stands = Stands;
  if (Site.OnDevice &&
      (Stands > FixSite::Governed || Site.Family != &runtimeFamily()))
    return Fix::blockedBy("no checker for device code fits here");
  const Choice Chosen = Chooser.choose(Site);
  Fix Result;
  Result.Prelude = Chosen.Prelude;
  wrapText(Result, Text, Chosen.Before, Chosen.After, Chosen.IsMacro);
  return Result;
}

/// The status in "STATUS == SUCCESS", "SUCCESS == STATUS" or "!STATUS".
static Words statusAssertedGood(Words Condition, const StatusFamily &Family) {
  if (Condition.size() > 2 && Condition.back().Kind == tok::string_literal)
    Condition = Condition.drop_back(2);
  const auto IsSuccess = [&](const Word &W) {
    return W.isAny({Family.Success, "0"});
  };
  Words Status;
  if (Condition.size() > 1 && Condition[0].is("!"))
    Status = Condition.drop_front();
  else if (Condition.size() > 2 && IsSuccess(Condition[0]) &&
           Condition[1].is("=="))
    Status = Condition.drop_front(2);
  else if (Condition.size() > 2 && IsSuccess(Condition.back()) &&
           Condition[Condition.size() - 2].is("=="))
    Status = Condition.drop_back(2);
  const bool IsOneCall =
      isCallAt(Status, 0) && partnerOf(Status, 1) + 1 == Status.size();
  return Status.size() == 1 || IsOneCall ? Status : Words();
}

/// Replaces what is around \p Status in \p Whole with a checker.
static Fix rewrap(CheckerChooser &Chooser, const Span &Whole, FixSite Site) {
  Site.Stands = wordAt(Whole.words(), Whole.First - 1).isAny({";", "{", "}"})
                    ? FixSite::InBlock
                    : FixSite::Governed;
  const Choice Chosen = Chooser.choose(Site);
  Fix Result;
  Result.Prelude = Chosen.Prelude;
  Result.replace(Whole.begin(),
                 Site.Status.front().Offset - Whole.begin().Offset,
                 Chosen.Before);
  const unsigned End = Site.Status.back().end();
  Result.replace({Whole.File, End}, Whole.end().Offset - End, Chosen.After);
  return Result;
}

static bool isWholeStatement(const Span &Text) {
  return Text && !Text.Inside && startsStatement(Text.words(), Text.First) &&
         wordAt(Text.words(), Text.Last + 1).is(";");
}

Fix replaceAssert(CheckerChooser &Chooser, const AssertedCheck &Asserted) {
  if (!Asserted.Assert)
    return {};
  const Span &Whole = Asserted.Assert->Whole;
  FixSite Site;
  Site.Status =
      statusAssertedGood(Asserted.Assert->Condition, *Asserted.Family);
  if (Site.Status.empty() || !Site.Status[0].is(Asserted.Subject) ||
      !isWholeStatement(Whole))
    return Fix::blockedBy("the assert does more than compare with success");
  if (!Asserted.HasStatusType)
    return Fix::blockedBy("the variable does not have the status's type");
  Site.Where = Whole.begin();
  Site.Family = Asserted.Family;
  Site.Name = Asserted.Subject;
  Site.ReportOnly = Asserted.Role == ApiRole::MayRefuse;
  const Step &At = Asserted.In->Steps[Asserted.Assert->Step];
  Chooser.contexts().addAppearance(Site, *Asserted.In, At.Node,
                                   At.Node->getBeginLoc());
  // Inside a checker, another checker could call back into it.
  if (Asserted.InChecker)
    return Fix::blockedBy("how this checker should fail is for you to choose");
  return rewrap(Chooser, Whole, Site);
}

Fix useHarmlessChecker(CheckerChooser &Chooser, const HarmfulCheck &Harmful) {
  const auto [In, Call] = Harmful.At;
  if (Harmful.How != HarmfulCheck::Throws || !Call->Node)
    return {};
  const Span Status =
      Chooser.unit().source().spanOf(Call->Node->getSourceRange());
  if (!Status || !isCallAt(Status.words(), Status.First - 2) ||
      Status.words()[Status.First - 2].isAny({"if", "while", "switch"}))
    return {};
  const Span Whole{Status.File, Status.Inside, Status.First - 2,
                   partnerOf(Status.words(), Status.First - 1)};
  if (!isWholeStatement(Whole) ||
      !Status.words()[Status.Last + 1].isAny({")", ","}))
    return {};
  FixSite Site = siteFor(Chooser, Status, Harmful.At);
  Site.MustNotThrow = true;
  return rewrap(Chooser, Whole, Site);
}

} // namespace cudatidy
