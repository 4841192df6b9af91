#include "Report/Formats.h"

#include "BuildConfig.h"
#include "Report/CheckPages.h"
#include "Report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using llvm::json::Array;
using llvm::json::Object;

namespace cudatidy {

static std::string asUri(StringRef Path) {
  std::string Uri;
  for (const char C : Path)
    Uri += llvm::isAlnum(C) || StringRef("-._~/").contains(C)
               ? std::string(1, C)
               : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

/// Braces would be read as placeholders, and brackets as links.
static Object message(StringRef Text) {
  std::string Escaped;
  for (const char C : validUtf8(Text)) {
    if (StringRef("{}[]").contains(C))
      Escaped += C == '{' || C == '}' ? C : '\\';
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

static Object artifact(StringRef File, Sources &Files) {
  return Object{{"uri", asUri(Files.projectPath(File))},
                {"uriBaseId", "SRCROOT"}};
}

static Object location(const Place &At, Sources &Files) {
  const Position Where = Files.positionOf(At);
  return Object{{"physicalLocation",
                 Object{{"artifactLocation", artifact(At.File, Files)},
                        {"region", Object{{"startLine", Where.Line},
                                          {"startColumn",
                                           Where.columnInCharacters()}}}}}};
}

static Array fixesOf(const Finding &Found, Sources &Files) {
  std::map<std::string, Array> ByFile;
  for (const Edit &Each : wholeFix(Found)) {
    const Position Begin = Files.positionOf(Each.At);
    const Position End =
        Files.positionOf({Each.At.File, Each.At.Offset + Each.Length});
    ByFile[Each.At.File].push_back(Object{
        {"deletedRegion", Object{{"startLine", Begin.Line},
                                 {"startColumn", Begin.columnInCharacters()},
                                 {"endLine", End.Line},
                                 {"endColumn", End.columnInCharacters()}}},
        {"insertedContent", Object{{"text", validUtf8(Each.Text)}}}});
  }
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File, Files)},
                             {"replacements", std::move(Replacements)}});
  Array Fixes;
  if (!Changes.empty())
    Fixes.push_back(Object{{"artifactChanges", std::move(Changes)}});
  return Fixes;
}

static Object resultOf(const Finding &Found, StringRef Fingerprint,
                       Sources &Files) {
  Array Related;
  for (const Note &Each : Found.Notes) {
    Object Where = location(Each.At, Files);
    Where["id"] = Related.size();
    Where["message"] = message(Each.Message);
    Related.push_back(std::move(Where));
  }
  return Object{
      {"ruleId", Found.Check},
      {"level", levelOf(Found)},
      {"message", message(Found.Message)},
      {"locations", Array{location(Found.At, Files)}},
      {"relatedLocations", std::move(Related)},
      {"partialFingerprints", Object{{"cudaTidy/v1", Fingerprint.str()}}},
      {"fixes", fixesOf(Found, Files)}};
}

void writeSarif(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out) {
  Array Rules;
  for (const CheckPage &Page : checkPages())
    Rules.push_back(
        Object{{"id", Page.Name},
               {"shortDescription", message(Page.summary())},
               {"help", Object{{"text", Page.Text}, {"markdown", Page.Text}}}});
  Array Results;
  for (const auto &[Found, Fingerprint] :
       llvm::zip_equal(Run.Findings, fingerprintsOf(Run.Findings, Files)))
    Results.push_back(resultOf(Found, Fingerprint, Files));
  Array Gaps;
  for (const Note &Gap : Run.Gaps)
    Gaps.push_back(Object{{"level", "error"},
                          {"message", message(Gap.Message)},
                          {"locations", Array{location(Gap.At, Files)}}});
  Object Only{{"tool", Object{{"driver", Object{{"name", "cuda-tidy"},
                                                {"version", CUDA_TIDY_VERSION},
                                                {"rules", std::move(Rules)}}}}},
              {"columnKind", "unicodeCodePoints"},
              {"invocations",
               Array{Object{{"executionSuccessful", Run.Gaps.empty()},
                            {"toolExecutionNotifications", std::move(Gaps)}}}},
              {"results", std::move(Results)}};
  Out << llvm::formatv(
      "{0:2}\n",
      llvm::json::Value(
          Object{{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{std::move(Only)}}}));
}

} // namespace cudatidy
