#include "Project/BodySkipper.h"

#include "Analysis/Declarations.h"
#include "Analysis/StatusFamily.h"
#include "clang/Lex/Preprocessor.h"

namespace cudatidy {

bool BodySkipper::matters(StringRef Name) {
  if (familyOfCallName(Name) == &runtimeFamily() ||
      KeptFunctions.contains(Name) || familyOfTypeName(Name, {}) ||
      Name.starts_with("Device"))
    return true;
  const MacroInfo *Macro = Source.preprocessor().getMacroInfo(
      Source.preprocessor().getIdentifierInfo(Name));
  if (!Macro)
    return false;
  if (const auto [Known, IsNew] = Macros.try_emplace(Macro); !IsNew)
    return Known->second;
  const bool Matters = llvm::any_of(Macro->tokens(), [&](const Token &T) {
    return T.is(tok::lesslessless) ||
           (T.is(tok::identifier) && matters(T.getIdentifierInfo()->getName()));
  });
  return Macros[Macro] = Matters;
}

bool BodySkipper::bodyMatters(const FunctionDecl &Function) {
  const SourceManager &SM = Source.sourceManager();
  // A body that a macro writes is not there to be read.
  const SourceLocation From =
      SM.getExpansionRange(Function.getEndLoc()).getEnd();
  if (Function.getLocation().isMacroID() &&
      !SM.isMacroArgExpansion(Function.getLocation()))
    return true;
  const Spot Start = Source.written(From);
  if (!Start)
    return true;
  const Words Code = Start.File->Code;
  size_t Open = Start.wordIndex();
  while (Open < Code.size() && !Code[Open].isAny({"{", ";"}))
    ++Open;
  const size_t Close = partnerOf(Code, Open);
  return Close == Code.size() ||
         llvm::any_of(Code.slice(Open, Close - Open), [&](const Word &W) {
           return W.isLaunch() || (W.isName() && matters(W.Text));
         });
}

bool BodySkipper::shouldSkipFunctionBody(Decl *D) {
  const FunctionDecl *Function = D->getAsFunction();
  if (!Function)
    return false;
  const SourceLocation Loc = Function->getLocation();
  if (Source.isForeign(Loc))
    return Source.isInToolkit(Loc) || !Source.mentionsCuda(Loc);
  if (!isDeviceOnly(*Function))
    return false;
  if (!familyOfType(Function->getReturnType(), {}) && !bodyMatters(*Function))
    return true;
  KeptFunctions.insert(plainName(*Function));
  return false;
}

} // namespace cudatidy
