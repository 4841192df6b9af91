#include "Fix/MacroFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

static StringRef describe(MacroShape Shape) {
  switch (Shape) {
  case MacroShape::Block:
    return "is a block, so a semicolon after it ends an enclosing 'if' early";
  case MacroShape::BareIf:
    return "is a bare 'if', so it takes an 'else' that follows it";
  case MacroShape::SeveralStatements:
    return "is several statements, so an 'if' or a loop governs only the first";
  default:
    return "ends in a semicolon, so another after it ends an enclosing 'if' "
           "early";
  }
}

/// The worst first.
static std::vector<std::string> describe(const MacroDefects &Defects) {
  std::vector<std::string> Faults;
  if (Defects.DropsCall)
    Faults.emplace_back(
        "drops its argument in this configuration, so the call is never made");
  if (Defects.DropsCheck)
    Faults.emplace_back(
        "checks nothing in this configuration, so a failure goes unnoticed");
  if (Defects.NeverTests)
    Faults.emplace_back(
        "never tests its argument, so a failure goes unnoticed");
  if (Defects.EvaluatesTwice)
    Faults.emplace_back(
        "evaluates its argument more than once, so the call is repeated");
  for (const auto &[Local, Where] : Defects.Captures)
    Faults.push_back(
        "declares '" + Local.str() +
        "', which hides the variable of that name in its argument");
  if (Defects.isMisshapen())
    Faults.emplace_back(describe(Defects.Shape));
  return Faults;
}

void UnsafeMacroCheck::inspect(Unit &U) {
  for (const MacroDefects &Defects : findUnsafeMacros(U)) {
    const Macro &Unsafe = *Defects.Model->Of;
    const std::vector<std::string> Faults = describe(Defects);
    Report Found(Unsafe.spot(),
                 "macro '" + Unsafe.name() + "' " + Faults.front());
    for (const std::string &Fault : llvm::drop_begin(Faults))
      Found.note(Unsafe.spot(), "it also " + Fault);
    for (const auto &[Local, Where] : Defects.Captures)
      Found.note(Where, "this '" + Local + "' means the macro's own");
    if (Defects.Model->Fuller)
      Found.note(Defects.Model->Fuller->Of->spot(),
                 "this definition does check");
    Found.Mend = mendUnsafeMacro(U, Defects);
    report(std::move(Found));
  }
}

} // namespace cudatidy
