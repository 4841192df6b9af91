#include "Project/FileStore.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

namespace cudatidy {

constexpr uint64_t Missing = 0;
constexpr uint64_t Folder = 1;

uint64_t stampFor(uint64_t Size, llvm::sys::TimePoint<> Modified) {
  return (Modified.time_since_epoch().count() ^ (Size << 32)) | 2;
}

uint64_t hashFor(StringRef Text) { return llvm::xxh3_64bits(Text) | 1; }

uint64_t hashOfAll(ArrayRef<Input> Inputs) {
  uint64_t Hash = 0;
  for (const Input &Each : Inputs)
    Hash = (Hash * 31) + Each.Hash;
  return Hash;
}

uint64_t FileStore::stampOf(StringRef Path) {
  std::optional<uint64_t> &Stamp = Entries[Path].Stamp;
  if (Stamp)
    return *Stamp;
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return *(Stamp = Missing);
  if (!llvm::sys::fs::is_regular_file(Status))
    return *(Stamp = Folder);
  return *(Stamp =
               stampFor(Status.getSize(), Status.getLastModificationTime()));
}

bool FileStore::isFile(StringRef Path) {
  if (const auto Laid = Overlays.find(Path); Laid != Overlays.end())
    return Laid->second.has_value();
  return stampOf(Path) > Folder;
}

std::optional<StringRef> FileStore::read(StringRef Path) {
  if (const auto Laid = Overlays.find(Path); Laid != Overlays.end())
    return Laid->second;
  auto &Text = Entries[Path].Text;
  if (!Text) {
    Text.emplace();
    uint64_t Size = 0;
    // As volatile it is copied: a mapping would change with the file.
    if (isFile(Path) && !llvm::sys::fs::file_size(Path, Size) &&
        Size <= MaxBytes)
      if (auto Buffer = llvm::MemoryBuffer::getFile(Path, false, true,
                                                    /*IsVolatile=*/true))
        Text = std::move(*Buffer);
  }
  return *Text ? std::optional((*Text)->getBuffer()) : std::nullopt;
}

std::string FileStore::problemWith(StringRef Path) {
  if (const std::optional<StringRef> Text = read(Path)) {
    if (Text->contains('\0'))
      return "it is binary or UTF-16; save it as UTF-8, or pass --exclude";
    return Text->contains('\r') && !Text->contains('\n')
               ? "its lines end in CR alone; save it with LF or CRLF"
               : "";
  }
  uint64_t Size = 0;
  if (const std::error_code Failed = llvm::sys::fs::file_size(Path, Size))
    return Failed.message();
  return Size > MaxBytes ? "it is over the limit of 32 MiB; pass --exclude"
                         : "it cannot be opened; check its permissions";
}

uint64_t FileStore::hashOf(StringRef Path) {
  std::optional<uint64_t> &Hash = Entries[Path].Hash;
  if (!Hash) {
    const std::optional<StringRef> Text = read(Path);
    Hash = Text ? hashFor(*Text) : Missing;
  }
  return *Hash;
}

bool FileStore::areUnchanged(ArrayRef<Input> Seen) {
  return llvm::all_of(Seen, [&](const Input &Each) {
    if (Each.Hash == Missing)
      return Overlays.contains(Each.Path) ? !isFile(Each.Path)
                                          : stampOf(Each.Path) == Missing;
    return (Each.Stamp && Each.Stamp == stampOf(Each.Path)) ||
           Each.Hash == hashOf(Each.Path);
  });
}

void FileStore::overlay(const std::string &Path,
                        std::optional<std::string> Text) {
  Overlays[Path] = std::move(Text);
  Entries[Path].Hash.reset();
}

void FileStore::removeOverlay(const std::string &Path) {
  Overlays.erase(Path);
  Entries[Path].Hash.reset();
}

} // namespace cudatidy
