#include "tools/cuda-tidy/TidyHost.h"

#include "Report/CheckPages.h"

#include "Source/LlvmVersions.h"
#include "checks/Checks.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace cudatidy {
namespace {

class CheckRunner : public UnitVisitor {
public:
  CheckRunner(const tidy::ClangTidyOptions &Options, StringRef Root,
              const ProjectFacts &Facts)
      : Link{Root.str(), Facts, {}},
        Context(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(),
            tidy::ClangTidyOptions::getDefaults().merge(Options, 0))),
        Consumer(Context), Engine(attachDiagnostics(Context, Consumer)) {}

  UnitSource &begin(CompilerInstance &Compiler, StringRef File) override {
    Context.setSourceManager(&Compiler.getSourceManager());
    Context.setCurrentFile(File);
    Context.setASTContext(&Compiler.getASTContext());
    Shared->watch(Compiler.getPreprocessor());
    tidy::ClangTidyCheckFactories Factories;
    registerChecks(Factories,
                   [this](tidy::ClangTidyContext *) { return Shared; });
    Checks = Factories.createChecksForLanguage(&Context);
    for (const auto &Check : Checks)
      Check->registerMatchers(&Finder);
    return Shared->source();
  }

  void finish(ASTContext &Ast, UnitResult &Into) override {
    // Not matchAST, which would load and walk every header.
    Finder.match(*Ast.getTranslationUnitDecl(), Ast);
    Unit &U = Shared->analyse(Ast, {});
    Into.Flow = U.flow();

    Into.Coverage = accountForSites(U);
    if (Checks.empty())
      for (FileCoverage &File : Into.Coverage)
        File.Sites.clear();
    Into.Facts = {shareableCheckers(U, Shared->chooser().catalog()),
                  Shared->chooser().contexts().teardownElsewhere()};
    keepUnsuppressed(Into);
  }

private:
  void keepUnsuppressed(UnitResult &Into) {
    std::set<std::pair<Place, std::string>> Passed;
    llvm::StringMap<std::string> RealPaths;
    for (const tidy::ClangTidyError &Each : Consumer.take()) {
      std::string &Path = RealPaths[Each.Message.FilePath];
      if (Path.empty())
        Path = realPath(Each.Message.FilePath);
      Passed.emplace(Place{Path, Each.Message.FileOffset}, Each.DiagnosticName);
      if (Each.DiagnosticName == "clang-tidy-config")
        Into.Failure = Each.Message.Message;
    }
    const bool Narrowed =
        llvm::any_of(checkPages(), [&](const CheckPage &Page) {
          return Context.treatAsError(Page.Name);
        });
    for (Finding &Found : Link.Findings) {
      Found.IsError = Context.treatAsError(Found.Check);
      Found.FailsRun = Found.IsError || !Narrowed;
      if (Passed.contains({Found.At, Found.Check}))
        Into.Findings.push_back(std::move(Found));
    }
  }

  ProjectLink Link;
  std::shared_ptr<Session> Shared = std::make_shared<Session>(&Link);
  tidy::ClangTidyContext Context;
  tidy::ClangTidyDiagnosticConsumer Consumer;
  std::unique_ptr<DiagnosticsEngine> Engine;
  std::vector<std::unique_ptr<tidy::ClangTidyCheck>> Checks;
  ast_matchers::MatchFinder Finder;
};

} // namespace

std::string TidyHost::settingsFor(StringRef File) {
  return tidy::configurationAsText(Config.optionsFor(File));
}

std::unique_ptr<UnitVisitor> TidyHost::visitorFor(StringRef File,
                                                  StringRef Root,
                                                  const ProjectFacts &Facts) {
  return std::make_unique<CheckRunner>(Config.optionsFor(File), Root, Facts);
}

} // namespace cudatidy
