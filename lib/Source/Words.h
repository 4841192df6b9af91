#ifndef CUDA_TIDY_SOURCE_WORDS_H
#define CUDA_TIDY_SOURCE_WORDS_H

#include "clang/Basic/LLVM.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace cudatidy {
using namespace clang;

/// A token as written, before any preprocessing.
struct Word {
  StringRef Text;
  unsigned Offset = 0;
  /// For a bracket, the distance in words to its partner; 0 if it has none.
  int ToPartner = 0;
  tok::TokenKind Kind = tok::unknown;
  bool StartsLine = false;

  unsigned end() const { return Offset + Text.size(); }
  bool is(StringRef Spelling) const { return Text == Spelling; }
  bool isAny(std::initializer_list<StringRef> Spellings) const {
    return llvm::is_contained(Spellings, Text);
  }
  /// An identifier or a keyword.
  bool isName() const { return Kind == tok::raw_identifier; }
  bool isLaunch() const { return Kind == tok::lesslessless; }
};

using Words = ArrayRef<Word>;

/// The word at \p Index, or an empty one past either end.
const Word &wordAt(Words All, size_t Index);

/// Fills in Word::ToPartner.
void pairBrackets(MutableArrayRef<Word> All);

/// The index of the bracket that pairs with the one at \p Index, or
/// All.size().
size_t partnerOf(Words All, size_t Index);

/// The index of the innermost bracket that is open at \p Index, or All.size().
size_t enclosingBracket(Words All, size_t Index);

/// The index of the first word that begins at or after \p Offset.
size_t firstWordFrom(Words All, unsigned Offset);

/// Whether the word at \p Index is a name that a closed argument list follows.
bool isCallAt(Words All, size_t Index);

/// Whether the word at \p Index is reached through '.', '->' or '::'.
bool isQualifiedAt(Words All, size_t Index);

/// The arguments in the parentheses that open at \p Open, split as the
/// preprocessor splits them.
SmallVector<Words, 4> argumentsAt(Words All, size_t Open);

/// Whether a statement can begin at \p Index, judging by the word before it.
bool startsStatement(Words All, size_t Index);

/// One past the statement that begins at \p Begin.
size_t statementEnd(Words All, size_t Begin);

bool mentions(Words All, StringRef Spelling);

} // namespace cudatidy

#endif
