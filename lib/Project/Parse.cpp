#include "Project/Parse.h"

#include "Analysis/StatusFamily.h"
#include "Project/BodySkipper.h"
#include "Project/ParserFiles.h"
#include "Project/PrefixGuard.h"
#include "Source/LlvmVersions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Tooling/Tooling.h"

namespace cudatidy {
namespace {

/// Where the project's own text leads to \p Loc.
Place placeInProject(const SourceManager &SM, SourceLocation Loc) {
  Loc = SM.getFileLoc(Loc);
  while (Loc.isValid() && SM.isInSystemHeader(Loc))
    Loc = SM.getIncludeLoc(SM.getFileID(Loc));
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? Place{realPath(Entry->getName()), Offset} : Place();
}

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

/// A missing header would otherwise be fatal, and hide all that follows it.
class MissingHeaders : public PPCallbacks {
public:
  MissingHeaders(Preprocessor &PP, std::vector<Note> &Into)
      : PP(PP), Into(Into) {}

  bool FileNotFound(StringRef Name) override {
    auto *Current = static_cast<Lexer *>(PP.getCurrentFileLexer());
    Into.push_back(
        {placeInProject(PP.getSourceManager(),
                        Current->getSourceLocation().getLocWithOffset(-1)),
         Name.str()});
    return true;
  }

private:
  Preprocessor &PP;
  std::vector<Note> &Into;
};

class SkippingConsumer : public ASTConsumer {
public:
  SkippingConsumer(UnitSource &Source, std::function<void(ASTContext &)> Done)
      : Skipper(Source), Done(std::move(Done)) {}

  bool shouldSkipFunctionBody(Decl *D) override { return Skipper.canSkip(*D); }
  void HandleTranslationUnit(ASTContext &Context) override { Done(Context); }

private:
  BodySkipper Skipper;
  std::function<void(ASTContext &)> Done;
};

class LintAction : public ASTFrontendAction {
public:
  LintAction(UnitVisitor &Visitor, UnitResult &Into, const Prefix *Shared,
             bool &Misled)
      : Visitor(Visitor), Into(Into), Shared(Shared), Misled(Misled) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    UnitSource &Source = Visitor.begin(Compiler, File);
    PP.addPPCallbacks(
        std::make_unique<MissingHeaders>(PP, Into.MissingHeaders));
    if (Shared)
      PP.addPPCallbacks(guardPrefix(Source, *Shared, Misled));
    return std::make_unique<SkippingConsumer>(Source,
                                              [this](ASTContext &Context) {
                                                Into.Failure.clear();
                                                if (!Misled)
                                                  Visitor.finish(Context, Into);
                                              });
  }

  UnitVisitor &Visitor;
  UnitResult &Into;
  const Prefix *Shared;
  bool &Misled;
};

class PrecompileAction : public GeneratePCHAction {
public:
  explicit PrecompileAction(Prefix &Into) : Into(Into) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(recordIncludes(PP, Into));
    Source.emplace(PP);
    // The list of headers is no file, so its text must go in with them.
    SourceManager &SM = Compiler.getSourceManager();
    SM.setFileIsTransient(*SM.getFileEntryRefForID(SM.getMainFileID()));
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    // Each user would load these functions, only to look for errors in them.
    Both.push_back(
        std::make_unique<SkippingConsumer>(*Source, [&Compiler](ASTContext &) {
          forgetDeferredErrors(Compiler.getSema());
        }));
    Both.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    if (!Both.back())
      return nullptr;

    return std::make_unique<MultiplexConsumer>(std::move(Both));
  }

  Prefix &Into;
  std::optional<UnitSource> Source;
};

class Invocation : public tooling::FrontendActionFactory {
public:
  std::unique_ptr<FrontendAction> Action;
  std::function<void(CompilerInvocation &)> Adjust;
  std::vector<Input> Inputs;
  std::vector<Note> Errors;

  void run(FileStore &Store, const Toolkit &Cuda, StringRef Root,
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

private:
  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Settings,
                     FileManager *Manager,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override {
    Files->startRecording();
    Settings->getFrontendOpts().DisableFree = true;
    Settings->getDiagnosticOpts().ShowCarets = false;
    Settings->getDiagnosticOpts().IgnoreWarnings = true;
    Settings->getLangOpts().RecoveryAST =
        Settings->getLangOpts().RecoveryASTType = true;
    Adjust(*Settings);
    // A third of a small file's parse, and only used in bodies that are
    // skipped.
    if (Settings->getFrontendOpts().SkipFunctionBodies)
      Settings->getPreprocessorOpts().addMacroDef(
          "__CLANG_CUDA_TEXTURE_INTRINSICS_H__");
    return FrontendActionFactory::runInvocation(Settings, Manager, Containers,
                                                Diagnostics);
  }

  IntrusiveRefCntPtr<ParserFiles> Files;
};

} // namespace

/// The headers of the libraries whose names are unknown or whose calls were
/// lost, if a header that is missing may have been meant to bring them in.
static std::vector<std::string> guessHeaders(const UnitResult &Result,
                                             ArrayRef<Note> Errors,
                                             const Flags &With,
                                             FileStore &Store) {
  std::vector<std::string> Headers;
  const auto Add = [&](const StatusFamily *Family) {
    const bool BuiltIn =
        With.Lang == Language::Cuda &&
        (Family == &runtimeFamily() || Family == &driverFamily());
    if (Family && !BuiltIn && !Result.MissingHeaders.empty() &&
        !llvm::is_contained(Headers, Family->Header) &&
        !llvm::is_contained(With.ForcedIncludes, Family->Header))
      Headers.push_back(Family->Header.str());
  };
  for (const Note &Error : Errors)
    Add(familyOfTypeName(
        StringRef(Error.Message).split('\'').second.split('\'').first, {}));
  for (const FileCoverage &File : Result.Coverage)
    for (const auto &[Offset, Is] : File.Sites)
      if (Is == FileCoverage::Lost)
        Add(familyOfCallName(
            Store.read(File.File).value_or("").substr(Offset)));
  return Headers;
}

UnitResult Parser::parse(
    const Command &Unit, const Prefix *Shared, StringRef SharedFile,
    const std::function<std::unique_ptr<UnitVisitor>()> &MakeVisitor) {
  UnitResult Result;
  Result.Failure = "clang could not start";
  bool Misled = false;
  UnitVisitor &Visitor = *MakeVisitor().release();
  Invocation Clang;
  Clang.Action = std::make_unique<LintAction>(Visitor, Result, Shared, Misled);
  Clang.Adjust = [&](CompilerInvocation &Settings) {
    Settings.getFrontendOpts().SkipFunctionBodies = SkipBodies;
    PreprocessorOptions &Options = Settings.getPreprocessorOpts();
    Options.ImplicitPCHInclude = Shared ? SharedFile : "";
    // The cache has checked it, by content, where clang would go by times.
    Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  };
  Clang.run(Store, Cuda, Root, Unit);
  // A header that the file never includes can clash with one of its names.
  const bool MayClash =
      llvm::any_of(Clang.Errors,
                   [](const Note &Error) {
                     const StringRef Text = Error.Message;
                     return !Text.contains("undeclared") &&
                            !Text.starts_with("unknown type") &&
                            !Text.starts_with("no member named") &&
                            !Text.starts_with(
                                "no matching function for call to 'cu");
                   }) &&
      Result.MissingHeaders.empty();
  if (Shared && (Misled || MayClash || !Result.Failure.empty()))
    return parse(Unit, nullptr, "", MakeVisitor);
  if (const auto Headers = guessHeaders(Result, Clang.Errors, Unit.With, Store);
      !Headers.empty()) {
    Command Helped = Unit;
    llvm::append_range(Helped.With.ForcedIncludes, Headers);
    return parse(Helped, Shared, SharedFile, MakeVisitor);
  }
  Result.Errors = std::move(Clang.Errors);
  Result.Inputs = std::move(Clang.Inputs);
  Result.Prefix = Shared ? llvm::sys::path::stem(SharedFile) : "";
  if (!Result.Failure.empty() && !Result.Errors.empty())
    Result.Failure += ": " + Result.Errors.front().Message;
  return Result;
}

void Parser::precompile(Prefix &Planned, StringRef File) {

  const std::string Source = "/cuda-tidy-prefix.h";
  std::string Text;
  for (const std::string &Header : Planned.Headers)
    Text += "#if __has_include(<" + Header + ">)\n#include <" + Header +
            ">\n#endif\n";
  Store.overlay(Source, Text);
  Invocation Clang;
  Clang.Action = std::make_unique<PrecompileAction>(Planned);
  Clang.Adjust = [&](CompilerInvocation &Settings) {
    Settings.getFrontendOpts().SkipFunctionBodies = true;
    Settings.getFrontendOpts().OutputFile = File;
    Settings.getFrontendOpts().IncludeTimestamps = false;
    Settings.getLangOpts().PCHInstantiateTemplates = true;
  };
  Clang.run(Store, Cuda, Root, {Source, Planned.With});
  Planned.Inputs = std::move(Clang.Inputs);
  llvm::erase_if(Planned.Inputs,
                 [&](const Input &Each) { return Each.Path == Source; });
  const auto Written = llvm::MemoryBuffer::getFile(File, false, false);
  Planned.Usable = Clang.Errors.empty() && Written;
  Planned.Checksum = Written ? hashFor((*Written)->getBuffer()) : 0;
  Planned.Stamp = FileStore().stampOf(File);
}

} // namespace cudatidy
