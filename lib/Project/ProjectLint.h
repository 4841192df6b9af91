#ifndef CUDA_TIDY_PROJECT_PROJECTLINT_H
#define CUDA_TIDY_PROJECT_PROJECTLINT_H

#include "Project/UnitRunner.h"
#include "Report/Outcome.h"

namespace cudatidy {

/// A unit that a run has looked at.
struct LintedUnit {
  std::string File;
  const UnitResult *Result;
  /// It is a header, parsed without an includer.
  bool Alone = false;
};

/// What a run that fixes asks for, of the units that read certain files.
struct FixGuidance {
  ProjectFacts Facts;
  /// The fixes in these files know Facts.
  llvm::StringSet<> Informed;
  /// These may not include a project's header for its checker.
  llvm::StringSet<> Wary;
  /// These have gained such an #include. A precompiled prefix could hide that
  /// the header lacks one of its own, so they are parsed without.
  llvm::StringSet<> Exact;
};

/// Lints what a project's user asked about, with as many of its other files as
/// the verdicts need.
class ProjectLint {
public:
  ProjectLint(Project &Of, UnitRunner &Runner) : Of(Of), Runner(Runner) {}

  /// Looks at the project's current text.
  Outcome run();
  /// Only parses, and only every \p Count th unit.
  void runShard(unsigned Index, unsigned Count);
  /// Those of the last run.
  ArrayRef<LintedUnit> units() const { return Units; }

  FixGuidance Guidance;

private:
  std::vector<const PlannedUnit *> plan(const std::string &File);
  std::vector<const PlannedUnit *> planRequested();
  void parse(ArrayRef<const PlannedUnit *> Planned);
  void readHeaders(std::vector<std::string> Headers, bool Reported);
  std::string includerToParse(const std::string &Header);
  bool readFilesAbout(const llvm::StringSet<> &Callers,
                      const llvm::StringSet<> &Definitions);
  bool isOurs(const std::string &File) const;

  Project &Of;
  UnitRunner &Runner;

  std::vector<LintedUnit> Units;
  std::vector<Note> Gaps;
  llvm::StringSet<> Tried;
  /// The files that some unit has read.
  llvm::StringSet<> Read;
  llvm::StringSet<> ReachedByRelativePath;
  llvm::StringSet<> SearchedCallers;
  llvm::StringSet<> SearchedDefinitions;
};

} // namespace cudatidy

#endif
