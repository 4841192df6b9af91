#include "Project/Database.h"

#include "Project/Arguments.h"
#include "Project/Json.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

constexpr StringRef FileName = "compile_commands.json";

std::string Database::findIn(StringRef Folder) {
  std::vector<std::string> Candidates{Folder.str(), (Folder + "/build").str()};
  const auto AddFoldersIn = [&](const Twine &Parent, bool Any) {
    const size_t First = Candidates.size();
    std::error_code Failed;
    for (llvm::sys::fs::directory_iterator It(Parent, Failed), End;
         !Failed && It != End; It.increment(Failed))
      if (Any || filename(It->path()).contains_insensitive("build"))
        Candidates.push_back(It->path());
    llvm::sort(llvm::drop_begin(Candidates, First));
  };
  AddFoldersIn(Folder, false);
  for (const StringRef Parent : {"/build", "/out", "/out/build"})
    AddFoldersIn(Folder + Parent, true);
  Candidates.push_back((Folder + "/out").str());
  for (const std::string &Candidate : Candidates)
    if (llvm::sys::fs::is_regular_file(Candidate + "/" + FileName))
      return (Candidate + "/" + FileName).str();
  return "";
}

/// Nothing if the entry has no command.
static std::optional<std::vector<std::string>>
commandLineOf(const llvm::json::Object &Entry) {
  std::vector<std::string> Words;
  if (const llvm::json::Value *Arguments = Entry.get("arguments")) {
    llvm::json::Path::Root Root;
    if (!llvm::json::fromJSON(*Arguments, Words, Root))
      return std::nullopt;
  } else if (const auto Command = Entry.getString("command")) {
    Words = splitLikeShell(*Command);
  }
  return Words.empty() ? std::nullopt : std::optional(Words);
}

Expected<Database> Database::load(StringRef Given) {
  Database Result;
  Result.Path =
      realPath(llvm::sys::fs::is_directory(Given) ? Given + "/" + FileName
                                                  : Twine(Given));
  const auto Malformed = [&](const Twine &Why) {
    return failure("'" + Result.Path + "' is not a compilation database: " +
                   Why + "; generate it again");
  };
  if (!llvm::sys::fs::is_regular_file(Result.Path))
    return failure("there is no '" + Result.Path +
                   "'; configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON, or "
                   "leave out -p");
  const auto Text = llvm::MemoryBuffer::getFile(Result.Path);
  if (!Text)
    return Malformed(Text.getError().message());
  Expected<llvm::json::Value> Parsed = parseJson((*Text)->getBuffer());
  if (!Parsed)
    return Malformed(toString(Parsed.takeError()));
  if (!Parsed->getAsArray())
    return Malformed("it is not a list");
  for (const auto &[Index, Value] : llvm::enumerate(*Parsed->getAsArray())) {
    const llvm::json::Object *Entry = Value.getAsObject();
    const auto File = Entry ? Entry->getString("file") : std::nullopt;
    const auto Folder = Entry ? Entry->getString("directory") : std::nullopt;
    auto CommandLine = Entry ? commandLineOf(*Entry) : std::nullopt;
    if (!File || !Folder || !CommandLine)
      return Malformed(
          "entry " + Twine(Index + 1) +
          " needs \"directory\", \"file\", and \"command\" or \"arguments\"");
    if (Result.Nvcc.empty() &&
        filename(compilerIn(*CommandLine)).contains("nvcc"))
      Result.Nvcc = compilerIn(*CommandLine);
    const std::string In = absolutePath(*Folder, parent_path(Result.Path));
    if (isSource(*File))
      Result.Entries[realPath(absolutePath(*File, In))].push_back(
          {In, std::move(*CommandLine)});
  }
  return Result;
}

std::vector<std::string> Database::files() const {
  const auto Keys = llvm::make_first_range(Entries);
  return {Keys.begin(), Keys.end()};
}

const std::string *Database::neighbourOf(StringRef File) const {
  const std::string *Best = nullptr;
  const auto Rank = [&](StringRef Other) {
    return std::pair(nearness(File, Other),
                     languageOf(Other) == languageOf(File));
  };
  for (const auto &[Other, Commands] : Entries)
    if (!Best || Rank(*Best) < Rank(Other))
      Best = &Other;
  return Best;
}

Expected<std::vector<Flags>> Database::flagsFor(const std::string &File) const {
  const std::string *Listed = lists(File) ? &File : neighbourOf(File);
  std::vector<Flags> All;
  if (!Listed)
    return std::vector<Flags>(1);
  for (const Entry &Each : Entries.at(*Listed)) {
    Expected<Flags> With = translateCommand(Each.CommandLine, Each.Folder,
                                            *llvm::vfs::getRealFileSystem());
    if (!With)
      return With.takeError();
    if (Listed != &File) {
      With->Lang = Language::Unknown;
      // A host compiler's old standard may be too old for the toolkit.
      if (languageOf(*Listed) != languageOf(File))
        With->Standard.clear();
      return std::vector{std::move(*With)};
    }
    // A C++ driver compiles a ".c" file as C++.
    if (With->Lang == Language::Unknown && languageOf(File) == Language::C &&
        filename(compilerIn(Each.CommandLine)).contains("++"))
      With->Lang = Language::Cxx;
    if (!llvm::is_contained(All, *With))
      All.push_back(std::move(*With));
  }
  return All;
}

} // namespace cudatidy
