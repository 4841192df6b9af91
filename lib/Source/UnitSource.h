#ifndef CUDA_TIDY_SOURCE_UNITSOURCE_H
#define CUDA_TIDY_SOURCE_UNITSOURCE_H

#include "Source/Place.h"
#include "Source/ScannedText.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"

#include "Source/Inclusion.h"
#include <map>
#include <memory>

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudatidy {

/// One file of a translation unit, however often it is included.
struct SourceFile : ScannedText {
  std::string Path;
  SourceLocation Start;
  /// A system header or a header of the toolkit: never reported, never edited.
  bool Foreign = false;

  SourceLocation locationOf(unsigned Offset) const {
    return Start.getLocWithOffset(static_cast<int>(Offset));
  }
};

/// A position in the scanned text of a file.
struct Spot {
  const SourceFile *File = nullptr;
  unsigned Offset = 0;

  explicit operator bool() const { return File != nullptr; }
  bool operator==(const Spot &) const = default;
  auto operator<=>(const Spot &) const = default;
  SourceLocation location() const { return File->locationOf(Offset); }
  Place place() const { return File ? Place{File->Path, Offset} : Place(); }
  /// The identifier that begins here, if any.
  StringRef name() const;
  /// The macro definition that this is part of, if any.
  const MacroDefinition *enclosingMacro() const;
  /// The index in File->Code of the first word from here on.
  size_t wordIndex() const { return firstWordFrom(File->Code, Offset); }
};

/// A run of whole words in one file, in its code or in one macro's body.
struct Span {
  const SourceFile *File = nullptr;
  const MacroDefinition *Inside = nullptr;
  size_t First = 0;
  size_t Last = 0;

  explicit operator bool() const { return File != nullptr; }
  /// All the words that First and Last count in.
  Words words() const { return Inside ? Inside->Body : File->Code; }
  Words own() const { return words().slice(First, Last + 1 - First); }
  Spot begin() const { return {File, words()[First].Offset}; }
  Spot end() const { return {File, words()[Last].end()}; }
  StringRef text() const {
    return File->Text.slice(begin().Offset, end().Offset);
  }
};

/// The word that begins at \p At, if one does.
Span wordSpan(Spot At);

/// The text behind a translation unit, and where in it something is written.
class UnitSource {
public:
  /// Must be made before \p PP starts, to learn which branches it skips.
  explicit UnitSource(Preprocessor &PP);

  Preprocessor &preprocessor() const { return PP; }
  const SourceManager &sourceManager() const { return SM; }

  /// The main file, and then by path the project's headers that this parse read
  /// or adopted.
  ArrayRef<const SourceFile *> projectFiles();

  /// The project's headers as this parse read them.
  std::vector<Inclusion> inclusions();
  /// Counts the precompiled header that begins at \p Start as read.
  void adopt(SourceLocation Start, ArrayRef<SkippedRange> Ranges);
  ArrayRef<FileID> adopted() const { return Adopted; }

  /// projectFiles(), and the project's headers that define a macro in an
  /// editor's precompiled preamble.
  ArrayRef<const SourceFile *> macroFiles();

  const SourceFile *mainFile() { return fileOf(SM.getMainFileID()); }
  const SourceFile *fileOf(FileID File);

  bool isForeign(SourceLocation Loc);
  bool isInToolkit(SourceLocation Loc);

  /// Whether the file of \p Loc has "cuda" in it, and is not one of clang's
  /// own.
  bool mentionsCuda(SourceLocation Loc);

  /// Where the user wrote \p Loc: in a macro's argument, or else where the
  /// macro that brought it is used.
  Spot written(SourceLocation Loc);

  /// Like written(), but inside the body of a project's macro if it is there.
  Spot spelled(SourceLocation Loc);

  /// The text that stands for exactly the tokens of \p Range, if there is any.
  Span spanOf(SourceRange Range);

  /// Whether every inclusion of the file skipped this position.
  bool isInactive(Spot At) const;

  /// The name of the macro, and where it is spelled, for each expansion that
  /// holds \p Loc in its body or in an argument, innermost first.
  struct Expansion {
    StringRef Macro;
    SourceLocation Name;
    bool AsArgument;
  };
  SmallVector<Expansion, 4> expansionsAround(SourceLocation Loc) const;

private:
  class SkipRecorder;
  Spot spotAt(SourceLocation FileLoc);
  StringRef pathOf(FileID File);

  Preprocessor &PP;
  const SourceManager &SM;
  /// Shared with the preprocessor's callbacks, which may outlive this object.
  struct SkippedRanges {
    llvm::DenseMap<FileID, std::vector<SkippedRange>> ByFile;
  };
  std::shared_ptr<SkippedRanges> Skipped;
  std::vector<FileID> Adopted;
  std::map<StringRef, std::unique_ptr<SourceFile>> FilesByPath;
  llvm::DenseMap<FileID, const SourceFile *> Files;
  llvm::DenseMap<const SourceFile *, SmallVector<FileID, 1>> Inclusions;
  llvm::DenseMap<FileID, bool> InToolkit;
  llvm::DenseMap<FileID, bool> MentionsCuda;
  std::optional<std::string> ToolkitFolder;
  std::vector<const SourceFile *> ProjectFiles;
  std::vector<const SourceFile *> MacroFiles;
};

} // namespace cudatidy

#endif
