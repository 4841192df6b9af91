#include "Project/PrefixStore.h"

#include "Project/PrefixPlan.h"
#include "Project/Serialize.h"

namespace cudatidy {

// A precompiled header holds absolute paths, so no root is taken off here.
std::string PrefixStore::keyFor(const Flags &With,
                                ArrayRef<std::string> Headers,
                                StringRef Kind) const {
  return Stored.keyFor(Kind.str() +
                       pack(Of.toolkit().clangArguments(With), "") +
                       pack(Headers.vec(), ""));
}

/// Names the entry that says which prefix such a unit had last time.
std::string PrefixStore::reminderKey(const PlannedUnit &Unit) const {
  return keyFor(systemFlagsOf(Unit.Run.With), Unit.Reads.SystemHeaders,
                "reminder");
}

StoredPrefix &PrefixStore::named(const std::string &Key) {
  const auto [Found, IsNew] = Known.try_emplace(Key);
  StoredPrefix &Entry = Found->second;
  if (!IsNew)
    return Entry;
  Entry.Key = Key;
  Entry.File = Stored.pathOf(Key, ".pch");
  if (const auto Bytes = Stored.load(Key, ".prefix"))
    if (std::optional<Prefix> Value = unpack<Prefix>(Bytes->getBuffer(), "")) {
      Entry.Value = std::move(*Value);
      Entry.Current = Of.store().areUnchanged(Entry.Value.Inputs);
    }
  return Entry;
}

/// Also true of a prefix that is known not to compile.
bool PrefixStore::isBuilt(StoredPrefix &Entry, const StoredPrefix *Base) {
  // A fix may have changed a header since the entry was loaded.
  if (Base &&
      (Base->Building || Entry.Value.BaseChecksum != Base->Value.Checksum ||
       !Of.store().areUnchanged(Entry.Value.Inputs)))
    return false;
  if (Entry.Current && Entry.Value.Usable && !Entry.Whole) {
    const auto Bytes = Stored.load(Entry.Key, ".pch");
    Entry.Whole =
        Bytes && (Of.store().stampOf(Entry.File) == Entry.Value.Stamp ||
                  hashFor(Bytes->getBuffer()) == Entry.Value.Checksum);
  }
  return Entry.Current && (!Entry.Value.Usable || Entry.isReady());
}

Job PrefixStore::build(StoredPrefix &Entry, const StoredPrefix *Base) {
  Entry.Building = true;
  Entry.Current = false;
  return {[this, &Entry, Base] {
            if (!Base || Base->isReady())
              Clang.precompile(Entry.Value, Entry.File, Base);
            return pack(Entry.Value, "");
          },
          [this, &Entry](Expected<std::string> Answer) {
            Entry.Building = false;
            // Without it its users are only slower.
            const std::string Bytes =
                llvm::expectedToOptional(std::move(Answer)).value_or("");
            if (std::optional<Prefix> Built = unpack<Prefix>(Bytes, "")) {
              Entry.Value = std::move(*Built);
              Entry.Current = true;
              Entry.Whole = true;
              Stored.store(Entry.Key, ".prefix", Bytes);
              if (const auto Written = Stored.load(Entry.Key, ".pch"))
                Stored.countAdded(Written->getBufferSize());
            }
          },
          [Base] { return !Base || !Base->Building; }};
}

std::vector<Precompiled>
PrefixStore::assignBases(ArrayRef<const PlannedUnit *> Units,
                         unsigned &SpareCores, std::vector<Job> &Builds) {
  std::vector<Precompiled> Assigned(Units.size());
  std::vector<const PlannedUnit *> Rest;
  std::vector<size_t> IndexOfRest;
  for (const auto &[Index, Unit] : llvm::enumerate(Units)) {
    const auto Reminder = Stored.load(reminderKey(*Unit), ".reminder");
    StoredPrefix *Last =
        Reminder ? &named(Reminder->getBuffer().str()) : nullptr;
    if (Last && isBuilt(*Last)) {
      Assigned[Index].Base = Last;
    } else {
      Rest.push_back(Unit);
      IndexOfRest.push_back(Index);
    }
  }

  for (PlannedPrefix &Planned : planPrefixes(Rest, Of.includes())) {
    StoredPrefix &Entry =
        named(keyFor(Planned.Headers.With, Planned.Headers.Headers, "prefix"));
    const bool Built = isBuilt(Entry);
    const bool PaysNow = Built || Planned.Users.size() > 1;
    if (!PaysNow && !SpareCores)
      continue;
    if (!Built && !Entry.Building) {
      SpareCores -= !PaysNow;
      Entry.Value = std::move(Planned.Headers);
      Builds.push_back(build(Entry));
    }
    for (const size_t User : Planned.Users) {
      Stored.store(reminderKey(*Rest[User]), ".reminder", Entry.Key);
      Assigned[IndexOfRest[User]].Base = PaysNow ? &Entry : nullptr;
    }
  }
  return Assigned;
}

StoredPrefix &PrefixStore::layerFor(const LayerOption &Option) {
  return named(Stored.keyFor(Option.Identity));
}

std::vector<Precompiled>
PrefixStore::assign(ArrayRef<const PlannedUnit *> Units, unsigned SpareCores,
                    std::vector<Job> &Builds) {
  if (!Stored.outlivesRun())
    SpareCores = 0;
  std::vector<Precompiled> Assigned = assignBases(Units, SpareCores, Builds);
  LayerPlanner Planner(Of);
  std::vector<LayerChoice> Choices(Units.size());
  for (auto [Unit, From, Choice] : llvm::zip_equal(Units, Assigned, Choices)) {
    if (From.Base && (From.Base->Building || From.Base->isReady()))
      Choice.Options = Planner.optionsFor(Unit->Run, *From.Base);
    for (const LayerOption &Option : llvm::reverse(Choice.Options))
      if (StoredPrefix &Entry = layerFor(Option);
          !Choice.Chosen && isBuilt(Entry, From.Base) && Entry.isReady())
        Choice.Chosen = &Option;
  }
  chooseSharedLayers(Choices);

  for (size_t I = 0; I < Units.size(); ++I) {
    const auto Provide = [&](const LayerOption &Option) -> StoredPrefix & {
      StoredPrefix &Entry = layerFor(Option);
      if (!Entry.Building && !isBuilt(Entry, Assigned[I].Base)) {
        Entry.Value = {Units[I]->Run.With, Option.Upto.Headers};
        Builds.push_back(build(Entry, Assigned[I].Base));
      }
      return Entry;
    };
    if (Choices[I].Chosen)
      Assigned[I].Layer = &Provide(*Choices[I].Chosen);
    // Text that is only laid over the files will not be there in a later run.
    if (const LayerOption *Later = layerForLater(Choices[I]);
        Later && SpareCores && Of.store().overlays().empty())
      SpareCores -= Provide(*Later).Building;
  }
  return Assigned;
}

} // namespace cudatidy
