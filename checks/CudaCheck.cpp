#include "checks/CudaCheck.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/YAMLParser.h"

namespace cudatidy {

static constexpr std::pair<StringRef, std::vector<std::string> Settings::*>
    ListOptions[] = {{"StatusTypes", &Settings::StatusTypes},
                     {"LastErrorCheckers", &Settings::LastErrorCheckers},
                     {"CheckedByCallers", &Settings::CheckedByCallers},
                     {"FixWith", &Settings::FixWith}};

CudaCheck::CudaCheck(StringRef Name, tidy::ClangTidyContext *Context,
                     std::shared_ptr<Session> Shared)
    : ClangTidyCheck(Name, Context), Name(Name), Context(*Context),
      Shared(std::move(Shared)),
      CommonOptions("cuda", Context->getOptions().CheckOptions, Context) {
  for (const auto &[Option, List] : ListOptions)
    for (const StringRef Item : llvm::split(CommonOptions.get(Option, ""), ';'))
      if (!Item.trim().empty())
        (Chosen.*List).push_back(Item.trim().str());
  Chosen.Strict = readFlag(CommonOptions, "StrictMode", false);
}

bool CudaCheck::readFlag(const OptionsView &From, StringRef Option,
                         bool Default) const {
  const StringRef Text = From.get(Option, flagText(Default));
  const std::optional<bool> Value =
      Text == "0" || Text == "1" ? Text == "1" : llvm::yaml::parseBool(Text);
  if (!Value)
    configurationDiag("option '%0' takes true or false, not '%1'")
        << Option << Text;
  return Value.value_or(Default);
}

void CudaCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  for (const auto &[Option, List] : ListOptions)
    CommonOptions.store(Map, Option, llvm::join(Chosen.*List, ";"));
  CommonOptions.store(Map, "StrictMode", flagText(Chosen.Strict));
}

void CudaCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                    Preprocessor *) {
  Shared->watch(*PP);
}

void CudaCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

static bool hasOpenBracket(Words Code) {
  return llvm::any_of(Code, [](const Word &W) {
    return !W.ToPartner && W.isAny({"(", "[", "{"});
  });
}

void CudaCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  if (!Shared->source().mainFile())
    return;
  Unit &U = Shared->analyse(*Result.Context, Chosen);
  // Until a bracket that is being typed is closed, paths mean nothing.
  if (Context.areDiagsSelfContained() && U.hasErrors() && !isMacroCheck(Name) &&
      hasOpenBracket(U.source().mainFile()->Code))
    return;
  inspect(U);
}

void CudaCheck::report(Report Found) {
  if (!Found.Where || Found.Where.File->Foreign)
    return;
  if (llvm::any_of(llvm::concat<Change>(Found.Mend.Changes, Found.Mend.Prelude),
                   [](const Change &C) { return C.At.File->Foreign; }))
    Found.Mend = Fix::blockedBy("it would change a system header");
  if (Found.Mend.Changes.empty() && Found.Mend.Obstacle.empty())
    Found.Mend.Obstacle = "there is more than one way to mend this";
  if (!Found.Mend.Obstacle.empty())
    Found.note(Found.Where, "no automatic fix: " + Found.Mend.Obstacle);
  if (!Found.Mend.Caveat.empty())
    Found.note(Found.Where, Found.Mend.Caveat);
  llvm::erase_if(Found.Notes, [](const auto &Note) { return !Note.first; });
  if (hostSettles())
    handToProject(Found);
  else
    emitDiagnostics(std::move(Found));
}

static std::vector<Edit> editsOf(ArrayRef<Change> Changes) {
  std::vector<Edit> Edits;
  for (const Change &C : Changes)
    Edits.push_back({C.At.place(), C.Length, C.Text});
  return Edits;
}

void CudaCheck::handToProject(const Report &Found) {
  // The bare diagnostic shows whether NOLINT and the filters let it through.
  diag(Found.Where.location(), "%0") << Found.Message;
  Finding &New = Shared->project()->Findings.emplace_back();
  New.Check = Name;
  New.At = Found.Where.place();
  New.Message = Found.Message;
  for (const auto &[At, Text] : Found.Notes)
    New.Notes.push_back({At.place(), Text});
  New.Edits = editsOf(Found.Mend.Changes);
  New.Prelude = editsOf(Found.Mend.Prelude);
  New.RewrittenMacro = Found.Mend.RewrittenMacro;
  New.Caveat = Found.Mend.Caveat;
  New.Unless = Found.Unless;
}

static std::vector<FixItHint> hintsFor(ArrayRef<Change> Changes) {
  std::map<StringRef, const SourceFile *> Files;
  for (const Change &C : Changes)
    Files[C.At.File->Path] = C.At.File;
  std::vector<FixItHint> Hints;
  for (const Edit &Each : joinTouching(editsOf(Changes))) {
    const SourceFile &File = *Files[Each.At.File];
    Hints.push_back(FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(
            File.locationOf(Each.At.Offset),
            File.locationOf(Each.At.Offset + Each.Length)),
        Each.Text));
  }
  return Hints;
}

void CudaCheck::emitDiagnostics(Report Found) {
  const bool InEditor = Context.areDiagsSelfContained();
  if (Found.Doubtful && InEditor)
    Found.Message += " (depends on other files: run cuda-tidy to be sure)";
  else if (Found.Doubtful)
    Found.note(Found.Where, "this depends on other files, which cuda-tidy "
                            "reads and clang-tidy does not");

  std::vector<Change> Changes;
  for (const Change &C : Found.Mend.Prelude)
    if (!Shared->PreludeGiven.contains({C.At, C.Text}))
      Changes.push_back(C);
  llvm::append_range(Changes, Found.Mend.Changes);
  const std::vector<FixItHint> Hints = hintsFor(Changes);
  const bool OnRequest = !Found.Mend.RewrittenMacro.empty();

  const unsigned Suppressed = Context.getStats().ErrorsIgnoredNOLINT;
  diag(Found.Where.location(), "%0")
      << Found.Message << (OnRequest ? ArrayRef<FixItHint>() : ArrayRef(Hints));
  if (!InEditor && Context.getGlobalOptions().LineFilter.empty() &&
      Context.getStats().ErrorsIgnoredNOLINT == Suppressed)
    for (const Change &C : Found.Mend.Prelude)
      Shared->PreludeGiven.emplace(C.At, C.Text);
  for (const auto &[At, Text] : Found.Notes)
    diag(At.location(), "%0", DiagnosticIDs::Note) << Text;
  if (OnRequest)
    diag(Found.Where.location(),
         "make it one statement; uses in other files may then need semicolons",
         DiagnosticIDs::Note)
        << Hints;
}

} // namespace cudatidy
