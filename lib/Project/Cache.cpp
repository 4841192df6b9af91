#include "Project/Cache.h"

#include "clang/Basic/Version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

namespace fs = llvm::sys::fs;

namespace cudatidy {

std::string Cache::defaultFolder() {
  SmallString<128> Base;
  return llvm::sys::path::cache_directory(Base) ? (Base + "/cuda-tidy").str()
                                                : "";
}

Cache::Cache(StringRef Given, uint64_t MaxBytes)
    : Folder(Given), MaxBytes(MaxBytes) {
  if (auto Self =
          llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(
              fs::getMainExecutable("", nullptr))))
    BuildId = llvm::toHex(llvm::object::getBuildID(Self->getBinary()));
  BuildId += getClangFullVersion();
  Temporary = Folder.empty() ||
              fs::create_directories(Folder, true, fs::owner_all) ||
              fs::access(Folder, fs::AccessMode::Write);
  SmallString<128> Made;
  if (Temporary)
    Temporary = !fs::createUniqueDirectory("cuda-tidy", Made);
  Folder = Temporary ? Made.str().str() : realPath(Folder);
}

Cache::~Cache() {
  if (Temporary) {
    std::ignore = fs::remove_directories(Folder);
  } else {
    llvm::CachePruningPolicy Policy;
    // Listing the folder would add a tenth to a run on one file.
    Policy.Interval =
        std::chrono::minutes(BytesAdded > MaxBytes / 1000 ? 0 : 1);
    Policy.Expiration = std::chrono::days(30);
    Policy.MaxSizeBytes = MaxBytes;
    std::ignore = llvm::pruneCache(Folder, Policy);
  }
}

std::string Cache::keyFor(StringRef Material) const {
  const auto Hash =
      llvm::xxh3_128bits(llvm::arrayRefFromStringRef(BuildId + Material.str()));
  // pruneCache only ever removes files with this prefix.
  return "llvmcache-" + llvm::utohexstr(Hash.high64) +
         llvm::utohexstr(Hash.low64);
}

std::string Cache::pathOf(StringRef Key, StringRef Extension) const {
  return (Folder + "/" + filename(Key) + Extension).str();
}

std::unique_ptr<llvm::MemoryBuffer> Cache::load(StringRef Key,
                                                StringRef Extension) const {
  auto Bytes =
      llvm::MemoryBuffer::getFile(pathOf(Key, Extension), false, false);
  return Bytes ? std::move(*Bytes) : nullptr;
}

void Cache::store(StringRef Key, StringRef Extension, StringRef Bytes) {
  BytesAdded += Bytes.size();
  // An entry that cannot be written only costs time.
  llvm::consumeError(writeAtomically(pathOf(Key, Extension), Bytes));
}

} // namespace cudatidy
