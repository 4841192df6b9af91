#ifndef CUDA_TIDY_PROJECT_FIXRUN_H
#define CUDA_TIDY_PROJECT_FIXRUN_H

#include "Project/EditSet.h"
#include "Project/ProjectLint.h"

namespace cudatidy {

struct FixedFile {
  /// Nothing for a file that the fixes add.
  std::optional<std::string> Original;
  tooling::Replacements Edits;
  std::string Text;
};

struct FixOutcome {
  std::map<std::string, FixedFile> Files;
  size_t Fixed = 0;
  /// About the fixed text: what is still there, and what a fix may change.
  Outcome Remaining;
  std::vector<Note> Caveats;
};

/// Fixes a project in memory, round by round, until nothing more can be fixed.
/// Each round is parsed again, and loses the fixes that bring a new error.
class FixRun {
public:
  /// \p Select drops the findings that are not wanted. Unless \p MayAddHeader,
  /// the checkers that we supply go into the files that need them.
  FixRun(Project &Of, ProjectLint &Lint, std::function<void(Outcome &)> Select,
         bool MayAddHeader)
      : Of(Of), Lint(Lint), Select(std::move(Select)),
        MayAddHeader(MayAddHeader) {}

  /// Leaves the fixed texts laid over the project.
  FixOutcome run();

private:
  using Fixes = std::vector<const Finding *>;
  Outcome lint();
  void accept(Outcome Seen);
  void shareFacts();
  bool includesChecker(const Finding &Found) const;
  std::string obstacleTo(const Finding &Found);
  Fixes chooseRound();
  std::string placeForHeader(ArrayRef<std::string> Users);
  EditsByFile editsFor(Fixes &Round);
  /// Either keeps all of \p Round, or refuses some of it and keeps none.
  void tryRound(Fixes Round);
  void keep(const EditsByFile &Edits,
            const std::map<std::string, std::optional<std::string>> &Before,
            const Fixes &Round);

  Project &Of;
  ProjectLint &Lint;
  std::function<void(Outcome &)> Select;
  bool MayAddHeader;

  /// Of the text with all fixes that have been kept.
  Outcome Current;
  std::vector<LintedUnit> Units;
  std::map<std::pair<Place, std::string>, std::string> Refused;
  FixOutcome Result;
};

/// Writes each file whole or not at all, and none that changed since it was
/// read. Writes nothing if it can tell beforehand that one would fail.
Error writeFixedFiles(const std::map<std::string, FixedFile> &Files);

} // namespace cudatidy

#endif
