#include "Project/NameSearch.h"

#include "clang/Basic/CharInfo.h"

namespace cudatidy {

/// Whether parameters and then a body come next.
static bool startsDefinition(StringRef Rest) {
  constexpr size_t MaxLength = 4096;
  Rest = Rest.ltrim().take_front(MaxLength);
  if (!Rest.starts_with("(") && !Rest.starts_with("<"))
    return false;
  int Depth = 0;
  for (const char C : Rest) {
    Depth += (C == '(') - (C == ')');
    if (Depth < 0 || (Depth == 0 && (C == ';' || C == '{')))
      return C == '{';
  }
  return false;
}

bool NameSearch::matches(StringRef Text) const {
  for (size_t End = 0; End < Text.size(); ++End) {
    const size_t Begin = End;
    while (End < Text.size() && isAsciiIdentifierContinue(Text[End]))
      ++End;
    if (Begin == End)
      continue;
    const StringRef Name = Text.slice(Begin, End);
    if (Mentioned.contains(Name) ||
        (Defined.contains(Name) && startsDefinition(Text.substr(End))))
      return true;
  }
  return false;
}

} // namespace cudatidy
