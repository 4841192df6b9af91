#include "Project/NameSearch.h"

#include "clang/Basic/CharInfo.h"

namespace cudatidy {

static uint64_t lengthBit(StringRef Name) {
  return uint64_t{1} << (Name.size() % 64);
}

NameSearch::NameSearch(llvm::StringSet<> ToMention, llvm::StringSet<> ToDefine)
    : Mentioned(std::move(ToMention)), Defined(std::move(ToDefine)) {
  for (const llvm::StringSet<> *Names : {&Mentioned, &Defined})
    for (const StringRef Name : Names->keys())
      if (!Name.empty())
        Lengths[*Name.bytes_begin()] |= lengthBit(Name);
}

/// The body, if parameters and then a body come next.
static StringRef bodyAfterName(StringRef Rest) {
  constexpr size_t MaxLength = 4096;
  Rest = Rest.ltrim();
  if (!Rest.starts_with("(") && !Rest.starts_with("<"))
    return "";
  int Depth = 0;
  for (const auto &[Index, C] : llvm::enumerate(Rest.take_front(MaxLength))) {
    Depth += (C == '(') - (C == ')');
    if (Depth < 0 || (Depth == 0 && (C == ';' || C == '{')))
      return C == '{' ? Rest.substr(Index).split("\n}").first : "";
  }
  return "";
}

static bool mayLeadToTest(StringRef Body) {
  return llvm::any_of(
      std::array{"check", "chk", "cuda", "device", "finish", "gpu", "last",
                 "sync", "verif", "wait"},
      [&](StringRef Sign) { return Body.contains_insensitive(Sign); });
}

NameSearch::Match NameSearch::match(StringRef Text) const {
  Match Best = None;
  for (size_t End = 0; End < Text.size(); ++End) {
    const size_t Begin = End;
    while (End < Text.size() && isAsciiIdentifierContinue(Text[End]))
      ++End;
    const StringRef Name(Text.data() + Begin, End - Begin);
    if (!(Lengths[Text.bytes_begin()[Begin]] & lengthBit(Name)))
      continue;
    const StringRef Body =
        Defined.contains(Name) ? bodyAfterName(Text.substr(End)) : "";
    if (Mentioned.contains(Name) || mayLeadToTest(Body))
      return Likely;
    Best = Body.empty() ? Best : IdleDefinition;
  }
  return Best;
}

} // namespace cudatidy
