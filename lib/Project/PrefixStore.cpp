#include "Project/PrefixStore.h"

#include "Project/PrefixPlan.h"
#include "Project/Serialize.h"

namespace cudatidy {

uint64_t StoredPrefix::inputsHash() const {
  uint64_t Hash = 0;
  for (const Input &Each : Value.Inputs)
    Hash = (Hash * 31) + Each.Hash;
  return Hash;
}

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
bool PrefixStore::isBuilt(StoredPrefix &Entry) {
  if (Entry.Current && Entry.Value.Usable && !Entry.Whole) {
    const auto Bytes = Stored.load(Entry.Key, ".pch");
    Entry.Whole =
        Bytes && (Of.store().stampOf(Entry.File) == Entry.Value.Stamp ||
                  hashFor(Bytes->getBuffer()) == Entry.Value.Checksum);
  }
  return Entry.Current && (!Entry.Value.Usable || Entry.isReady());
}

Job PrefixStore::build(StoredPrefix &Entry) {
  Entry.Building = true;
  Entry.Current = false;
  return {[this, &Entry] {
            Clang.precompile(Entry.Value, Entry.File);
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
            }
          },
          nullptr};
}

std::vector<const StoredPrefix *>
PrefixStore::assign(ArrayRef<const PlannedUnit *> Units, unsigned SpareCores,
                    std::vector<Job> &Builds) {
  std::vector<const StoredPrefix *> Assigned(Units.size());
  std::vector<const PlannedUnit *> Rest;
  std::vector<size_t> IndexOfRest;
  for (const auto &[Index, Unit] : llvm::enumerate(Units)) {
    const auto Reminder = Stored.load(reminderKey(*Unit), ".reminder");
    StoredPrefix *Last =
        Reminder ? &named(Reminder->getBuffer().str()) : nullptr;
    if (Last && isBuilt(*Last)) {
      Assigned[Index] = Last;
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
    if (!PaysNow && (!SpareCores || !Stored.outlivesRun()))
      continue;
    if (!Built && !Entry.Building) {
      SpareCores -= !PaysNow;
      Entry.Value = std::move(Planned.Headers);
      Builds.push_back(build(Entry));
    }
    for (const size_t User : Planned.Users) {
      Stored.store(reminderKey(*Rest[User]), ".reminder", Entry.Key);
      Assigned[IndexOfRest[User]] = PaysNow ? &Entry : nullptr;
    }
  }
  return Assigned;
}

} // namespace cudatidy
