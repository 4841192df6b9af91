#ifndef CUDA_TIDY_FIX_CHECKER_H
#define CUDA_TIDY_FIX_CHECKER_H

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace cudatidy {

/// A sound macro or function that a fix can hand a status to.
struct Checker {
  std::string Name;
  /// The file that declares it.
  std::string File;
  /// A use of it, with "{call}" for the status and "{name}" for a string that
  /// names the call. One without "{call}" reads the last error itself.
  std::string Spelling;
  /// A FamilySet.
  std::uint32_t Families = 0;
  /// An EffectSet.
  std::uint16_t OnFailure = 0;
  bool IsMacro = false;
  bool IsExpression = false;
  /// It is only one statement if it stands directly in a block.
  bool NeedsBlock = false;
  /// It relies on the function around it: a variable, a label, a return type.
  bool NeedsContext = false;
  bool NeedsCxx = false;
  /// Names that its argument must not mention.
  std::vector<std::string> Locals;
  /// Standard headers that it needs and its own file does not include.
  std::vector<std::string> Includes;

  bool operator==(const Checker &) const = default;
  bool takesStatus() const {
    return Spelling.find("{call}") != std::string::npos;
  }
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Name, S.File, S.Spelling, S.Families, S.OnFailure,
                    S.IsMacro, S.IsExpression, S.NeedsBlock, S.NeedsContext,
                    S.NeedsCxx, S.Locals, S.Includes);
  }
};

/// What the rest of a project tells the fixes in one file.
struct ProjectFacts {
  /// Checkers in headers that any file may include.
  std::vector<Checker> Checkers;
  /// The link names of the functions that destructors and exit handlers call.
  std::vector<std::string> Teardown;

  bool operator==(const ProjectFacts &) const = default;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Checkers, S.Teardown);
  }
};

} // namespace cudatidy

#endif
