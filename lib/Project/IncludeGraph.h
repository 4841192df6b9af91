#ifndef CUDA_TIDY_PROJECT_INCLUDEGRAPH_H
#define CUDA_TIDY_PROJECT_INCLUDEGRAPH_H

#include "Project/FileStore.h"
#include "Project/Flags.h"
#include "Project/SourceTree.h"
#include "Project/Toolkit.h"

namespace cudatidy {

/// What a file may include, found without a parse: all #if branches count.
struct Reach {
  /// The project's files, starting with the file itself.
  std::vector<std::string> Files;
  /// The names by which they include everything else, in order.
  std::vector<std::string> SystemHeaders;
};

class IncludeGraph {
public:
  IncludeGraph(FileStore &Store, const SourceTree &Tree, const Toolkit &Cuda)
      : Store(Store), Tree(Tree), Cuda(Cuda) {}

  /// Also adds to \p Unit the folders in which the tree has the headers that
  /// its flags do not find. With \p InferMacros, it defines the switches that
  /// stand around includes of the toolkit, as in "#ifdef GPU".
  Reach follow(Command &Unit, bool InferMacros);

  /// Whether the text names a status, a call that returns one, or a kernel.
  bool usesCuda(StringRef File);

  /// Whether the code, comments aside, defines or launches a kernel.
  bool hasKernels(StringRef File);
  /// Whether it seems to ask if a library's header was included, as in
  /// "#ifdef CUBLAS_API_H_".
  bool asksForLibrary(StringRef File) { return outlineOf(File).AsksForLibrary; }
  bool isToolkitHeader(StringRef Name);

  /// The project's file that an #include in \p From finds, or "".
  std::string resolve(StringRef Name, bool Angled, StringRef From,
                      const Flags &With);

  /// The files with an #include that may mean \p Header.
  std::vector<std::string> includersOf(StringRef Header);

  /// Its includers, theirs, and so on, nearest first.
  std::vector<std::string> filesAbove(const std::string &Header);
  /// realPath(), remembered.
  const std::string &realPathOf(StringRef Path);
  /// After the text of a file has changed.
  void forget(StringRef File);

private:
  struct Directive {
    std::string Name;
    bool Angled;
    /// The macros that must be defined for it to be read.
    std::vector<std::string> Switches;
  };
  struct Outline {
    std::vector<Directive> Includes;
    llvm::StringSet<> Defines;

    bool AsksForLibrary = false;
  };
  Outline &outlineOf(StringRef File);

  std::string infer(const Directive &Include, StringRef From, Flags &With);
  bool isSystemHeader(StringRef Name, const Flags &With);

  FileStore &Store;
  const SourceTree &Tree;
  const Toolkit &Cuda;
  llvm::StringMap<Outline> Outlines;
  llvm::StringMap<bool> UsesCuda;
  llvm::StringMap<std::string> RealPaths;
  /// The files with a line that may include a file of that name.
  std::optional<llvm::StringMap<std::vector<std::string>>> Mentions;
};

} // namespace cudatidy

#endif
