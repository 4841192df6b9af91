#include "Report/Formats.h"

#include "Report/Fingerprint.h"
#include "llvm/Support/JSON.h"

namespace json = llvm::json;

namespace cudatidy {

static json::Object located(const Place &At, Sources &Files) {
  const Position Where = Files.positionOf(At);
  return json::Object{{"file", validUtf8(Files.projectPath(At.File))},
                      {"line", Where.Line},
                      {"column", Where.Column}};
}

static json::Array notesAsJson(ArrayRef<Note> Notes, Sources &Files) {
  json::Array All;
  for (const Note &Each : Notes) {
    json::Object Entry = located(Each.At, Files);
    Entry["message"] = validUtf8(Each.Message);
    All.push_back(std::move(Entry));
  }
  return All;
}

void writeJson(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out) {
  json::Array Findings;
  for (const auto &[Found, Fingerprint] :
       llvm::zip_equal(Run.Findings, fingerprintsOf(Run.Findings, Files))) {
    json::Array Fix;
    for (const Edit &Each : wholeFix(Found))
      Fix.push_back(
          json::Object{{"file", validUtf8(Files.projectPath(Each.At.File))},
                       {"offset", Each.At.Offset},
                       {"length", Each.Length},
                       {"text", validUtf8(Each.Text)}});
    json::Object Entry = located(Found.At, Files);
    Entry["check"] = Found.Check;
    Entry["level"] = levelOf(Found);
    Entry["message"] = validUtf8(Found.Message);
    Entry["fingerprint"] = Fingerprint;
    Entry["notes"] = notesAsJson(Found.Notes, Files);
    Entry["fix"] = std::move(Fix);
    Findings.push_back(std::move(Entry));
  }
  json::Object Sites{{"analysed", Run.countSites(FileCoverage::Analysed)},
                     {"inactive", Run.countSites(FileCoverage::Inactive)},
                     {"lost", Run.countSites(FileCoverage::Lost)}};
  Out << llvm::formatv(
      "{0:2}\n",
      json::Value(json::Object{{"findings", std::move(Findings)},
                               {"not_analysed", notesAsJson(Run.Gaps, Files)},
                               {"sites", std::move(Sites)}}));
}

} // namespace cudatidy
