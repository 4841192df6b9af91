#include "Fix/CallFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

void HarmfulCheckCheck::inspect(Unit &U) {
  for (const HarmfulCheck &Harmful : findHarmfulChecks(U)) {
    const std::string Call = "'" + writtenName(U, *Harmful.At.Call).str() + "'";
    const std::string Terminates =
        std::string(isa_and_nonnull<CXXDestructorDecl>(Harmful.At.In->Function)
                        ? " out of a destructor"
                        : " out of a noexcept function") +
        ", which terminates the program";
    std::string Message = "check of " + Call + " throws" + Terminates;
    if (Harmful.How == HarmfulCheck::CallsThrower)
      Message = "a check in " + Call + " throws" + Terminates;
    else if (Harmful.How == HarmfulCheck::FatalQuery)
      Message =
          "check of " + Call +
          " takes \"not ready\" for a failure, and ends a healthy program";
    Report Found(Harmful.Where, Message);
    Found.Mend = useHarmlessChecker(chooser(), Harmful);
    report(std::move(Found));
  }
}

} // namespace cudatidy
