#ifndef CUDA_TIDY_CHECKS_SESSION_H
#define CUDA_TIDY_CHECKS_SESSION_H

#include "Fix/CheckerChoice.h"
#include "Report/Finding.h"

#include <set>

namespace cudatidy {

/// What a host that sees a whole project adds to a session, and takes from it.
struct ProjectLink {
  std::string Root;
  ProjectFacts Facts;
  /// Includes those that this unit alone would have withdrawn.
  std::vector<Finding> Findings;
};

/// What all checks share while they look at one translation unit.
class Session {
public:
  explicit Session(ProjectLink *Project = nullptr) : Project(Project) {}

  /// Null in clang-tidy and in the editor.
  ProjectLink *project() const { return Project; }

  void watch(Preprocessor &PP);
  UnitSource &source() { return *Source; }
  Unit &analyse(ASTContext &Context, Settings Chosen);
  Unit *analysed() const { return Analysed.get(); }
  CheckerChooser &chooser();

  /// clang-tidy applies a text as often as fixes hold it.
  std::set<std::pair<Spot, std::string>> PreludeGiven;

private:
  ProjectLink *Project;
  ProjectFacts NoFacts;
  std::unique_ptr<UnitSource> Source;
  std::unique_ptr<Unit> Analysed;
  std::unique_ptr<CheckerChooser> Chooser;
};

} // namespace cudatidy

#endif
