#include "Fix/NameFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

void LostErrorCheck::inspect(Unit &U) {
  for (const LostError &Lost : findLostErrors(U)) {
    Report Found(Lost.Where,
                 "'" + Lost.Read->Name +
                     (Lost.Reset ? "' always returns success here, because the "
                                   "error was just reset"
                                 : "' throws away the error of a launch that "
                                   "nobody has tested"));
    if (Lost.Reset)
      Found.note(U.source().spelled(Lost.Reset->BeginLoc), "reset here");
    Found.note(Lost.Launch, "launched here");
    Found.Mend = keepFirstRead(U, Lost);
    report(std::move(Found));
  }
}

} // namespace cudatidy
