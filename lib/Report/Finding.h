#ifndef CUDA_TIDY_REPORT_FINDING_H
#define CUDA_TIDY_REPORT_FINDING_H

#include "Source/Place.h"

#include <vector>

namespace cudatidy {

struct Note {
  Place At;
  std::string Message;

  bool operator==(const Note &) const = default;
  auto operator<=>(const Note &) const = default;
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.At, S.Message);
  }
};

/// What other files could show that would withdraw a finding.
struct Proviso {
  /// The launch here is tested by callers or by a helper.
  bool LaunchTested = false;
  /// Each of these functions tests the last error.
  std::vector<std::string> HelpersTest;
  /// This function reports its own failures.
  std::string CalleeReports;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.LaunchTested, S.HelpersTest, S.CalleeReports);
  }
};

/// Its findings are about a macro, and their fixes touch each use of it.
inline bool isMacroCheck(llvm::StringRef Check) {
  return Check.ends_with("-macro");
}

struct Finding {
  std::string Check;
  Place At;
  std::string Message;
  std::vector<Note> Notes;
  /// See Fix for these four.
  std::vector<Edit> Edits;
  std::vector<Edit> Prelude;
  std::string RewrittenMacro;
  std::string Caveat;
  Proviso Unless;
  /// WarningsAsErrors names its check.
  bool IsError = false;
  /// False if WarningsAsErrors names only others of our checks.
  bool FailsRun = true;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Check, S.At, S.Message, S.Notes, S.Edits, S.Prelude,
                    S.RewrittenMacro, S.Caveat, S.Unless, S.IsError,
                    S.FailsRun);
  }
};

} // namespace cudatidy

#endif
