#include "Analysis/Unit.h"

#include "Analysis/FlowLowering.h"

namespace cudatidy {

Unit::Unit(ASTContext &Context, UnitSource &Source, Settings Chosen)
    : Context(Context), Source(Source), Chosen(std::move(Chosen)),
      HasErrors(Context.getDiagnostics().hasUncompilableErrorOccurred()),
      Macros(Source), Declared(Context, Source), MacroModels(*this),
      KnownEffects(*this), Statuses(*this) {}

const Body *Unit::build(const ValueDecl &Owner) {
  if (const auto Known = Built.find(&Owner); Known != Built.end())
    return Known->second.get();
  std::unique_ptr<Body> New = buildBody(*this, Owner);
  return (Built[&Owner] = std::move(New)).get();
}

const Body *Unit::bodyOf(const FunctionDecl &Function) {
  for (const FunctionDecl *Form : {&Function, &writtenForm(Function)}) {
    const FunctionDecl *Definition = Form->getDefinition();
    if (!Definition || Definition->isDefaulted() ||
        (!Definition->doesThisDeclarationHaveABody() &&
         !Definition->hasSkippedBody()))
      continue;
    // A library's helper counts if it could be a checker.
    if (Source.isForeign(Definition->getLocation()) &&
        (Source.isInToolkit(Definition->getLocation()) ||
         !Source.mentionsCuda(Definition->getLocation())))
      return nullptr;
    // An instantiation of a skipped template has nothing of its own.
    if (Definition->hasSkippedBody() && Definition->isTemplateInstantiation())
      continue;
    return build(*Definition);
  }
  return nullptr;
}

static bool usesCuda(const Body &B) {
  return llvm::any_of(B.Sites, [](const CallSite &Call) {
    return Call.IsLaunch || Call.Family || (Call.IsBareText && !Call.Callee);
  });
}

ArrayRef<const Body *> Unit::bodies() {
  if (Bodies)
    return *Bodies;
  Bodies.emplace();
  std::vector<const ValueDecl *> Owners(Declared.initialised());
  // Templates as written come first, since fixes are worked out on those.
  for (const bool Instantiated : {false, true})
    for (const FunctionDecl *Function : Declared.definitions())
      if (Function->isTemplateInstantiation() == Instantiated)
        Owners.push_back(Function);
  for (size_t I = 0; I < Owners.size(); ++I) {
    const auto *Function = dyn_cast<FunctionDecl>(Owners[I]);
    // Kernels are most of a CUDA project, and very few hold a CUDA call.
    if (Function && isDeviceOnly(*Function)) {
      const Body *Written = bodyOf(writtenForm(*Function));
      if (!Written || (!usesCuda(*Written) && Written->Nested.empty()))
        continue;
    }
    const Body *B = build(*Owners[I]);
    Bodies->push_back(B);
    llvm::append_range(Owners, B->Nested);
  }
  return *Bodies;
}

const UnitFlow &Unit::flow() {
  if (!Flow)
    Flow = lowerUnit(*this);
  return *Flow;
}

FlowSolver &Unit::solver() {
  if (!Solver)
    Solver.emplace(&flow());
  return *Solver;
}

std::optional<int64_t> Unit::valueOf(const Expr &E) const {
  Expr::EvalResult Result;
  if (E.getType().isNull() || E.isValueDependent() || E.containsErrors() ||
      !E.getType()->isIntegralOrEnumerationType() ||
      !E.EvaluateAsInt(Result, Context))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

void Unit::markParsed(const CallSite &Call) {
  if (!HasErrors && !Call.Family && !Call.IsLaunch)
    return;
  for (const Spot At :
       {Source.written(Call.NameLoc), Source.written(Call.BeginLoc),
        Source.written(Source.sourceManager().getExpansionLoc(Call.NameLoc))})
    Parsed.insert({At.File, At.Offset});
}

} // namespace cudatidy
