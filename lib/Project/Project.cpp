#include "Project/Project.h"

#include "Project/Arguments.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {

static std::string currentFolder() { return realPath("."); }

/// A folder that holds much besides one project.
static bool isTooBroad(StringRef Folder) {
  SmallString<128> Home;
  llvm::sys::path::home_directory(Home);
  return Folder == Home || llvm::is_contained({"/", "/tmp", "/home"}, Folder);
}

static std::string folderOf(const std::string &Path) {
  return fs::is_directory(Path) ? Path : parent_path(Path).str();
}

static std::string folderAround(ArrayRef<std::string> Paths) {
  std::string Common = folderOf(Paths.front());
  for (const std::string &Path : Paths)
    Common = commonFolder(Common, Path);
  const std::string Here = currentFolder();
  return isWithin(Common, Here) && !isTooBroad(Here) ? Here : Common;
}

/// Where the sources that \p Listed names are, less the generated ones.
static Expected<std::string> sourceFolderOf(const Database &Listed) {
  std::vector<std::string> Files = Listed.files();
  llvm::erase_if(Files, [](StringRef File) { return !fs::exists(File); });
  if (Files.empty())
    return failure("'" + Listed.path() +
                   "' names no source file that exists; generate it again");
  const auto IsGenerated = [&](StringRef File) {
    return isWithin(File, parent_path(Listed.path()));
  };
  if (!llvm::all_of(Files, IsGenerated))
    llvm::erase_if(Files, IsGenerated);
  const std::string Checkout = checkoutAround(Files.front());
  const std::string Around = folderAround(Files);
  return !Checkout.empty() && isWithin(Checkout, Around) ? Checkout : Around;
}

Error Project::findFiles(const ProjectOptions &Given) {
  for (const std::string &Path : Given.Paths) {
    if (const std::error_code Failed = fs::access(Path, fs::AccessMode::Exist))
      return failure("cannot read '" + Path + "': " + Failed.message() +
                     "; name a source file or a folder");
    if (!fs::is_directory(Path) &&
        (!isSource(Path) || !fs::is_regular_file(Path)))
      return failure("'" + Path +
                     "' is not a CUDA, C or C++ file; name one, or a folder");
    Paths.push_back(realPath(absolutePath(Path, currentFolder())));
  }
  if (Paths.empty()) {
    Expected<std::string> Whole =
        Listed ? sourceFolderOf(*Listed) : currentFolder();
    if (!Whole)
      return Whole.takeError();
    Paths.push_back(*Whole);
  }

  const std::string Around = folderAround(Paths);
  Root = checkoutAround(Around);
  if (!Root.empty() && !isTooBroad(Root))
    Tree.addFolder(Root);
  // What a checkout ignores is a project of its own.
  if (llvm::none_of(Paths,
                    [&](StringRef Path) { return Tree.hasFilesIn(Path); })) {
    Tree = {};
    Root = Around;
    Tree.addFolder(Root, !isTooBroad(Root) || llvm::is_contained(Paths, Root));
  }
  for (const std::string &Path : Paths)
    if (fs::is_directory(Path))
      Tree.addFolder(Path);
    else
      Tree.addFile(Path);
  for (const std::string &Pattern : Given.Excludes) {
    const bool IsPath = StringRef(Pattern).starts_with("/") ||
                        StringRef(Pattern).starts_with("../");
    if (IsPath)
      Excluded.add("/", absolutePath(Pattern, currentFolder()));
    else
      Excluded.add(isWithin(currentFolder(), Root) ? currentFolder() : Root,
                   Pattern);
  }
  return Error::success();
}

Expected<std::unique_ptr<Project>> Project::open(const ProjectOptions &Given) {
  std::unique_ptr<Project> New(new Project);
  const auto Load = [&](StringRef Path) {
    return Path.empty() ? Error::success()
                        : Database::load(absolutePath(Path, currentFolder()))
                              .moveInto(New->Listed);
  };
  if (Error Failed = Load(Given.DatabasePath))
    return Failed;
  if (Error Failed = New->findFiles(Given))
    return Failed;
  std::string Folder = New->Paths.size() == 1 ? folderOf(New->Paths.front())
                                              : folderAround(New->Paths);
  for (; !New->Listed && isWithin(Folder, New->Root) && !isTooBroad(Folder);
       Folder = parent_path(Folder).str())
    if (Error Failed = Load(Database::findIn(Folder)))
      return Failed;
  if (Error Failed = translateFlags(Given.CompilerFlags, currentFolder(),
                                    *llvm::vfs::getRealFileSystem())
                         .moveInto(New->Extra))
    return Failed;
  if (Error Failed =
          findToolkit(Given.CudaPath, New->Listed ? New->Listed->nvcc() : "")
              .moveInto(New->Cuda))
    return Failed;
  if (New->Tree.unreadable().empty() &&
      llvm::none_of(New->Paths,
                    [&](StringRef Path) { return New->Tree.hasFilesIn(Path); }))
    return failure("there is no CUDA, C or C++ file in '" + New->Paths.front() +
                   "'; name the folder that has the sources");
  return New;
}

bool Project::isExcluded(StringRef File) const {
  return Excluded.hides(File, "/") || isWithin(File, Cuda.IncludeFolder) ||
         isWithin(File, Cuda.DialectFolder);
}

bool Project::isRequested(StringRef Path) const {
  return !isExcluded(Path) && !Excluded.ignores(Path, true) &&
         llvm::any_of(Paths,
                      [&](StringRef Given) { return isWithin(Path, Given); });
}

bool Project::isListed(const std::string &File) const {
  return Listed && Listed->lists(File);
}

std::vector<std::string> Project::requested() const {
  std::set<std::string> Files;
  for (const std::string &Path : Paths)
    for (auto It = Tree.files().lower_bound(Path);
         It != Tree.files().end() && It->starts_with(Path); ++It)
      if (isWithin(*It, Path) && !isExcluded(*It))
        Files.insert(*It);
  return {Files.begin(), Files.end()};
}

bool Project::isUnit(const std::string &File) {
  return isListed(File) || (!isHeader(File) && Graph.includersOf(File).empty());
}

bool Project::isOutsideBuild(const std::string &File) {
  return Listed && !isListed(File) && !isHeader(File) &&
         languageOf(File) != Language::Cuda && !Graph.usesCuda(File);
}

bool Project::reachesCuda(const PlannedUnit &Unit) {
  return Unit.Run.With.Lang == Language::Cuda ||
         llvm::any_of(Unit.Reads.Files,
                      [&](StringRef File) { return Graph.usesCuda(File); });
}

PlannedUnit Project::complete(Command Run) {
  Flags &With = Run.With;
  const bool Guessing = !isListed(Run.File);
  // These come last in any case, as system folders.
  for (std::vector<std::string> *Folders : {&With.Folders, &With.SystemFolders})
    llvm::erase_if(*Folders, [&](StringRef Folder) {
      const std::string &Real = Graph.realPathOf(Folder);
      return Real == Cuda.IncludeFolder || Real == Cuda.IncludeFolder + "/cccl";
    });
  Reach Reads = Graph.follow(Run, Guessing);
  if (With.Lang == Language::Unknown) {
    With.Lang = languageOf(Run.File);
    // The build must pass "-x cu", or include it in a CUDA file.
    if (Guessing && With.Lang != Language::C && Graph.hasKernels(Run.File))
      With.Lang = Language::Cuda;
  }
  if (With.Lang == Language::Unknown)
    With.Lang = Language::Cxx;
  // A header may count on its includer for the runtime.
  if (isHeader(Run.File) && With.Lang != Language::Cuda)
    With.ForcedIncludes.emplace_back("cuda_runtime.h");
  if (With.Standard.empty() &&
      llvm::any_of(Reads.SystemHeaders, [](StringRef Name) {
        return llvm::is_contained({"bit", "concepts", "format", "numbers",
                                   "ranges", "source_location", "span"},
                                  Name);
      }))
    With.Standard = "gnu++20";
  return {std::move(Run), std::move(Reads)};
}

Expected<ArrayRef<PlannedUnit>> Project::plansFor(const std::string &File) {
  if (const auto Known = Plans.find(File); Known != Plans.end())
    return Known->second;
  Expected<std::vector<Flags>> Ways =
      Listed ? Listed->flagsFor(File) : std::vector<Flags>(1);
  if (!Ways)
    return Ways.takeError();
  Expected<Flags> Configured = translateFlags(
      ConfiguredFlags ? ConfiguredFlags(File) : std::vector<std::string>(),
      Root, *llvm::vfs::getRealFileSystem());
  if (!Configured)
    return Configured.takeError();
  std::vector<PlannedUnit> &Units = Plans[File];
  for (Flags &With : *Ways) {
    With.append(*Configured);
    With.append(Extra);
    Units.push_back(complete({File, std::move(With)}));
  }
  return Units;
}

void Project::textChanged(const std::string &File) {
  if (Store.isFile(File))
    Tree.addFile(File);
  else
    Tree.removeFile(File);
  Graph.forget(File);
  Plans.clear();
}

void Project::setText(const std::string &File,
                      std::optional<std::string> Text) {
  Store.overlay(File, std::move(Text));
  textChanged(File);
}

void Project::restoreText(const std::string &File) {
  Store.removeOverlay(File);
  textChanged(File);
}

} // namespace cudatidy
