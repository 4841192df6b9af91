#include "Fix/NameFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

void StatusMismatchCheck::inspect(Unit &U) {
  constexpr StringRef Verbs[] = {"compared with", "stored as", "passed as",
                                 "returned as"};
  for (const Mismatch &Wrong : findMismatches(U)) {
    Report Found(Wrong.Where, "'" + Wrong.Actual->Type + "' is " +
                                  Verbs[Wrong.How] + " '" +
                                  Wrong.Assumed->Type +
                                  "', whose numbers mean other errors");
    Found.Mend = useRightConstant(Wrong);
    report(std::move(Found));
  }
}

} // namespace cudatidy
