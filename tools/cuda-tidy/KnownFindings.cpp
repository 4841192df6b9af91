#include "tools/cuda-tidy/KnownFindings.h"

#include "Project/Revision.h"

namespace cudatidy {

Error KnownFindings::load(const Options &Given, Project &Linted,
                          ProjectLint &Lint) {
  Of = &Linted;
  if (!Given.Baseline.empty() && Given.WriteBaseline.empty())
    if (Error Failed = readBaseline(Given.Baseline).moveInto(Recorded))
      return Failed;
  if (Given.ChangedSince.empty())
    return Error::success();
  Expected<Revision> Old = readRevision(Of->root(), Given.ChangedSince);
  if (!Old)
    return Old.takeError();
  for (const auto &[File, Text] : Old->Texts)
    Of->setText(File, Text);
  Sources Files(Of->store(), Of->root());
  InRevision = identitiesOf(Lint.run().Findings, Files);
  for (Identity &Each : InRevision)
    if (const auto New = Old->Renamed.find(absolutePath(Each.File, Of->root()));
        New != Old->Renamed.end())
      Each.File = validUtf8(Files.projectPath(New->second));
  for (const auto &[File, Text] : Old->Texts)
    Of->restoreText(File);
  return Error::success();
}

void KnownFindings::removeFrom(Outcome &Run, Sources &Files) {
  if (Recorded.empty() && InRevision.empty())
    return;
  // Each goes by all findings, or two entries could excuse a new second copy.
  std::vector<Finding> NotInRevision = Run.Findings;
  removeKnown(NotInRevision, InRevision, Files);
  Removed = Run.Findings.size();
  Outdated = removeKnown(Run.Findings, Recorded, Files);
  llvm::erase_if(Run.Findings, [&](const Finding &Found) {
    return !std::ranges::binary_search(
        NotInRevision, std::tie(Found.At, Found.Check), {},
        [](const Finding &Each) { return std::tie(Each.At, Each.Check); });
  });
  Removed -= Run.Findings.size();
  llvm::erase_if(Outdated, [&](const Identity &Entry) {
    const std::string File = absolutePath(Entry.File, Of->root());
    return !Of->isRequested(File) ||
           llvm::any_of(Run.Gaps,
                        [&](const Note &Gap) { return Gap.At.File == File; });
  });
}

} // namespace cudatidy
