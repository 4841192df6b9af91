#include "Analysis/CheckMacros.h"

#include "Analysis/Unit.h"
#include "Analysis/WordFlow.h"
#include "llvm/ADT/Sequence.h"

namespace cudatidy {

/// Whether every use gives the parameter a CUDA call, and there is one.
static bool onlyGivenStatuses(Unit &U, const Macro &Of, unsigned Parameter) {
  bool Any = false;
  for (const MacroUse &Use : U.macros().usesOf(Of.name())) {
    const auto Arguments = Use.arguments();
    if (Parameter >= Arguments.size() || Arguments[Parameter].size() == 1)
      continue;
    const Words Argument = Arguments[Parameter];
    if (!familyReturnedAt(U, Argument, 0) ||
        partnerOf(Argument, 1) + 1 != Argument.size())
      return false;
    Any = true;
  }
  return Any;
}

bool CheckMacros::mayConcernCuda(const Macro &Definition) {
  if (const auto [Known, IsNew] = Concerned.try_emplace(&Definition); !IsNew)
    return Known->second;
  const auto IsCheckerFunction = [&](const FunctionDecl *Function) {
    if (U.source().isForeign(Function->getLocation()) ||
        isDeviceOnly(*Function))
      return llvm::any_of(Function->parameters(), [&](const ParmVarDecl *P) {
        return U.familyOf(P->getType());
      });
    for (unsigned I = 0; I < Function->getNumParams(); ++I)
      if (U.statuses().ofParameter(*Function, I).Families)
        return true;
    return (U.effects().ofFunction(*Function) & effect::ReadsLastError) != 0;
  };
  const Words Body = Definition->Body;
  bool Result = false;
  for (size_t I = 0; I < Body.size() && !Result; ++I) {
    const StringRef Name = Body[I].Text;
    Result = Body[I].isLaunch();
    if (!Body[I].isName() || Definition->parameterIndex(Name))
      continue;
    Result =
        familyOfConstant(Name) || familyOfCallName(Name) ||
        familyOfTypeName(Name, U.settings().StatusTypes) ||
        llvm::any_of(U.macros().named(Name),
                     [&](const Macro *M) { return mayConcernCuda(*M); }) ||
        (isCallAt(Body, I) &&
         llvm::any_of(U.declarations().lookUp(Body, I), IsCheckerFunction));
  }
  for (unsigned I = 0; !Result && I < Definition->Parameters.size(); ++I)
    Result = onlyGivenStatuses(U, Definition, I);
  return Concerned[&Definition] = Result;
}

/// Evaluations in the two arms of one if/else count as one.
static unsigned countEvaluations(Words All, ArrayRef<size_t> Positions) {
  if (Positions.size() != 2)
    return Positions.size();
  for (size_t I = 0; I < Positions[0]; ++I) {
    if (!All[I].is("if") || !isCallAt(All, I))
      continue;
    const size_t Then = partnerOf(All, I + 1) + 1;
    const size_t Else = statementEnd(All, Then);
    if (Then <= Positions[0] && Positions[0] < Else &&
        wordAt(All, Else).is("else") && Else < Positions[1] &&
        Positions[1] < statementEnd(All, Else + 1))
      return 1;
  }
  return 2;
}

/// Whether the words use the parameter as only a value can be used.
static bool isUsedAsValue(Words All, ArrayRef<size_t> Positions) {
  return llvm::none_of(Positions, [&](size_t I) {
    const Word &Before = wordAt(All, I - 1);
    const Word &After = wordAt(All, I + 1);
    const bool Assigned = After.is("=") || (Before.is("(") && After.is(")") &&
                                            wordAt(All, I + 2).is("="));
    return Assigned || After.isName() || After.isAny({"(", "<<<"}) ||
           Before.isAny({"case", "goto"});
  });
}

static void readOwnCalls(Unit &U, CheckMacro &Into) {
  const Words All = Into.Flat.Body;
  for (size_t I = 0; I < All.size(); ++I) {
    Into.Launches |= All[I].isLaunch();
    if (!isCallAt(All, I) || (*Into.Of)->parameterIndex(All[I].Text))
      continue;
    if (familyReturnedAt(U, All, I)) {
      const WordFate Use =
          followWords(U, All, wordAt(All, I - 1).is("::") ? I - 1 : I,
                      partnerOf(All, I + 1) + 1);
      const bool Reads = readsLastError(roleOf(All[I].Text));
      Into.ReadsLastError |= Reads && (Use.Tested || Use.Asserted);
      Into.Asserts |= Reads && Use.Asserted && !Use.Tested;
      Into.TestsOwnCall |= Use.Tested;
      continue;
    }
    Into.ReadsLastError |=
        llvm::is_contained(U.settings().LastErrorCheckers, All[I].Text) ||
        llvm::any_of(U.declarations().lookUp(All, I),
                     [&](const FunctionDecl *Callee) {
                       return !U.source().isForeign(Callee->getLocation()) &&
                              (U.effects().ofFunction(*Callee) &
                               (effect::ReadsLastError | effect::CallsCuda)) ==
                                  effect::ReadsLastError;
                     });
  }
}

static void readParameters(Unit &U, CheckMacro &Into) {
  const Words All = Into.Flat.Body;
  const Macro &Of = *Into.Of;
  for (unsigned Index = 0; Index < Of->Parameters.size(); ++Index) {
    const auto Positions = evaluationsOf(All, Of->Parameters[Index]);
    if (!isUsedAsValue(All, Positions))
      continue;
    WordFate Use;
    for (const size_t I : Positions)
      Use.merge(followWords(U, All, I, I + 1));
    // "IS_OOM(e) ((e) == cudaErrorMemoryAllocation)" gives its caller a value.
    const bool Acts = (Into.OnFailure & ~effect::HostOnly) ||
                      mentions(All, ";") || Use.Asserted ||
                      llvm::any_of(Positions, [&](size_t I) {
                        return llvm::any_of(llvm::seq(I), [&](size_t Name) {
                          return isCallAt(All, Name) &&
                                 roleOf(All[Name].Text) != ApiRole::NameStatus;
                        });
                      });
    const bool Looks = Use.Tested || Use.Asserted;
    const bool OnlyNamedChecker = !Looks && !Into.ReadsLastError &&
                                  Index == 0 && soundsLikeChecker(Of.name()) &&
                                  !Into.TestsOwnCall &&
                                  U.macros().variantsOf(Of).size() == 1;
    if ((Acts && Use.Families) || (((Acts && Looks) || OnlyNamedChecker) &&
                                   onlyGivenStatuses(U, Of, Index))) {
      Into.Status = Index;
      Into.Wrapped.reset();
      Into.Families = Use.Families;
      Into.Tests = Use.Tested || (Use.Yielded && !OnlyNamedChecker);
      Into.Asserts |= Use.Asserted;
      Into.Evaluations = countEvaluations(All, Positions);
      return;
    }
    if (Use.Dropped && Into.ReadsLastError && !Into.Wrapped) {
      Into.Wrapped = Index;
      Into.Evaluations = countEvaluations(All, Positions);
    }
  }
}

CheckMacro *CheckMacros::readAlone(const Macro &Definition) {
  if (const auto Known = Read.find(&Definition); Known != Read.end())
    return Known->second ? &*Known->second : nullptr;
  // Until it is read, a question that leads back here finds nothing.
  Read[&Definition];
  if (llvm::none_of(U.macros().variantsOf(Definition), [&](const Macro *M) {
        return ((*M)->FunctionLike || (*M)->Body.size() > 2) &&
               mayConcernCuda(*M);
      }))
    return nullptr;
  CheckMacro Model;
  Model.Of = &Definition;
  Model.Flat = U.macros().flatten(Definition);
  Model.OnFailure = U.effects().ofWords(Model.Flat.Body);
  if (mentions(Model.Flat.Body, "catch"))
    Model.OnFailure &= ~effect::Throws;
  readOwnCalls(U, Model);
  readParameters(U, Model);
  return &Read[&Definition].emplace(std::move(Model));
}

/// An arm for HIP, or for a build without CUDA, has no CUDA error to check.
static bool isForAnotherPlatform(const CheckMacro &Model,
                                 const CheckMacro &Fuller) {
  for (const CheckMacro *Variant : {&Model, &Fuller}) {
    const std::vector<Arm> &Arms = Variant->Of->File->Arms;
    const Arm &Own = Arms[(*Variant->Of)->Arm];
    const std::string Switch =
        (Own.Condition + Arms[Own.Group].Condition).str();
    const auto Has = [&](StringRef Part) {
      return StringRef(Switch).contains_insensitive(Part);
    };
    if (Has("hip") || Has("rocm") || Has("__CUDA_ARCH__") || Has("CPU_ONLY"))
      return true;
    const bool AboutChecks = Has("debug") || Has("check") || Has("err") ||
                             Has("safe") || Has("version") || Has("sync");
    if (!AboutChecks && (Has("cuda") || Has("gpu") || Has("nvcc") ||
                         Has("cublas") || Has("cudnn") || Has("nccl")))
      return true;
  }
  return false;
}

const CheckMacro *CheckMacros::of(const Macro &Definition) {
  CheckMacro *Model = readAlone(Definition);
  if (!Model || !Compared.insert(&Definition).second)
    return Model;
  for (const Macro *Other : U.macros().variantsOf(Definition)) {
    const CheckMacro *Variant = readAlone(*Other);
    if (!Variant || Variant == Model || isForAnotherPlatform(*Model, *Variant))
      continue;
    const std::optional<unsigned> Index =
        Variant->Status ? Variant->Status : Variant->Wrapped;
    WordFate Use;
    SmallVector<size_t, 2> Positions;
    if (Index && *Index < Definition->Parameters.size())
      Positions =
          evaluationsOf(Model->Flat.Body, Definition->Parameters[*Index]);
    for (const size_t I : Positions)
      Use.merge(followWords(U, Model->Flat.Body, I, I + 1));
    const bool LosesStatus =
        Variant->Status && Variant->Tests && !Use.Tested && !Use.Asserted;
    const bool LosesLastError =
        !Variant->Status && Variant->ReadsLastError && !Model->ReadsLastError;
    if (!LosesStatus && !LosesLastError)
      continue;
    Model->Fuller = Variant;
    Model->Evaluations = Positions.size();
    Model->Tests = false;
    break;
  }
  return Model;
}

const CheckMacro *CheckMacros::named(StringRef Name) {
  const CheckMacro *Best = nullptr;
  const auto Rank = [&](const CheckMacro *Model) {
    return std::tuple(Model->Status || Model->ReadsLastError,
                      !U.source().isInactive(Model->Of->spot()));
  };
  if (U.macros().named(Name).empty())
    return nullptr;
  for (const Macro *Definition :
       U.macros().named(U.macros().resolveAlias(Name)))
    if (const CheckMacro *Model = of(*Definition)) {
      Model = Model->Fuller ? Model->Fuller : Model;
      if (!Best || Rank(Best) < Rank(Model))
        Best = Model;
    }
  return Best;
}

const CheckMacro *CheckMacros::receiverAt(Spot At) {
  const Span Start = wordSpan(At);
  if (!Start)
    return nullptr;
  const Words All = Start.words();
  unsigned Argument = 0;
  for (size_t I = Start.First - 1;
       I < All.size() && !All[I].isAny({";", "{", "}"}); --I) {
    if (All[I].is(","))
      ++Argument;
    if (All[I].ToPartner < 0) {
      I += All[I].ToPartner;
    } else if (All[I].is("(") && wordAt(All, I - 1).isName()) {
      const CheckMacro *Model = named(All[I - 1].Text);
      if (!Model || !Model->Status)
        return nullptr;
      const bool TakesRest =
          (*Model->Of)->Variadic &&
          *Model->Status + 1 == (*Model->Of)->Parameters.size();
      return Argument == *Model->Status || TakesRest ? Model : nullptr;
    } else if (All[I].is("(")) {
      Argument = 0;
    }
  }
  return nullptr;
}

const CheckMacro *CheckMacros::receiverOf(SourceLocation Loc) {
  const Spot Spelled = U.source().spelled(Loc);
  if (const CheckMacro *Model = receiverAt(Spelled))
    return Model;
  const Spot Written = U.source().written(Loc);
  return Written == Spelled ? nullptr : receiverAt(Written);
}

bool CheckMacros::variesByBuild(const CheckMacro &Model) {
  const auto HasLesserVariant = [&](const Macro *Definition) {
    return llvm::any_of(U.macros().variantsOf(*Definition),
                        [&](const Macro *M) {
                          const CheckMacro *Variant = of(*M);
                          return Variant && Variant->Fuller;
                        });
  };
  return HasLesserVariant(Model.Of) ||
         llvm::any_of(Model.Flat.Nested, HasLesserVariant);
}

HiddenSteps CheckMacros::hiddenBy(const CallSite &Use) {
  if (llvm::is_contained(U.settings().LastErrorCheckers, Use.Name))
    return {false, true};
  const CheckMacro *Model = named(Use.Name);
  if (!Model)
    return {};
  const bool Lost = Use.IsBareText;
  const bool GivenLastError =
      Model->Status && llvm::any_of(Use.Text, [](const Word &W) {
        return readsLastError(roleOf(W.Text));
      });
  return {Lost && Model->Launches,
          (Model->ReadsLastError || GivenLastError) &&
              (Lost || Model->Of->Repair || (U.hasErrors() && Model->Wrapped) ||
               variesByBuild(*Model))};
}

} // namespace cudatidy
