#include "Project/Parse.h"

#include "Analysis/StatusFamily.h"
#include "Project/BodySkipper.h"
#include "Project/ClangRun.h"
#include "Project/PrefixGuard.h"
#include "Source/LlvmVersions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"

namespace cudatidy {
namespace {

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

class LintAction : public ASTFrontendAction {
public:
  LintAction(UnitVisitor &Visitor, UnitResult &Into, Precompiled From)
      : Visitor(Visitor), Into(Into), From(From) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Source = &Visitor.begin(Compiler, File);
    PP.addPPCallbacks(
        std::make_unique<MissingHeaders>(PP, Into.MissingHeaders));
    if (From.Base)
      PP.addPPCallbacks(guardPrefix(*Source, From, Seen));
    auto Skipper =
        std::make_unique<BodySkipper>(*Source, [this](ASTContext &Context) {
          if (!Seen.isFaithful())
            return;
          Into.Failure.clear();
          Visitor.finish(Context, Into);
        });
    if (From.Layer)
      insertAll(Skipper->KeptFunctions, From.Layer->Value.KeptFunctions);
    return Skipper;
  }

  void ExecuteAction() override {
    if (From.Layer) {
      ASTReader &Reader = *getCompilerInstance().getASTReader();
      for (const Inclusion &Each : From.Layer->Value.Inclusions)
        Source->adopt(Reader.TranslateSourceLocation(
                          Reader.getModuleManager().getPrimaryModule(),
                          SourceLocation::getFromRawEncoding(Each.Start)),
                      Each.Skipped);
    }
    ASTFrontendAction::ExecuteAction();
  }

  UnitVisitor &Visitor;
  UnitResult &Into;
  Precompiled From;
  PrefixUse Seen;
  UnitSource *Source = nullptr;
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

/// A header that the file never includes can clash with one of its names.
static bool mayComeFromPrefix(const Note &Error) {
  const StringRef Text = Error.Message;
  return !Text.contains("undeclared") && !Text.starts_with("unknown type") &&
         !Text.starts_with("no member named") &&
         !Text.starts_with("no matching function for call to 'cu");
}

UnitResult Parser::parse(
    const Command &Unit, Precompiled From,
    const std::function<std::unique_ptr<UnitVisitor>()> &MakeVisitor) {
  UnitResult Result;
  Result.Failure = "clang could not start";
  ClangRun Clang;
  Clang.Action =
      std::make_unique<LintAction>(*MakeVisitor().release(), Result, From);
  Clang.From = From;
  Clang.Adjust = [&](CompilerInvocation &Settings) {
    Settings.getFrontendOpts().SkipFunctionBodies = SkipBodies;
  };
  Clang.run(Store, Cuda, Root, Unit);
  const bool MayClash = llvm::any_of(Clang.Errors, mayComeFromPrefix) &&
                        Result.MissingHeaders.empty();
  if (From.Base && (MayClash || !Result.Failure.empty()))
    return parse(Unit, {From.Layer && !MayClash ? From.Base : nullptr},
                 MakeVisitor);
  if (const auto Headers = guessHeaders(Result, Clang.Errors, Unit.With, Store);
      !Headers.empty()) {
    Command Helped = Unit;
    llvm::append_range(Helped.With.ForcedIncludes, Headers);
    return parse(Helped, {From.Base}, MakeVisitor);
  }
  Result.Errors = std::move(Clang.Errors);
  Result.Inputs = std::move(Clang.Inputs);
  Result.UsedLayer = From.Layer != nullptr;
  if (From.Layer)
    llvm::append_range(Result.Inputs, From.Layer->Value.Inputs);
  if (From.Base) {
    Result.Prefix = From.Base->Key;
    Result.PrefixHash = hashOfAll(From.Base->Value.Inputs);
  }
  if (!Result.Failure.empty() && !Result.Errors.empty())
    Result.Failure += ": " + Result.Errors.front().Message;
  return Result;
}

} // namespace cudatidy
