#include "Analysis/CallSite.h"

#include "Analysis/Unit.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace cudatidy {

static StringRef outermostNamespace(const Decl &D) {
  StringRef Name;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

static bool takesLastError(const CallSite &Call) {
  const StringRef Library = outermostNamespace(*Call.Callee);
  if (Library == "cub") {
    // A null buffer only asks for the size, and launches nothing.
    const bool AsksForSize = !Call.Arguments.empty() &&
                             isa<CXXNullPtrLiteralExpr, GNUNullExpr>(
                                 Call.Arguments.front()->IgnoreParenImpCasts());
    return Call.Family && !AsksForSize &&
           isa<CXXRecordDecl>(Call.Callee->getDeclContext()) &&
           cast<CXXRecordDecl>(Call.Callee->getDeclContext())
               ->getName()
               .starts_with("Device");
  }
  if (Library != "thrust" || isa<CXXMethodDecl>(Call.Callee) ||
      Call.Arguments.size() < 2 || Call.Name.empty() ||
      Call.Name.starts_with("make_") ||
      llvm::is_contained({"copy", "copy_n", "distance", "advance", "next",
                          "prev", "swap", "min", "max", "tie"},
                         Call.Name))
    return false;
  const std::string First =
      Call.Arguments.front()->getType().getCanonicalType().getAsString();
  return StringRef(First).contains("device_ptr") ||
         StringRef(First).contains("cuda_cub::");
}

/// An undeclared name with the prefix of a library whose header is there was
/// removed from it. Projects use the runtime's and the driver's prefixes too.
static const StatusFamily *familyOfRemovedCall(Unit &U, StringRef Name) {
  if (isRemovedRuntimeCall(Name) || readsLastError(roleOf(Name)))
    return &runtimeFamily();
  const StatusFamily *Family = familyOfCallName(Name);
  if (!Family || Family == &runtimeFamily() || Family == &driverFamily() ||
      returnsPlainValue(Name) || soundsLikeChecker(Name))
    return nullptr;
  return U.declarations().declares(Family->Type) ? Family : nullptr;
}

static void resolve(Unit &U, CallSite &Call,
                    ArrayRef<const FunctionDecl *> Candidates) {
  if (Candidates.empty()) {
    Call.IsUndeclared = true;
    Call.Family = familyOfRemovedCall(U, Call.Name);
    Call.IsApi = Call.Family != nullptr;
    Call.Role = Call.IsApi ? roleOf(Call.Name) : ApiRole::Ordinary;
    return;
  }
  const auto *Fitting = llvm::find_if(Candidates, [&](const FunctionDecl *F) {
    return F->getMinRequiredArguments() <= Call.Arguments.size() &&
           Call.Arguments.size() <= F->getNumParams();
  });
  Call.Callee = Fitting == Candidates.end() ? Candidates.front() : *Fitting;
  Call.Name = plainName(*Call.Callee);
  Call.Family = U.familyOf(Call.Callee->getReturnType());
  if (llvm::any_of(Candidates, [&](const FunctionDecl *F) {
        return U.familyOf(F->getReturnType()) != Call.Family;
      }))
    Call.Family = nullptr;
  const bool Foreign =
      U.source().isForeign(Call.Callee->getCanonicalDecl()->getLocation());
  // A library outside the toolkit's folder may be on an ordinary include path.
  Call.IsApi = familyOfCallName(Call.Name) &&
               (Foreign ||
                (Call.Callee->isExternC() && Call.Family &&
                 Call.Family != &runtimeFamily() && !Call.Callee->isDefined()));
  if (Call.IsApi)
    Call.Role = roleOf(Call.Name);
  Call.TakesLastError = Foreign && takesLastError(Call);
}

static void describeCallee(Unit &U, CallSite &Call, const Expr &Callee) {
  const Expr *Named = Callee.IgnoreParenImpCasts();
  Call.NameLoc = Named->getExprLoc();
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Named)) {
    SmallVector<const FunctionDecl *, 4> Candidates;
    for (const NamedDecl *Candidate : Overloads->decls())
      if (const FunctionDecl *Function =
              Candidate->getUnderlyingDecl()->getAsFunction())
        Candidates.push_back(Function);
    if (const IdentifierInfo *Name = Overloads->getName().getAsIdentifierInfo())
      Call.Name = Name->getName();
    resolve(U, Call, Candidates);
    return;
  }
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Named)) {
    if (const IdentifierInfo *Name = Member->getMember().getAsIdentifierInfo())
      Call.Name = Name->getName();
    Call.IsUndeclared = true;
    return;
  }
  if (const auto *Member = dyn_cast<DependentScopeDeclRefExpr>(Named)) {
    if (const auto *Name = Member->getDeclName().getAsIdentifierInfo())
      Call.Name = Name->getName();
    Call.IsUndeclared = true;
    return;
  }
  if (const auto *Lost = dyn_cast<RecoveryExpr>(Named);
      Lost && Lost->subExpressions().empty()) {
    if (const Spot At = U.source().spelled(Lost->getEndLoc()))
      Call.Name = At.name();
    resolve(U, Call, {});
    return;
  }
  const Decl *Referenced = Named->getReferencedDeclOfCallee();
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(Referenced)) {
    // C declares an unknown function on the spot.
    Call.Name = plainName(*Function);
    if (Function->isImplicit() && !Function->hasPrototype())
      resolve(U, Call, {});
    else
      resolve(U, Call, Function);
    return;
  }
  if (const auto *Pointer = dyn_cast_or_null<NamedDecl>(Referenced))
    Call.Name = plainName(*Pointer);
  QualType Type = Named->getType();
  if (Type->isSpecificPlaceholderType(BuiltinType::BoundMember))
    Type = Expr::findBoundMemberType(Named);
  if (!Type.isNull() && !Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  if (!Type.isNull() && Type->isFunctionType()) {
    Call.Signature = Type;
    Call.Family = U.familyOf(Type->castAs<FunctionType>()->getReturnType());
  }
  // A table of loaded entry points keeps the API's names.
  if (Call.Family)
    Call.Role = roleOf(Call.Name.substr(Call.Name.find("cu")));
}

/// The function type that a std::function stands for.
static QualType wrappedSignature(const FunctionDecl &Operator) {
  const auto *Wrapper =
      dyn_cast<ClassTemplateSpecializationDecl>(Operator.getDeclContext());
  if (!Wrapper || !Wrapper->isInStdNamespace() ||
      Wrapper->getName() != "function")
    return {};
  return Wrapper->getTemplateArgs()[0].getAsType();
}

std::optional<CallSite> describeCall(Unit &U, const Expr &Node) {
  CallSite Call;
  Call.Node = &Node;
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Node)) {
    describeCallee(U, Call, *Launch->getCallee());
    Call.IsLaunch = true;
    Call.NameLoc = Launch->getConfig()->getExprLoc();
  } else if (const auto *Ordinary = dyn_cast<CallExpr>(&Node)) {
    Call.Arguments.assign(Ordinary->arg_begin(), Ordinary->arg_end());
    describeCallee(U, Call, *Ordinary->getCallee());
    if (isa<CXXOperatorCallExpr>(Node) &&
        isa_and_nonnull<CXXMethodDecl>(Call.Callee)) {
      Call.Arguments.erase(Call.Arguments.begin());
      Call.Signature = wrappedSignature(*Call.Callee);
    }
    // An assignment returns a reference to a status that it has stored.
    if (!Node.isTypeDependent() && !Call.IsUndeclared)
      Call.Family = Node.isPRValue() ? U.familyOf(Node.getType()) : nullptr;
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&Node)) {
    Call.Arguments.assign(Construct->arg_begin(), Construct->arg_end());
    Call.Callee = Construct->getConstructor();
    Call.NameLoc = Construct->getLocation();
  } else if (const auto *Broken = dyn_cast<RecoveryExpr>(&Node)) {
    const ArrayRef<const Expr *> Parts = Broken->subExpressions();
    if (Parts.empty() || Parts.front()->getBeginLoc() != Node.getBeginLoc())
      return std::nullopt;
    const Spot End = U.source().spelled(Parts.front()->getEndLoc());
    if (!End || !wordAt(End.File->Code, End.wordIndex() + 1).is("("))
      return std::nullopt;
    Call.Arguments.assign(Parts.begin() + 1, Parts.end());
    describeCallee(U, Call, *Parts.front());
  } else {
    return std::nullopt;
  }
  Call.BeginLoc = Node.getBeginLoc();
  return Call;
}

/// The index of the kernel's name for the chevrons at \p Index.
static size_t kernelNameBefore(Words All, size_t Index) {
  size_t I = Index - 1;
  for (size_t Depth = 0; I < All.size() && !All[I].isAny({";", "{", "}"});
       --I) {
    if (All[I].isAny({">", ">>", ">>>"}))
      Depth += All[I].Text.size();
    else if (All[I].is("<") && Depth)
      --Depth;
    else if (!Depth)
      return All[I].isName() ? I : Index;
  }
  return Index;
}

CallSite describeWrittenCall(Unit &U, const SourceFile &File, Words All,
                             size_t Index) {
  CallSite Call;
  Call.NameLoc = File.locationOf(All[Index].Offset);
  Call.IsLaunch = All[Index].isLaunch();
  size_t First = Call.IsLaunch ? kernelNameBefore(All, Index) : Index;
  Call.Name = U.macros().resolveAlias(All[First].Text);
  if (!Call.IsLaunch)
    resolve(U, Call,
            Call.Name == All[Index].Text ? U.declarations().lookUp(All, Index)
                                         : U.declarations().lookUp(Call.Name));
  while (wordAt(All, First - 1).is("::"))
    First -= wordAt(All, First - 2).isName() ? 2 : 1;
  Call.BeginLoc = File.locationOf(All[First].Offset);
  if (!Call.IsLaunch)
    Call.Text = All.slice(First, partnerOf(All, Index + 1) + 1 - First);
  Call.IsBareText =
      startsStatement(All, First) &&
      (Call.IsLaunch || wordAt(All, partnerOf(All, Index + 1) + 1).is(";"));
  return Call;
}

StringRef writtenName(Unit &U, const CallSite &Call) {
  const Spot At = U.source().spelled(Call.NameLoc);
  if (!At || Call.IsLaunch || Call.Name.empty())
    return Call.Name;
  const StringRef Written = At.name();
  return !Written.empty() && Call.Name.starts_with(Written) ? Written
                                                            : Call.Name;
}

} // namespace cudatidy
