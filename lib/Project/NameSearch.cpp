#include "Project/NameSearch.h"

#include "clang/Basic/CharInfo.h"

namespace cudatidy {

size_t NameSearch::probeAt(const char *Start) const {
  uint32_t Bytes = static_cast<unsigned char>(*Start);
  if (ProbeLength == sizeof(Bytes))
    std::memcpy(&Bytes, Start, sizeof(Bytes));
  return (Bytes * 0x9E3779B1U) >> 16;
}

NameSearch::NameSearch(llvm::StringSet<> ToMention, llvm::StringSet<> ToDefine)
    : Mentioned(std::move(ToMention)), Defined(std::move(ToDefine)) {
  SmallVector<StringRef> Names(Mentioned.keys());
  llvm::append_range(Names, Defined.keys());
  llvm::erase(Names, "");
  size_t Shortest = 64;
  for (const StringRef Name : Names)
    Shortest = std::min(Shortest, Name.size());
  ProbeLength = Shortest < ProbeLength ? 1 : ProbeLength;
  Stride = Shortest + 1 - ProbeLength;
  for (const StringRef Name : Names)
    for (size_t At = Name.size() - Shortest; At + ProbeLength <= Name.size();
         ++At)
      Probes.set(probeAt(Name.data() + At));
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
  size_t End = 0;
  for (size_t At = 0; At + ProbeLength <= Text.size(); At += Stride) {
    if (!Probes[probeAt(Text.data() + At)] || At < End)
      continue;
    size_t Begin = End = At;
    while (Begin && isAsciiIdentifierContinue(Text[Begin - 1]))
      --Begin;
    while (End < Text.size() && isAsciiIdentifierContinue(Text[End]))
      ++End;
    const StringRef Name = Text.slice(Begin, End);
    const StringRef Body =
        Defined.contains(Name) ? bodyAfterName(Text.substr(End)) : "";
    if (Mentioned.contains(Name) || mayLeadToTest(Body))
      return Likely;
    Best = Body.empty() ? Best : IdleDefinition;
  }
  return Best;
}

} // namespace cudatidy
