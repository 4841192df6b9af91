#ifndef CUDA_TIDY_ANALYSIS_WORDFLOW_H
#define CUDA_TIDY_ANALYSIS_WORDFLOW_H

#include "Analysis/StatusFamily.h"
#include "Source/Words.h"

namespace cudatidy {

class Unit;

/// What the words of a macro's body do with a value. The counterpart of Fate
/// for code that has no syntax tree.
struct WordFate {
  bool Tested = false;
  bool Asserted = false;
  /// It is a whole statement.
  bool Dropped = false;
  /// It is the value of the whole body.
  bool Yielded = false;
  /// The families that the words take it to be of.
  FamilySet Families = 0;

  void merge(const WordFate &Other);
};

/// Follows the value of the words from \p Begin up to \p End.
WordFate followWords(Unit &U, Words All, size_t Begin, size_t End);

/// The status that the API call at \p Index returns, if that is one. Where the
/// function is not declared, its name decides.
const StatusFamily *familyReturnedAt(Unit &U, Words All, size_t Index);

/// The positions at which \p Name is evaluated: not as a member's name, and
/// not in sizeof or decltype.
SmallVector<size_t, 2> evaluationsOf(Words All, StringRef Name);

/// The positions of the names that \p All declares as variables.
SmallVector<size_t, 2> declaredNames(Words All);

} // namespace cudatidy

#endif
