#ifndef CUDA_TIDY_PROJECT_PARSE_H
#define CUDA_TIDY_PROJECT_PARSE_H

#include "Project/Prefix.h"
#include "Project/Toolkit.h"
#include "Project/UnitResult.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace cudatidy {

class UnitSource;

/// What runs on a parsed unit. The tool's runs the checks.
class UnitVisitor {
public:
  virtual ~UnitVisitor() = default;
  /// Before the parse starts.
  virtual UnitSource &begin(CompilerInstance &Compiler, StringRef File) = 0;
  virtual void finish(ASTContext &Context, UnitResult &Into) = 0;
};

/// Runs clang. It frees nothing, so it belongs in a worker process.
class Parser {
public:
  Parser(FileStore &Store, const Toolkit &Cuda, StringRef Root, bool SkipBodies)
      : Store(Store), Cuda(Cuda), Root(Root), SkipBodies(SkipBodies) {}

  /// Parses again with less of \p From if that may have changed the result.
  UnitResult
  parse(const Command &Unit, Precompiled From,
        const std::function<std::unique_ptr<UnitVisitor>()> &MakeVisitor);

  /// Writes \p Planned to \p File, and fills in the rest of it. With a \p Base,
  /// it is a layer. A base is tried again without the headers that have errors.
  void precompile(Prefix &Planned, StringRef File, const StoredPrefix *Base,
                  unsigned Retries = 2);

private:
  FileStore &Store;
  const Toolkit &Cuda;
  StringRef Root;
  bool SkipBodies;
};

} // namespace cudatidy

#endif
