#ifndef CUDA_TIDY_SOURCE_SCANNEDTEXT_H
#define CUDA_TIDY_SOURCE_SCANNEDTEXT_H

#include "Source/Words.h"

#include <optional>
#include <vector>

namespace cudatidy {

/// One arm of an #if group. Arm 0 of a text is the text itself.
struct Arm {
  unsigned Parent = 0;
  /// The index of the group's first arm.
  unsigned Group = 0;
  /// From the directive's name to the end of its line.
  StringRef Condition;
  /// Inside "#if 0", which no build turns on.
  bool Disabled = false;
};

struct MacroDefinition {
  Word Name;
  unsigned HashOffset = 0;
  /// Where the name and the parameter list end.
  unsigned HeadEnd = 0;
  unsigned Arm = 0;
  bool FunctionLike = false;
  bool Variadic = false;
  SmallVector<StringRef, 2> Parameters;
  std::vector<Word> Body;

  std::optional<unsigned> parameterIndex(StringRef Spelling) const;
  unsigned end() const { return Body.empty() ? HeadEnd : Body.back().end(); }
};

struct IncludeDirective {
  StringRef Name;
  bool Angled = false;
  unsigned Offset = 0;
  unsigned Arm = 0;
};

/// A file as written, with every #if branch in it.
struct ScannedText {
  StringRef Text;
  /// The words outside directives. Spaced chevrons that open a launch are one
  /// word.
  std::vector<Word> Code;
  std::vector<MacroDefinition> Macros;
  std::vector<IncludeDirective> Includes;
  std::vector<Arm> Arms;
  /// The arm that an include guard opens, or 0.
  unsigned GuardArm = 0;
  /// Where a new #include belongs: the start of a line that every build reads,
  /// after the leading includes and before any code.
  unsigned IncludeSlot = 0;
};

/// Accepts any bytes. A NUL must follow \p Text, which must outlive the result.
ScannedText scanText(StringRef Text);

/// The names on lines that look like an #include or a #define, in comments too.
/// Far quicker than a scan.
SmallVector<StringRef> namesAfterDirective(StringRef Text, StringRef Directive);

} // namespace cudatidy

#endif
