#ifndef CUDA_TIDY_PROJECT_PROJECT_H
#define CUDA_TIDY_PROJECT_PROJECT_H

#include "Project/Database.h"
#include "Project/IncludeGraph.h"

namespace cudatidy {

/// What the user said about where the project is and how it is built.
struct ProjectOptions {
  /// Files and folders. None means the whole project.
  std::vector<std::string> Paths;
  std::string DatabasePath;
  std::vector<std::string> Excludes;
  std::vector<std::string> CompilerFlags;
  std::string CudaPath;
};

/// One way to parse one file.
struct PlannedUnit {
  Command Run;
  Reach Reads;
};

/// The files of a project, and how each of them is parsed.
class Project {
public:
  static Expected<std::unique_ptr<Project>> open(const ProjectOptions &Given);

  const std::string &root() const { return Root; }
  const Toolkit &toolkit() const { return Cuda; }
  const SourceTree &tree() const { return Tree; }
  StringRef databasePath() const { return Listed ? Listed->path() : ""; }
  FileStore &store() { return Store; }
  IncludeGraph &includes() { return Graph; }

  /// The files that the user asked about, headers too.
  std::vector<std::string> requested() const;
  bool isRequested(StringRef Path) const;
  /// The user named it, not a folder around it.
  bool isNamed(StringRef File) const { return llvm::is_contained(Paths, File); }
  bool isExcluded(StringRef File) const;
  bool isListed(const std::string &File) const;
  /// A file that is compiled, not one that others include.
  bool isUnit(const std::string &File);
  /// A host file that the database omits, and that has no CUDA in it.
  bool isOutsideBuild(const std::string &File);
  /// Whether anything that \p Unit reads has to do with CUDA.
  bool reachesCuda(const PlannedUnit &Unit);
  Expected<ArrayRef<PlannedUnit>> plansFor(const std::string &File);

  /// Lays \p Text over a file; with none, the file is taken to be absent.
  void setText(const std::string &File, std::optional<std::string> Text);
  void restoreText(const std::string &File);

  /// The flags that a configuration file adds for a source file.
  std::function<std::vector<std::string>(StringRef)> ConfiguredFlags;

private:
  Project() = default;
  Error findFiles(const ProjectOptions &Given);
  PlannedUnit complete(Command Run);
  void textChanged(const std::string &File);

  std::string Root;
  std::vector<std::string> Paths;
  IgnoreRules Excluded;
  std::optional<Database> Listed;
  Flags Extra;
  Toolkit Cuda;
  FileStore Store;
  SourceTree Tree;
  IncludeGraph Graph{Store, Tree, Cuda};
  std::map<std::string, std::vector<PlannedUnit>> Plans;
};

} // namespace cudatidy

#endif
