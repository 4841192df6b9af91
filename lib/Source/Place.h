#ifndef CUDA_TIDY_SOURCE_PLACE_H
#define CUDA_TIDY_SOURCE_PLACE_H

#include <string>
#include <tuple>
#include <vector>

namespace cudatidy {

/// A position that outlives a parse. The path is absolute and has no links.
struct Place {
  std::string File;
  unsigned Offset = 0;

  bool operator==(const Place &) const = default;
  auto operator<=>(const Place &) const = default;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.File, S.Offset);
  }
};

/// How many leading folders two paths share.
size_t nearness(std::string_view A, std::string_view B);

/// Replaces \c Length bytes at a place.
struct Edit {
  Place At;
  unsigned Length = 0;
  std::string Text;

  bool operator==(const Edit &) const = default;
  auto operator<=>(const Edit &) const = default;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.At, S.Length, S.Text);
  }
};

/// Sorts \p Edits, and makes one of those that touch, whose order would
/// otherwise be lost.
std::vector<Edit> joinTouching(std::vector<Edit> Edits);

} // namespace cudatidy

#endif
