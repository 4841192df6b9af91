#ifndef CUDA_TIDY_ANALYSIS_UNPARSEDTEXT_H
#define CUDA_TIDY_ANALYSIS_UNPARSEDTEXT_H

#include "Analysis/Body.h"

namespace cudatidy {

/// Finds the steps of a function that its syntax tree lacks: checks that this
/// build compiles out, and calls in statements that did not parse. It moves
/// through the text while the graph is built, and each call yields those since
/// the last one.
class UnparsedText {
public:
  /// \p Whole: the parser skipped the body, so all of it is missing.
  UnparsedText(Unit &U, const SourceFile *File, Words Text, bool Whole);

  struct Found {
    Step::Kind What;
    CallSite Site;
  };
  SmallVector<Found, 0> upTo(SourceLocation Loc);
  SmallVector<Found, 0> rest() { return upTo(~0U); }

  /// Leaves out text that is handled elsewhere, such as a lambda.
  void ignore(SourceRange Range);

private:
  SmallVector<Found, 0> upTo(unsigned Offset);
  void inspect(size_t Index, SmallVectorImpl<Found> &Into);

  Unit &U;
  const SourceFile *File;
  Words Text;
  bool MayLackCalls;
  size_t Cursor = 0;
  SmallVector<std::pair<unsigned, unsigned>, 0> Ignored;
};

/// The words of the body that follows the declarator of \p Function, braces
/// included.
std::pair<const SourceFile *, Words> writtenBody(Unit &U,
                                                 const FunctionDecl &Function);

} // namespace cudatidy

#endif
