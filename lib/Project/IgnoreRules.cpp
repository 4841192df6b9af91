#include "Project/IgnoreRules.h"

#include "llvm/ADT/StringExtras.h"

#include <fnmatch.h>

namespace cudatidy {

void IgnoreRules::add(StringRef Folder, StringRef Lines) {
  Lines.consume_front("\xEF\xBB\xBF");
  for (StringRef Line : llvm::split(Lines, '\n')) {
    Line = Line.rtrim();
    if (Line.empty() || Line.starts_with("#"))
      continue;
    Rule New{Folder.str(), {}, Line.consume_front("!"), Line.consume_back("/")};
    if (!Line.contains('/'))
      New.Parts.emplace_back("**");
    for (const StringRef Part : llvm::split(Line, '/'))
      if (!Part.empty() && Part != ".")
        New.Parts.push_back(Part.str());
    // "a/**" is what is inside a, and not a itself.
    if (!New.Parts.empty() && New.Parts.back() == "**")
      New.Parts.emplace_back("*");
    Rules.push_back(std::move(New));
  }
}

static bool matches(ArrayRef<std::string> Pattern, ArrayRef<std::string> Path) {
  size_t AfterStars = 0;
  size_t Resume = 0;
  size_t P = 0;
  for (size_t I = 0; I < Path.size();) {
    if (P < Pattern.size() && Pattern[P] == "**") {
      AfterStars = ++P;
      Resume = I;
    } else if (P < Pattern.size() &&
               !fnmatch(Pattern[P].c_str(), Path[I].c_str(), 0)) {
      ++P;
      ++I;
    } else if (AfterStars) {
      P = AfterStars;
      I = ++Resume;
    } else {
      return false;
    }
  }
  return P == Pattern.size();
}

bool IgnoreRules::ignores(StringRef Path, bool IsFolder) const {
  const std::string Name = filename(Path).str();
  for (const Rule &Each : llvm::reverse(Rules)) {
    if ((Each.FoldersOnly && !IsFolder) || Each.Parts.empty() ||
        fnmatch(Each.Parts.back().c_str(), Name.c_str(), 0) ||
        !isWithin(Path, Each.Folder))
      continue;
    std::vector<std::string> Parts;
    for (const StringRef Part : llvm::split(shortPath(Path, Each.Folder), '/'))
      Parts.push_back(Part.str());
    if (matches(Each.Parts, Parts))
      return !Each.Negated;
  }
  return false;
}

bool IgnoreRules::hides(StringRef File, StringRef Root) const {
  for (StringRef Path = File; !Rules.empty() && Path.size() > Root.size();
       Path = parent_path(Path))
    if (ignores(Path, Path != File))
      return true;
  return false;
}

} // namespace cudatidy
