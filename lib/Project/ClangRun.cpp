#include "Project/ClangRun.h"

#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace cudatidy {

Place placeInProject(const SourceManager &SM, SourceLocation Loc) {
  Loc = SM.getFileLoc(Loc);
  while (Loc.isValid() && SM.isInSystemHeader(Loc))
    Loc = SM.getIncludeLoc(SM.getFileID(Loc));
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? Place{realPath(Entry->getName()), Offset} : Place();
}

namespace {

class ErrorCollector : public DiagnosticConsumer {
public:
  explicit ErrorCollector(std::vector<Note> &Into) : Into(Into) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    constexpr size_t MaxErrors = 2000;
    if (Level < DiagnosticsEngine::Error || Into.size() >= MaxErrors)
      return;
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Into.push_back(
        {Info.hasSourceManager() && Info.getLocation().isValid()
             ? placeInProject(Info.getSourceManager(), Info.getLocation())
             : Place(),
         Message.str().str()});
  }

private:
  std::vector<Note> &Into;
};

} // namespace

void ClangRun::run(FileStore &Store, const Toolkit &Cuda, StringRef Root,
                   const Command &Unit) {
  Files = llvm::makeIntrusiveRefCnt<ParserFiles>(Store, [&](StringRef Path) {
    return isWithin(Path, Cuda.IncludeFolder) ||
           isWithin(Path, Cuda.ResourceFolder) ||
           (!isWithin(Path, Root) &&
            (Path.starts_with("/usr/") || Path.starts_with("/lib/") ||
             Path.starts_with("/../")));
  });
  std::vector<std::string> Arguments = Cuda.clangArguments(Unit.With);
  Arguments.insert(Arguments.end(), {"-fsyntax-only", Unit.File});
  const auto Manager =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Files);
  ErrorCollector Collector(Errors);
  tooling::ToolInvocation Driver(Arguments, this, Manager.get(),
                                 std::make_shared<PCHContainerOperations>());
  Driver.setDiagnosticConsumer(&Collector);
  Driver.run();
  Inputs = Files->inputs();
}

bool ClangRun::runInvocation(std::shared_ptr<CompilerInvocation> Settings,
                             FileManager *Manager,
                             std::shared_ptr<PCHContainerOperations> Containers,
                             DiagnosticConsumer *Diagnostics) {
  Files->startRecording();
  Settings->getFrontendOpts().DisableFree = true;
  Settings->getDiagnosticOpts().ShowCarets = false;
  Settings->getDiagnosticOpts().IgnoreWarnings = true;
  Settings->getLangOpts().RecoveryAST =
      Settings->getLangOpts().RecoveryASTType = true;
  PreprocessorOptions &Options = Settings->getPreprocessorOpts();
  if (From.Base)
    Options.ImplicitPCHInclude = (From.Layer ? From.Layer : From.Base)->File;
  // A layer has defined them, and may have undefined some since.
  if (From.Layer)
    Options.Macros.clear();
  // The cache has checked it, by content, where clang would go by times.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  Adjust(*Settings);
  // A third of a small file's parse, and only used in bodies that are
  // skipped.
  if (Settings->getFrontendOpts().SkipFunctionBodies)
    Options.addMacroDef("__CLANG_CUDA_TEXTURE_INTRINSICS_H__");
  return FrontendActionFactory::runInvocation(Settings, Manager, Containers,
                                              Diagnostics);
}

} // namespace cudatidy
