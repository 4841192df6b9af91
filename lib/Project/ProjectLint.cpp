#include "Project/ProjectLint.h"

#include "Project/NameSearch.h"
#include "Project/SiteAccount.h"
#include "Project/Verdicts.h"

namespace cudatidy {

std::vector<const PlannedUnit *> ProjectLint::plan(const std::string &File) {
  if (!Tried.insert(File).second)
    return {};
  std::string Problem = Of.store().problemWith(File);
  if (Problem.empty()) {
    Expected<ArrayRef<PlannedUnit>> Plans = Of.plansFor(File);
    if (Plans) {
      const auto Pointers = llvm::make_pointer_range(*Plans);
      return {Pointers.begin(), Pointers.end()};
    }
    Problem = toString(Plans.takeError());
  }
  if (!Of.isExcluded(File))
    Gaps.push_back({{File, 0}, "not analysed: " + Problem});
  return {};
}

std::vector<const PlannedUnit *> ProjectLint::planRequested() {
  std::vector<const PlannedUnit *> Planned;
  for (const std::string &File : Of.requested()) {
    if (!Of.isUnit(File) || Of.isOutsideBuild(File))
      continue;
    for (const PlannedUnit *Unit : plan(File))
      if (Of.reachesCuda(*Unit))
        Planned.push_back(Unit);
      else // It may yet turn out to call a function that launches.
        Tried.erase(File);
  }
  return Planned;
}

void ProjectLint::parse(ArrayRef<const PlannedUnit *> Planned) {
  const ProjectFacts None;
  const ProjectFacts NoCheckers{{}, Guidance.Facts.Teardown};
  std::vector<UnitRequest> Requests;
  for (const PlannedUnit *Unit : Planned) {
    const auto ReadsAny = [&](const llvm::StringSet<> &Files) {
      return !Files.empty() &&
             llvm::any_of(Unit->Reads.Files,
                          [&](StringRef File) { return Files.contains(File); });
    };
    const ProjectFacts &Known =
        ReadsAny(Guidance.Wary) ? NoCheckers : Guidance.Facts;
    Requests.push_back({Unit, ReadsAny(Guidance.Informed) ? &Known : &None,
                        ReadsAny(Guidance.Exact)});
  }
  for (const auto &[Unit, Result] :
       llvm::zip_equal(Planned, Runner.run(Requests))) {
    const Command &Run = Unit->Run;
    Units.push_back({Run.File, Result, !Of.isUnit(Run.File)});
    for (const FileCoverage &Covered : Result->Coverage)
      if (Read.insert(Covered.File).second &&
          !isWithin(Covered.File, Of.root()) &&
          llvm::none_of(llvm::concat<const std::string>(Run.With.Folders,
                                                        Run.With.QuoteFolders),
                        [&](StringRef Folder) {
                          return isWithin(Covered.File,
                                          Of.includes().realPathOf(Folder));
                        }))
        ReachedByRelativePath.insert(Covered.File);
  }
}

/// The nearest unit that may include \p Header and has not been parsed, or "".
std::string ProjectLint::includerToParse(const std::string &Header) {
  for (const std::string &File : Of.includes().filesAbove(Header))
    if (!Tried.contains(File) && Of.isUnit(File) && !Of.isOutsideBuild(File))
      return File;
  return "";
}

/// A header may count on what its includers declare, so one of them is tried
/// before it is parsed alone.
void ProjectLint::readHeaders(std::vector<std::string> Headers, bool Reported) {
  const auto DropRead = [&] {
    llvm::erase_if(Headers,
                   [&](StringRef Header) { return Read.contains(Header); });
  };
  DropRead();
  std::vector<const PlannedUnit *> Planned;
  llvm::StringSet<> Expected;
  const auto Add = [&](const std::string &File) {
    for (const PlannedUnit *Unit : plan(File)) {
      Planned.push_back(Unit);
      for (const std::string &Reached : Unit->Reads.Files)
        Expected.insert(Reached);
    }
  };
  for (const std::string &Header : Headers)
    if (!Expected.contains(Header))
      if (const std::string Includer = includerToParse(Header);
          !Includer.empty())
        Add(Includer);
  parse(std::exchange(Planned, {}));

  // The outermost first, which leaves fewer to be parsed alone.
  for (const bool Outermost : {true, false}) {
    DropRead();
    for (const std::string &Header : Headers)
      if (Reported && (!Outermost || Of.includes().includersOf(Header).empty()))
        Add(Header);
    parse(std::exchange(Planned, {}));
  }
}

/// False if there were no such files left.
bool ProjectLint::readFilesAbout(const llvm::StringSet<> &Callers,
                                 const llvm::StringSet<> &Definitions) {
  const auto NewAmong = [](const llvm::StringSet<> &Names,
                           llvm::StringSet<> &Searched) {
    llvm::StringSet<> New;
    for (const StringRef Name : Names.keys())
      if (Searched.insert(Name).second)
        New.insert(Name);
    return New;
  };
  const NameSearch Search(NewAmong(Callers, SearchedCallers),
                          NewAmong(Definitions, SearchedDefinitions));
  if (Search.empty())
    return false;
  const size_t Before = Units.size();
  std::vector<const PlannedUnit *> Planned;
  std::vector<std::string> Headers;
  for (const std::string &File : Of.tree().files()) {
    if (Read.contains(File) || Tried.contains(File))
      continue;
    const NameSearch::Match Found =
        Search.match(Of.store().read(File).value_or(""));
    if (!Found || Of.isOutsideBuild(File) ||
        (Found == NameSearch::IdleDefinition && !Of.includes().usesCuda(File)))
      continue;
    if (Of.isUnit(File))
      llvm::append_range(Planned, plan(File));
    else
      Headers.push_back(File);
  }
  parse(Planned);
  readHeaders(std::move(Headers), /*Reported=*/false);
  return Units.size() != Before;
}

bool ProjectLint::isOurs(const std::string &File) const {
  return (Of.tree().contains(File) || ReachedByRelativePath.contains(File)) &&
         !Of.isExcluded(File);
}

void ProjectLint::runShard(unsigned Index, unsigned Count) {
  std::vector<const PlannedUnit *> Share;
  for (const auto &[Position, Unit] : llvm::enumerate(planRequested()))
    if (Position % Count == Index)
      Share.push_back(Unit);
  parse(Share);
}

Outcome ProjectLint::run() {
  Units.clear();
  Gaps.clear();
  for (llvm::StringSet<> *Set :
       {&Tried, &Read, &SearchedCallers, &SearchedDefinitions})
    Set->clear();

  parse(planRequested());
  std::set<std::string> Reported;
  for (const StringRef File : Read.keys())
    if (isOurs(File.str()))
      Reported.insert(File.str());
  std::vector<std::string> Headers;
  for (const std::string &File : Of.requested()) {
    if (Of.isUnit(File) || Read.contains(File))
      continue;
    if (!Of.store().problemWith(File).empty()) {
      plan(File);
    } else if (Of.includes().usesCuda(File)) {
      Headers.push_back(File);
      Reported.insert(File);
    }
  }
  readHeaders(std::move(Headers), /*Reported=*/true);

  Outcome Result;
  for (bool More = true; More;) {
    FlowSolver::Unknowns Open;
    Result.Findings = settleFindings(Units, Reported, Open);
    More = readFilesAbout(Open.Callers, Open.Definitions);
  }
  Result.Gaps = Gaps;
  for (const auto &[Folder, Reason] : Of.tree().unreadable())
    if (Of.isRequested(Folder))
      Result.Gaps.push_back(
          {{Folder, 0}, "not analysed: " + Reason + "; pass --exclude"});
  accountForUnits(Of, Units, Reported, Result);
  return Result;
}

} // namespace cudatidy
