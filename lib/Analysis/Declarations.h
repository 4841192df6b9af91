#ifndef CUDA_TIDY_ANALYSIS_DECLARATIONS_H
#define CUDA_TIDY_ANALYSIS_DECLARATIONS_H

#include "Source/UnitSource.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// The project's functions and global initialisers in one translation unit.
class Declarations {
public:
  Declarations(ASTContext &Context, UnitSource &Source);

  /// Template patterns and their instantiations; not lambdas or local classes.
  ArrayRef<const FunctionDecl *> definitions() const { return Definitions; }
  /// Each named function that the project declares, once.
  ArrayRef<const FunctionDecl *> firstDeclarations() const { return Firsts; }
  ArrayRef<const ValueDecl *> initialised() const { return Initialised; }

  /// The functions that the name at \p Index may mean. A template stands as
  /// its pattern.
  SmallVector<const FunctionDecl *, 2> lookUp(Words All, size_t Index) const;
  SmallVector<const FunctionDecl *, 2> lookUp(StringRef Name) const;

  /// Whether anything at file scope has this name.
  bool declares(StringRef Name) const;

  /// The definitions inside \p Member, which is declared in a function.
  SmallVector<const FunctionDecl *> definitionsIn(const Decl &Member);

private:
  void collect(const Decl &D);
  void collectFunction(const FunctionDecl &Function);

  ASTContext &Context;
  UnitSource &Source;
  std::vector<const FunctionDecl *> Definitions;
  std::vector<const FunctionDecl *> Firsts;
  std::vector<const ValueDecl *> Initialised;
  llvm::StringMap<SmallVector<const FunctionDecl *, 1>> ByName;
  llvm::DenseSet<const Decl *> Seen;
};

/// Cannot run on the host.
bool isDeviceOnly(const FunctionDecl &Function);

/// Can run on the device.
bool runsOnDevice(const FunctionDecl &Function);

/// The function as written: a template's pattern for its instantiation.
const FunctionDecl &writtenForm(const FunctionDecl &Function);

/// Empty for an operator, a constructor or a destructor.
StringRef plainName(const NamedDecl &Named);

/// An exception that leaves it ends the program.
bool mustNotThrow(const FunctionDecl &Function);

} // namespace cudatidy

#endif
