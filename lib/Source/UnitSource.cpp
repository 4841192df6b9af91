#include "Source/UnitSource.h"

#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

StringRef Spot::name() const {
  return File->Text.substr(Offset).take_while(
      [](char C) { return llvm::isAlnum(C) || C == '_'; });
}

const MacroDefinition *Spot::enclosingMacro() const {
  const auto Found =
      llvm::partition_point(File->Macros, [&](const MacroDefinition &M) {
        return M.end() <= Offset;
      });
  return Found != File->Macros.end() && Found->HashOffset <= Offset ? &*Found
                                                                    : nullptr;
}

Span wordSpan(Spot At) {
  if (!At)
    return {};
  Span Found{At.File, At.enclosingMacro()};
  Found.First = Found.Last = firstWordFrom(Found.words(), At.Offset);
  const Word &First = wordAt(Found.words(), Found.First);
  return !First.Text.empty() && First.Offset == At.Offset ? Found : Span();
}

class UnitSource::SkipRecorder : public PPCallbacks {
public:
  SkipRecorder(const SourceManager &SM, std::shared_ptr<SkippedRanges> Into)
      : SM(SM), Into(std::move(Into)) {}

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    const auto [File, Begin] = SM.getDecomposedLoc(Range.getBegin());
    Into->ByFile[File].push_back({Begin, SM.getFileOffset(Range.getEnd())});
  }

private:
  const SourceManager &SM;
  std::shared_ptr<SkippedRanges> Into;
};

UnitSource::UnitSource(Preprocessor &PP)
    : PP(PP), SM(PP.getSourceManager()),
      Skipped(std::make_shared<SkippedRanges>()) {
  PP.addPPCallbacks(std::make_unique<SkipRecorder>(SM, Skipped));
}

StringRef UnitSource::pathOf(FileID File) {
  const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  return Entry ? SM.getFileManager().getCanonicalName(*Entry) : "";
}

const SourceFile *UnitSource::fileOf(FileID File) {
  if (const auto Known = Files.find(File); Known != Files.end())
    return Known->second;
  const StringRef Path = pathOf(File);
  if (Path.empty())
    return nullptr;
  // An editor's preamble holds the top of the main file under another ID.
  if (File != SM.getMainFileID() && Path == pathOf(SM.getMainFileID()))
    mainFile();
  std::unique_ptr<SourceFile> &Scanned = FilesByPath[Path];
  if (!Scanned) {
    const SourceLocation Start = SM.getLocForStartOfFile(File);
    Scanned = std::make_unique<SourceFile>(SourceFile{
        scanText(SM.getBufferData(File)), Path.str(), Start, isForeign(Start)});
  }
  Inclusions[Scanned.get()].push_back(File);
  return Files[File] = Scanned.get();
}

std::vector<Inclusion> UnitSource::inclusions() {
  std::vector<Inclusion> Found;
  for (unsigned I = 1, End = SM.local_sloc_entry_size(); I < End; ++I) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
    if (!Entry.isFile() ||
        SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const auto Start = SourceLocation::getFromRawEncoding(Entry.getOffset());
    if (const FileID File = SM.getFileID(Start); File != SM.getMainFileID() &&
                                                 !isForeign(Start) &&
                                                 !pathOf(File).empty())
      Found.push_back({Entry.getOffset(), Skipped->ByFile.lookup(File)});
  }
  return Found;
}

void UnitSource::adopt(SourceLocation Start, ArrayRef<SkippedRange> Ranges) {
  Skipped->ByFile[Adopted.emplace_back(SM.getFileID(Start))] = Ranges;
}

/// Sorts all but the first \p Fixed files.
static void sortByPath(std::vector<const SourceFile *> &Files, size_t Fixed) {
  llvm::sort(llvm::drop_begin(Files, Fixed),
             [](const SourceFile *A, const SourceFile *B) {
               return A->Path < B->Path;
             });
}

ArrayRef<const SourceFile *> UnitSource::projectFiles() {
  if (!ProjectFiles.empty())
    return ProjectFiles;
  const auto Add = [&](FileID Read) {
    const SourceFile *File = fileOf(Read);
    if (File && !File->Foreign && !llvm::is_contained(ProjectFiles, File))
      ProjectFiles.push_back(File);
  };
  Add(SM.getMainFileID());
  const size_t Main = ProjectFiles.size();
  for (const FileID File : Adopted)
    Add(File);
  for (const Inclusion &Each : inclusions())
    Add(SM.getFileID(SourceLocation::getFromRawEncoding(Each.Start)));
  sortByPath(ProjectFiles, Main);
  return ProjectFiles;
}

/// The macros that the main file and the project's headers below it define. To
/// list all of a preamble's would load thousands, at every keystroke.
static std::vector<IdentifierInfo *> macroNamesInHeaders(Preprocessor &PP) {
  SourceManager &SM = PP.getSourceManager();
  FileManager &Files = PP.getFileManager();
  SmallVector<StringRef> Folders(1);
  for (const DirectoryLookup &Folder :
       PP.getHeaderSearchInfo().search_dir_range())
    if (!Folder.isSystemHeaderDirectory() &&
        !Files.getOptionalFileRef((Folder.getName() + "/driver_types.h").str()))
      Folders.push_back(Folder.getName());
  std::vector<IdentifierInfo *> Names;
  llvm::DenseSet<const FileEntry *> Seen;
  for (SmallVector<OptionalFileEntryRef> Work{
           SM.getFileEntryRefForID(SM.getMainFileID())};
       !Work.empty();) {
    const OptionalFileEntryRef File = Work.pop_back_val();
    const auto Text = File && Seen.insert(&File->getFileEntry()).second
                          ? SM.getMemoryBufferForFileOrNone(*File)
                          : std::nullopt;
    if (!Text)
      continue;
    for (const StringRef Name :
         namesAfterDirective(Text->getBuffer(), "define"))
      Names.push_back(PP.getIdentifierInfo(Name));
    Folders.front() = File->getDir().getName();
    for (const StringRef Name :
         namesAfterDirective(Text->getBuffer(), "include"))
      for (const StringRef Folder : Folders)
        Work.push_back(Files.getOptionalFileRef((Folder + "/" + Name).str()));
  }
  return Names;
}

ArrayRef<const SourceFile *> UnitSource::macroFiles() {
  if (!PP.getPreprocessorOpts().PrecompiledPreambleBytes.first)
    return projectFiles();
  if (!MacroFiles.empty())
    return MacroFiles;
  MacroFiles = projectFiles();
  const size_t Local = MacroFiles.size();
  for (IdentifierInfo *Name : macroNamesInHeaders(PP)) {
    const MacroInfo *Macro = PP.getMacroInfo(Name);
    if (!Macro || isForeign(Macro->getDefinitionLoc()))
      continue;
    const SourceFile *File = fileOf(SM.getFileID(Macro->getDefinitionLoc()));
    if (File && !llvm::is_contained(MacroFiles, File))
      MacroFiles.push_back(File);
  }
  sortByPath(MacroFiles, Local);
  return MacroFiles;
}

bool UnitSource::isInToolkit(SourceLocation Loc) {
  if (Loc.isInvalid())
    return false;
  const FileID File = SM.getFileID(SM.getExpansionLoc(Loc));
  const auto [Known, IsNew] = InToolkit.try_emplace(File);
  if (!IsNew)
    return Known->second;
  if (!ToolkitFolder) {
    ToolkitFolder.emplace();
    FileManager &Manager = SM.getFileManager();
    for (const DirectoryLookup &Folder :
         PP.getHeaderSearchInfo().search_dir_range())
      if (auto Marker = Manager.getOptionalFileRef(
              (Folder.getName() + "/driver_types.h").str())) {
        *ToolkitFolder =
            (Manager.getCanonicalName(Marker->getDir()) + "/").str();
        break;
      }
  }
  return Known->second = !ToolkitFolder->empty() &&
                         pathOf(File).starts_with(*ToolkitFolder);
}

bool UnitSource::mentionsCuda(SourceLocation Loc) {
  const FileID File = SM.getFileID(SM.getExpansionLoc(Loc));
  const auto [Known, IsNew] = MentionsCuda.try_emplace(File);
  if (IsNew)
    Known->second =
        SM.getBufferData(File).contains("cuda") &&
        !SM.getBufferName(SM.getLocForStartOfFile(File))
             .starts_with(
                 PP.getHeaderSearchInfo().getHeaderSearchOpts().ResourceDir +
                 "/");
  return Known->second;
}

bool UnitSource::isForeign(SourceLocation Loc) {
  if (Loc.isInvalid())
    return true;
  Loc = SM.getExpansionLoc(Loc);
  return SM.isInSystemHeader(Loc) || isInToolkit(Loc);
}

Spot UnitSource::spotAt(SourceLocation FileLoc) {
  if (FileLoc.isInvalid())
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(FileLoc);
  const SourceFile *Scanned = fileOf(File);
  if (!Scanned || Offset > Scanned->Text.size())
    return {};
  // A token that follows a line splice directly is located at the splice.
  const StringRef Rest = Scanned->Text.substr(Offset);
  const size_t Splice =
      Rest.starts_with("\\") ? Rest.size() - Rest.ltrim("\\ \t\r\n").size() : 0;
  return {Scanned, static_cast<unsigned>(Offset + Splice)};
}

Spot UnitSource::written(SourceLocation Loc) {
  return spotAt(SM.getFileLoc(Loc));
}

Spot UnitSource::spelled(SourceLocation Loc) {
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    const SourceLocation Spelling = SM.getSpellingLoc(Loc);
    if (!isForeign(Spelling))
      if (const Spot At = spotAt(Spelling))
        return At;
  }
  return spotAt(Loc);
}

/// \p Loc, and its place in each macro around it that it begins or ends.
static SmallVector<SourceLocation, 4> edgesOf(SourceLocation Loc, bool IsEnd,
                                              const Preprocessor &PP) {
  const SourceManager &SM = PP.getSourceManager();
  SmallVector<SourceLocation, 4> Edges{Loc};
  while (Loc.isMacroID()) {
    const auto Length = static_cast<int>(Lexer::MeasureTokenLength(
        SM.getSpellingLoc(Loc), SM, PP.getLangOpts()));
    if (IsEnd ? !SM.isAtEndOfImmediateMacroExpansion(
                    Loc.getLocWithOffset(Length), &Loc)
              : !SM.isAtStartOfImmediateMacroExpansion(Loc, &Loc))
      break;
    Edges.push_back(Loc);
  }
  return Edges;
}

Span UnitSource::spanOf(SourceRange Range) {
  SourceLocation Begin = Range.getBegin();
  SourceLocation End = Range.getEnd();
  while (SM.isMacroArgExpansion(Begin) && SM.isMacroArgExpansion(End) &&
         SM.getImmediateExpansionRange(Begin).getBegin() ==
             SM.getImmediateExpansionRange(End).getBegin()) {
    Begin = SM.getImmediateSpellingLoc(Begin);
    End = SM.getImmediateSpellingLoc(End);
  }
  const auto Begins = edgesOf(Begin, /*IsEnd=*/false, PP);
  const auto Ends = edgesOf(End, /*IsEnd=*/true, PP);
  for (const SourceLocation From : llvm::reverse(Begins))
    for (const SourceLocation To : llvm::reverse(Ends)) {
      if (From.isInvalid() || SM.getFileID(From) != SM.getFileID(To))
        continue;
      Span Found = wordSpan(spotAt(SM.getSpellingLoc(From)));
      const Span Last = wordSpan(spotAt(SM.getSpellingLoc(To)));
      if (!Found || Found.File->Foreign || Last.File != Found.File ||
          Last.Inside != Found.Inside || Last.Last < Found.First)
        continue;
      Found.Last = Last.Last;
      return Found;
    }
  return {};
}

bool UnitSource::isInactive(Spot At) const {
  const auto Included = Inclusions.find(At.File);
  return Included != Inclusions.end() &&
         llvm::all_of(Included->second, [&](FileID File) {
           const auto Ranges = Skipped->ByFile.find(File);
           if (Ranges == Skipped->ByFile.end())
             return false;
           const auto Range =
               llvm::partition_point(Ranges->second, [&](const auto &R) {
                 return R.End <= At.Offset;
               });
           return Range != Ranges->second.end() && Range->Begin <= At.Offset;
         });
}

SmallVector<UnitSource::Expansion, 4>
UnitSource::expansionsAround(SourceLocation Loc) const {
  SmallVector<Expansion, 4> Around;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    const bool AsArgument = SM.isMacroArgExpansion(Loc);
    SourceLocation Name = SM.getImmediateExpansionRange(Loc).getBegin();
    if (AsArgument)
      Name = SM.getImmediateExpansionRange(Name).getBegin();
    const SourceLocation Spelling = SM.getSpellingLoc(Name);
    Around.push_back(
        {{SM.getCharacterData(Spelling),
          Lexer::MeasureTokenLength(Spelling, SM, PP.getLangOpts())},
         Name,
         AsArgument});
  }
  return Around;
}

} // namespace cudatidy
