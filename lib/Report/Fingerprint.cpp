#include "Report/Fingerprint.h"

#include "Source/UnitSource.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

// Baselines store what these functions yield. A change to them is a new format.

static std::string spell(Words All) {
  std::string Text;
  for (const Word &W : All) {
    if (!Text.empty() && isAsciiIdentifierContinue(Text.back()) &&
        isAsciiIdentifierContinue(W.Text.front()))
      Text += ' ';
    Text += W.isLaunch() ? "<<<" : W.Text;
  }
  return validUtf8(Text);
}

static std::string shortHash(Words All) {
  return llvm::formatv("{0:x-4}", hashFor(spell(All)) >> 48);
}

/// One past the arguments of the call that begins at \p First.
static size_t endOfCode(Words All, size_t First) {
  constexpr size_t MaxWords = 200;
  bool InChevrons = false;
  size_t I = First;
  for (; I < std::min(All.size(), First + MaxWords); ++I) {
    const Word &W = All[I];
    if (W.is(";") || W.ToPartner < 0 || (W.is("{") && !InChevrons))
      break;
    InChevrons = W.isLaunch() ||
                 (InChevrons &&
                  !(W.Text.ends_with(">") && wordAt(All, I + 1).is("(") &&
                    (W.Text.size() > 1 || All[I - 1].Text.ends_with(">"))));
    if (W.ToPartner > 0)
      I += W.ToPartner;
    if (W.is("(") && !InChevrons)
      return std::min(All.size(), I + 1);
  }
  return std::min(All.size(), std::max(I, First + 1));
}

std::vector<Identity> identitiesOf(ArrayRef<Finding> Findings, Sources &Files) {
  constexpr size_t Context = 12;
  std::vector<Identity> All;
  SourceFile File;
  std::string Path;
  for (const Finding &Found : Findings) {
    if (File.Path != Found.At.File) {
      File = {scanText(Files.text(Found.At.File)), Found.At.File, {}, false};
      Path = validUtf8(Files.projectPath(File.Path));
    }
    Identity &New = All.emplace_back(Identity{Path, Found.Check, "", "", ""});
    const Spot At{&File, Found.At.Offset};
    const MacroDefinition *Macro = At.enclosingMacro();
    if (Macro && Macro->Name.Offset == At.Offset) {
      New.Code = "#define " + spell(Macro->Name);
      New.After = shortHash(Macro->Body);
      continue;
    }
    const Words Text = Macro ? Macro->Body : File.Code;
    const size_t First = firstWordFrom(Text, At.Offset);
    const size_t End = endOfCode(Text, First);
    New.Code = spell(Text.slice(First, End - First));
    New.Before = shortHash(Text.take_front(First).take_back(Context));
    New.After = shortHash(Text.drop_front(End).take_front(Context));
  }
  return All;
}

std::vector<std::string> fingerprintsOf(ArrayRef<Finding> Findings,
                                        Sources &Files) {
  std::vector<std::string> All;
  llvm::StringMap<unsigned> Copies;
  for (const Identity &Each : identitiesOf(Findings, Files)) {
    const std::string Text = Each.File + "\n" + Each.Check + "\n" + Each.Code;
    All.push_back(llvm::formatv("{0:x-16}:{1}", hashFor(Text), ++Copies[Text]));
  }
  return All;
}

} // namespace cudatidy
