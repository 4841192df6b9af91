#include "Project/SourceTree.h"

#include "Project/Flags.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {

void SourceTree::addFile(const std::string &File) {
  if (Files.insert(File).second)
    ByName[filename(File)].push_back(File);
}

void SourceTree::removeFile(const std::string &File) {
  Files.erase(File);
  llvm::erase(ByName[filename(File)], File);
}

ArrayRef<std::string> SourceTree::filesNamed(StringRef Name) const {
  const auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return {};
  return Found->second;
}

bool SourceTree::hasFilesIn(StringRef Path) const {
  const auto First = Files.lower_bound((Path.rtrim('/') + "/").str());
  return contains(Path) || (First != Files.end() && isWithin(*First, Path));
}

void SourceTree::addFolder(const std::string &Folder, bool WithSubfolders) {
  if (!Visited.insert(Folder).second)
    return;
  std::vector<fs::directory_entry> Entries;
  std::error_code Failed;
  for (fs::directory_iterator It(Folder, Failed, /*follow_symlinks=*/false),
       End;
       !Failed && It != End; It.increment(Failed))
    Entries.push_back(*It);
  if (Failed)
    Unreadable.emplace_back(Folder, Failed.message());
  llvm::sort(Entries,
             [](const auto &A, const auto &B) { return A.path() < B.path(); });
  for (const fs::directory_entry &Entry : Entries)
    if (filename(Entry.path()) == ".gitignore" &&
        Entry.type() == fs::file_type::regular_file)
      if (const auto Rules = llvm::MemoryBuffer::getFile(Entry.path()))
        Ignored.add(Folder, (*Rules)->getBuffer());

  for (const fs::directory_entry &Entry : Entries) {
    std::string Path = Entry.path();
    fs::file_type Type = Entry.type();
    if (filename(Path).starts_with("."))
      continue;
    if (Type == fs::file_type::symlink_file) {
      fs::file_status Target;
      const bool Endless =
          fs::status(Path, Target) == std::errc::too_many_symbolic_link_levels;
      Type = Target.type();
      Path = realPath(Path);
      if (Endless ||
          (Type == fs::file_type::directory_file && isWithin(Folder, Path))) {
        Loops.push_back(Entry.path());
        continue;
      }
      // What a link to a folder leads to is either found anyway, or not ours.
      if (Type == fs::file_type::directory_file)
        continue;
    }
    if (Type == fs::file_type::regular_file) {
      if (isSource(Path) && !Ignored.ignores(Entry.path(), false))
        addFile(Path);
    } else if (Type == fs::file_type::directory_file && WithSubfolders &&
               filename(Path) != "CMakeFiles" && !Ignored.ignores(Path, true) &&
               !(fs::exists(Path + "/CMakeCache.txt") &&
                 !fs::exists(Path + "/CMakeLists.txt"))) {
      addFolder(Path);
    }
  }
}

std::string checkoutAround(StringRef Path) {
  for (; !Path.empty(); Path = parent_path(Path))
    if (fs::exists(Path + "/.git"))
      return Path.str();
  return "";
}

} // namespace cudatidy
