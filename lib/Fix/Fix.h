#ifndef CUDA_TIDY_FIX_FIX_H
#define CUDA_TIDY_FIX_FIX_H

#include "Source/UnitSource.h"

namespace cudatidy {

struct Change {
  Spot At;
  unsigned Length = 0;
  std::string Text;
};

struct Fix {
  std::vector<Change> Changes;
  /// Includes and definitions that Changes need, and that other fixes in the
  /// same file may need too.
  std::vector<Change> Prelude;
  /// Why there are no changes, if some might have been expected.
  std::string Obstacle;
  /// How the changes can alter a run that used to succeed.
  std::string Caveat;
  /// A macro in a header that the changes rewrite. They are only safe if they
  /// reach every file that uses it.
  std::string RewrittenMacro;

  static Fix blockedBy(const Twine &Reason) {
    Fix None;
    None.Obstacle = Reason.str();
    return None;
  }
  void insert(Spot At, const Twine &Text) { replace(At, 0, Text); }
  void replace(Spot At, unsigned Length, const Twine &Text) {
    Changes.push_back({At, Length, Text.str()});
  }
  void replace(const Span &Old, const Twine &Text) {
    replace(Old.begin(), Old.text().size(), Text);
  }
};

} // namespace cudatidy

#endif
