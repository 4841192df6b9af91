#include "Analysis/MacroShape.h"

namespace cudatidy {

static bool isControlWord(const Word &W) {
  return W.isAny({"if", "for", "while", "switch", "catch", "constexpr"});
}

static bool isFragment(Words Body) {
  if (Body[0].isAny({"else", "template", "static", "inline", "extern", "struct",
                     "class", "namespace", "typedef", "__global__"}))
    return true;
  for (size_t I = 0; I < Body.size(); ++I) {
    if (Body[I].isAny({"{", "}", "(", ")"}) && !Body[I].ToPartner)
      return true;
    if (Body[I].isAny({"case", "default"}))
      return true;
    if (isCallAt(Body, I) && !isControlWord(Body[I]) &&
        wordAt(Body, partnerOf(Body, I + 1) + 1).isAny({"{", "const"}))
      return true;
    if (Body[I].ToPartner > 0)
      I += Body[I].ToPartner;
  }
  return false;
}

static bool lacksElse(Words Body) {
  size_t I = 0;
  while (wordAt(Body, I).isAny({"if", "for", "while"})) {
    const bool IsIf = Body[I].is("if");
    I = partnerOf(Body, I + (wordAt(Body, I + 1).is("constexpr") ? 2 : 1)) + 1;
    if (!IsIf)
      continue;
    I = statementEnd(Body, I);
    if (!wordAt(Body, I++).is("else"))
      return true;
  }
  return false;
}

MacroShape shapeOf(Words Body) {
  const bool EndsInSemicolon = wordAt(Body, Body.size() - 1).is(";");
  while (!Body.empty() && Body.back().is(";"))
    Body = Body.drop_back();
  if (Body.empty())
    return MacroShape::OneStatement;
  if (isFragment(Body))
    return MacroShape::Fragment;
  const bool IsControl = isControlWord(Body[0]) || Body[0].isAny({"{", "try"});
  const bool JoinsMacros = isCallAt(Body, 0) && !IsControl &&
                           !Body[0].isAny({"decltype", "_Pragma"}) &&
                           wordAt(Body, partnerOf(Body, 1) + 1).isName();
  if (statementEnd(Body, 0) < Body.size() || JoinsMacros)
    return MacroShape::SeveralStatements;
  if (lacksElse(Body))
    return MacroShape::BareIf;
  if (IsControl && Body.back().is("}"))
    return MacroShape::Block;
  return EndsInSemicolon ? MacroShape::TrailingSemicolon
                         : MacroShape::OneStatement;
}

bool leavesCallersLoop(Words Body) {
  size_t SwitchEnd = 0;
  for (size_t I = 0; I < Body.size(); ++I) {
    if (Body[I].isAny({"for", "while", "do"}))
      I = statementEnd(Body, I) - 1;
    else if (Body[I].is("switch"))
      SwitchEnd = std::max(SwitchEnd, statementEnd(Body, I));
    else if (Body[I].is("continue") || (Body[I].is("break") && I >= SwitchEnd))
      return true;
  }
  return false;
}

} // namespace cudatidy
