#ifndef CUDA_TIDY_SOURCE_MACROTABLE_H
#define CUDA_TIDY_SOURCE_MACROTABLE_H

#include "Source/MacroRepair.h"
#include "Source/UnitSource.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace cudatidy {

struct Macro {
  const MacroDefinition *Definition;
  const SourceFile *File;
  /// If it was damaged in copying; Definition is then what was meant.
  std::unique_ptr<MacroRepair> Repair;

  const MacroDefinition *operator->() const { return Definition; }
  StringRef name() const { return Definition->Name.Text; }
  Spot spot() const { return {File, Definition->Name.Offset}; }
};

/// A macro's name where it is used, in code or in another macro's body.
struct MacroUse {
  const SourceFile *File;
  /// The macro whose body holds the use, if any.
  const MacroDefinition *Inside;
  size_t Index;

  Words words() const { return Inside ? Inside->Body : File->Code; }
  Spot spot() const { return {File, words()[Index].Offset}; }
  SmallVector<Words, 4> arguments() const;
  /// The index of the use's last word.
  size_t last(bool FunctionLike) const;
};

/// The uses in one text of the names that \p Wanted accepts.
void forEachUse(const SourceFile &File,
                llvm::function_ref<bool(StringRef)> Wanted,
                llvm::function_ref<void(const MacroUse &)> Visit);

/// The project's macros, including those in branches that this build skips.
class MacroTable {
public:
  explicit MacroTable(UnitSource &Source);

  /// Those of the project's files, in the order written.
  std::vector<const Macro *> all() const;
  /// Those that this parse read, which leaves out an editor's headers.
  std::vector<const Macro *> reportable() const;
  ArrayRef<const Macro *> named(StringRef Name) const;

  /// \p Of and the definitions that other arms of its #if give the name.
  SmallVector<const Macro *, 2> variantsOf(const Macro &Of) const;

  /// The definition in force at \p Loc, which may be in a system header.
  const Macro *activeAt(StringRef Name, SourceLocation Loc);

  /// Follows macros that only give something another name.
  StringRef resolveAlias(StringRef Name) const;

  ArrayRef<MacroUse> usesOf(StringRef Name);

  /// The body of \p Root with the project's macros in it expanded, each by its
  /// fullest variant. Stringized and pasted names come out as opaque words.
  struct Flattened {
    std::vector<Word> Body;
    SmallVector<const Macro *, 2> Nested;
  };
  Flattened flatten(const Macro &Root) const;

private:
  void addFile(const SourceFile &File);
  const Macro *fullestVariant(StringRef Name, const Macro &User) const;
  void expand(Words Body, SmallVectorImpl<const Macro *> &Open,
              Flattened &Into) const;

  UnitSource &Source;
  std::deque<Macro> Macros;
  llvm::StringMap<SmallVector<const Macro *, 1>> ByName;
  llvm::DenseSet<const SourceFile *> Added;
  std::optional<llvm::StringMap<std::vector<MacroUse>>> Uses;
};

} // namespace cudatidy

#endif
