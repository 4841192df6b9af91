#ifndef CUDA_TIDY_PROJECT_CACHE_H
#define CUDA_TIDY_PROJECT_CACHE_H

#include "Project/Paths.h"
#include "llvm/Support/MemoryBuffer.h"

namespace cudatidy {

/// A folder of files that can be lost at any time. Each appears whole or not at
/// all, so runs can share the folder and be killed.
class Cache {
public:
  /// If \p Folder is empty or cannot be written, a temporary one stands in
  /// until this object is destroyed.
  Cache(StringRef Folder, uint64_t MaxBytes);
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;
  ~Cache();

  static std::string defaultFolder();

  /// A name for the entry that depends on \p Material and on this build of
  /// ours.
  std::string keyFor(StringRef Material) const;

  std::string pathOf(StringRef Key, StringRef Extension) const;
  std::unique_ptr<llvm::MemoryBuffer> load(StringRef Key,
                                           StringRef Extension) const;
  void store(StringRef Key, StringRef Extension, StringRef Bytes);

  /// For a file that was written at pathOf().
  void countAdded(uint64_t Bytes) { BytesAdded += Bytes; }

  bool outlivesRun() const { return !Temporary; }

private:
  std::string Folder;
  std::string BuildId;
  uint64_t MaxBytes;
  bool Temporary = false;
  uint64_t BytesAdded = 0;
};

} // namespace cudatidy

#endif
