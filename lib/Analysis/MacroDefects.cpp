#include "Analysis/MacroDefects.h"

#include "Analysis/Unit.h"
#include "Analysis/WordFlow.h"

namespace cudatidy {

/// Where an argument for \p Parameter names \p Local, directly or through
/// macros that pass their own argument on.
static Spot findArgumentNaming(Unit &U, const MacroDefinition &Of,
                               unsigned Parameter, StringRef Local,
                               unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  for (const MacroUse &Use : U.macros().usesOf(Of.Name.Text)) {
    const auto Arguments = Use.arguments();
    if (Parameter >= Arguments.size() || Arguments[Parameter].empty())
      continue;
    const Words Argument =
        Of.Variadic && Parameter + 1 == Of.Parameters.size()
            ? Words(Arguments[Parameter].begin(), Arguments.back().end())
            : Arguments[Parameter];
    const bool DeclaresIt =
        llvm::any_of(declaredNames(Argument),
                     [&](size_t I) { return Argument[I].is(Local); });
    const auto Named = evaluationsOf(Argument, Local);
    if (!Named.empty() && !DeclaresIt &&
        !(Use.Inside && Use.Inside->parameterIndex(Local)))
      return {Use.File, Argument[Named.front()].Offset};
    for (const Word &W : Use.Inside &&Depth < MaxDepth ? Argument : Words())
      if (const auto Outer = Use.Inside->parameterIndex(W.Text))
        if (const Spot At =
                findArgumentNaming(U, *Use.Inside, *Outer, Local, Depth + 1))
          return At;
  }
  return {};
}

static void findCaptures(Unit &U, unsigned Parameter, MacroDefects &Into) {
  const MacroDefinition &Of = *Into.Model->Of->Definition;
  const Words Body = Of.Body;
  for (const size_t Declared : declaredNames(Body)) {
    const StringRef Local = Body[Declared].Text;
    const size_t ScopeEnd = partnerOf(Body, enclosingBracket(Body, Declared));
    const bool InScope = llvm::any_of(
        evaluationsOf(Body, Of.Parameters[Parameter]), [&](size_t I) {
          return Declared < I && I < ScopeEnd && !Body[I - 1].is("#");
        });
    if (!InScope || Of.parameterIndex(Local) ||
        wordAt(Body, Declared - 1).is("##"))
      continue;
    if (const Spot At = findArgumentNaming(U, Of, Parameter, Local))
      Into.Captures.emplace_back(Local, At);
  }
}

static bool testsLastError(Unit &U, const Word &W) {
  const CheckMacro *Model =
      W.isName() ? U.checkMacros().named(W.Text) : nullptr;
  return readsLastError(roleOf(W.Text)) ||
         (Model && Model->ReadsLastError &&
          !U.checkMacros().variesByBuild(*Model));
}

/// A debugging aid that waits and then tests is only a lost check where it is
/// all that a launch has.
static bool isOnlyCheckOfALaunch(Unit &U, const Macro &Of) {
  return llvm::any_of(U.macros().usesOf(Of.name()), [&](const MacroUse &Use) {
    const Words All = Use.words();
    const size_t Open = enclosingBracket(All, Use.Index);
    const size_t Close = partnerOf(All, Open);
    for (size_t I = Use.Index + 1; I < Close && !All[I].isLaunch(); ++I)
      if (testsLastError(U, All[I]))
        return false;
    if (isCallAt(All, Use.Index) &&
        llvm::any_of(All.slice(Use.Index, Use.last(true) - Use.Index),
                     [](const Word &W) { return W.isLaunch(); }))
      return true;
    for (size_t I = Use.Index - 1; I < All.size() && I != Open; --I)
      if (All[I].isLaunch() || testsLastError(U, All[I]))
        return All[I].isLaunch();
    return false;
  });
}

MacroDefects defectsOf(Unit &U, const CheckMacro &Model) {
  MacroDefects Found{&Model};
  const Macro &Of = *Model.Of;
  Found.Shape = shapeOf(Of->Body);
  const auto Inherited = [&](auto Defect) {
    return llvm::any_of(Model.Flat.Nested, [&](const Macro *Nested) {
      const CheckMacro *Inner = U.checkMacros().of(*Nested);
      return Inner && Inner->Status && Defect(*Inner);
    });
  };
  if (const CheckMacro *Fuller = Model.Fuller) {
    const bool TakesCall = Fuller->Status || Fuller->Wrapped;
    const bool IsDebugAid = !Fuller->Status &&
                            Fuller->OnFailure & effect::Synchronizes &&
                            !Fuller->Wrapped && !isOnlyCheckOfALaunch(U, Of);
    Found.DropsCall = TakesCall && !Model.Evaluations;
    Found.DropsCheck = !Found.DropsCall && !IsDebugAid;
    return Found;
  }
  const std::optional<unsigned> Parameter =
      Model.Status ? Model.Status : Model.Wrapped;
  if (!Parameter)
    return Found;
  Found.NeverTests = Model.Status && !Model.Tests && !Model.Asserts &&
                     !soundsLikeDiscard(Of.name()) &&
                     !Inherited([](const CheckMacro &M) { return !M.Tests; });
  // One that only prints a status is given a variable, not a call.
  const bool Decides = mentions(Model.Flat.Body, "if") ||
                       mentions(Model.Flat.Body, "?") ||
                       (Model.OnFailure & effect::Leaves) || Model.Asserts;
  Found.EvaluatesTwice =
      Model.Evaluations > 1 && Decides &&
      !Of.name().contains_insensitive("retry") &&
      !Inherited([](const CheckMacro &M) { return M.Evaluations > 1; });
  findCaptures(U, *Parameter, Found);
  return Found;
}

std::vector<MacroDefects> findUnsafeMacros(Unit &U) {
  std::vector<MacroDefects> Unsafe;
  for (const Macro *Definition : U.macros().reportable())
    if (const CheckMacro *Model =
            Definition->Repair ? nullptr : U.checkMacros().of(*Definition);
        Model && Model->checksErrors())
      if (MacroDefects Found = defectsOf(U, *Model); Found.any())
        Unsafe.push_back(std::move(Found));
  return Unsafe;
}

std::vector<const Macro *> findBrokenMacros(Unit &U) {
  std::vector<const Macro *> Broken;
  for (const Macro *Definition : U.macros().reportable()) {
    const MacroRepair *Repair = Definition->Repair.get();
    const CheckMacro *Model =
        Repair ? U.checkMacros().of(*Definition) : nullptr;
    if (!Model || !(Model->checksErrors() || Model->TestsOwnCall))
      continue;
    const StringRef Bare = Repair->BareBuiltin;
    const bool OwnName =
        !Bare.empty() && (!U.macros().named(Bare).empty() ||
                          (Bare != "FILE" && U.declarations().declares(Bare)));
    if (!OwnName)
      Broken.push_back(Definition);
  }
  return Broken;
}

} // namespace cudatidy
