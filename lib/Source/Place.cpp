#include "Source/Place.h"

#include "llvm/ADT/STLExtras.h"

namespace cudatidy {

size_t nearness(std::string_view A, std::string_view B) {
  return std::count(A.begin(), std::ranges::mismatch(A, B).in1, '/');
}

std::vector<Edit> joinTouching(std::vector<Edit> Edits) {
  llvm::stable_sort(Edits,
                    [](const Edit &A, const Edit &B) { return A.At < B.At; });
  std::vector<Edit> Joined;
  for (Edit &Each : Edits) {
    if (Joined.empty() || Joined.back().At.File != Each.At.File ||
        Joined.back().At.Offset + Joined.back().Length != Each.At.Offset) {
      Joined.push_back(std::move(Each));
      continue;
    }
    Joined.back().Length += Each.Length;
    Joined.back().Text += Each.Text;
  }
  return Joined;
}

} // namespace cudatidy
