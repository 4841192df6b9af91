#include "Project/BodySkipper.h"
#include "Project/ClangRun.h"
#include "Project/Parse.h"
#include "Project/PrefixGuard.h"
#include "Source/LlvmVersions.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace cudatidy {
namespace {

class PrecompileAction : public GeneratePCHAction {
public:
  PrecompileAction(Prefix &Into, const StoredPrefix *Base)
      : Into(Into), Base(Base) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Source.emplace(PP);
    PP.addPPCallbacks(Base ? guardPrefix(*Source, {Base}, Seen)
                           : recordIncludes(PP, Into));
    // The list of headers is no file, so its text must go in with them.
    SourceManager &SM = Compiler.getSourceManager();
    SM.setFileIsTransient(*SM.getFileEntryRefForID(SM.getMainFileID()));
    auto Skipping = std::make_unique<BodySkipper>(
        *Source, [this](ASTContext &) { finish(); });
    Skipper = Skipping.get();
    std::vector<std::unique_ptr<ASTConsumer>> Both;
    Both.push_back(std::move(Skipping));
    Both.push_back(GeneratePCHAction::CreateASTConsumer(Compiler, File));
    return Both.back() ? std::make_unique<MultiplexConsumer>(std::move(Both))
                       : nullptr;
  }

  /// Its users include it again, which must then do nothing.
  void markAsRead(const std::string &Header) {
    Preprocessor &PP = Source->preprocessor();
    HeaderSearch &Search = PP.getHeaderSearchInfo();
    const OptionalFileEntryRef File =
        PP.getFileManager().getOptionalFileRef(Header);
    if (File && !Search.isFileMultipleIncludeGuarded(*File)) {
      Search.MarkFileIncludeOnce(*File);
      Into.Unguarded.push_back(Header);
    }
  }

  void finish() {
    // Each user would load these functions, only to look for errors in them.
    forgetDeferredErrors(getCompilerInstance().getSema());
    Into.Usable = Seen.isFaithful();
    if (!Base)
      return;
    for (const std::string &Header : Into.Headers)
      if (isProjectHeader(Header))
        markAsRead(Header);
    Into.BaseChecksum = Base->Value.Checksum;
    Into.IncludedFromBase = Seen.Included;
    Into.Inclusions = Source->inclusions();
    for (const StringRef Name : Skipper->KeptFunctions.keys())
      Into.KeptFunctions.push_back(Name.str());
  }

  Prefix &Into;
  const StoredPrefix *Base;
  PrefixUse Seen;
  std::optional<UnitSource> Source;
  BodySkipper *Skipper = nullptr;
};

} // namespace

void Parser::precompile(Prefix &Planned, StringRef File,
                        const StoredPrefix *Base, unsigned Retries) {
  const std::string Source = Base ? "/cuda-tidy-layer.h" : "/cuda-tidy-base.h";
  std::string Text;
  std::map<unsigned, std::string> HeaderEndingAt;
  for (const std::string &Header : Planned.Headers) {
    Text += "#if __has_include(<" + Header + ">)\n#include <" + Header +
            ">\n#endif\n";
    HeaderEndingAt[Text.size()] = Header;
  }
  Store.overlay(Source, Text);
  ClangRun Clang;
  Clang.Action = std::make_unique<PrecompileAction>(Planned, Base);
  Clang.From = {Base};
  Clang.Adjust = [&](CompilerInvocation &Settings) {
    Settings.getFrontendOpts().SkipFunctionBodies = true;
    Settings.getFrontendOpts().OutputFile = File;
    Settings.getFrontendOpts().IncludeTimestamps = false;
    Settings.getLangOpts().PCHInstantiateTemplates = true;
  };
  Clang.run(Store, Cuda, Root, {Source, Planned.With});
  // Headers are picked from all #if branches, so some are not for this
  // language.
  size_t Dropped = 0;
  for (const Note &Error : Clang.Errors)
    if (const auto Blamed = HeaderEndingAt.upper_bound(Error.At.Offset);
        !Base && Error.At.File == Source && Blamed != HeaderEndingAt.end())
      Dropped += std::erase(Planned.Headers, Blamed->second);
  if (Dropped && Retries)
    return precompile(Planned, File, Base, Retries - 1);
  Planned.Inputs = std::move(Clang.Inputs);
  llvm::erase_if(Planned.Inputs,
                 [&](const Input &Each) { return Each.Path == Source; });
  const auto Written = llvm::MemoryBuffer::getFile(File, false, false);
  Planned.Usable &= Clang.Errors.empty() && Written;
  Planned.Checksum = Written ? hashFor((*Written)->getBuffer()) : 0;
  Planned.Stamp = FileStore().stampOf(File);
}

} // namespace cudatidy
