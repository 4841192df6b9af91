#include "Project/SiteAccount.h"

namespace cudatidy {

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

/// Such a header belongs to another configuration, so it need not parse in
/// this.
static bool isSkippedByIncluders(Project &Of, const std::string &Header,
                                 ArrayRef<LintedUnit> Units) {
  const std::vector<std::string> Above = Of.includes().filesAbove(Header);
  const auto IsAbove = [&](const std::string &File) {
    return llvm::is_contained(Above, File);
  };
  return llvm::any_of(Above,
                      [&](const std::string &File) {
                        return Of.isOutsideBuild(File);
                      }) ||
         llvm::any_of(
             Units, [&](const LintedUnit &Unit) { return IsAbove(Unit.File); });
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
    llvm::append_range(Into.ParseErrors, Result.errorsAndMissingHeaders());
    const bool IsOff = Unit.Alone && !Result.Errors.empty() &&
                       isSkippedByIncluders(Of, Unit.File, Units);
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
