#include "Report/Patches.h"

#include "clang/Tooling/ReplacementsYaml.h"
#include "llvm/ADT/StringExtras.h"

namespace cudatidy {

using Lines = std::vector<StringRef>;

/// Each keeps its ending.
static Lines linesOf(StringRef Text) {
  Lines All;
  for (; !Text.empty(); Text = Text.drop_front(All.back().size()))
    All.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
  return All;
}

namespace {
/// Lines Begin up to End of the old text, and those that replace them.
struct LineChange {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};
} // namespace

static std::vector<LineChange> changesOf(const FixedFile &Fixed,
                                         const Lines &Old, const Lines &New) {
  const StringRef Text = Fixed.Original ? StringRef(*Fixed.Original) : "";
  std::vector<LineChange> Changes;
  size_t Offset = 0;
  size_t OldLine = 0;
  size_t NewLine = 0;
  for (const tooling::Replacement &Each : Fixed.Edits) {
    const size_t Same = Text.slice(Offset, Each.getOffset()).count('\n');
    OldLine += Same;
    NewLine += Same;
    if (Changes.empty() || Changes.back().OldEnd <= OldLine)
      Changes.push_back({OldLine, 0, NewLine, 0});
    OldLine += Text.substr(Each.getOffset(), Each.getLength()).count('\n');
    NewLine += Each.getReplacementText().count('\n');
    Changes.back().OldEnd = OldLine + 1;
    Changes.back().NewEnd = NewLine + 1;
    Offset = Each.getOffset() + Each.getLength();
  }
  for (auto &[OldBegin, OldEnd, NewBegin, NewEnd] : Changes) {
    OldEnd = std::min(OldEnd, Old.size());
    NewEnd = std::min(NewEnd, New.size());
    for (; OldBegin < OldEnd && NewBegin < NewEnd &&
           Old[OldBegin] == New[NewBegin];
         ++OldBegin)
      ++NewBegin;
    for (; OldBegin < OldEnd && NewBegin < NewEnd &&
           Old[OldEnd - 1] == New[NewEnd - 1];
         --OldEnd)
      --NewEnd;
  }
  llvm::erase_if(Changes, [](const LineChange &C) {
    return C.OldBegin == C.OldEnd && C.NewBegin == C.NewEnd;
  });
  return Changes;
}

static void writeHunks(const FixedFile &Fixed, llvm::raw_ostream &Out) {
  constexpr size_t Context = 3;
  const Lines Old = linesOf(Fixed.Original ? StringRef(*Fixed.Original) : "");
  const Lines New = linesOf(Fixed.Text);
  const auto Write = [&](char Mark, const Lines &From, size_t Begin,
                         size_t End) {
    for (const StringRef Line : ArrayRef(From).slice(Begin, End - Begin))
      Out << Mark << Line
          << (Line.ends_with("\n") ? "" : "\n\\ No newline at end of file\n");
  };
  const std::vector<LineChange> Changes = changesOf(Fixed, Old, New);
  for (ArrayRef<LineChange> Rest = Changes; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() &&
           Rest[Count].OldBegin <= Rest[Count - 1].OldEnd + (2 * Context))
      ++Count;
    const ArrayRef<LineChange> Hunk =
        std::exchange(Rest, Rest.drop_front(Count)).take_front(Count);
    const size_t Before = std::min(Context, Hunk.front().OldBegin);
    const size_t After = std::min(Context, Old.size() - Hunk.back().OldEnd);
    size_t At = Hunk.front().OldBegin - Before;
    const size_t NewAt = Hunk.front().NewBegin - Before;
    Out << "@@ -" << At + !Old.empty() << ',' << Hunk.back().OldEnd + After - At
        << " +" << NewAt + 1 << ',' << Hunk.back().NewEnd + After - NewAt
        << " @@\n";
    for (const LineChange &Each : Hunk) {
      Write(' ', Old, std::exchange(At, Each.OldEnd), Each.OldBegin);
      Write('-', Old, Each.OldBegin, Each.OldEnd);
      Write('+', New, Each.NewBegin, Each.NewEnd);
    }
    Write(' ', Old, At, At + After);
  }
}

/// Git reads C's escapes in quotes.
static std::string quotedForGit(const std::string &Path) {
  std::string Escaped;
  llvm::raw_string_ostream(Escaped).write_escaped(Path);
  return Escaped == Path && Path.find(' ') == std::string::npos
             ? Path
             : '"' + Escaped + '"';
}

void writeDiff(const std::map<std::string, FixedFile> &Fixed,
               const Sources &Files, llvm::raw_ostream &Out) {
  for (const auto &[File, Each] : Fixed) {
    const std::string Old = quotedForGit("a/" + Files.projectPath(File));
    const std::string New = quotedForGit("b/" + Files.projectPath(File));
    Out << "diff --git " << Old << ' ' << New
        << (Each.Original ? "" : "\nnew file mode 100644") << "\n--- "
        << (Each.Original ? Old : "/dev/null") << "\n+++ " << New << '\n';
    writeHunks(Each, Out);
  }
}

std::string formatReplacements(const std::map<std::string, FixedFile> &Fixed) {
  tooling::TranslationUnitReplacements All;
  for (const auto &[File, Each] : Fixed)
    for (const tooling::Replacement &One : Each.Edits)
      All.Replacements.emplace_back(File, One.getOffset(), One.getLength(),
                                    One.getReplacementText());
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  llvm::yaml::Output Yaml(Out);
  Yaml << All;
  return Text;
}

} // namespace cudatidy
