#include "Analysis/WordFlow.h"

#include "Analysis/Unit.h"

namespace cudatidy {

void WordFate::merge(const WordFate &Other) {
  Tested |= Other.Tested;
  Asserted |= Other.Asserted;
  Dropped |= Other.Dropped;
  Yielded |= Other.Yielded;
  Families |= Other.Families;
}

static bool isInsideCallOf(Words All, size_t Index,
                           std::initializer_list<StringRef> Names) {
  for (size_t Open = enclosingBracket(All, Index); wordAt(All, Open).is("(");
       Open = enclosingBracket(All, Open))
    if (wordAt(All, Open - 1).isAny(Names))
      return true;
  return false;
}

SmallVector<size_t, 2> evaluationsOf(Words All, StringRef Name) {
  SmallVector<size_t, 2> Positions;
  for (size_t I = 0; I < All.size(); ++I)
    if (All[I].is(Name) && !isQualifiedAt(All, I) &&
        !isInsideCallOf(All, I,
                        {"sizeof", "decltype", "typeof", "__typeof__",
                         "__typeof", "noexcept", "static_assert"}))
      Positions.push_back(I);
  return Positions;
}

static bool isDeclaredAt(Words All, size_t Index) {
  const Word &Before = wordAt(All, Index - 1);
  if (!All[Index].isName() ||
      !wordAt(All, Index + 1).isAny({"=", ";", "{", "(", "["}))
    return false;
  if (Before.is(")"))
    return wordAt(All, partnerOf(All, Index - 1) - 1)
        .isAny({"decltype", "typeof", "__typeof__"});
  if (Before.isAny({"*", "&", "&&"}))
    return wordAt(All, Index - 2).isName() && wordAt(All, Index + 1).is("=");
  return Before.isName() && !All[Index].isAny({"if", "do", "constexpr"}) &&
         !Before.isAny({"return", "else", "do", "goto", "throw", "new",
                        "delete", "case", "namespace", "struct"});
}

SmallVector<size_t, 2> declaredNames(Words All) {
  SmallVector<size_t, 2> Positions;
  for (size_t I = 0; I < All.size(); ++I)
    if (isDeclaredAt(All, I))
      Positions.push_back(I);
  return Positions;
}

const StatusFamily *familyReturnedAt(Unit &U, Words All, size_t Index) {
  if (!isCallAt(All, Index) || !familyOfCallName(All[Index].Text))
    return nullptr;
  const StringRef Name = U.macros().resolveAlias(All[Index].Text);
  const auto Callees = U.declarations().lookUp(Name);
  if (!Callees.empty())
    return U.familyOf(Callees.front()->getReturnType());
  return U.macros().named(Name).empty() && !returnsPlainValue(Name) &&
                 (!soundsLikeChecker(Name) || roleOf(Name) != ApiRole::Ordinary)
             ? familyOfCallName(Name)
             : nullptr;
}

namespace {

class Follower {
public:
  Follower(Unit &U, Words All) : U(U), All(All) {}

  WordFate follow(size_t Begin, size_t End) {
    constexpr unsigned MaxFollowed = 200;
    WordFate Result;
    if (++Followed > MaxFollowed)
      return Result;
    const bool Voided = widen(Begin, End, Result);
    if (!Voided)
      Result.merge(use(Begin, End));
    if (Result.Tested && isInsideCallOf(All, Begin, {"assert"})) {
      Result.Tested = false;
      Result.Asserted = true;
    }
    return Result;
  }

private:
  const Word &at(size_t Index) const { return wordAt(All, Index); }

  FamilySet typeAt(size_t Index) const {
    const StatusFamily *Family =
        familyOfTypeName(at(Index).Text, U.settings().StatusTypes);
    return Family ? Family->bit() : 0;
  }

  FamilySet constantAt(size_t Index, int Direction) const {
    while (at(Index).isAny({"(", ")", "::"}))
      Index += Direction;
    const StatusFamily *Family = familyOfConstant(at(Index).Text);
    return Family ? Family->bit() : 0;
  }

  /// Takes in the parentheses and casts around a value. True for a void cast.
  bool widen(size_t &Begin, size_t &End, WordFate &Result) const {
    while (true) {
      size_t Type = All.size();
      if (at(Begin - 1).is("(") && partnerOf(All, Begin - 1) == End) {
        const Word &Head = at(Begin - 2);
        if (Head.is(">") && at(Begin - 5).is("static_cast")) {
          Type = Begin - 3;
          Begin -= 4;
        } else if (Head.isAny({"void", "int"}) || typeAt(Begin - 2)) {
          Type = --Begin - 1;
        } else if (Head.isName() && !Head.isAny({"return", "else", "do"})) {
          return false;
        }
        --Begin;
        ++End;
      } else if (at(Begin - 1).is(")") && !startsStatement(All, Begin) &&
                 partnerOf(All, Begin - 1) < All.size()) {
        Type = Begin - 2;
        Begin = partnerOf(All, Begin - 1);
      } else {
        return false;
      }
      if (at(Type).is("void"))
        return true;
      Result.Families |= typeAt(Type);
    }
  }

  WordFate use(size_t Begin, size_t End) {
    WordFate Result;
    const Word &Before = at(Begin - 1);
    const Word &After = at(End);
    if (Before.isAny({"==", "!="}) || After.isAny({"==", "!="})) {
      Result.Tested = true;
      Result.Families = Before.isAny({"==", "!="}) ? constantAt(Begin - 2, -1)
                                                   : constantAt(End + 1, 1);
    } else if ((Before.isAny({"=", "|="}) && at(Begin - 2).isName()) ||
               (Before.isAny({"{", "("}) && After.isAny({"}", ")"}) &&
                Begin >= 2 && isDeclaredAt(All, Begin - 2))) {
      Result = stored(Begin - 2, End);
    } else if (Before.is(";") && After.is(";") &&
               at(enclosingBracket(All, Begin) - 1).is("for")) {
      Result.Tested = true;
    } else if (Begin == 0 && End == All.size()) {
      Result.Yielded = true;
    } else if (startsStatement(All, Begin) &&
               (After.is(";") || End == All.size())) {
      // The last statement of "({ ... })" is its value.
      Result.Yielded = at(End + 1).is("}") && at(End + 2).is(")");
      Result.Dropped = !Result.Yielded;
    } else if (Before.isAny({"(", ","}) && After.isAny({")", ","})) {
      Result = passed(Begin);
    } else {
      Result.Tested = !After.is("=");
    }
    return Result;
  }

  WordFate stored(size_t Name, size_t End) {
    WordFate Result;
    // A variable of the caller's is the caller's to test.
    Result.Tested = llvm::none_of(declaredNames(All), [&](size_t Declared) {
      return All[Declared].is(All[Name].Text);
    });
    for (const size_t I : evaluationsOf(All, All[Name].Text)) {
      if (isDeclaredAt(All, I))
        Result.Families |=
            typeAt(I - 1) | (at(I - 1).is("const") ? typeAt(I - 2) : 0);
      else if (I >= End)
        Result.merge(follow(I, I + 1));
    }
    if (at(Name - 1).is("(") && at(End).is(")"))
      Result.merge(follow(Name, End));
    Result.Dropped = false;
    return Result;
  }

  WordFate passed(size_t Begin) {
    const size_t Open = enclosingBracket(All, Begin);
    const size_t Close = partnerOf(All, Open);
    WordFate Result;
    Result.Tested = true;
    if (!isCallAt(All, Open - 1) ||
        at(Open - 1).isAny({"if", "while", "switch"}))
      return Result;
    const auto Arguments = argumentsAt(All, Open);
    const unsigned Index = llvm::count_if(Arguments, [&](Words Argument) {
      return Argument.end() <= &All[Begin];
    });
    const StringRef Name = at(Open - 1).Text;
    const auto Callees = U.declarations().lookUp(All, Open - 1);
    if (roleOf(Name) == ApiRole::NameStatus && Index == 0)
      Result.Families = familyOfCallName(Name)->bit();
    bool HandsOn = false;
    Result.Tested = Callees.empty();
    for (const FunctionDecl *Callee : Callees) {
      const ParameterFate Inside = U.statuses().ofParameter(*Callee, Index);
      Result.Tested |= Inside.Tests || Inside.OnlyAsserts;
      Result.Families |= Inside.Families;
      HandsOn |= Inside.Returns;
    }
    if (!Result.Tested && HandsOn)
      Result.merge(follow(Open - 1, Close + 1));
    // The macro passes on a status, but that does not make it a checker.
    if (!Result.Tested && !Result.Asserted)
      Result.Families = 0;
    return Result;
  }

  Unit &U;
  Words All;
  unsigned Followed = 0;
};

} // namespace

WordFate followWords(Unit &U, Words All, size_t Begin, size_t End) {
  return Follower(U, All).follow(Begin, End);
}

} // namespace cudatidy
