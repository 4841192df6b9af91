#include "Project/Flags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace cudatidy {

Language languageOf(StringRef Path) {
  return llvm::StringSwitch<Language>(llvm::sys::path::extension(Path))
      .Case(".cu", Language::Cuda)
      .Case(".cuh", Language::Cuda)
      .Case(".c", Language::C)
      .Case(".cc", Language::Cxx)
      .Case(".cpp", Language::Cxx)
      .Case(".cxx", Language::Cxx)
      .Case(".c++", Language::Cxx)
      .Case(".C", Language::Cxx)
      .Default(Language::Unknown);
}

bool isHeader(StringRef Path) {
  return llvm::is_contained({".cuh", ".h", ".hh", ".hpp", ".hxx", ".h++",
                             ".inl", ".inc", ".ipp", ".tpp", ".tcc", ".icc"},
                            llvm::sys::path::extension(Path));
}

bool isSource(StringRef Path) {
  return isHeader(Path) || languageOf(Path) != Language::Unknown;
}

void Flags::append(const Flags &Later) {
  if (Later.Lang != Language::Unknown)
    Lang = Later.Lang;
  if (!Later.Standard.empty())
    Standard = Later.Standard;
  for (const auto List :
       {&Flags::QuoteFolders, &Flags::Folders, &Flags::SystemFolders,
        &Flags::Macros, &Flags::ForcedIncludes, &Flags::Switches})
    llvm::append_range(this->*List, Later.*List);
}

} // namespace cudatidy
