#ifndef CUDA_TIDY_PROJECT_PARSERFILES_H
#define CUDA_TIDY_PROJECT_PARSERFILES_H

#include "Project/FileStore.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

/// The files as one parse sees them: the store's text, with nvcc's launches
/// respelled. It records each file that was read or looked for in vain.
class ParserFiles : public llvm::vfs::ProxyFileSystem {
public:
  /// \p IsSystem tells the files that are passed through as they are.
  ParserFiles(FileStore &Store, std::function<bool(StringRef)> IsSystem);

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;

  /// What the driver looked at while it found the compiler's folders is left
  /// out.
  void startRecording() { Inputs.clear(); }
  std::vector<Input> inputs() const;

private:
  /// The name under which the store has \p Path.
  std::string storeName(const std::string &Path) const;

  FileStore &Store;
  std::function<bool(StringRef)> IsSystem;
  std::map<std::string, Input> Inputs;
};

} // namespace cudatidy

#endif
