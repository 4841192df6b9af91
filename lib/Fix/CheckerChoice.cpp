#include "Fix/CheckerChoice.h"

#include "Analysis/WordFlow.h"
#include "Fix/IncludeEdits.h"
#include "Fix/SuppliedCheckers.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace cudatidy {

CheckerChooser::CheckerChooser(Unit &U, const ProjectFacts &Facts)
    : U(U), Facts(Facts), Contexts(U, Facts), Catalog(catalogCheckers(U)) {}

bool CheckerChooser::suits(const Checker &Candidate,
                           const FixSite &Site) const {
  const bool InCxx = U.context().getLangOpts().CPlusPlus;
  const EffectSet Does = Candidate.OnFailure;
  if (Candidate.takesStatus() ? !(Candidate.Families & Site.Family->bit())
                              : !Site.AfterLaunch)
    return false;
  // What cannot be seen may exit or throw.
  if ((Site.ReportOnly && Does & (effect::Leaves | effect::Unseen)) ||
      (Site.MustNotThrow && InCxx &&
       (Does & effect::Throws ||
        (Does & effect::Unseen && !(Does & effect::Exits)))) ||
      (Site.OnDevice && Does & effect::HostOnly) ||
      (Candidate.NeedsCxx && !InCxx))
    return false;
  if (Site.Stands == FixSite::Operand ||
      (Site.Stands == FixSite::Discarded && !Candidate.IsExpression) ||
      (Site.Stands != FixSite::InBlock && Candidate.NeedsBlock))
    return false;
  return llvm::all_of(Candidate.Locals, [&](StringRef Local) {
    return evaluationsOf(Site.Status, Local).empty();
  });
}

static bool contains(Words Text, const Word &W) {
  return Text.begin() <= &W && &W < Text.end();
}

/// Whether "return X;" in the macro fits the function's return type.
static bool returnFits(Unit &U, const CheckMacro &Model, const FixSite &Site,
                       const FunctionDecl &Function) {
  const Words All = Model.Flat.Body;
  return U.familyOf(Function.getReturnType()) == Site.Family &&
         llvm::all_of(evaluationsOf(All, "return"), [&](size_t I) {
           return wordAt(All, I + 2).is(";") &&
                  llvm::any_of(declaredNames(All), [&](size_t Local) {
                    return All[Local].is(All[I + 1].Text);
                  });
         });
}

bool CheckerChooser::fitsFunction(const LocalChecker &Candidate,
                                  const FixSite &Site,
                                  const Span &Nearest) const {
  const Body &In = *Site.Appearances.front().first;
  if (!In.Function || In.Text.empty() || Site.Where.enclosingMacro())
    return false;
  const Words Rest =
      In.Text.drop_front(firstWordFrom(In.Text, Site.Where.Offset));
  if (Candidate.OnFailure & effect::Returns) {
    const size_t Own = Site.AfterLaunch ? 0 : Site.Status.size();
    const Words Later = Rest.drop_front(std::min(Own, Rest.size()));
    if (llvm::any_of(Later, [](const Word &W) {
          return W.isName() && releasesResource(W.Text);
        }))
      return false;
    if (!Candidate.NeedsCaller && !(Candidate.OnFailure & effect::Jumps) &&
        returnFits(U, *U.checkMacros().of(*Candidate.AsMacro), Site,
                   *In.Function))
      return true;
  }
  // An earlier use in an enclosing block shows that all it needs is in scope.
  if (!Nearest || !contains(In.Text, Nearest.own().front()) ||
      Nearest.begin().Offset > Site.Where.Offset)
    return false;
  const Words Code = Nearest.words();
  size_t Open = enclosingBracket(Code, Nearest.First);
  while (Open < Code.size() && !Code[Open].is("{"))
    Open = enclosingBracket(Code, Open);
  return wordAt(Code, partnerOf(Code, Open)).Offset > Site.Where.Offset;
}

bool CheckerChooser::includes(const SourceFile &From, StringRef Path) {
  const auto [Known, IsNew] = Included.try_emplace(&From);
  llvm::StringSet<> &Reached = Known->second;
  SmallVector<const SourceFile *> Work;
  if (IsNew)
    Work.push_back(&From);
  while (!Work.empty()) {
    const SourceFile &File = *Work.pop_back_val();
    if (!Reached.insert(File.Path).second)
      continue;
    for (const IncludeDirective &Include : File.Includes)
      for (const SourceFile *Other : U.source().macroFiles())
        if (StringRef(Other->Path)
                .ends_with(
                    ("/" + llvm::sys::path::filename(Include.Name)).str()) &&
            !U.source().isInactive({&File, Include.Offset}))
          Work.push_back(Other);
  }
  return Reached.contains(Path);
}

bool CheckerChooser::isVisible(const LocalChecker &Candidate,
                               const FixSite &Site) {
  const SourceManager &SM = U.source().sourceManager();
  const SourceFile &File = *Site.Where.File;
  // What only this unit happens to include first, the header's other users
  // lack.
  if (&File != U.source().mainFile() && !includes(File, Candidate.File) &&
      llvm::none_of(Candidate.Uses,
                    [&](const Span &Use) { return Use.File == &File; }))
    return false;
  return llvm::all_of(Site.Appearances, [&](const auto &Appearance) {
    const auto [In, Loc] = Appearance;
    if (Candidate.AsMacro)
      return U.macros().activeAt(Candidate.Name, Loc) == Candidate.AsMacro &&
             Site.Where.enclosingMacro() != Candidate.AsMacro->Definition;
    return SM.isBeforeInTranslationUnit(
               SM.getExpansionLoc(Candidate.AsFunction->getLocation()),
               SM.getExpansionLoc(Loc)) &&
           (!In->Function || writtenForm(*In->Function).getCanonicalDecl() !=
                                 Candidate.AsFunction->getCanonicalDecl());
  });
}

/// Fills in a Checker::Spelling.
static Choice spellOut(const Checker &Chosen, const FixSite &Site,
                       const Span &Example = {}) {
  std::string Text;
  const auto Arguments = Example && isCallAt(Example.words(), Example.First)
                             ? argumentsAt(Example.words(), Example.First + 1)
                             : SmallVector<Words, 4>();
  for (StringRef Rest = Chosen.Spelling; !Rest.empty();) {
    const size_t Index =
        StringRef(Chosen.Spelling).drop_back(Rest.size()).count(',');
    if (Rest.consume_front("{name}")) {
      Text += ("\"" + Site.Name + "\"").str();
    } else if (Rest.consume_front("{same}")) {
      if (Index < Arguments.size() && !Arguments[Index].empty())
        Text += Example.File->Text.slice(Arguments[Index].front().Offset,
                                         Arguments[Index].back().end());
    } else {
      Text += Rest.front();
      Rest = Rest.drop_front();
    }
  }
  const auto [Before, After] = StringRef(Text).split("{call}");
  Choice Result{
      Before.str(), After.str(), !Chosen.takesStatus(), Chosen.IsMacro, {}};
  for (const StringRef Header : Chosen.Includes) {
    const bool InC = !Chosen.NeedsCxx && Header.starts_with("c");
    const std::string Name =
        InC ? (Header.drop_front() + ".h").str() : Header.str();
    if (llvm::none_of(Site.Where.File->Includes,
                      [&](const IncludeDirective &I) {
                        return I.Name == Name || I.Name == Header;
                      }))
      Result.Prelude.push_back(
          addToPrelude(*Site.Where.File, "#include <" + Name + ">\n"));
  }
  return Result;
}

/// The last use before the site in its file, else the first after it.
static Span nearestUse(const LocalChecker &Candidate, Spot Where) {
  const auto Next = llvm::partition_point(
      Candidate.Uses, [&](const Span &Use) { return Use.begin() < Where; });
  if (Next != Candidate.Uses.begin() && std::prev(Next)->File == Where.File)
    return *std::prev(Next);
  return Next != Candidate.Uses.end() && Next->File == Where.File ? *Next
                                                                  : Span();
}

std::optional<Choice> CheckerChooser::chooseLocal(const FixSite &Site) {
  const LocalChecker *Best = nullptr;
  Span BestUse;
  std::tuple<bool, bool, bool, int64_t, size_t, bool> BestRank;
  const Words Function = Site.Appearances.front().first->Text;
  for (const LocalChecker &Candidate : Catalog) {
    if (!suits(Candidate, Site) || !isVisible(Candidate, Site))
      continue;
    const Span Use = nearestUse(Candidate, Site.Where);
    if (Candidate.NeedsContext && !fitsFunction(Candidate, Site, Use))
      continue;
    const int64_t Distance =
        Use ? std::abs(int64_t{Use.begin().Offset} - Site.Where.Offset) : 0;
    const bool MadeForLaunches = !Candidate.takesStatus() && Use;
    const std::tuple Rank(MadeForLaunches,
                          Use && contains(Function, Use.own().front()),
                          static_cast<bool>(Use), -Distance,
                          Candidate.Uses.size(), Candidate.IsMacro);
    if (!Best || BestRank < Rank)
      std::tie(Best, BestUse, BestRank) = std::tuple(&Candidate, Use, Rank);
  }
  if (!Best)
    return std::nullopt;
  return spellOut(*Best, Site, BestUse);
}

std::optional<Choice> CheckerChooser::chooseNamed(const FixSite &Site) {
  for (const StringRef Key :
       {Site.AfterLaunch ? StringRef("launch") : "", Site.Family->Key})
    for (const StringRef Entry : U.settings().FixWith) {
      const auto [For, Spelling] = Entry.split('=');
      if (For.trim() != Key)
        continue;
      Checker Named;
      Named.Name = Spelling.split('(').first.trim();
      Named.Spelling = Spelling.trim();
      if (!Spelling.contains('('))
        Named.Spelling += Key == "launch" ? "()" : "({call})";
      Named.Families = Site.Family->bit();
      Named.OnFailure = effect::Unseen | effect::HostOnly;
      const Macro *AsMacro =
          U.macros().activeAt(Named.Name, Site.Appearances.front().second);
      const auto AsFunction = U.declarations().lookUp(
          StringRef(Named.Name).substr(Named.Name.rfind(':') + 1));
      Named.IsMacro = AsMacro != nullptr;
      Named.IsExpression = !AsMacro;
      if (const CheckMacro *Model =
              AsMacro ? U.checkMacros().of(*AsMacro) : nullptr)
        Named.OnFailure = Model->OnFailure;
      else if (!AsFunction.empty())
        Named.OnFailure =
            U.effects().ofFunction(*AsFunction.front()) | effect::HostOnly;
      if ((AsMacro || !AsFunction.empty()) && suits(Named, Site))
        return spellOut(Named, Site);
    }
  return std::nullopt;
}

std::optional<Choice> CheckerChooser::chooseShared(const FixSite &Site) {
  const SourceFile &File = *Site.Where.File;
  for (const Checker &Candidate : Facts.Checkers) {
    const bool NameTaken = !U.macros().named(Candidate.Name).empty() ||
                           U.declarations().declares(Candidate.Name);
    const bool AlreadyThere =
        llvm::any_of(U.source().macroFiles(), [&](const SourceFile *Other) {
          return Other->Path == Candidate.File;
        });
    if (!suits(Candidate, Site) || Candidate.File == File.Path ||
        (NameTaken && !AlreadyThere) || includes(File, Candidate.File) ||
        (AlreadyThere && &File == U.source().mainFile()))
      continue;
    const std::string Name =
        includeName(U.source().preprocessor(), File, Candidate.File);
    if (Name.empty())
      continue;
    Choice Result = spellOut(Candidate, Site);
    Result.Prelude.push_back(addToPrelude(File, "#include \"" + Name + "\"\n"));
    return Result;
  }
  return std::nullopt;
}

static std::string existingHeaderAbove(const SourceFile &File,
                                       FileManager &Files) {
  for (StringRef Folder = llvm::sys::path::parent_path(File.Path);
       !Folder.empty(); Folder = llvm::sys::path::parent_path(Folder))
    if (std::string Path = (Folder + "/" + SuppliedHeaderName).str();
        Files.getOptionalFileRef(Path))
      return Path;
  return "";
}

Choice CheckerChooser::chooseSupplied(const FixSite &Site) {
  const bool AsStatement = Site.Stands <= FixSite::Governed;
  SuppliedChecker Supplied = suppliedExpression(!Site.ReportOnly);
  if (Site.OnDevice)
    Supplied = suppliedForDevice();
  else if (AsStatement && Site.LibraryLinked && Site.Family != &extraFamily())
    Supplied = suppliedFor(*Site.Family, !Site.ReportOnly);
  Choice Result{Supplied.Name + "(", ")", false, true, {}};
  if (Site.Stands == FixSite::Operand)
    Result.Before = ("(" + Site.Family->Type + ")" + Result.Before).str();

  const SourceFile &File = *Site.Where.File;
  const auto IsThere = [&](StringRef Name) {
    const Macro *Known =
        U.macros().activeAt(Name, Site.Appearances.front().second);
    return Known && includes(File, Known->File->Path);
  };
  if (IsThere(Supplied.Name))
    return Result;
  const std::string Header =
      existingHeaderAbove(File, U.source().preprocessor().getFileManager());
  if (!Header.empty()) {
    Result.Prelude.push_back(
        addToPrelude(File, includeByRelativePath(File.Path, Header)));
    return Result;
  }
  for (const StringRef Definition : Supplied.Definitions)
    if (!IsThere(Definition.split(' ').second.split('\n').first))
      Result.Prelude.push_back(addToPrelude(File, Definition));
  return Result;
}

Choice CheckerChooser::choose(const FixSite &Site) {
  std::optional<Choice> Chosen = chooseNamed(Site);
  if (!Chosen)
    Chosen = chooseLocal(Site);
  if (!Chosen && !hasGuessedHeaders(U))
    Chosen = chooseShared(Site);
  return Chosen ? *Chosen : chooseSupplied(Site);
}

} // namespace cudatidy
