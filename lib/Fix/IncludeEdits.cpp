#include "Fix/IncludeEdits.h"

#include "Source/Layout.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"

#include <filesystem>

namespace cudatidy {

Change addToPrelude(const SourceFile &File, StringRef Lines) {
  return {{&File, File.IncludeSlot}, 0, withNewlinesOf(File.Text, Lines)};
}

static std::string relativeTo(const std::filesystem::path &Folder,
                              StringRef Path) {
  return std::filesystem::path(Path.str())
      .lexically_relative(Folder)
      .generic_string();
}

static std::filesystem::path folderOf(StringRef File) {
  return std::filesystem::path(File.str()).parent_path();
}

std::string includeByRelativePath(StringRef File, StringRef Header) {
  return "#include \"" + relativeTo(folderOf(File), Header) + "\"\n";
}

std::string includeName(Preprocessor &PP, const SourceFile &File,
                        StringRef Header) {
  std::string Best;
  const auto Consider = [&](const std::string &Name) {
    if (!Name.starts_with("..") && (Best.empty() || Name.size() < Best.size()))
      Best = Name;
  };
  Consider(relativeTo(folderOf(File.Path), Header));
  for (const DirectoryLookup &Folder :
       PP.getHeaderSearchInfo().search_dir_range())
    if (const auto Entry = Folder.getDirRef();
        Entry && !Folder.isSystemHeaderDirectory())
      Consider(relativeTo(PP.getFileManager().getCanonicalName(*Entry).str(),
                          Header));
  return Best;
}

} // namespace cudatidy
