#include "Fix/NameFixes.h"

#include "Analysis/Unit.h"

namespace cudatidy {

Fix useRightConstant(const Mismatch &Wrong) {
  Fix Result;
  if (Wrong.WrongSuccess)
    Result.replace(Wrong.WrongSuccess, Wrong.Right->Success);
  return Result;
}

Fix keepFirstRead(Unit &U, const LostError &Lost) {
  if (!Lost.Reset)
    return {};
  const Span Second = U.source().spanOf(Lost.Read->Node->getSourceRange());
  const Span First = wordSpan(U.source().spelled(Lost.Reset->NameLoc));
  const Span SecondName = wordSpan(U.source().spelled(Lost.Read->NameLoc));
  // A macro's other uses rely on it to reset the error.
  if (!First || !Second || !SecondName || First.Inside != Second.Inside ||
      SecondName.Inside != Second.Inside)
    return Fix::blockedBy("one of the two reads is inside a macro");
  Fix Result;
  if (Lost.Kept) {
    Result.replace(Second, Lost.Kept->getName());
    return Result;
  }
  if (U.statuses().ofCall(*Lost.In, *Lost.Reset).What != Fate::Handled)
    return Fix::blockedBy("the first read may be meant to clear the error");
  Result.replace(First, "cudaPeekAtLastError");
  if (Lost.Read->Role == ApiRole::PeekLastError)
    Result.replace(SecondName, "cudaGetLastError");
  return Result;
}

} // namespace cudatidy
