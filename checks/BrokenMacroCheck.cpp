#include "Fix/MacroFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

void BrokenMacroCheck::inspect(Unit &U) {
  for (const Macro *Broken : findBrokenMacros(U)) {
    const MacroRepair &Repair = *Broken->Repair;
    std::vector<std::string> Faults;
    if (Repair.LostBackslashes)
      Faults.emplace_back("ends early where a line lacks its backslash");
    if (Repair.JoinedLines)
      Faults.emplace_back("has a backslash that does not end its line");
    if (Repair.SwallowingComment)
      Faults.emplace_back(
          "has a '//' comment that swallows the lines after it");
    if (const StringRef Bare = Repair.BareBuiltin; !Bare.empty())
      Faults.push_back(
          ("says '" + Bare + "' for '__" + Bare.trim('_') + "__'").str());
    Report Found(Broken->spot(), "macro '" + Broken->name() + "' " +
                                     llvm::join(Faults, ", and "));
    Found.Mend = mendBrokenMacro(*Broken);
    report(std::move(Found));
  }
}

} // namespace cudatidy
