#include "Fix/CallFixes.h"
#include "checks/Checks.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

void UncheckedCallCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  CudaCheck::storeOptions(Map);
  Options.store(Map, "ReportCleanup", flagText(ReportCleanup));
}

static std::string whatHappens(const Fate &Use) {
  const StringRef Variable = Use.Variable ? Use.Variable->getName() : "";
  switch (Use.What) {
  case Fate::NeverRead:
    return llvm::formatv("is stored in '{0}' and never tested", Variable);
  case Fate::Overwritten:
    return llvm::formatv("is overwritten in '{0}' before it is tested",
                         Variable);
  case Fate::Bypassed:
    return llvm::formatv("is stored in '{0}' and not tested on every path",
                         Variable);
  case Fate::Discarded:
    return "is discarded";
  default:
    return "is dropped";
  }
}

void UncheckedCallCheck::inspect(Unit &U) {
  for (const DroppedStatus &Dropped : findDroppedStatuses(U)) {
    const CallSite &Call = *Dropped.Occurrences.front().Call;
    if (Call.Role == ApiRole::Cleanup && !ReportCleanup)
      continue;
    const StringRef Name = writtenName(U, Call);
    const Fate &Use = Dropped.What;
    Report Found(Dropped.Where,
                 "status of " +
                     (Name.empty() ? "this call" : "'" + Name.str() + "'") +
                     " " + whatHappens(Use) + ", so a failure goes unnoticed");
    if (Use.Witness.isValid())
      Found.note(U.source().written(Use.Witness),
                 Use.What == Fate::Overwritten
                     ? "overwritten here"
                     : "this path leaves without testing it");
    if (Use.Through && !U.source().isForeign(Use.Through->getLocation()))
      Found.note(U.source().written(Use.Through->getLocation()),
                 "'" + Use.Through->getNameAsString() +
                     "' does not test its argument");
    Found.Mend = checkStatus(chooser(), Dropped);
    Found.Unless = {false, Dropped.UnlessTested, Dropped.UnlessReported};
    Found.Doubtful = !Dropped.UnlessReported.empty() ||
                     llvm::any_of(Dropped.UnlessTested, [](StringRef Helper) {
                       return !Helper.starts_with("@");
                     });
    report(std::move(Found));
  }
}

} // namespace cudatidy
