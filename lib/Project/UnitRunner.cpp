#include "Project/UnitRunner.h"

#include "Project/Serialize.h"

namespace cudatidy {

std::string UnitRunner::keyOf(const UnitRequest &Request) {
  const Command &Run = Request.Unit->Run;
  // The texts make versions of a file differ in key, so they can coexist. What
  // only a parse finds is in UnitResult::Inputs.
  std::vector<Input> Texts;
  Texts.reserve(Request.Unit->Reads.Files.size());
  for (const std::string &File : Request.Unit->Reads.Files)
    Texts.push_back({File, Of.store().hashOf(File), 0});
  return Stored.keyFor(
      pack(Run, Of.root()) + pack(Texts, Of.root()) +
      pack(*Request.Facts, Of.root()) + Checks.settingsFor(Run.File) +
      pack(Of.toolkit().IncludeFolder, Of.root()) +
      (Options.Plain ? "plain" : "") + (Request.WithoutPrefix ? "exact" : ""));
}

const UnitResult *UnitRunner::recall(const std::string &Key) {
  for (const auto &[Same, Result] : llvm::make_range(Results.equal_range(Key)))
    if (Of.store().areUnchanged(Result.Inputs))
      return &Result;
  const auto Bytes = Stored.load(Key, ".result");
  std::optional<UnitResult> Result =
      Bytes ? unpack<UnitResult>(Bytes->getBuffer(), Of.root()) : std::nullopt;
  if (!Result || !Of.store().areUnchanged(Result->Inputs))
    return nullptr;
  if (!Result->Prefix.empty()) {
    const StoredPrefix &Shared = Prefixes.named(Result->Prefix);
    if (!Shared.Current || hashOfAll(Shared.Value.Inputs) != Result->PrefixHash)
      return nullptr;
  }
  return &Results.emplace(Key, std::move(*Result))->second;
}

Job UnitRunner::parse(const UnitRequest &Request, const std::string &Key,
                      Precompiled From,
                      std::function<void(const UnitResult &)> Done) {
  const auto Work = [this, Request, From] {
    const Command &Run = Request.Unit->Run;
    const auto IfReady = [](const StoredPrefix *Each) {
      return Each && Each->isReady() ? Each : nullptr;
    };
    return pack(Clang.parse(Run, {IfReady(From.Base), IfReady(From.Layer)},
                            [&] {
                              return Checks.visitorFor(Run.File, Of.root(),
                                                       *Request.Facts);
                            }),
                Of.root());
  };
  const auto Receive = [this, Key,
                        Done = std::move(Done)](Expected<std::string> Bytes) {
    UnitResult Result;
    Result.Failure = Bytes ? "the parser's answer was cut short"
                           : toString(Bytes.takeError());
    if (Bytes)
      Result = unpack<UnitResult>(*Bytes, Of.root()).value_or(Result);
    if (Result.Failure.empty())
      Stored.store(Key, ".result", *Bytes);
    ++Parsed;
    ParsedFromLayers += Result.UsedLayer;
    Done(Results.emplace(Key, std::move(Result))->second);
  };
  return {Work, Receive, [From] {
            return !(From.Base && From.Base->Building) &&
                   !(From.Layer && From.Layer->Building);
          }};
}

std::vector<const UnitResult *>
UnitRunner::run(ArrayRef<UnitRequest> Requests) {
  struct Missing {
    size_t Index;
    std::string Key;
    size_t Bytes = 0;
  };
  std::vector<const UnitResult *> Found;
  std::vector<Missing> ToParse;
  for (const UnitRequest &Request : Requests) {
    Missing Each{Found.size(), keyOf(Request)};
    if (Found.emplace_back(recall(Each.Key)))
      continue;
    for (const std::string &File : Request.Unit->Reads.Files)
      Each.Bytes += Of.store().read(File).value_or("").size();
    ToParse.push_back(std::move(Each));
  }
  llvm::stable_sort(ToParse, [](const Missing &A, const Missing &B) {
    return A.Bytes > B.Bytes;
  });

  std::vector<const PlannedUnit *> Units;
  Units.reserve(ToParse.size());
  for (const Missing &Each : ToParse)
    Units.push_back(Requests[Each.Index].Unit);
  std::vector<Job> Jobs;
  const unsigned Spare =
      Options.Bounds.Jobs - std::min<size_t>(Options.Bounds.Jobs, Units.size());
  const std::vector<Precompiled> Shared =
      Options.Plain ? std::vector<Precompiled>(Units.size())
                    : Prefixes.assign(Units, Spare, Jobs);
  size_t Done = 0;
  for (const auto &[Each, Prefix] : llvm::zip_equal(ToParse, Shared))
    Jobs.push_back(
        parse(Requests[Each.Index], Each.Key,
              Requests[Each.Index].WithoutPrefix ? Precompiled() : Prefix,
              [&, Index = Each.Index](const UnitResult &Result) {
                Found[Index] = &Result;
                if (Options.Progress)
                  Options.Progress(++Done, ToParse.size());
              }));
  runJobs(std::move(Jobs), Options.Bounds);
  return Found;
}

std::vector<KeyedResult> UnitRunner::exportResults() const {
  std::vector<KeyedResult> All;
  All.reserve(Results.size());
  for (const auto &[Key, Result] : Results)
    All.push_back({Key, Result});
  return All;
}

void UnitRunner::importResults(std::vector<KeyedResult> Given) {
  for (KeyedResult &Each : Given)
    Results.emplace(std::move(Each.Key), std::move(Each.Result));
}

} // namespace cudatidy
