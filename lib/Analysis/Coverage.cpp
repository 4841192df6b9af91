#include "Analysis/Coverage.h"

#include "Analysis/Unit.h"
#include "Analysis/WordFlow.h"
#include "llvm/ADT/Sequence.h"

namespace cudatidy {

static bool isApiCallAt(Unit &U, Words Code, size_t Index) {
  const Word &Before = wordAt(Code, Index - 1);
  if (!familyReturnedAt(U, Code, Index) || Before.isAny({".", "->", "~"}) ||
      (Before.is("::") && wordAt(Code, Index - 2).isName()))
    return false;
  return !Before.isName() || Before.isAny({"return", "else", "do"});
}

/// A use of a macro stands for the calls and launches in its body.
static bool isMacroSiteAt(Unit &U, Words Code, size_t Index) {
  const CheckMacro *Model = U.checkMacros().named(Code[Index].Text);
  if (!Model || ((*Model->Of)->FunctionLike && !isCallAt(Code, Index)))
    return false;
  const Words Body = Model->Flat.Body;
  return Model->Launches ||
         (!Model->Status && llvm::any_of(llvm::seq(Body.size()), [&](size_t I) {
           return familyReturnedAt(U, Body, I);
         }));
}

namespace {

class Accountant {
public:
  explicit Accountant(Unit &U) : U(U) {
    for (const Body *B : U.bodies())
      for (const Assertion &Assert : B->Assertions)
        for (const Word &W : Assert.Condition)
          Asserted.insert(&W);
  }

  FileCoverage account(const SourceFile &File) {
    FileCoverage Result{File.Path, {}};
    const Words Code = File.Code;
    for (size_t I = 0; I < Code.size(); ++I) {
      const Spot At{&File, Code[I].Offset};
      const bool IsCall = Code[I].isName() && isApiCallAt(U, Code, I);
      if (!IsCall && !Code[I].isLaunch() &&
          !(Code[I].isName() && isMacroSiteAt(U, Code, I)))
        continue;
      if (U.source().isInactive(At))
        Result.Sites.push_back({At.Offset, FileCoverage::Inactive});
      else if (!U.hasErrors() || wasJudged(At, I, IsCall))
        Result.Sites.push_back({At.Offset, FileCoverage::Analysed});
      else if (!IsCall || !isOwnFunction(Code[I].Text))
        Result.Sites.push_back({At.Offset, FileCoverage::Lost});
    }
    return Result;
  }

private:
  /// The library's header is there and does not declare the name.
  bool isOwnFunction(StringRef Name) const {
    return U.declarations().lookUp(U.macros().resolveAlias(Name)).empty() &&
           U.declarations().declares(familyOfCallName(Name)->Type) &&
           !isRemovedRuntimeCall(Name);
  }

  bool wasJudged(Spot At, size_t Index, bool IsCall) const {
    const Word &Name = At.File->Code[Index];
    if (U.wasRecovered(At) || Asserted.contains(&Name) ||
        (IsCall && U.checkMacros().receiverOf(At.location())))
      return true;
    if (U.wasParsed(At))
      return !IsCall ||
             describeWrittenCall(U, *At.File, At.File->Code, Index).Family;
    // Lines that fell out of a macro are reported with that macro.
    return llvm::any_of(U.macros().reportable(), [&](const Macro *M) {
      return M->Repair && M->File == At.File && (*M)->Name.Offset < At.Offset &&
             At.Offset < M->Repair->End;
    });
  }

  Unit &U;
  llvm::DenseSet<const Word *> Asserted;
};

} // namespace

std::vector<FileCoverage> accountForSites(Unit &U) {
  Accountant Sites(U);
  std::vector<FileCoverage> Files;
  for (const SourceFile *File : U.source().projectFiles())
    Files.push_back(Sites.account(*File));
  return Files;
}

} // namespace cudatidy
