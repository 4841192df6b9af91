#include "Analysis/Effects.h"

#include "Analysis/Unit.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudatidy {

static bool meansNotReady(StringRef Name) {
  return Name == "cudaErrorNotReady" || Name == "CUDA_ERROR_NOT_READY";
}

static bool writesOutput(StringRef Name) {
  return Name.contains("printf") ||
         llvm::is_contained({"puts", "fputs", "perror", "fwrite", "syslog",
                             "cerr", "cout", "clog", "print", "println"},
                            Name);
}

EffectSet Effects::ofFunction(const FunctionDecl &Function) {
  constexpr unsigned MaxDepth = 16;
  const Body *B = U.bodyOf(Function);
  if (!B || Depth > MaxDepth)
    return effect::Unseen;
  if (const auto [Found, IsNew] = Known.try_emplace(B->Function); !IsNew)
    return Found->second;
  const llvm::SaveAndRestore Nesting(Depth, Depth + 1);
  EffectSet All = B->Root ? ofStatement(*B, B->Root) : ofWords(B->Text);
  All &= ~(effect::Returns | effect::Jumps | effect::HostOnly);
  // A table of status names mentions them all.
  if (Function.getReturnType()->isPointerType())
    All &= ~effect::KnowsNotReady;
  if (All & effect::Throws && mustNotThrow(Function))
    All = (All & ~effect::Throws) | effect::Exits;
  return Known[B->Function] = All;
}

EffectSet Effects::ofCall(StringRef Name, const FunctionDecl *Callee) {
  const bool Foreign = Callee && U.source().isForeign(Callee->getLocation());
  const bool OnDevice =
      Name == "printf" || Name == "assert" ||
      (Name.starts_with("__") && (!Callee || Foreign)) ||
      (Callee ? runsOnDevice(*Callee) : false) ||
      llvm::is_contained({"cudaGetErrorString", "cudaGetErrorName",
                          "cudaGetLastError", "cudaPeekAtLastError"},
                         Name);
  const EffectSet Side = OnDevice ? 0 : effect::HostOnly;
  if (endsProgram(Name))
    return Side | effect::Exits;
  if (writesOutput(Name))
    return Side | effect::Logs;

  if (familyOfCallName(Name) && (Foreign || !Callee)) {
    const ApiRole Role = roleOf(Name);
    if (readsLastError(Role))
      return Side | effect::ReadsLastError;
    if (Role == ApiRole::Synchronize)
      return Side | effect::Synchronizes;
    if (Role == ApiRole::NameStatus || Role == ApiRole::Cleanup)
      return Side;
    return Side | (Callee ? effect::CallsCuda : effect::Unseen);
  }
  if (!Callee)
    return Side | (Name == "assert" ? 0 : effect::Unseen);
  EffectSet All = Foreign || Callee->isTrivial() ? 0 : ofFunction(*Callee);
  if (Callee->isNoReturn() && !(All & effect::Fatal))
    All |= Name.contains_insensitive("throw") ? effect::Throws : effect::Exits;
  return Side | All;
}

EffectSet Effects::ofStatement(const Body &B, const Stmt *Root) {
  EffectSet All = 0;
  SmallVector<std::pair<const Stmt *, bool>, 32> Work{{Root, false}};
  while (!Work.empty()) {
    const auto [S, Caught] = Work.pop_back_val();
    if (!S || isa<LambdaExpr>(S))
      continue;
    EffectSet Here = 0;
    if (isa<CXXThrowExpr>(S)) {
      Here = effect::Throws;
    } else if (isa<ReturnStmt>(S)) {
      Here = effect::Returns;
    } else if (isa<GotoStmt, BreakStmt, ContinueStmt>(S)) {
      Here = effect::Jumps;
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      const StringRef Name = plainName(*Reference->getDecl());
      Here = (meansNotReady(Name) ? effect::KnowsNotReady : 0) |
             (writesOutput(Name) ? effect::Logs : 0);
    } else if (const CallSite *Call = B.siteOf(S)) {
      Here =
          Call->IsLaunch ? effect::CallsCuda : ofCall(Call->Name, Call->Callee);
    }
    All |= Caught ? Here & ~effect::Throws : Here;
    const auto *Try = dyn_cast<CXXTryStmt>(S);
    for (const Stmt *Child : S->children())
      Work.emplace_back(Child, Caught || (Try && Child == Try->getTryBlock()));
  }
  return All;
}

static bool isLanguageWord(const Word &W) {
  return W.isAny({"if",
                  "while",
                  "for",
                  "switch",
                  "sizeof",
                  "decltype",
                  "typeof",
                  "__typeof__",
                  "return",
                  "catch",
                  "int",
                  "void",
                  "bool",
                  "__builtin_expect",
                  "static_assert",
                  "constexpr",
                  "_Pragma",
                  "__attribute__",
                  "else",
                  "do"});
}

EffectSet Effects::ofWords(Words All) {
  EffectSet Found = 0;
  for (size_t I = 0; I < All.size(); ++I) {
    const Word &W = All[I];
    if (W.isLaunch())
      Found |= effect::CallsCuda;
    if (!W.isName())
      continue;
    if (W.is("throw")) {
      Found |= effect::Throws | effect::HostOnly;
    } else if (W.is("return")) {
      Found |= effect::Returns;
    } else if (W.isAny({"goto", "break", "continue"})) {
      Found |= effect::Jumps;
    } else if (meansNotReady(W.Text)) {
      Found |= effect::KnowsNotReady;
    } else if (W.isAny({"cerr", "cout", "clog"})) {
      Found |= effect::Logs | effect::HostOnly;
    } else if (isCallAt(All, I) && !isLanguageWord(W) &&
               !wordAt(All, I - 1).isAny({".", "->", "throw"})) {
      const StringRef Name = U.macros().resolveAlias(W.Text);
      const auto Callees = Name == W.Text ? U.declarations().lookUp(All, I)
                                          : U.declarations().lookUp(Name);
      // A standard class that is constructed, such as std::string.
      if (Callees.empty() && !wordAt(All, I - 2).is("std"))
        Found |= ofCall(Name, nullptr);
      for (const FunctionDecl *Callee : Callees)
        Found |= ofCall(Name, Callee);
    }
  }
  return Found;
}

} // namespace cudatidy
