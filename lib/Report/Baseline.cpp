#include "Report/Baseline.h"

#include "Project/Json.h"

#include <deque>

namespace json = llvm::json;

namespace cudatidy {

constexpr int64_t FormatVersion = 1;

Expected<Baseline> readBaseline(StringRef Path) {
  const auto Malformed = [&](const Twine &Why) {
    return failure("cannot read the baseline '" + Path + "': " + Why +
                   "; --write-baseline makes a new one");
  };
  FileStore Store;
  if (const std::string Problem = Store.problemWith(Path); !Problem.empty())
    return Malformed(StringRef(Problem).split(';').first);
  Expected<json::Value> Parsed = parseJson(Store.read(Path).value_or(""));
  if (!Parsed)
    return Malformed(toString(Parsed.takeError()));
  const json::Object *Top = Parsed->getAsObject();
  const std::optional<int64_t> Version =
      Top ? Top->getInteger("version") : std::nullopt;
  if (Version > FormatVersion)
    return failure("the baseline '" + Path + "' has format " +
                   Twine(Version.value_or(0)) +
                   ", which needs a newer cuda-tidy");
  if (Version != FormatVersion || !Top->getArray("findings"))
    return Malformed("it lacks \"version\" or \"findings\"");
  Baseline Known;
  for (const json::Value &Value : *Top->getArray("findings")) {
    json::Path::Root Root;
    json::ObjectMapper Fields(Value, Root);
    Identity &Entry = Known.emplace_back();
    if (!Fields || !Fields.map("file", Entry.File) ||
        !Fields.map("check", Entry.Check) || !Fields.map("code", Entry.Code) ||
        !Fields.mapOptional("before", Entry.Before) ||
        !Fields.mapOptional("after", Entry.After))
      return Malformed("entry " + Twine(Known.size()) + ": " +
                       toString(Root.getError()));
  }
  return Known;
}

std::string formatBaseline(Baseline Known) {
  llvm::sort(Known);
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "{\"version\": " << FormatVersion << ", \"findings\": [";
  // One line for each, so that a change to the file reads well in a diff.
  StringRef Separator = "\n";
  for (const Identity &Each : Known) {
    Out << std::exchange(Separator, ",\n");
    json::OStream Line(Out);
    Line.object([&] {
      Line.attribute("file", Each.File);
      Line.attribute("check", Each.Check);
      Line.attribute("code", Each.Code);
      Line.attribute("before", Each.Before);
      Line.attribute("after", Each.After);
    });
  }
  return Text + "\n]}\n";
}

Baseline removeKnown(std::vector<Finding> &Findings, const Baseline &Known,
                     Sources &Files) {
  const std::vector<Identity> Present = identitiesOf(Findings, Files);
  std::vector<bool> Matched(Findings.size());
  Baseline Left = Known;
  // Among copies, the new one is that whose neighbours are least familiar.
  for (const auto &[UseBefore, UseAfter] :
       {std::pair(true, true), {true, false}, {false, true}, {false, false}}) {
    const auto KeyOf = [&](const Identity &Each) {
      return Identity{Each.File, Each.Check, Each.Code,
                      UseBefore ? Each.Before : "", UseAfter ? Each.After : ""};
    };
    std::map<Identity, std::deque<size_t>> Unmatched;
    for (size_t I = 0; I < Present.size(); ++I)
      if (!Matched[I])
        Unmatched[KeyOf(Present[I])].push_back(I);
    llvm::erase_if(Left, [&](const Identity &Entry) {
      std::deque<size_t> &Copies = Unmatched[KeyOf(Entry)];
      if (Copies.empty())
        return false;
      Matched[Copies.front()] = true;
      Copies.pop_front();
      return true;
    });
  }
  std::vector<Finding> New;
  for (size_t I = 0; I < Findings.size(); ++I)
    if (!Matched[I])
      New.push_back(std::move(Findings[I]));
  Findings = std::move(New);
  return Left;
}

} // namespace cudatidy
