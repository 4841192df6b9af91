#include "tools/cuda-tidy/Summary.h"

#include "Report/Formats.h"
#include "llvm/Support/Format.h"

using llvm::errs;

namespace cudatidy {

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void listUnanalysedSites(const Outcome &Run, Sources &Files) {
  for (const FileCoverage &File : Run.Coverage)
    for (const auto &[Offset, Is] : File.Sites)
      if (Is != FileCoverage::Analysed)
        writeNote({{File.File, Offset},
                   Is == FileCoverage::Lost ? "lost to a parse error"
                                            : "in an inactive branch"},
                  "note", Files, errs());
}

static bool isFixable(const Finding &Found) { return !Found.Edits.empty(); }

void printStatistics(const Outcome &Run) {
  std::map<StringRef, std::pair<size_t, size_t>> Counts;
  for (const Finding &Found : Run.Findings) {
    ++Counts[Found.Check].first;
    Counts[Found.Check].second += isFixable(Found);
  }
  for (const auto &[Check, Count] : Counts)
    errs() << llvm::format("%6zu  ", Count.first) << Check << " ("
           << Count.second << " fixable)\n";
}

void printOutdated(const Baseline &Entries) {
  for (const Identity &Each : Entries)
    errs() << printable(
                  Each.File +
                  ": note: no longer occurs, so it can leave the baseline: " +
                  Each.Code + " (" + Each.Check + ")")
           << '\n';
}

void printSummary(const Outcome &Run, size_t Known) {
  errs() << "cuda-tidy: "
         << counted(Run.Findings.size(), Known ? "new finding" : "finding");
  if (const size_t Fixable = llvm::count_if(Run.Findings, isFixable))
    errs() << " (" << Fixable << " fixable with --fix)";
  if (Known)
    errs() << " and " << Known << " known";
  errs() << " in " << counted(Run.Coverage.size(), "file") << "; "
         << counted(Run.countSites(FileCoverage::Analysed), "site")
         << " analysed, " << Run.countSites(FileCoverage::Inactive)
         << " in inactive #if branches, " << Run.countSites(FileCoverage::Lost)
         << " lost to parse errors";
  if (!Run.Gaps.empty())
    errs() << "; " << counted(Run.Gaps.size(), "file") << " not fully read";
  errs() << '\n';
}

void showProgress(size_t Done, size_t Total) {
  errs() << "\r\033[K";
  if (Done < Total)
    errs() << "cuda-tidy: parsed " << Done << " of " << Total;
}

} // namespace cudatidy
