#include "Source/MacroTable.h"

#include "clang/Lex/Preprocessor.h"

namespace cudatidy {

SmallVector<Words, 4> MacroUse::arguments() const {
  if (!isCallAt(words(), Index))
    return {};
  return argumentsAt(words(), Index + 1);
}

size_t MacroUse::last(bool FunctionLike) const {
  return FunctionLike && isCallAt(words(), Index)
             ? partnerOf(words(), Index + 1)
             : Index;
}

void forEachUse(const SourceFile &File,
                llvm::function_ref<bool(StringRef)> Wanted,
                llvm::function_ref<void(const MacroUse &)> Visit) {
  const auto Search = [&](Words All, const MacroDefinition *Inside) {
    for (size_t I = 0; I < All.size(); ++I)
      if (All[I].isName() && Wanted(All[I].Text))
        Visit({&File, Inside, I});
  };
  Search(File.Code, nullptr);
  for (const MacroDefinition &Definition : File.Macros)
    Search(Definition.Body, &Definition);
}

MacroTable::MacroTable(UnitSource &Source) : Source(Source) {
  for (const SourceFile *File : Source.macroFiles())
    addFile(*File);
}

void MacroTable::addFile(const SourceFile &File) {
  if (!Added.insert(&File).second)
    return;
  for (const MacroDefinition &Definition : File.Macros) {
    if (File.Arms[Definition.Arm].Disabled)
      continue;
    Macro &New = Macros.emplace_back(
        Macro{&Definition, &File, repairOf(File, Definition)});
    if (New.Repair)
      New.Definition = &New.Repair->Intended;
    ByName[New.name()].push_back(&New);
  }
}

std::vector<const Macro *> MacroTable::all() const {
  std::vector<const Macro *> All;
  for (const Macro &Definition : Macros)
    if (!Definition.File->Foreign)
      All.push_back(&Definition);
  return All;
}

std::vector<const Macro *> MacroTable::reportable() const {
  std::vector<const Macro *> Own = all();
  const ArrayRef<const SourceFile *> Files = Source.projectFiles();
  const llvm::DenseSet<const SourceFile *> Read(Files.begin(), Files.end());
  llvm::erase_if(Own, [&](const Macro *M) { return !Read.contains(M->File); });
  return Own;
}

ArrayRef<const Macro *> MacroTable::named(StringRef Name) const {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return {};
  return Found->second;
}

static bool excludeEachOther(ArrayRef<Arm> Arms, unsigned A, unsigned B) {
  for (unsigned OfA = A; OfA; OfA = Arms[OfA].Parent)
    for (unsigned OfB = B; OfB; OfB = Arms[OfB].Parent)
      if (Arms[OfA].Group == Arms[OfB].Group)
        return OfA != OfB;
  return false;
}

SmallVector<const Macro *, 2> MacroTable::variantsOf(const Macro &Of) const {
  SmallVector<const Macro *, 2> Variants;
  const auto IsConditional = [](const Macro &M) {
    return M->Arm && M->Arm != M.File->GuardArm;
  };
  for (const Macro *Other : named(Of.name()))
    if (Other == &Of ||
        (Other->File == Of.File &&
         (excludeEachOther(Of.File->Arms, Of->Arm, (*Other)->Arm) ||
          // "#ifdef X ... #endif #ifndef X ...", or a default that is
          // redefined.
          (Of->Arm != (*Other)->Arm &&
           (IsConditional(Of) || IsConditional(*Other))))))
      Variants.push_back(Other);
  return Variants;
}

const Macro *MacroTable::activeAt(StringRef Name, SourceLocation Loc) {
  Preprocessor &PP = Source.preprocessor();
  const MacroInfo *Info =
      PP.getMacroDefinitionAtLoc(PP.getIdentifierInfo(Name),
                                 Source.sourceManager().getExpansionLoc(Loc))
          .getMacroInfo();
  const Spot At = Info ? Source.written(Info->getDefinitionLoc()) : Spot();
  if (!At)
    return nullptr;
  addFile(*At.File);
  const Macro *InSameFile = nullptr;
  for (const Macro *Candidate : named(Name)) {
    if (Candidate->spot() == At)
      return Candidate;
    if (Candidate->File == At.File && !InSameFile)
      InSameFile = Candidate;
  }
  // An editor's preamble can be older than the text, and its offsets stale.
  return InSameFile;
}

StringRef MacroTable::resolveAlias(StringRef Name) const {
  constexpr int MaxHops = 4;
  Preprocessor &PP = Source.preprocessor();
  for (int Hop = 0; Hop < MaxHops; ++Hop) {
    const MacroInfo *Info = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    if (!Info || Info->isFunctionLike())
      break;
    // The toolkit also renames through a wrapper: __CUDA_API_PTDS(cuMemcpy).
    ArrayRef<Token> Tokens = Info->tokens();
    if (Tokens.size() == 4 && Tokens[1].is(tok::l_paren) &&
        Source.isInToolkit(Info->getDefinitionLoc()))
      Tokens = Tokens.slice(2, 1);
    if (Tokens.size() != 1 || !Tokens[0].getIdentifierInfo())
      break;
    Name = Tokens[0].getIdentifierInfo()->getName();
  }
  return Name;
}

ArrayRef<MacroUse> MacroTable::usesOf(StringRef Name) {
  if (!Uses) {
    Uses.emplace();
    for (const SourceFile *File : Source.macroFiles())
      forEachUse(
          *File, [&](StringRef Used) { return ByName.contains(Used); },
          [&](const MacroUse &Use) {
            (*Uses)[Use.words()[Use.Index].Text].push_back(Use);
          });
  }
  return (*Uses)[Name];
}

const Macro *MacroTable::fullestVariant(StringRef Name,
                                        const Macro &User) const {
  const Macro *Fullest = nullptr;
  for (const Macro *Candidate : named(Name)) {
    // A port renames the CUDA API in a branch that a CUDA build skips.
    const bool Renames =
        (*Candidate)->Body.size() == 1 && Source.isInactive(Candidate->spot());
    const bool Excluded =
        Candidate->File == User.File &&
        excludeEachOther(User.File->Arms, User->Arm, (*Candidate)->Arm);
    if (!Renames && !Excluded &&
        (!Fullest || (*Candidate)->Body.size() > (*Fullest)->Body.size()))
      Fullest = Candidate;
  }
  return Fullest;
}

/// \p Of's body with \p Arguments for its parameters; with none, they stay.
static std::vector<Word> substitute(const MacroDefinition &Of,
                                    ArrayRef<Words> Arguments) {
  std::vector<Word> Result;
  const Words Body = Of.Body;
  for (size_t I = 0; I < Body.size(); ++I) {
    if (Body[I].is("#")) {
      Result.push_back({"\"\"", Body[I++].Offset, 0, tok::string_literal});
      continue;
    }
    if (wordAt(Body, I + 1).is("##") && !Body[I].is(",")) {
      Result.push_back({"<pasted>", Body[I].Offset, 0, tok::raw_identifier});
      while (wordAt(Body, I + 1).is("##"))
        I += 2;
      continue;
    }
    const std::optional<unsigned> Index = Of.parameterIndex(Body[I].Text);
    if (!Index || Arguments.empty()) {
      Result.push_back(Body[I]);
    } else if (*Index < Arguments.size()) {
      const bool TakesRest = Of.Variadic && *Index + 1 == Of.Parameters.size();
      Result.insert(Result.end(), Arguments[*Index].begin(),
                    Arguments[TakesRest ? Arguments.size() - 1 : *Index].end());
    }
  }
  pairBrackets(Result);
  return Result;
}

void MacroTable::expand(Words Body, SmallVectorImpl<const Macro *> &Open,
                        Flattened &Into) const {
  constexpr size_t MaxDepth = 8;
  constexpr size_t MaxWords = 4000;
  constexpr size_t MaxNested = 200;
  const Macro &Root = *Open.front();
  for (size_t I = 0; I < Body.size() && Into.Body.size() < MaxWords; ++I) {
    const Macro *Nested =
        Body[I].isName() && !Root->parameterIndex(Body[I].Text)
            ? fullestVariant(Body[I].Text, Root)
            : nullptr;
    if (!Nested || Open.size() > MaxDepth || Into.Nested.size() > MaxNested ||
        llvm::is_contained(Open, Nested) ||
        ((*Nested)->FunctionLike && !isCallAt(Body, I))) {
      Into.Body.push_back(Body[I]);
      continue;
    }
    SmallVector<Words, 4> Arguments;
    if ((*Nested)->FunctionLike) {
      Arguments = argumentsAt(Body, I + 1);
      if (Arguments.empty())
        Arguments.emplace_back();
      I = partnerOf(Body, I + 1);
    }
    Into.Nested.push_back(Nested);
    Open.push_back(Nested);
    expand(substitute(*Nested->Definition, Arguments), Open, Into);
    Open.pop_back();
  }
}

MacroTable::Flattened MacroTable::flatten(const Macro &Root) const {
  Flattened Result;
  SmallVector<const Macro *> Open{&Root};
  expand(substitute(*Root.Definition, {}), Open, Result);
  pairBrackets(Result.Body);
  return Result;
}

} // namespace cudatidy
