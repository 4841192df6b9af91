#include "Project/FixBlame.h"

#include "Source/Layout.h"

namespace cudatidy {

Place shifted(const Place &At, const EditsByFile &Edits) {
  const auto Known = Edits.find(At.File);
  return {At.File, Known == Edits.end()
                       ? At.Offset
                       : Known->second.getShiftedCodePosition(At.Offset)};
}

static std::vector<Note> errorsOf(const LintedUnit &Unit) {
  std::vector<Note> Errors = Unit.Result->errorsAndMissingHeaders();
  if (!Unit.Result->Failure.empty())
    Errors.push_back({{Unit.File, 0}, Unit.Result->Failure});
  return Errors;
}

/// An error that the unit already had, anywhere, is no news: a wrapped call
/// with an undeclared argument can repeat it.
static std::vector<Note> newErrors(const LintedUnit &Unit,
                                   ArrayRef<LintedUnit> Before) {
  std::vector<Note> Errors = errorsOf(Unit);
  bool WasParsed = false;
  for (const LintedUnit &Old : Before) {
    if (Errors.empty() || Old.File != Unit.File)
      continue;
    WasParsed = true;
    llvm::StringSet<> Known;
    for (const Note &Error : errorsOf(Old))
      Known.insert(Error.Message);
    llvm::erase_if(Errors, [&](const Note &Error) {
      return Known.contains(Error.Message);
    });
  }
  return WasParsed ? Errors : std::vector<Note>();
}

std::map<const Finding *, std::string>
blameFixes(ArrayRef<const Finding *> Round, const EditsByFile &Edits,
           ArrayRef<LintedUnit> Before, ArrayRef<LintedUnit> After,
           FileStore &Store) {
  std::map<const Finding *, std::string> Blamed;
  // A mended macro lets the parser reach errors that it had hidden.
  if (Round.front()->Check == "cuda-broken-macro")
    return Blamed;
  for (const LintedUnit &Unit : After) {
    const std::vector<Note> Errors = newErrors(Unit, Before);
    const auto BlameThose = [&](const auto &IsSuspect) {
      bool Any = false;
      for (const Note &Error : Errors)
        for (const Finding *Found : Round)
          if (IsSuspect(*Found, Error)) {
            Blamed.try_emplace(Found, "it would not compile: " + Error.Message);
            Any = true;
          }
      return Any;
    };
    const auto OnItsLines = [&](const Finding &Found, const Note &Error) {
      const StringRef Text = Store.read(Error.At.File).value_or("");
      return llvm::any_of(Found.Edits, [&](const Edit &Each) {
        if (Each.At.File != Error.At.File)
          return false;
        const unsigned End =
            shifted({Each.At.File, Each.At.Offset + Each.Length}, Edits).Offset;
        const unsigned Begin = End - std::min<unsigned>(End, Each.Text.size());
        return lineStart(Text, Begin) <= Error.At.Offset &&
               Error.At.Offset <= lineEnd(Text, End);
      });
    };
    const auto IsRead = [&](const Finding &Found, const Note &) {
      return Found.At.File == Unit.File ||
             llvm::any_of(Unit.Result->Coverage, [&](const FileCoverage &Read) {
               return Read.File == Found.At.File;
             });
    };
    const auto BringsPrelude = [&](const Finding &Found, const Note &Error) {
      return !Found.Prelude.empty() && IsRead(Found, Error);
    };
    if (!BlameThose(OnItsLines) && !BlameThose(BringsPrelude))
      BlameThose(IsRead);
  }
  return Blamed;
}

std::map<const Finding *, std::string>
idleFixes(ArrayRef<const Finding *> Round, const EditsByFile &Edits,
          ArrayRef<Finding> After) {
  std::map<const Finding *, std::string> Idle;
  for (const Finding &Left : After) {
    // A macro may have other defects, for which it is reported in its turn.
    if (isMacroCheck(Left.Check))
      continue;
    const auto *Same =
        std::ranges::lower_bound(Round, Left.At, {}, [&](const Finding *Found) {
          return shifted(Found->At, Edits);
        });
    if (Same != Round.end() && (*Same)->Check == Left.Check &&
        shifted((*Same)->At, Edits) == Left.At)
      Idle.try_emplace(*Same, "the edit would not remove the finding");
  }
  return Idle;
}

} // namespace cudatidy
