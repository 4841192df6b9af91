#include "checks/Session.h"

namespace cudatidy {

void Session::watch(Preprocessor &PP) {
  if (!Source)
    Source = std::make_unique<UnitSource>(PP);
}

Unit &Session::analyse(ASTContext &Context, Settings Chosen) {
  if (Project)
    Chosen.Root = Project->Root;
  if (!Analysed)
    Analysed = std::make_unique<Unit>(Context, *Source, std::move(Chosen));
  return *Analysed;
}

CheckerChooser &Session::chooser() {
  if (!Chooser)
    Chooser = std::make_unique<CheckerChooser>(
        *Analysed, Project ? Project->Facts : NoFacts);
  return *Chooser;
}

} // namespace cudatidy
