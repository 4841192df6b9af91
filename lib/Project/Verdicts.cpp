#include "Project/Verdicts.h"

namespace cudatidy {

static bool stands(Finding &Found, StringRef MainFile, FlowSolver &Solver) {
  const Proviso &Unless = Found.Unless;
  if (Unless.LaunchTested) {
    const LaunchVerdict Verdict = Solver.judge(Found.At);
    // Before the notes about the fix, which are at the launch itself.
    auto Slot = llvm::find_if(
        Found.Notes, [&](const Note &Each) { return Each.At == Found.At; });
    for (const auto &[At, Text] : Verdict.Callers)
      Slot = std::next(Found.Notes.insert(Slot, {At, Text}));
    return !Verdict.Checked;
  }
  if (!Unless.CalleeReports.empty() &&
      Solver.reportsOwnFailures(Unless.CalleeReports, MainFile))
    return false;
  // Every helper is asked about, so that all their files get read at once.
  const size_t Testing =
      llvm::count_if(Unless.HelpersTest, [&](StringRef Helper) {
        return Solver.testsAtOnce(Helper, MainFile);
      });
  return Unless.HelpersTest.empty() || Testing != Unless.HelpersTest.size();
}

/// Each unit sees only its own uses of a macro, and mends those.
static void addEditsOf(const Finding &Other, Finding &Into) {
  if (Other.Edits.empty() && !Into.Edits.empty())
    Into.Notes = Other.Notes;
  if (Other.Edits.empty() || Into.Edits.empty()) {
    Into.Edits.clear();
    return;
  }
  const std::set<Edit> Known(Into.Edits.begin(), Into.Edits.end());
  for (const Edit &Each : Other.Edits)
    if (!Known.contains(Each))
      Into.Edits.push_back(Each);
}

std::vector<Finding> settleFindings(ArrayRef<LintedUnit> Units,
                                    const std::set<std::string> &Reported,
                                    FlowSolver::Unknowns &Open) {
  std::vector<const UnitFlow *> Flows;
  for (const LintedUnit &Unit : Units)
    Flows.push_back(&Unit.Result->Flow);
  FlowSolver Solver(Flows);

  std::map<std::pair<Place, std::string>, Finding> ByPlace;
  for (const LintedUnit &Unit : Units)
    for (const Finding &Each : Unit.Result->Findings) {
      if (!Reported.contains(Each.At.File))
        continue;
      if (const auto Known = ByPlace.find({Each.At, Each.Check});
          Known != ByPlace.end()) {
        if (StringRef(Each.Check).ends_with("-macro"))
          addEditsOf(Each, Known->second);
      } else if (Finding Found = Each; stands(Found, Unit.File, Solver)) {
        ByPlace.try_emplace({Each.At, Each.Check}, std::move(Found));
      }
    }
  Open = Solver.unknowns();
  std::vector<Finding> Findings;
  Findings.reserve(ByPlace.size());
  for (auto &[Where, Found] : ByPlace)
    Findings.push_back(std::move(Found));
  return Findings;
}

/// The likeliest reason why \p Site was lost in \p Result, and its remedy.
static std::string causeOfLoss(const UnitResult &Result, const Place &Site) {
  if (!Result.MissingHeaders.empty())
    return "'" + Result.MissingHeaders.front().Message +
           "' was not found; pass its folder after '--', as in '-- -I DIR'";
  const Note *Nearest = nullptr;
  const auto Distance = [&](const Note &Error) {
    return std::pair(Error.At.File != Site.File,
                     std::abs(int64_t{Error.At.Offset} - Site.Offset));
  };
  for (const Note &Error : Result.Errors)
    if (!Nearest || Distance(Error) < Distance(*Nearest))
      Nearest = &Error;
  return (Nearest ? "clang says \"" + Nearest->Message + "\"; " : "") +
         "pass the build's flags with -p or after '--', and see "
         "--show-parse-errors";
}

static void sortNotes(std::vector<Note> &Notes) {
  llvm::sort(Notes);
  Notes.erase(llvm::unique(Notes), Notes.end());
}

void accountForUnits(Project &Of, ArrayRef<LintedUnit> Units,
                     const std::set<std::string> &Reported, Outcome &Into) {
  struct Best {
    FileCoverage::State Is;
    const UnitResult *In;
  };
  std::map<std::string, std::map<unsigned, Best>> Files;
  for (const LintedUnit &Unit : Units) {
    const UnitResult &Result = *Unit.Result;
    if (!Result.Failure.empty() && !Of.isExcluded(Unit.File))
      Into.Gaps.push_back({{Unit.File, 0}, "not analysed: " + Result.Failure});
    llvm::append_range(Into.ParseErrors, Result.Errors);
    for (const Note &Missing : Result.MissingHeaders)
      Into.ParseErrors.push_back(
          {Missing.At, "'" + Missing.Message + "' file not found"});
    // Its includers all skip it, so it belongs to another configuration.
    const bool IsOff = Unit.Alone && !Result.Errors.empty() &&
                       !Of.includes().includersOf(Unit.File).empty();
    for (const FileCoverage &Covered : Result.Coverage) {
      if (!Reported.contains(Covered.File))
        continue;
      std::map<unsigned, Best> &Sites = Files[Covered.File];
      for (const auto &[Offset, Seen] : Covered.Sites) {
        const Best Here{
            IsOff && Seen == FileCoverage::Lost ? FileCoverage::Inactive : Seen,
            &Result};
        if (Best &Known = Sites.try_emplace(Offset, Here).first->second;
            Known.Is < Here.Is)
          Known = Here;
      }
    }
  }
  for (const auto &[File, Sites] : Files) {
    FileCoverage &Covered = Into.Coverage.emplace_back(FileCoverage{File, {}});
    for (const auto &[Offset, Known] : Sites)
      Covered.Sites.push_back({Offset, Known.Is});
    const auto IsLost = [](const auto &Site) {
      return Site.second.Is == FileCoverage::Lost;
    };
    const auto First = llvm::find_if(Sites, IsLost);
    if (First == Sites.end())
      continue;
    const size_t Count = llvm::count_if(Sites, IsLost);
    const Place At{File, First->first};
    Into.Gaps.push_back(
        {At,
         std::to_string(Count) + (Count == 1 ? " site" : " sites") +
             " lost to parse errors: " + causeOfLoss(*First->second.In, At)});
  }
  sortNotes(Into.Gaps);
  sortNotes(Into.ParseErrors);
}

} // namespace cudatidy
