#include "Fix/CheckerCatalog.h"

#include "Analysis/FlowLowering.h"
#include "Analysis/MacroDefects.h"
#include "Analysis/StatusValue.h"
#include "Analysis/WordFlow.h"
#include "Fix/SuppliedCheckers.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Inclusions/StandardLibrary.h"

namespace cudatidy {

constexpr EffectSet Reacts = effect::Leaves | effect::Logs | effect::Unseen;
constexpr EffectSet DoesMore = effect::Synchronizes | effect::CallsCuda;

/// "handle_error" may be for failures only; "check_error" is for any status.
static bool promisesToCheck(StringRef Name) {
  return soundsLikeChecker(Name) && (!Name.contains_insensitive("error") ||
                                     Name.contains_insensitive("check"));
}

static bool isQuietOnSuccess(Unit &U, const FunctionDecl &Function,
                             unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  const Body *B = U.bodyOf(Function);
  if (Function.isNoReturn() || Depth > MaxDepth)
    return false;
  if (!B || !B->Root)
    return promisesToCheck(plainName(Function));
  bool Quiet = true;
  bool Returns = false;
  B->explore(0, [&](const Step &S) -> ArrayRef<unsigned> {
    Returns |= S.What == Step::Return;
    if (S.What == Step::Call && !S.Site->IsApi &&
        U.effects().ofStatement(*B, S.Node) & Reacts)
      Quiet &=
          S.Site->Callee && isQuietOnSuccess(U, *S.Site->Callee, Depth + 1);
    // In a template "if (status)" has no type to show that it is a test.
    if (S.What == Step::Branch && !B->Function->param_empty() &&
        localNamedBy(*cast<Expr>(S.Node)->IgnoreParenCasts()) ==
            B->Function->getParamDecl(0))
      return S.Next[1];
    return healthySuccessors(U, *B, S);
  });
  return Quiet && Returns;
}

static bool isQuietOnSuccess(Unit &U, const CheckMacro &Model) {
  const Words All = Model.Flat.Body;
  for (size_t I = 0; I < All.size(); ++I) {
    if (All[I].isAny({"if", "switch", "?"})) {
      const size_t End = statementEnd(All, I);
      // "if (ok) break;" leaves the rest of the macro to the failure.
      if (mentions(All.slice(I, End - I), "==") &&
          mentions(All.slice(I, End - I), "break"))
        return true;
      I = End - 1;
    } else if (isCallAt(All, I) && !All[I].is("while") &&
               U.effects().ofWords(
                   All.slice(I, partnerOf(All, I + 1) + 1 - I)) &
                   Reacts) {
      const auto Callees = U.declarations().lookUp(All, I);
      if (Callees.empty() || !llvm::all_of(Callees, [&](const FunctionDecl *F) {
            return isQuietOnSuccess(U, *F) ||
                   (!U.bodyOf(*F) && !F->isNoReturn() &&
                    !U.source().isForeign(F->getLocation()) &&
                    promisesToCheck(Model.Of->name()));
          }))
        return false;
    } else if (All[I].isAny({"throw", "return", "goto", "cerr", "cout"})) {
      return false;
    }
  }
  return true;
}

/// What to pass for an extra parameter, going by its name.
static StringRef argumentNamed(StringRef Name) {
  if (Name.contains_insensitive("file"))
    return "__FILE__";
  if (Name.contains_insensitive("line"))
    return "__LINE__";
  for (const StringRef Part :
       {"msg", "message", "what", "desc", "text", "expr", "str", "name", "func",
        "label", "call", "context"})
    if (Name.contains_insensitive(Part))
      return "{name}";
  return "";
}

/// What to pass for an extra parameter, going by an existing use.
static StringRef argumentLike(Words Example) {
  if (Example.size() != 1)
    return "";
  if (Example[0].Kind == tok::string_literal)
    return "{name}";
  return Example[0].isAny({"__FILE__", "__LINE__", "__func__", "__FUNCTION__"})
             ? Example[0].Text
             : "";
}

/// Sets Spelling. A parameter that we cannot fill in becomes "{same}": the
/// argument that a use in the same function passes.
static void spell(LocalChecker &Into, ArrayRef<StringRef> Parameters,
                  std::optional<unsigned> Status) {
  SmallVector<Words, 4> Example;
  if (!Into.Uses.empty() && Into.Uses.front().Last > Into.Uses.front().First)
    Example =
        argumentsAt(Into.Uses.front().words(), Into.Uses.front().First + 1);
  SmallVector<StringRef, 4> Arguments;
  for (const auto &[Index, Name] : llvm::enumerate(Parameters)) {
    StringRef Argument = Index < Example.size() ? argumentLike(Example[Index])
                                                : argumentNamed(Name);
    if (Index == Status)
      Argument = "{call}";
    Into.NeedsCaller |= Argument.empty();
    Arguments.push_back(Argument.empty() ? "{same}" : Argument);
  }
  Into.Spelling = Into.Name + "(" + llvm::join(Arguments, ", ") + ")";
}

static bool isIncluded(const SourceFile &File, StringRef Header) {
  const std::string InC = (Header.drop_front() + ".h").str();
  return llvm::any_of(File.Includes, [&](const IncludeDirective &Include) {
    return Include.Name == Header ||
           (Header.starts_with("c") && Include.Name == InC);
  });
}

/// Sorts the names that the macro does not declare: those of the standard
/// library, those at file scope, and those that its caller must have.
static void readFreeNames(Unit &U, const CheckMacro &Model,
                          LocalChecker &Into) {
  const Words All = Model.Flat.Body;
  for (const size_t I : declaredNames(All))
    Into.Locals.push_back(All[I].Text.str());
  Preprocessor &PP = U.source().preprocessor();
  for (size_t I = 0; I < All.size(); ++I) {
    const StringRef Name = All[I].Text;
    Into.NeedsCxx |= All[I].isAny(
        {"::", "throw", "auto", "decltype", "nullptr", "static_cast"});
    const bool InStd = wordAt(All, I - 2).is("std");
    if (!All[I].isName() || (isQualifiedAt(All, I) && !InStd) ||
        (*Model.Of)->parameterIndex(Name) ||
        llvm::is_contained(Into.Locals, Name))
      continue;
    using tooling::stdlib::Symbol;
    std::optional<Symbol> Standard = Symbol::named("std::", Name);
    if (!Standard)
      Standard = Symbol::named("", Name);
    const bool Usual = InStd || isCallAt(All, I) || Name.starts_with("std") ||
                       Name.starts_with("EXIT_");
    if (Standard && Standard->header() && Usual) {
      const StringRef Header = Standard->header()->name().trim("<>");
      if (Into.Uses.empty() && !isIncluded(*Model.Of->File, Header) &&
          !llvm::is_contained(Into.Includes, Header))
        Into.Includes.push_back(Header.str());
      continue;
    }
    const IdentifierInfo &Identifier = *PP.getIdentifierInfo(Name);
    const bool Known = Identifier.isKeyword(PP.getLangOpts()) ||
                       Identifier.hadMacroDefinition() || Name == "std" ||
                       Name == "<pasted>" || U.declarations().declares(Name) ||
                       (!Into.Uses.empty() && isCallAt(All, I) &&
                        !U.declarations().lookUp(Name).empty());
    Into.NeedsCaller |= !Known || Name == "this";
  }
}

static bool isSound(Unit &U, const Macro &Definition) {
  return llvm::all_of(U.macros().variantsOf(Definition), [&](const Macro *M) {
    const CheckMacro *Model = U.checkMacros().of(*M);
    if (!Model)
      return true;
    const MacroDefects Defects = defectsOf(U, *Model);
    return !M->Repair && !Defects.losesErrors() && !Model->Fuller &&
           !(Model->OnFailure & DoesMore);
  });
}

static std::optional<LocalChecker> fromMacro(Unit &U, const Macro &Definition) {
  const CheckMacro *Model = U.checkMacros().of(Definition);
  if (!Model || Model->Wrapped || Model->Launches || Model->Asserts ||
      !(Model->Status ? Model->Tests && Model->Evaluations == 1
                      : Model->ReadsLastError) ||
      !(Model->OnFailure & Reacts) || isSuppliedName(Definition.name()) ||
      U.source().isInactive(Definition.spot()) || !isSound(U, Definition) ||
      !llvm::all_of(Model->Flat.Nested,
                    [&](const Macro *Nested) { return isSound(U, *Nested); }) ||
      !isQuietOnSuccess(U, *Model))
    return std::nullopt;
  const Words Flat = Model->Flat.Body;
  const MacroShape Shape = shapeOf(Flat);
  if (Shape == MacroShape::Fragment ||
      llvm::any_of(declaredNames(Flat), [&](size_t I) {
        return enclosingBracket(Flat, I) == Flat.size();
      }))
    return std::nullopt;

  LocalChecker Result;
  Result.Name = Definition.name();
  Result.File = Definition.File->Path;
  Result.AsMacro = &Definition;
  Result.IsMacro = true;
  Result.Families = Model->Families;
  Result.OnFailure = Model->OnFailure;
  if (!leavesCallersLoop(Flat) && !mentions(Flat, "goto"))
    Result.OnFailure &= ~effect::Jumps;
  Result.IsExpression =
      !mentions(Flat, ";") && !Flat[0].isAny({"if", "do", "{"});
  Result.NeedsBlock = Shape != MacroShape::OneStatement;
  Result.NeedsContext = Result.OnFailure & (effect::Returns | effect::Jumps);
  for (const MacroUse &Use : U.macros().usesOf(Definition.name())) {
    if (Use.Inside || U.source().isInactive(Use.spot()))
      continue;
    Result.Uses.push_back(
        {Use.File, nullptr, Use.Index, Use.last(Definition->FunctionLike)});
    // A macro that names no family takes those that it is given.
    const auto Arguments = Use.arguments();
    if (Model->Status && !Model->Families && *Model->Status < Arguments.size())
      if (const auto *Family =
              familyReturnedAt(U, Arguments[*Model->Status], 0))
        Result.Families |= Family->bit();
  }
  ArrayRef<StringRef> Parameters = Definition->Parameters;
  if (Definition->Variadic && Model->Status != Parameters.size() - 1)
    Parameters = Parameters.drop_back();
  spell(Result, Parameters, Model->Status);
  if (!Definition->FunctionLike)
    Result.Spelling = Result.Name;
  readFreeNames(U, *Model, Result);
  return Result;
}

static std::optional<LocalChecker> fromFunction(Unit &U,
                                                const FunctionDecl &Function) {
  if (isa<CXXMethodDecl>(Function) ||
      Function.hasAttr<WarnUnusedResultAttr>() ||
      Function.hasAttr<CUDAGlobalAttr>() ||
      isSuppliedName(Function.getName()) || Function.getNumParams() > 5)
    return std::nullopt;
  const QualType First =
      Function.param_empty() ? QualType() : Function.getParamDecl(0)->getType();
  const bool TakesStatus =
      U.familyOf(First) ||
      (!First.isNull() && First->isTemplateTypeParmType() &&
       promisesToCheck(Function.getName()));
  if (!TakesStatus && !Function.getReturnType()->isVoidType())
    return std::nullopt;
  LocalChecker Result;
  Result.OnFailure = U.effects().ofFunction(Function);
  if (!(Result.OnFailure & Reacts) || Result.OnFailure & DoesMore)
    return std::nullopt;
  if (TakesStatus) {
    const ParameterFate Inside = U.statuses().ofParameter(Function, 0);
    Result.Families = Inside.Families ? Inside.Families : AnyFamily;
    if (!Inside.Tests ||
        (!First->isDependentType() && First->isReferenceType() &&
         !First.getNonReferenceType().isConstQualified()))
      return std::nullopt;
  } else {
    CallSite Call;
    Call.Callee = &Function;
    if (!(Result.OnFailure & effect::ReadsLastError) ||
        Function.isTemplated() ||
        !U.solver().testsAtOnce(targetOf(U, Call), U.flow().MainFile))
      return std::nullopt;
  }
  if (!isQuietOnSuccess(U, Function))
    return std::nullopt;
  if (!runsOnDevice(Function))
    Result.OnFailure |= effect::HostOnly;
  // Whatever a C function does on failure, it does not throw.
  if (Function.isExternC() && !U.bodyOf(Function))
    Result.OnFailure |= effect::Exits;

  llvm::raw_string_ostream Name(Result.Name);
  PrintingPolicy Policy(U.context().getLangOpts());
  Policy.SuppressUnwrittenScope = true;
  Function.printQualifiedName(Name, Policy);
  Result.File = U.source().written(Function.getLocation()).place().File;
  Result.AsFunction = &Function;
  Result.IsExpression = true;
  Result.NeedsCxx = U.context().getLangOpts().CPlusPlus;
  for (const Body *B : U.bodies())
    for (const CallSite &Call : B->Sites)
      if (Call.Callee && Call.Node && Call.NameLoc.isFileID() &&
          Call.Name == Function.getName())
        if (Span Use = wordSpan(U.source().written(Call.NameLoc));
            Use && isCallAt(Use.words(), Use.First)) {
          Use.Last = partnerOf(Use.words(), Use.First + 1);
          Result.Uses.push_back(Use);
        }
  SmallVector<StringRef> Parameters;
  for (const ParmVarDecl *P :
       Function.parameters().take_front(Function.getMinRequiredArguments())) {
    const bool IsText = P->getType()->isPointerType() &&
                        P->getType()->getPointeeType()->isCharType();
    const StringRef Argument = argumentNamed(plainName(*P));
    const bool Fits =
        Argument == "__LINE__"
            ? P->getType()->isIntegerType()
            : IsText || P->getType().getNonReferenceType()->isRecordType();
    Parameters.push_back(Fits && !Argument.empty() ? plainName(*P)
                         : IsText                  ? "text"
                                                   : "");
  }
  spell(Result, Parameters, TakesStatus ? std::optional(0U) : std::nullopt);
  return Result;
}

bool hasGuessedHeaders(Unit &U) {
  const auto &Forced = U.source().preprocessor().getPreprocessorOpts().Includes;
  return llvm::any_of(statusFamilies(), [&](const StatusFamily &Family) {
    return llvm::is_contained(Forced, Family.Header);
  });
}

std::vector<LocalChecker> catalogCheckers(Unit &U) {
  std::vector<LocalChecker> Catalog;
  for (const Macro *Definition : U.macros().all())
    if (std::optional<LocalChecker> Found = fromMacro(U, *Definition))
      Catalog.push_back(std::move(*Found));
  for (const FunctionDecl *Function : U.declarations().firstDeclarations())
    if (std::optional<LocalChecker> Found = fromFunction(U, *Function))
      Catalog.push_back(std::move(*Found));
  if (hasGuessedHeaders(U))
    llvm::erase_if(Catalog, [&](const LocalChecker &Each) {
      return llvm::none_of(Each.Uses, [&](const Span &Use) {
        return Use.File == U.source().mainFile();
      });
    });
  for (LocalChecker &Each : Catalog) {
    Each.NeedsContext |= Each.NeedsCaller;
    llvm::sort(Each.Uses, [](const Span &A, const Span &B) {
      return A.begin() < B.begin();
    });
  }
  return Catalog;
}

std::vector<Checker> shareableCheckers(Unit &U,
                                       ArrayRef<LocalChecker> Catalog) {
  // A second inclusion of these would define a symbol twice.
  llvm::StringSet<> DefinesSymbols;
  const auto Note = [&](const Decl &D) {
    DefinesSymbols.insert(U.source().written(D.getLocation()).place().File);
  };
  for (const FunctionDecl *Function : U.declarations().definitions())
    if (!Function->isDependentContext() &&
        U.context().GetGVALinkageForFunction(Function) == GVA_StrongExternal)
      Note(*Function);
  for (const ValueDecl *Global : U.declarations().initialised())
    if (const auto *Variable = dyn_cast<VarDecl>(Global);
        Variable && Variable->isExternallyVisible() && !Variable->isInline() &&
        !Variable->isTemplated())
      Note(*Variable);
  std::vector<Checker> Shareable;
  for (const LocalChecker &Local : Catalog) {
    const SourceFile *File =
        Local.AsMacro
            ? Local.AsMacro->File
            : U.source().written(Local.AsFunction->getLocation()).File;
    if (File && File != U.source().mainFile() && !Local.NeedsContext &&
        !DefinesSymbols.contains(Local.File) &&
        (File->GuardArm || File->Text.contains("#pragma once")))
      Shareable.push_back(Local);
  }
  return Shareable;
}

} // namespace cudatidy
