#include "Analysis/AssertedChecks.h"

#include "Analysis/Occurrence.h"
#include "Analysis/Unit.h"
#include "Analysis/WordFlow.h"

namespace cudatidy {

/// Such an assert is reported once, at the definition of the macro.
static bool belongsToCheckMacro(Unit &U, const Assertion &Assert) {
  const CheckMacro *Model = nullptr;
  if (Assert.ThroughMacro)
    Model = U.checkMacros().named(Assert.Whole.begin().name());
  else if (Assert.Whole.Inside)
    Model = U.checkMacros().named(Assert.Whole.Inside->Name.Text);
  return Model && (Model->Status || Model->ReadsLastError);
}

static std::optional<AssertedCheck> callIn(Unit &U, const Body &B,
                                           const Assertion &Assert) {
  const Words All = Assert.Condition;
  for (size_t I = 0; I < All.size(); ++I) {
    if (!isCallAt(All, I) || wordAt(All, I - 1).isAny({".", "->"}))
      continue;
    if (All[I].isAny({"sizeof", "decltype", "noexcept"})) {
      I = partnerOf(All, I + 1);
      continue;
    }
    const CallSite Call = describeWrittenCall(U, *Assert.Whole.File, All, I);
    // A query changes nothing, so it makes a proper assertion.
    if (Call.Family && Call.Role != ApiRole::Query &&
        Call.Role != ApiRole::NameStatus)
      return AssertedCheck{Assert.Whole.begin(),
                           !readsLastError(Call.Role),
                           All[I].Text,
                           &B,
                           &Assert,
                           Call.Family,
                           Call.Role};
  }
  return std::nullopt;
}

static void findInBody(Unit &U, const Body &B,
                       FindingsByPlace<AssertedCheck> &Found) {
  const auto AddTest = [&](const Assertion &Assert, const ValueDecl &Variable,
                           const StatusFamily *Family, ApiRole Role) {
    if (!belongsToCheckMacro(U, Assert))
      Found.add(Assert.Whole.begin(),
                {Assert.Whole.begin(), false, plainName(Variable), &B, &Assert,
                 Family, Role, U.familyOf(Variable.getType()) == Family,
                 isa<ParmVarDecl>(Variable)});
  };
  for (const Assertion &Assert : B.Assertions)
    if (!belongsToCheckMacro(U, Assert))
      if (const auto Call = callIn(U, B, Assert))
        Found.add(Call->Where, *Call);
  for (const CallSite &Call : B.Sites)
    if (Call.Family && Call.Role != ApiRole::Query &&
        Call.Role != ApiRole::NameStatus)
      if (const Fate Use = U.statuses().ofCall(B, Call);
          Use.What == Fate::Asserted)
        AddTest(*Use.Assert, *Use.Variable, Call.Family, Call.Role);
  // A function that takes a status and has no other use for it is a checker.
  for (const ParmVarDecl *Parameter :
       B.Function ? B.Function->parameters() : ArrayRef<ParmVarDecl *>())
    if (const StatusFamily *Family = U.familyOf(Parameter->getType());
        Family &&
        U.statuses()
            .ofParameter(*B.Function, Parameter->getFunctionScopeIndex())
            .OnlyAsserts)
      for (const Assertion &Assert : B.Assertions)
        if (mentions(Assert.Condition, plainName(*Parameter)))
          AddTest(Assert, *Parameter, Family, ApiRole::Ordinary);
}

std::vector<AssertedCheck> findAssertedChecks(Unit &U) {
  FindingsByPlace<AssertedCheck> Found;
  for (const Macro *Definition : U.macros().reportable()) {
    const CheckMacro *Model = U.checkMacros().of(*Definition);
    if (!Model || !Model->Asserts || Model->Tests || Definition->Repair ||
        llvm::any_of(Model->Flat.Nested, [&](const Macro *Nested) {
          const CheckMacro *Inner = U.checkMacros().of(*Nested);
          return Inner && Inner->Asserts;
        }))
      continue;
    const bool RemovesCall =
        Model->Status && declaredNames(Model->Flat.Body).empty();
    Found.add(Definition->spot(),
              {Definition->spot(), RemovesCall, Definition->name()});
  }
  for (const Body *B : U.bodies())
    if (!B->Assertions.empty())
      findInBody(U, *B, Found);
  return Found.take();
}

} // namespace cudatidy
