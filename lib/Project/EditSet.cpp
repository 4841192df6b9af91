#include "Project/EditSet.h"

#include "Fix/IncludeEdits.h"
#include "Fix/SuppliedCheckers.h"
#include "Source/Layout.h"
#include "clang/Format/Format.h"

namespace cudatidy {

bool EditSet::add(const Finding &Found) {
  std::vector<const Edit *> New;
  for (const Edit &Each : Found.Edits) {
    const std::multimap<unsigned, Edit> &Known = Files[Each.At.File].Edits;
    const auto After = Known.upper_bound(Each.At.Offset + Each.Length);
    // Even edits that only touch have no right order; a later round takes one.
    if (After != Known.begin()) {
      const Edit &Last = std::prev(After)->second;
      if (Last == Each && isMacroCheck(Found.Check))
        continue;
      if (Last.At.Offset + Last.Length >= Each.At.Offset)
        return false;
    }
    New.push_back(&Each);
  }
  for (const Edit *Each : New)
    Files[Each->At.File].Edits.emplace(Each->At.Offset, *Each);
  for (const Edit &Each : Found.Prelude)
    if (std::vector<Edit> &Prelude = Files[Each.At.File].Prelude;
        !llvm::is_contained(Prelude, Each))
      Prelude.push_back(Each);
  return true;
}

static bool isDefinition(const Edit &Each) {
  return isSuppliedDefinition(Each.Text);
}

std::vector<std::string> EditSet::filesWithDefinitions() const {
  std::vector<std::string> Found;
  for (const auto &[File, Each] : Files)
    if (llvm::any_of(Each.Prelude, isDefinition))
      Found.push_back(File);
  return Found;
}

void EditSet::includeInstead(StringRef Header, FileStore &Store) {
  for (const std::string &File : filesWithDefinitions()) {
    std::vector<Edit> &Prelude = Files[File].Prelude;
    llvm::find_if(Prelude, isDefinition)->Text = withNewlinesOf(
        Store.read(File).value_or(""), includeByRelativePath(File, Header));
    llvm::erase_if(Prelude, isDefinition);
  }
}

EditsByFile EditSet::replacements() const {
  EditsByFile All;
  for (const auto &[File, Each] : Files) {
    std::vector<Edit> Ordered = Each.Prelude;
    llvm::stable_sort(Ordered, [](const Edit &A, const Edit &B) {
      return isDefinition(A) < isDefinition(B);
    });
    llvm::append_range(Ordered, llvm::make_second_range(Each.Edits));
    for (const Edit &Joined : joinTouching(std::move(Ordered)))
      llvm::consumeError(
          All[File].add({File, Joined.At.Offset, Joined.Length, Joined.Text}));
  }
  return All;
}

tooling::Replacements withFormatting(StringRef File, StringRef Text,
                                     const tooling::Replacements &Edits) {
  // The name decides the language, and clang-format takes ".inc" for none.
  std::optional<format::FormatStyle> Style = llvm::expectedToOptional(
      format::getStyle("file", (File + ".cpp").str(), "none", "", nullptr,
                       /*AllowUnknownOptions=*/true,
                       [](const llvm::SMDiagnostic &, void *) {}));
  const std::optional<std::string> Edited =
      llvm::expectedToOptional(tooling::applyAllReplacements(Text, Edits));
  if (!Style || Style->DisableFormat || !Edited)
    return Edits;
  Style->LineEnding = newlineOf(Text).size() > 1 ? format::FormatStyle::LE_CRLF
                                                 : format::FormatStyle::LE_LF;
  Style->QualifierAlignment = format::FormatStyle::QAS_Leave;
  Style->RemoveBracesLLVM = Style->InsertBraces = Style->FixNamespaceComments =
      false;
  std::vector<tooling::Range> Ranges = Edits.getAffectedRanges();
  // A range that ends with a line's end would take in the next line.
  for (tooling::Range &Each : Ranges)
    Each = {
        Each.getOffset(),
        static_cast<unsigned>(StringRef(*Edited)
                                  .substr(Each.getOffset(), Each.getLength())
                                  .rtrim()
                                  .size())};
  return Edits.merge(format::reformat(*Style, *Edited, Ranges, File));
}

} // namespace cudatidy
