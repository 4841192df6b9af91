#ifndef CUDA_TIDY_PROJECT_FLAGS_H
#define CUDA_TIDY_PROJECT_FLAGS_H

#include "Project/Paths.h"
#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <tuple>
#include <vector>

namespace cudatidy {

enum class Language : std::uint8_t { Unknown, C, Cxx, Cuda };

/// Unknown for a header other than ".cuh", and for what is no source file.
Language languageOf(StringRef Path);
bool isHeader(StringRef Path);
bool isSource(StringRef Path);

/// All that a compile command says about how to parse. Whatever else it says,
/// such as outputs and plugins, has no place here and so can have no effect.
struct Flags {
  Language Lang = Language::Unknown;
  std::string Standard;
  /// Absolute paths, for -iquote, -I and -isystem.
  std::vector<std::string> QuoteFolders;
  std::vector<std::string> Folders;
  std::vector<std::string> SystemFolders;
  /// "-DNAME=VALUE" and "-UNAME", in order.
  std::vector<std::string> Macros;
  std::vector<std::string> ForcedIncludes;
  std::vector<std::string> Switches;

  /// Adds \p Later, which wins where only one can.
  void append(const Flags &Later);

  bool operator==(const Flags &) const = default;
  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Lang, S.Standard, S.QuoteFolders, S.Folders,
                    S.SystemFolders, S.Macros, S.ForcedIncludes, S.Switches);
  }
};

struct Command {
  std::string File;
  Flags With;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.File, S.With);
  }
};

} // namespace cudatidy

#endif
