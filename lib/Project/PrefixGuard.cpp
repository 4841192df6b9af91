#include "Project/PrefixGuard.h"

#include "Source/UnitSource.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/BitVector.h"

namespace cudatidy {
namespace {

class IncludeWatcher : public PPCallbacks {
  virtual void included(SourceLocation From, FileEntryRef File,
                        bool IsSystem) = 0;

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) final {
    if (File)
      included(Hash, *File, SrcMgr::isSystem(Kind));
  }
};

class Recorder : public IncludeWatcher {
public:
  Recorder(Preprocessor &PP, Prefix &Into)
      : SM(PP.getSourceManager()), Into(Into) {
    Into.Files = {""};
    Into.Includes.resize(1);
  }

private:
  unsigned indexOf(FileEntryRef File) {
    const auto [Known, IsNew] =
        Indices.try_emplace(&File.getFileEntry(), Into.Files.size());
    if (IsNew) {
      Into.Files.push_back(File.getName().str());
      Into.Includes.emplace_back();
    }
    return Known->second;
  }

  void included(SourceLocation From, FileEntryRef File, bool) override {
    const OptionalFileEntryRef Includer =
        SM.getFileEntryRefForID(SM.getFileID(From));
    const unsigned To = indexOf(File);
    const unsigned Index = Includer ? indexOf(*Includer) : 0;
    Into.Includes[Index].push_back(To);
  }

  const SourceManager &SM;
  Prefix &Into;
  llvm::DenseMap<const FileEntry *, unsigned> Indices;
};

class Guard : public IncludeWatcher {
public:
  Guard(UnitSource &Source, Precompiled From, PrefixUse &Into)
      : Source(Source), Used(From.Base->Value), Into(Into),
        Included(Used.Files.size()) {
    for (const auto &[Index, File] : llvm::enumerate(Used.Files))
      Indices[File] = Index;
    include(0);
    if (!From.Layer)
      return;
    Unguarded = From.Layer->Value.Unguarded;
    for (const unsigned Index : From.Layer->Value.IncludedFromBase)
      include(Index);
    llvm::copy_if(From.Layer->Value.Headers, std::back_inserter(Into.Awaited),
                  isProjectHeader);
  }

private:
  void include(unsigned First) {
    if (!Included[First])
      Into.Included.push_back(First);
    for (std::vector<unsigned> Work{First}; !Work.empty();) {
      const unsigned Index = Work.back();
      Work.pop_back();
      if (!Included[Index])
        llvm::append_range(Work, Used.Includes[Index]);
      Included.set(Index);
    }
  }

  void included(SourceLocation, FileEntryRef File, bool IsSystem) override {
    if (const auto Known = Indices.find(File.getName()); Known != Indices.end())
      include(Known->second);
    if (IsSystem || (Into.Awaited.empty() && Unguarded.empty()))
      return;
    // A header that is itself a link looks for its own includes elsewhere.
    const std::string Path =
        (Source.preprocessor().getFileManager().getCanonicalName(
             File.getDir()) +
         "/" + filename(File.getName()))
            .str();
    if (!std::erase(Into.Awaited, Path))
      Into.Misled |= llvm::is_contained(Unguarded, Path);
  }

  void asked(const Token &Name, const clang::MacroDefinition &Macro) {
    const SourceManager &SM = Source.sourceManager();
    const MacroInfo *Info = Macro.getMacroInfo();
    if (!Info || Source.isForeign(Name.getLocation()))
      return;
    // The layer was planned on the guess that macros tested before it are
    // undefined.
    Into.Misled |= !Into.Awaited.empty();
    if (!SM.isLoadedSourceLocation(Info->getDefinitionLoc()))
      return;
    const auto Known = Indices.find(SM.getFilename(Info->getDefinitionLoc()));
    Into.Misled |= Known != Indices.end() && !Included[Known->second];
  }

  void Ifdef(SourceLocation, const Token &Name,
             const clang::MacroDefinition &Macro) override {
    asked(Name, Macro);
  }
  void Ifndef(SourceLocation, const Token &Name,
              const clang::MacroDefinition &Macro) override {
    asked(Name, Macro);
  }
  void Defined(const Token &Name, const clang::MacroDefinition &Macro,
               SourceRange) override {
    asked(Name, Macro);
  }
  void MacroExpands(const Token &Name, const clang::MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (Source.preprocessor().isParsingIfOrElifDirective())
      asked(Name, Macro);
  }

  UnitSource &Source;
  const Prefix &Used;
  PrefixUse &Into;
  ArrayRef<std::string> Unguarded;
  llvm::BitVector Included;
  llvm::DenseMap<StringRef, unsigned> Indices;
};

} // namespace

std::unique_ptr<PPCallbacks> recordIncludes(Preprocessor &PP, Prefix &Into) {
  return std::make_unique<Recorder>(PP, Into);
}

std::unique_ptr<PPCallbacks> guardPrefix(UnitSource &Source, Precompiled Used,
                                         PrefixUse &Into) {
  return std::make_unique<Guard>(Source, Used, Into);
}

} // namespace cudatidy
