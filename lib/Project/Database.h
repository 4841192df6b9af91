#ifndef CUDA_TIDY_PROJECT_DATABASE_H
#define CUDA_TIDY_PROJECT_DATABASE_H

#include "Project/Flags.h"

#include <map>

namespace cudatidy {

/// A compile_commands.json, read as data.
class Database {
public:
  /// \p Path is the file or its folder.
  static Expected<Database> load(StringRef Path);

  /// The file in \p Folder or in one of its usual build folders, or "".
  static std::string findIn(StringRef Folder);

  std::vector<std::string> files() const;
  bool lists(const std::string &File) const { return Entries.count(File); }

  /// The different ways in which \p File is compiled. A file that is not
  /// listed borrows from the nearest one of its language.
  Expected<std::vector<Flags>> flagsFor(const std::string &File) const;

  /// The first nvcc that it names, or "".
  StringRef nvcc() const { return Nvcc; }
  StringRef path() const { return Path; }

private:
  struct Entry {
    std::string Folder;
    std::vector<std::string> CommandLine;
  };
  const std::string *neighbourOf(StringRef File) const;

  std::map<std::string, std::vector<Entry>> Entries;
  std::string Nvcc;
  std::string Path;
};

} // namespace cudatidy

#endif
