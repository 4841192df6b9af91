#include "Fix/CallFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

void CheckInAssertCheck::inspect(Unit &U) {
  for (const AssertedCheck &Asserted : findAssertedChecks(U)) {
    const std::string Subject = "'" + Asserted.Subject.str() + "'";
    std::string Message = "only an assert tests " + Subject;
    if (!Asserted.Assert)
      Message = "macro " + Subject + " checks with an assert";
    else if (Asserted.RemovesCall)
      Message = Subject + " is called inside an assert";
    Report Found(Asserted.Where,
                 Message + (Asserted.RemovesCall
                                ? ", so with NDEBUG the call is never made"
                                : ", so with NDEBUG a failure goes unnoticed"));
    Found.Mend = replaceAssert(chooser(), Asserted);
    report(std::move(Found));
  }
}

} // namespace cudatidy
