#ifndef CUDA_TIDY_PROJECT_SOURCETREE_H
#define CUDA_TIDY_PROJECT_SOURCETREE_H

#include "Project/IgnoreRules.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace cudatidy {

/// The source files of a project, less those that git ignores and those in
/// hidden and build folders. All paths are real paths.
class SourceTree {
public:
  /// Adds what is under \p Folder, even if the folder itself is ignored.
  void addFolder(const std::string &Folder, bool WithSubfolders = true);
  void addFile(const std::string &File);
  void removeFile(const std::string &File);

  const std::set<std::string, std::less<>> &files() const { return Files; }
  bool contains(StringRef File) const { return Files.count(File); }
  /// \p Path is a folder, or a file.
  bool hasFilesIn(StringRef Path) const;
  ArrayRef<std::string> filesNamed(StringRef Name) const;

  /// Links that lead back to a folder above them, or to themselves.
  ArrayRef<std::string> loops() const { return Loops; }
  /// Folders that could not be listed, each with the reason.
  ArrayRef<std::pair<std::string, std::string>> unreadable() const {
    return Unreadable;
  }

private:
  IgnoreRules Ignored;
  std::set<std::string, std::less<>> Files;
  llvm::StringMap<std::vector<std::string>> ByName;
  llvm::StringSet<> Visited;
  std::vector<std::string> Loops;
  std::vector<std::pair<std::string, std::string>> Unreadable;
};

/// The top of the git checkout that \p Path is in, or "".
std::string checkoutAround(StringRef Path);

} // namespace cudatidy

#endif
