#include "Fix/LaunchFixes.h"
#include "checks/Checks.h"

namespace cudatidy {

static StringRef howPathEnds(const LaunchVerdict &Verdict) {
  switch (Verdict.End) {
  case FlowNode::Clear:
    return "this read resets the error, and its value is not tested";
  case FlowNode::Take:
    return "Thrust and CUB reset the error here, and report it as another";
  case FlowNode::Intervene:
    return "this CUDA call comes before the test";
  case FlowNode::Call:
    return "this call can reset the error, or exit, without testing it";
  case FlowNode::Exit:
    return "the program ends here without testing it";
  case FlowNode::Return:
    return Verdict.TestedElsewhere ? "this path leaves without testing it" : "";
  default:
    return "";
  }
}

static Spot spotOf(Unit &U, const Place &At) {
  for (const SourceFile *File : U.source().projectFiles())
    if (File->Path == At.File && At.Offset)
      return {File, At.Offset};
  return {};
}

void UncheckedLaunchCheck::inspect(Unit &U) {
  for (const Launch &Open : findOpenLaunches(U)) {
    const LaunchVerdict &Verdict = Open.Verdict;
    if (Verdict.Checked && !hostSettles())
      continue;
    const StringRef Kernel = Open.Occurrences.front().Call->Name;
    std::string Message =
        (Kernel.empty() ? "kernel launch"
                        : "launch of '" + Kernel.str() + "'") +
        (Verdict.TestedElsewhere ? " is not checked on every path"
                                 : " is not checked");
    if (Open.MistakenCheck && !Verdict.TestedElsewhere &&
        Verdict.End != FlowNode::Intervene)
      Message += ": '" + writtenName(U, *Open.MistakenCheck).str() +
                 "' succeeds even if the launch was rejected; only "
                 "'cudaGetLastError' tells";
    else
      Message += ", so the kernel can fail to run unnoticed";
    Report Found(Open.Where, Message);
    if (const StringRef Ending = howPathEnds(Verdict); !Ending.empty())
      Found.note(spotOf(U, Verdict.EndsAt), Ending);
    if (!hostSettles())
      for (const auto &[At, Text] : Verdict.Callers)
        Found.note(spotOf(U, At), Text);
    Found.Mend = checkLaunch(chooser(), Open);
    Found.Unless.LaunchTested = true;
    Found.Doubtful = Verdict.MayBeTestedUnseen;
    report(std::move(Found));
  }
}

} // namespace cudatidy
