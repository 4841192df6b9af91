#ifndef CUDA_TIDY_REPORT_FORMATS_H
#define CUDA_TIDY_REPORT_FORMATS_H

#include "Report/Outcome.h"
#include "Report/Sources.h"

namespace cudatidy {

/// Each writes the findings and the gaps of a run. Only text has colours.
void writeText(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out);
void writeJson(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out);
void writeSarif(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out);
void writeGitHub(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out);
void writeGitLab(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out);

/// "file:line:column: level: message", as clang would begin a diagnostic.
void writeNote(const Note &Said, StringRef Level, Sources &Files,
               llvm::raw_ostream &Out);

/// The name that reports give to code that was not analysed.
constexpr StringRef GapRule = "not-analysed";

inline StringRef levelOf(const Finding &Found) {
  return Found.IsError ? "error" : "warning";
}

/// The finding's whole fix, sorted, with no two edits at one place.
inline std::vector<Edit> wholeFix(const Finding &Found) {
  if (Found.Edits.empty())
    return {};
  std::vector<Edit> All = Found.Prelude;
  All.insert(All.end(), Found.Edits.begin(), Found.Edits.end());
  return joinTouching(std::move(All));
}

} // namespace cudatidy

#endif
