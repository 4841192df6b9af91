#include "Project/ParserFiles.h"

#include "Project/Dialect.h"
#include "llvm/ADT/STLExtras.h"

namespace vfs = llvm::vfs;

namespace cudatidy {
namespace {

class OpenText : public vfs::File {
public:
  OpenText(vfs::Status Facts, std::unique_ptr<llvm::MemoryBuffer> Text)
      : Facts(std::move(Facts)), Text(std::move(Text)) {}
  llvm::ErrorOr<vfs::Status> status() override { return Facts; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const Twine &, int64_t, bool, bool) override {
    return std::move(Text);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Facts;
  std::unique_ptr<llvm::MemoryBuffer> Text;
};

} // namespace

ParserFiles::ParserFiles(FileStore &Store,
                         std::function<bool(StringRef)> IsSystem)
    : ProxyFileSystem(vfs::getRealFileSystem()), Store(Store),
      IsSystem(std::move(IsSystem)) {}

std::string ParserFiles::storeName(const std::string &Path) const {
  return IsSystem(Path) ? Path : realPath(Path);
}

llvm::ErrorOr<vfs::Status> ParserFiles::status(const Twine &Given) {
  const std::string Path = Given.str();
  llvm::ErrorOr<vfs::Status> OnDisk = ProxyFileSystem::status(Path);
  std::string Name;
  if (!Store.overlays().empty() && !IsSystem(Path)) {
    Name = storeName(Path);
    if (const auto Laid = Store.overlays().find(Name);
        Laid != Store.overlays().end()) {
      if (!Laid->second)
        OnDisk = std::make_error_code(std::errc::no_such_file_or_directory);
      else
        OnDisk = vfs::Status(
            Path, {0, hashFor(Name)}, {}, 0, 0, Laid->second->size(),
            llvm::sys::fs::file_type::regular_file, llvm::sys::fs::all_read);
    } else if (const auto Below = Store.overlays().lower_bound(Name + "/");
               !OnDisk && Below != Store.overlays().end() &&
               isWithin(Below->first, Name)) {
      OnDisk = vfs::Status(Path, {0, hashFor(Name)}, {}, 0, 0, 0,
                           llvm::sys::fs::file_type::directory_file,
                           llvm::sys::fs::all_read);
    }
  }
  if (!OnDisk)
    Inputs[Path] = {Store.overlays().contains(Name) ? Name : Path, 0, 0};
  return OnDisk;
}

llvm::ErrorOr<std::unique_ptr<vfs::File>>
ParserFiles::openFileForRead(const Twine &Given) {
  const std::string Path = Given.str();
  llvm::ErrorOr<vfs::Status> Facts = status(Path);
  if (!Facts)
    return Facts.getError();
  if (Facts->isDirectory() || StringRef(Path).ends_with(".pch"))
    return ProxyFileSystem::openFileForRead(Path);
  const bool System = IsSystem(Path);
  const std::string Name = storeName(Path);
  const std::optional<StringRef> Text = Store.read(Name);
  if (!Text)
    return std::make_error_code(std::errc::io_error);
  Inputs[Path] = {
      Name, Store.hashOf(Name),
      System ? stampFor(Facts->getSize(), Facts->getLastModificationTime())
             : 0};
  // A link that comes to lead elsewhere changes the parse too.
  if (Name != Path && !Store.overlays().count(Name))
    Inputs[Path].Path = Path;
  const std::optional<std::string> Respelled =
      System ? std::nullopt : respellLaunches(*Text);
  return std::make_unique<OpenText>(
      vfs::Status::copyWithNewSize(*Facts, Text->size()),
      Respelled ? llvm::MemoryBuffer::getMemBufferCopy(*Respelled, Path)
                : llvm::MemoryBuffer::getMemBuffer(*Text, Path));
}

std::vector<Input> ParserFiles::inputs() const {
  const auto Values = llvm::make_second_range(Inputs);
  return {Values.begin(), Values.end()};
}

} // namespace cudatidy
