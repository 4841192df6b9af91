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
        if (isMacroCheck(Each.Check))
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

} // namespace cudatidy
