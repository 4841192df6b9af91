#include "Project/FixRun.h"

#include "Fix/SuppliedCheckers.h"
#include "Project/FixBlame.h"
#include "Project/NameSearch.h"
#include "Source/Layout.h"
#include "Source/LlvmVersions.h"

namespace cudatidy {

void FixRun::accept(Outcome Seen) {
  Current = std::move(Seen);
  Units = Lint.units();
}

Outcome FixRun::lint() {
  Outcome Seen = Lint.run();
  Select(Seen);
  return Seen;
}

static ProjectFacts factsOf(ArrayRef<LintedUnit> Units) {
  ProjectFacts Facts;
  std::map<std::pair<StringRef, StringRef>, unsigned> Users;
  for (const LintedUnit &Unit : Units) {
    llvm::append_range(Facts.Teardown, Unit.Result->Facts.Teardown);
    for (const Checker &Each : Unit.Result->Facts.Checkers)
      if (++Users[{Each.File, Each.Name}] == 1)
        Facts.Checkers.push_back(Each);
  }
  llvm::stable_sort(Facts.Checkers, [&](const Checker &A, const Checker &B) {
    return Users[{A.File, A.Name}] > Users[{B.File, B.Name}];
  });
  llvm::sort(Facts.Teardown);
  Facts.Teardown.erase(llvm::unique(Facts.Teardown), Facts.Teardown.end());
  return Facts;
}

/// Works the fixes out again if other files have something to tell them.
void FixRun::shareFacts() {
  ProjectFacts Facts = factsOf(Units);
  if (Facts == Lint.Guidance.Facts || Units.size() == 1)
    return;
  Lint.Guidance.Facts = std::move(Facts);
  for (const Finding &Found : Current.Findings)
    Lint.Guidance.Informed.insert(Found.At.File);
  accept(lint());
}

std::string FixRun::obstacleTo(const Finding &Found) {
  if (const auto Known = Refused.find({Found.At, Found.Check});
      Known != Refused.end())
    return Known->second;
  for (const Edit &Each : llvm::concat<const Edit>(Found.Edits, Found.Prelude))
    if (!isWithin(Each.At.File, Of.root()) ||
        !Of.tree().contains(Each.At.File) || Of.isExcluded(Each.At.File))
      return "it would change '" + Each.At.File +
             "', which is outside the project";
  if (Found.RewrittenMacro.empty())
    return "";
  const NameSearch Search({Found.RewrittenMacro}, {});
  for (const std::string &File : Of.includes().filesAbove(Found.At.File))
    if (Search.match(Of.store().read(File).value_or("")) &&
        !std::ranges::binary_search(Current.Coverage, File, {},
                                    &FileCoverage::File))
      return "'" + shortPath(File, Of.root()).str() +
             "' uses the macro too; run --fix on the whole project";
  return "";
}

/// Macros come first, since a mended one is a checker that other fixes can use.
FixRun::Fixes FixRun::chooseRound() {
  for (const StringRef Kind : {"broken-macro", "-macro", ""}) {
    Fixes Round;
    for (const Finding &Found : Current.Findings) {
      if (Found.Edits.empty() || !StringRef(Found.Check).ends_with(Kind))
        continue;
      if (std::string Obstacle = obstacleTo(Found); !Obstacle.empty())
        Refused[{Found.At, Found.Check}] = std::move(Obstacle);
      else
        Round.push_back(&Found);
    }
    if (!Round.empty())
      return Round;
  }
  return {};
}

/// Empty if the definitions are better off in the one file that needs them.
std::string FixRun::placeForHeader(ArrayRef<std::string> Users) {
  if (const auto Existing = Of.tree().filesNamed(SuppliedHeaderName);
      !Existing.empty())
    return Existing.front();
  if (!MayAddHeader || Of.tree().files().size() == 1)
    return "";
  std::string Folder = parent_path(Users.front()).str();
  for (const std::string &User : Users)
    Folder = commonFolder(Folder, User);
  return absolutePath(SuppliedHeaderName, Folder);
}

/// Takes the fixes that must wait for a later round out of \p Round.
EditsByFile FixRun::editsFor(Fixes &Round) {
  EditSet Set;
  llvm::erase_if(Round, [&](const Finding *Found) { return !Set.add(*Found); });
  const std::vector<std::string> Users = Set.filesWithDefinitions();
  const std::string Header = Users.empty() ? "" : placeForHeader(Users);
  if (!Header.empty())
    Set.includeInstead(Header, Of.store());
  EditsByFile Edits = Set.replacements();
  if (!Header.empty() && !Of.store().isFile(Header))
    Edits[Header] = tooling::Replacements(
        {Header, 0, 0,
         withNewlinesOf(Of.store().read(Users.front()).value_or(""),
                        suppliedHeader())});
  for (auto &[File, Each] : Edits)
    Each = withFormatting(File, Of.store().read(File).value_or(""), Each);
  return Edits;
}

void FixRun::keep(
    const EditsByFile &Edits,
    const std::map<std::string, std::optional<std::string>> &Before,
    const Fixes &Round) {
  for (const auto &[File, Each] : Edits) {
    FixedFile &Fixed =
        Result.Files.try_emplace(File, FixedFile{Before.at(File), {}, {}})
            .first->second;
    Fixed.Edits = Fixed.Edits.merge(Each);
    Fixed.Text = Of.store().read(File).value_or("");
  }
  Result.Fixed += Round.size();
  for (const Finding *Found : Round)
    if (!Found->Caveat.empty())
      Result.Caveats.push_back({Found->At, Found->Caveat});
  for (Note &Caveat : Result.Caveats)
    Caveat.At = shifted(Caveat.At, Edits);
  for (auto &[Where, Reason] : std::exchange(Refused, {}))
    Refused[{shifted(Where.first, Edits), Where.second}] = std::move(Reason);
}

/// Whether the fix brings in one of the project's headers.
bool FixRun::includesChecker(const Finding &Found) const {
  return !Lint.Guidance.Wary.contains(Found.At.File) &&
         llvm::any_of(Found.Prelude, [](const Edit &Each) {
           const StringRef Text = Each.Text;
           return Text.starts_with("#include \"") &&
                  !Text.contains(SuppliedHeaderName);
         });
}

void FixRun::tryRound(Fixes Round) {
  const EditsByFile Edits = editsFor(Round);
  std::map<std::string, std::optional<std::string>> Before;
  for (const auto &[File, Each] : Edits) {
    const std::optional<StringRef> Text = Of.store().read(File);
    Before[File] = Text ? std::optional(Text->str()) : std::nullopt;
    Of.setText(File, llvm::cantFail(tooling::applyAllReplacements(
                         Text.value_or(""), Each)));
  }
  for (const Finding *Found : Round)
    if (includesChecker(*Found))
      Lint.Guidance.Exact.insert(Found->At.File);
  Outcome Next = lint();
  Lint.Guidance.Exact.clear();
  auto Blamed = blameFixes(Round, Edits, Units, Lint.units(), Of.store());
  if (Blamed.empty())
    Blamed = idleFixes(Round, Edits, Next.Findings);
  if (Blamed.empty()) {
    keep(Edits, Before, Round);
    accept(std::move(Next));
    return;
  }
  for (auto &[File, Text] : Before)
    Of.setText(File, std::move(Text));
  std::vector<std::string> Wary;
  for (const auto &[Found, Reason] : Blamed)
    if (includesChecker(*Found))
      Wary.push_back(Found->At.File);
    else
      Refused[{Found->At, Found->Check}] = Reason;
  if (Wary.empty())
    return;
  // Their fixes get another chance, with the checkers that we supply.
  insertAll(Lint.Guidance.Wary, Wary);
  accept(lint());
}

FixOutcome FixRun::run() {
  // Fixes that overlap take a round each, and so do refusals. Few need over 4.
  constexpr int MaxRounds = 40;
  accept(lint());
  for (int I = 0; I < MaxRounds; ++I) {
    Fixes Round = chooseRound();
    if (!Round.empty() && !isMacroCheck(Round.front()->Check)) {
      shareFacts();
      Round = chooseRound();
    }
    if (Round.empty())
      break;
    tryRound(std::move(Round));
  }
  for (Finding &Found : Current.Findings)
    if (const auto Known = Refused.find({Found.At, Found.Check});
        Known != Refused.end()) {
      Found.Notes.push_back({Found.At, "no automatic fix: " + Known->second});
      Found.Edits.clear();
    }
  Result.Remaining = std::move(Current);
  return std::move(Result);
}

} // namespace cudatidy
