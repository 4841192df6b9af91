#include "Source/Words.h"

#include <array>

namespace cudatidy {

const Word &wordAt(Words All, size_t Index) {
  static const Word Nothing;
  return Index < All.size() ? All[Index] : Nothing;
}

void pairBrackets(MutableArrayRef<Word> All) {
  // One stack for each kind, so that braces which #if branches leave uneven do
  // not upset the parentheses.
  std::array<SmallVector<int, 16>, 3> Open;
  for (int I = 0, End = static_cast<int>(All.size()); I < End; ++I) {
    Word &Here = All[I];
    Here.ToPartner = 0;
    if (Here.Text.size() != 1)
      continue;
    const size_t Which = StringRef("([{)]}").find(Here.Text.front());
    if (Which < Open.size()) {
      Open[Which].push_back(I);
    } else if (Which != StringRef::npos && !Open[Which % 3].empty()) {
      const int Opener = Open[Which % 3].pop_back_val();
      All[Opener].ToPartner = I - Opener;
      Here.ToPartner = Opener - I;
    }
  }
}

size_t partnerOf(Words All, size_t Index) {
  const int Distance = wordAt(All, Index).ToPartner;
  return Distance ? std::min(Index + Distance, All.size()) : All.size();
}

size_t enclosingBracket(Words All, size_t Index) {
  for (size_t I = Index - 1; I < All.size(); --I) {
    if (All[I].isAny({"(", "[", "{"}))
      return I;
    if (All[I].ToPartner < 0)
      I += All[I].ToPartner;
  }
  return All.size();
}

size_t firstWordFrom(Words All, unsigned Offset) {
  return llvm::partition_point(
             All, [&](const Word &W) { return W.Offset < Offset; }) -
         All.begin();
}

bool isCallAt(Words All, size_t Index) {
  return wordAt(All, Index).isName() &&
         wordAt(All, Index + 1).Kind == tok::l_paren &&
         partnerOf(All, Index + 1) < All.size();
}

bool isQualifiedAt(Words All, size_t Index) {
  return wordAt(All, Index - 1).isAny({".", "->", "::"});
}

SmallVector<Words, 4> argumentsAt(Words All, size_t Open) {
  SmallVector<Words, 4> Arguments;
  const size_t Close = partnerOf(All, Open);
  size_t Begin = Open + 1;
  for (size_t I = Begin; I < Close; ++I) {
    if (All[I].is("(")) {
      I = partnerOf(All, I);
    } else if (All[I].is(",")) {
      Arguments.push_back(All.slice(Begin, I - Begin));
      Begin = I + 1;
    }
  }
  if (Begin < Close || !Arguments.empty())
    Arguments.push_back(All.slice(Begin, Close - Begin));
  return Arguments;
}

bool startsStatement(Words All, size_t Index) {
  const Word &Before = wordAt(All, Index - 1);
  if (Before.is(")"))
    return wordAt(All, partnerOf(All, Index - 1) - 1)
        .isAny({"if", "for", "while", "constexpr"});
  return Index == 0 || Before.isAny({";", "{", "}", "else", "do"});
}

static size_t statementEnd(Words All, size_t I, unsigned Depth) {
  constexpr unsigned MaxDepth = 200;
  const auto After = [&](size_t Open) {
    return std::min(partnerOf(All, Open) + 1, All.size());
  };
  const Word &First = wordAt(All, I);
  if (Depth > MaxDepth)
    return All.size();
  if (First.is("{"))
    return After(I);
  if (First.isAny({"if", "for", "while", "switch", "catch"})) {
    I += wordAt(All, I + 1).is("constexpr") ? 2 : 1;
    I = statementEnd(All, After(I), Depth + 1);
    if (First.is("if") && wordAt(All, I).is("else"))
      return statementEnd(All, I + 1, Depth + 1);
    return I;
  }
  if (First.isAny({"do", "try"})) {
    I = statementEnd(All, I + 1, Depth + 1);
    while (wordAt(All, I).is("catch"))
      I = statementEnd(All, I, Depth + 1);
    if (First.is("try"))
      return I;
  }
  while (I < All.size() && !All[I].is(";"))
    I = All[I].ToPartner > 0 ? After(I) : I + 1;
  return std::min(I + 1, All.size());
}

size_t statementEnd(Words All, size_t Begin) {
  return statementEnd(All, Begin, 0);
}

bool mentions(Words All, StringRef Spelling) {
  return llvm::any_of(All, [&](const Word &W) { return W.is(Spelling); });
}

} // namespace cudatidy
