#include "Project/LayerPlan.h"

#include "Project/Serialize.h"
#include "Source/LlvmVersions.h"

namespace cudatidy {

/// Less text than this parses as fast as it loads.
constexpr size_t MinBytes = 16 << 10;
/// A build costs about two parses, and loading is not free.
constexpr size_t ParsesToRepay = 3;

/// Whether a header of the layer would read, or ask about, a file that the unit
/// is in the middle of.
static bool looksBack(const Lead &Upto, StringRef Header, StringRef Text) {
  return llvm::is_contained(Upto.OpenFiles, Header) ||
         llvm::any_of(Upto.OpenGuards, [&](StringRef Guard) {
           return !Guard.empty() && Text.contains(Guard);
         });
}

std::vector<LayerOption> LayerPlanner::optionsFor(const Command &Unit,
                                                  const StoredPrefix &Base) {
  const auto IsGiven = [&](StringRef Name) {
    return llvm::is_contained(Base.Value.Headers, Name) ||
           (Unit.With.Lang == Language::Cuda &&
            llvm::is_contained(
                {"cuda.h", "cuda_runtime.h", "cuda_runtime_api.h"}, Name));
  };
  const std::string PackedFlags = pack(Unit.With, "");
  llvm::StringMap<Reach> &Known = Reaches[PackedFlags];
  const auto ReachOf = [&](const std::string &Header) -> const Reach & {
    const auto [Found, IsNew] = Known.try_emplace(Header);
    if (IsNew) {
      Command Alone{Header, Unit.With};
      Found->second = Of.includes().follow(Alone, /*InferMacros=*/false);
    }
    return Found->second;
  };
  std::vector<LayerOption> Options;
  for (Lead &Upto : Leads.leadsOf(Unit, IsGiven)) {
    std::set<StringRef> Files;
    for (const std::string &Header : Upto.Headers)
      if (isProjectHeader(Header))
        insertAll(Files, ReachOf(Header).Files);
    LayerOption Option;
    std::vector<uint64_t> Hashes;
    bool Fits = true;
    for (const StringRef File : Files) {
      const StringRef Text = Of.store().read(File).value_or("");
      Fits = Fits && !looksBack(Upto, File, Text);
      Option.Bytes += Text.size();
      Hashes.push_back(Of.store().hashOf(File));
    }
    if (!Fits || Option.Bytes < MinBytes)
      continue;
    Option.Identity =
        Base.Key + PackedFlags + pack(Upto.Headers, "") + pack(Hashes, "");
    Option.Upto = std::move(Upto);
    Options.push_back(std::move(Option));
  }
  return Options;
}

void chooseSharedLayers(MutableArrayRef<LayerChoice> Units) {
  using Users = std::vector<std::pair<LayerChoice *, const LayerOption *>>;
  std::map<std::pair<size_t, StringRef>, Users> SmallestFirst;
  for (LayerChoice &Unit : Units)
    for (const LayerOption &Option : Unit.Options)
      if (Option.Bytes > Unit.bytes())
        SmallestFirst[{Option.Bytes, Option.Identity}].emplace_back(&Unit,
                                                                    &Option);
  for (const auto &[Layer, Sharing] : SmallestFirst) {
    size_t Saved = 0;
    for (const auto &[Unit, Option] : Sharing)
      Saved += Option->Bytes - Unit->bytes();
    if (Saved >= ParsesToRepay * Layer.first)
      for (const auto &[Unit, Option] : Sharing)
        Unit->Chosen = Option;
  }
}

const LayerOption *layerForLater(const LayerChoice &Unit) {
  if (Unit.Options.empty())
    return nullptr;
  const LayerOption &Largest = Unit.Options.back();
  const size_t Saved = Largest.Bytes - Unit.bytes();
  return Saved >= std::max(MinBytes, Largest.Bytes / 4) ? &Largest : nullptr;
}

} // namespace cudatidy
