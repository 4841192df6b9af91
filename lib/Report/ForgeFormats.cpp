#include "Report/Formats.h"

#include "Report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace json = llvm::json;

namespace cudatidy {

static std::string escapeForGitHub(StringRef Text, StringRef Special) {
  std::string Escaped;
  for (const char C : Text)
    Escaped += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1))
                                   : std::string(1, C);
  return printable(Escaped);
}

static void annotate(StringRef Level, StringRef Title, const Note &Said,
                     Sources &Files, llvm::raw_ostream &Out) {
  const Position Where = Files.positionOf(Said.At);
  Out << "::" << Level
      << " file=" << escapeForGitHub(Files.projectPath(Said.At.File), "%\r\n:,")
      << ",line=" << Where.Line << ",col=" << Where.columnInCharacters()
      << ",title=" << Title << "::" << escapeForGitHub(Said.Message, "%\r\n")
      << '\n';
}

void writeGitHub(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out) {
  for (const Finding &Found : Run.Findings) {
    std::string Message = Found.Message;
    for (const Note &Each : Found.Notes)
      Message += "\n" + Files.describe(Each.At) + ": " + Each.Message;
    annotate(Found.FailsRun ? "error" : "warning", Found.Check,
             {Found.At, Message}, Files, Out);
  }
  for (const Note &Gap : Run.Gaps)
    annotate("error", GapRule, Gap, Files, Out);
}

void writeGitLab(const Outcome &Run, Sources &Files, llvm::raw_ostream &Out) {
  json::Array Issues;
  const auto Add = [&](StringRef Check, const Note &Said, StringRef Severity,
                       std::string Fingerprint) {
    Issues.push_back(json::Object{
        {"check_name", Check},
        {"description", validUtf8(Said.Message)},
        {"fingerprint", std::move(Fingerprint)},
        {"severity", Severity},
        {"location",
         json::Object{
             {"path", validUtf8(Files.projectPath(Said.At.File))},
             {"lines",
              json::Object{{"begin", Files.positionOf(Said.At).Line}}}}}});
  };
  for (const auto &[Found, Fingerprint] :
       llvm::zip_equal(Run.Findings, fingerprintsOf(Run.Findings, Files)))
    Add(Found.Check, {Found.At, Found.Message},
        Found.FailsRun ? "major" : "minor", Fingerprint);
  for (const Note &Gap : Run.Gaps)
    Add(GapRule, Gap, "critical",
        llvm::utohexstr(hashFor(Files.projectPath(Gap.At.File) + Gap.Message)));
  Out << llvm::formatv("{0:2}\n", json::Value(std::move(Issues)));
}

} // namespace cudatidy
