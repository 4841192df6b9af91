#ifndef CUDA_TIDY_PROJECT_FILESTORE_H
#define CUDA_TIDY_PROJECT_FILESTORE_H

#include "Project/Paths.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <optional>

namespace cudatidy {

/// What a parse saw of one path.
struct Input {
  std::string Path;
  /// Of the content; 0 if there was no such file.
  uint64_t Hash = 0;
  /// For a system header: size and time, which spare reading it again.
  uint64_t Stamp = 0;

  template <class Self> static auto fields(Self &S) {
    return std::tie(S.Path, S.Hash, S.Stamp);
  }
};

/// Reads each file once, so that a whole run sees one text of it. Text can be
/// laid over a file: a fix that is not written yet, or an older revision.
class FileStore {
public:
  static constexpr uint64_t MaxBytes = 32 << 20;

  /// Nothing if the file is missing, unreadable or over the limit. A NUL
  /// follows the text.
  std::optional<StringRef> read(StringRef Path);

  /// Why \p Path cannot be linted; empty if it can.
  std::string problemWith(StringRef Path);

  uint64_t hashOf(StringRef Path);
  uint64_t stampOf(StringRef Path);
  bool isFile(StringRef Path);
  bool areUnchanged(ArrayRef<Input> Seen);

  /// With no text, the file is taken to be absent.
  void overlay(const std::string &Path, std::optional<std::string> Text);
  void removeOverlay(const std::string &Path);
  const std::map<std::string, std::optional<std::string>, std::less<>> &
  overlays() const {
    return Overlays;
  }

private:
  struct Entry {
    std::optional<std::unique_ptr<llvm::MemoryBuffer>> Text;
    std::optional<uint64_t> Hash;
    /// 0 for a path that is no file, 1 for a folder.
    std::optional<uint64_t> Stamp;
  };

  llvm::StringMap<Entry> Entries;
  std::map<std::string, std::optional<std::string>, std::less<>> Overlays;
};

uint64_t stampFor(uint64_t Size, llvm::sys::TimePoint<> Modified);
uint64_t hashFor(StringRef Text);
uint64_t hashOfAll(ArrayRef<Input> Inputs);

} // namespace cudatidy

#endif
