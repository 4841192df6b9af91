#include "tools/cuda-tidy/Shards.h"

#include "Project/Serialize.h"
#include "llvm/Support/FileSystem.h"

namespace cudatidy {

constexpr StringRef Extension = ".shard";

Expected<std::string> writeShard(Project &Of, UnitRunner &Runner,
                                 unsigned Index, unsigned Count) {
  ProjectLint(Of, Runner).runShard(Index - 1, Count);
  const std::string Name =
      ("cuda-tidy-" + Twine(Index) + "-of-" + Twine(Count) + Extension).str();
  if (Error Failed =
          writeAtomically(Name, pack(Runner.exportResults(), Of.root())))
    return Failed;
  return Name;
}

Error readShards(const Project &Of, UnitRunner &Runner, StringRef Folder) {
  bool Any = false;
  std::error_code Failed;
  for (llvm::sys::fs::directory_iterator It(Folder, Failed), End;
       !Failed && It != End; It.increment(Failed)) {
    if (!StringRef(It->path()).ends_with(Extension))
      continue;
    const auto Bytes = llvm::MemoryBuffer::getFile(It->path());
    auto Results =
        Bytes
            ? unpack<std::vector<KeyedResult>>((*Bytes)->getBuffer(), Of.root())
            : std::nullopt;
    if (!Results)
      return failure(
          "'" + It->path() +
          "' is damaged or from another version; run its --shard again");
    Runner.importResults(std::move(*Results));
    Any = true;
  }
  return Any ? Error::success()
             : failure("there is no shard in '" + Folder +
                       "'; name the folder with the files that --shard wrote");
}

} // namespace cudatidy
