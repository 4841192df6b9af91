#include "Report/Formats.h"

#include "Source/Layout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Locale.h"

using llvm::raw_ostream;

namespace cudatidy {

/// Longer lines are generated ones, and would flood the report.
constexpr size_t MaxLineLength = 400;

static std::string shownLine(StringRef Line) {
  constexpr size_t TabWidth = 8;
  std::string Shown;
  for (const StringRef Part : llvm::split(Line, '\t')) {
    if (Part.begin() != Line.begin())
      Shown.append(TabWidth - (Shown.size() % TabWidth), ' ');
    Shown += printable(Part);
  }
  return Shown;
}

void writeNote(const Note &Said, StringRef Level, Sources &Files,
               raw_ostream &Out) {
  const auto Colour = Level == "error"     ? raw_ostream::RED
                      : Level == "warning" ? raw_ostream::MAGENTA
                                           : raw_ostream::CYAN;
  Out.changeColor(raw_ostream::SAVEDCOLOR, true)
      << Files.describe(Said.At) << ": ";
  Out.changeColor(Colour, true) << Level << ": ";
  Out.resetColor() << printable(Said.Message) << '\n';
}

static void writeExcerpt(const Place &At, Sources &Files, raw_ostream &Out) {
  const Position Where = Files.positionOf(At);
  if (Where.Text.size() > MaxLineLength)
    return;
  Out << llvm::format("%5u | ", Where.Line) << shownLine(Where.Text)
      << "\n      | ";
  Out.indent(llvm::sys::locale::columnWidth(
      shownLine(Where.Text.take_front(Where.Column - 1))));
  Out.changeColor(raw_ostream::GREEN, true) << '^';
  Out.resetColor() << '\n';
}

/// Shows the lines around the finding as the fix leaves them.
static void writeFix(const Finding &Found, Sources &Files, raw_ostream &Out) {
  constexpr unsigned MaxLines = 16;
  const unsigned Line = Files.positionOf(Found.At).Line;
  std::vector<Edit> Near = joinTouching(Found.Edits);
  llvm::erase_if(Near, [&](const Edit &Each) {
    const unsigned Other = Files.positionOf(Each.At).Line;
    return Each.At.File != Found.At.File || Other + 1 < Line ||
           Other > Line + MaxLines;
  });
  if (Near.empty() || Files.positionOf(Found.At).Text.size() > MaxLineLength)
    return;
  const StringRef Text = Files.text(Found.At.File);
  unsigned From = lineStart(Text, Near.front().At.Offset);
  std::string Fixed;
  for (const Edit &Each : Near) {
    Fixed += Text.slice(From, Each.At.Offset).str() + Each.Text;
    From = Each.At.Offset + Each.Length;
  }
  Fixed += Text.slice(From, lineEnd(Text, From));
  StringRef Label = "  fix | ";
  for (const StringRef Each : llvm::split(Fixed, '\n')) {
    Out << std::exchange(Label, "      | ");
    Out.changeColor(raw_ostream::GREEN) << shownLine(Each.rtrim('\r'));
    Out.resetColor() << '\n';
  }
}

void writeText(const Outcome &Run, Sources &Files, raw_ostream &Out) {
  for (const Finding &Found : Run.Findings) {
    writeNote({Found.At, Found.Message + " [" + Found.Check + "]"},
              levelOf(Found), Files, Out);
    writeExcerpt(Found.At, Files, Out);
    writeFix(Found, Files, Out);
    for (const Note &Each : Found.Notes) {
      writeNote(Each, "note", Files, Out);
      if (Each.At != Found.At)
        writeExcerpt(Each.At, Files, Out);
    }
  }
  for (const Note &Gap : Run.Gaps)
    writeNote(Gap, "error", Files, Out);
}

} // namespace cudatidy
