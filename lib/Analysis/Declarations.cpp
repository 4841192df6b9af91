#include "Analysis/Declarations.h"

#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

namespace cudatidy {

/// The outermost declarations in the project's precompiled headers, in order.
static SmallVector<Decl *> adoptedDeclarations(ASTContext &Context,
                                               const UnitSource &Source) {
  const SourceManager &SM = Source.sourceManager();
  SmallVector<Decl *> Found;
  for (const FileID File : Source.adopted())
    Context.getExternalSource()->FindFileRegionDecls(
        File, 0, SM.getFileIDSize(File), Found);
  llvm::erase_if(Found, [](const Decl *D) {
    return !D->getLexicalDeclContext()->isTranslationUnit();
  });
  llvm::stable_sort(Found, [&](const Decl *A, const Decl *B) {
    return SM.isBeforeInTranslationUnit(SM.getExpansionLoc(A->getLocation()),
                                        SM.getExpansionLoc(B->getLocation()));
  });
  return Found;
}

Declarations::Declarations(ASTContext &Context, UnitSource &Source)
    : Context(Context), Source(Source) {
  for (const Decl *Root : adoptedDeclarations(Context, Source))
    collect(*Root);
  for (const Decl *Root : Context.getTraversalScope())
    collect(*Root);
}

void Declarations::collectFunction(const FunctionDecl &Function) {
  if (!Function.isTemplateInstantiation() && !plainName(Function).empty()) {
    ByName[Function.getName()].push_back(&Function);
    if (Function.isFirstDecl())
      Firsts.push_back(&Function);
  }
  if (Function.doesThisDeclarationHaveABody() && !Function.isDefaulted())
    Definitions.push_back(&Function);
}

void Declarations::collect(const Decl &D) {
  if (const auto *Unit = dyn_cast<TranslationUnitDecl>(&D)) {
    // To list what is precompiled too would load all of it.
    for (const Decl *Member : Unit->noload_decls())
      if (!Member->isFromASTFile())
        collect(*Member);
    return;
  }
  if (D.isImplicit() || Source.isForeign(D.getLocation()) ||
      !Seen.insert(&D).second)
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    collectFunction(*Function);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    collect(*Template->getTemplatedDecl());
    for (const FunctionDecl *Instance : Template->specializations())
      for (const FunctionDecl *Form : Instance->redecls())
        collect(*Form);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D)) {
    collect(*Template->getTemplatedDecl());
    for (const Decl *Instance : Template->specializations())
      collect(*Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (Friend->getFriendDecl())
      collect(*Friend->getFriendDecl());
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->hasInit() && !Variable->isConstexpr())
      Initialised.push_back(Variable);
  } else if (const auto *Field = dyn_cast<FieldDecl>(&D)) {
    if (Field->hasInClassInitializer())
      Initialised.push_back(Field);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D).decls())
      collect(*Member);
  }
}

SmallVector<const FunctionDecl *>
Declarations::definitionsIn(const Decl &Member) {
  std::vector<const FunctionDecl *> Found;
  std::swap(Found, Definitions);
  collect(Member);
  std::swap(Found, Definitions);
  return {Found.begin(), Found.end()};
}

static void addFunctions(const DeclContext &Scope, IdentifierInfo &Name,
                         SmallVectorImpl<const FunctionDecl *> &Found) {
  for (const NamedDecl *Named : Scope.lookup(&Name))
    if (const FunctionDecl *Function = Named->getAsFunction())
      if (!Function->isImplicit() || Function->getBuiltinID())
        Found.push_back(Function);
}

SmallVector<const FunctionDecl *, 2>
Declarations::lookUp(StringRef Name) const {
  SmallVector<const FunctionDecl *, 2> Found;
  addFunctions(*Context.getTranslationUnitDecl(), Context.Idents.get(Name),
               Found);
  if (const auto Known = ByName.find(Name);
      Found.empty() && Known != ByName.end())
    Found.append(Known->second);
  return Found;
}

SmallVector<const FunctionDecl *, 2> Declarations::lookUp(Words All,
                                                          size_t Index) const {
  if (wordAt(All, Index - 1).isAny({".", "->"}))
    return {};
  size_t First = Index;
  while (wordAt(All, First - 1).is("::") && wordAt(All, First - 2).isName())
    First -= 2;
  if (First == Index)
    return lookUp(All[Index].Text);
  const DeclContext *Scope = Context.getTranslationUnitDecl();
  for (size_t I = First; Scope && I < Index; I += 2) {
    const auto Named = Scope->lookup(&Context.Idents.get(All[I].Text));
    Scope = Named.empty() ? nullptr : dyn_cast<DeclContext>(Named.front());
  }
  SmallVector<const FunctionDecl *, 2> Found;
  if (Scope)
    addFunctions(*Scope, Context.Idents.get(All[Index].Text), Found);
  return Found.empty() ? lookUp(All[Index].Text) : Found;
}

bool Declarations::declares(StringRef Name) const {
  return !Context.getTranslationUnitDecl()
              ->lookup(&Context.Idents.get(Name))
              .empty();
}

template <class Attribute> static bool spells(const FunctionDecl &Function) {
  const auto *Found = Function.getAttr<Attribute>();
  return Found && !Found->isImplicit();
}

bool isDeviceOnly(const FunctionDecl &Function) {
  return Function.hasAttr<CUDAGlobalAttr>() ||
         (spells<CUDADeviceAttr>(Function) &&
          !Function.hasAttr<CUDAHostAttr>());
}

bool runsOnDevice(const FunctionDecl &Function) {
  if (Function.hasAttr<CUDAGlobalAttr>() || spells<CUDADeviceAttr>(Function))
    return true;
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
  return Outer && runsOnDevice(*Outer);
}

const FunctionDecl &writtenForm(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return *(Pattern ? Pattern : &Function);
}

StringRef plainName(const NamedDecl &Named) {
  return Named.getIdentifier() ? Named.getName() : "";
}

bool mustNotThrow(const FunctionDecl &Function) {
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  if (!Type)
    return false;
  const ExceptionSpecificationType Kind = Type->getExceptionSpecType();
  if (Kind == EST_None || isUnresolvedExceptionSpec(Kind))
    return isa<CXXDestructorDecl>(Function);
  return Kind != EST_Unparsed && Type->isNothrow();
}

} // namespace cudatidy
