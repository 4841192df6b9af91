#include "Project/Dialect.h"

#include "Source/ScannedText.h"

namespace cudatidy {

/// Moves the three \p Angle characters from \p Begin on together.
static void closeUp(std::string &Text, size_t Begin, size_t End, char Angle) {
  std::stable_partition(Text.begin() + Begin, Text.begin() + End,
                        [&](char C) { return C == Angle; });
}

static void respell(Words All, std::string &Text) {
  constexpr size_t MaxWords = 400;
  for (size_t Open = 0; Open < All.size(); ++Open) {
    if (!All[Open].isLaunch())
      continue;
    closeUp(Text, All[Open].Offset, All[Open].end(), '<');
    for (size_t I = Open + 1;
         I < std::min(All.size(), Open + MaxWords) && !All[I].is(";"); ++I) {
      const size_t Close = partnerOf(All, I);
      if (All[I].is("{") && Close < All.size() &&
          (I == Open + 1 || All[I - 1].is(","))) {
        Text[All[I].Offset] = Close == I + 1 ? '1' : '(';
        Text[All[Close].Offset] = Close == I + 1 ? ' ' : ')';
      }
      if (All[I].ToPartner > 0) {
        I = Close;
      } else if (All[I].is(">>>")) {
        break;
      } else if (All[I].isAny({">", ">>"}) &&
                 wordAt(All, I + 1).isAny({">", ">>"}) &&
                 All[I].Text.size() + All[I + 1].Text.size() == 3) {
        closeUp(Text, All[I].Offset, All[I + 1].end(), '>');
        break;
      }
    }
  }
}

std::optional<std::string> respellLaunches(StringRef Text) {
  bool MayLaunch = false;
  for (size_t At = Text.find("<<"); At != StringRef::npos && !MayLaunch;
       At = Text.find("<<", At + 2))
    MayLaunch = Text.substr(At + 2).ltrim().starts_with("<") ||
                Text.take_front(At).rtrim().ends_with("<");
  if (!MayLaunch)
    return std::nullopt;
  std::string Respelled = Text.str();
  const ScannedText Scanned = scanText(Text);
  respell(Scanned.Code, Respelled);
  for (const MacroDefinition &Macro : Scanned.Macros)
    respell(Macro.Body, Respelled);
  return Respelled == Text ? std::nullopt : std::optional(Respelled);
}

} // namespace cudatidy
