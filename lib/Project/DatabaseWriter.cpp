#include "Project/DatabaseWriter.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace cudatidy {

Expected<size_t> writeDatabase(Project &Of, StringRef Folder) {
  const std::string Path =
      realPath(absolutePath(Folder, realPath(".")) + "/compile_commands.json");
  if (Path == Of.databasePath())
    return failure("'" + Path +
                   "' is the database that is being read; name another folder");
  llvm::json::Array Entries;
  for (const std::string &File : Of.requested()) {
    if (!Of.isUnit(File) && !Of.isNamed(File))
      continue;
    Expected<ArrayRef<PlannedUnit>> Plans = Of.plansFor(File);
    if (!Plans)
      return Plans.takeError();
    for (const PlannedUnit &Unit : *Plans) {
      if (!Of.isListed(File) && !Of.reachesCuda(Unit))
        continue;
      std::vector<std::string> Arguments =
          Of.toolkit().clangArguments(Unit.Run.With);
      Arguments.insert(Arguments.end(), {"-c", File});
      if (!llvm::all_of(Arguments, [](StringRef Word) {
            return llvm::json::isUTF8(Word);
          }))
        return failure("the command for '" + File +
                       "' is not UTF-8, which JSON cannot hold");
      Entries.push_back(llvm::json::Object{
          {"directory", Of.root()}, {"file", File}, {"arguments", Arguments}});
    }
  }
  const size_t Count = Entries.size();
  std::ignore = llvm::sys::fs::create_directories(parent_path(Path));
  if (Error Failed = writeAtomically(
          Path, llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Entries)))
                    .str()))
    return Failed;
  return Count;
}

} // namespace cudatidy
