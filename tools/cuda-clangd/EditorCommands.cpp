#include "tools/cuda-clangd/EditorCommands.h"

#include "Project/Arguments.h"
#include "Project/Project.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cudatidy {

using CommandLine = std::vector<std::string>;

static bool mentionsCuda(StringRef File) {
  FileStore Store;
  const SourceTree Tree;
  const Toolkit Cuda;
  return languageOf(File) == Language::Cuda ||
         IncludeGraph(Store, Tree, Cuda).usesCuda(File);
}

/// As Toolkit::clangArguments, but with the warnings that an editor shows.
static CommandLine forEditor(const Toolkit &Cuda, const Flags &With,
                             const CommandLine &Original, StringRef File) {
  CommandLine Line = Cuda.clangArguments(With);
  llvm::erase_if(Line, [](StringRef Word) {
    return Word == "-Wno-everything" || Word == "-fno-spell-checking";
  });
  Line.insert(Line.end(), {"-Wno-unknown-warning-option",
                           "-Wno-unknown-pragmas", "-Wno-c++11-narrowing"});
  for (const StringRef Word : Original)
    if (Word.starts_with("-W") && !Word.starts_with("-Werror") &&
        !Word.contains(','))
      Line.push_back(Word.str());
  Line.push_back(File.str());
  return Line;
}

/// For a file that has no command of its own, so that clangd has guessed one.
static Expected<CommandLine>
inferCommand(const tooling::CompileCommand &Guessed, StringRef File) {
  ProjectOptions Options;
  Options.Paths = {File.str()};
  Expected<std::unique_ptr<Project>> Around = Project::open(Options);
  if (!Around)
    return Around.takeError();
  Project &Of = **Around;
  Expected<ArrayRef<PlannedUnit>> Plans = Of.plansFor(realPath(File));
  if (!Plans)
    return Plans.takeError();
  Flags With = Plans->front().Run.With;
  // clangd may have been told of a database that we would not find.
  if (Of.databasePath().empty())
    if (auto Borrowed = llvm::expectedToOptional(
            translateCommand(Guessed.CommandLine, Guessed.Directory,
                             *llvm::vfs::getRealFileSystem()))) {
      Borrowed->Lang = Language::Unknown;
      With.append(*Borrowed);
    }
  return forEditor(Of.toolkit(), With, Guessed.CommandLine, File);
}

static Expected<CommandLine> commandFor(const tooling::CompileCommand &Found,
                                        StringRef File) {
  const StringRef Compiler = compilerIn(Found.CommandLine);
  const bool IsNvcc = filename(Compiler).contains("nvcc");
  if (!Found.Heuristic.empty())
    return IsNvcc || mentionsCuda(File) ? inferCommand(Found, File)
                                        : Found.CommandLine;
  Expected<Flags> With = translateCommand(Found.CommandLine, Found.Directory,
                                          *llvm::vfs::getRealFileSystem());
  if (!With)
    return With.takeError();
  if (With->Lang == Language::Unknown)
    With->Lang = languageOf(File);
  if (!IsNvcc && With->Lang != Language::Cuda)
    return Found.CommandLine;
  Expected<Toolkit> Cuda = findToolkit("", IsNvcc ? Compiler : "");
  if (!Cuda)
    return Cuda.takeError();
  return forEditor(*Cuda, *With, Found.CommandLine, File);
}

void EditorCommands::adjust(tooling::CompileCommand &Found, StringRef File) {
  const std::scoped_lock Guard(Lock);
  Answer &Known = Answers[File];
  // clangd asks at every keystroke, and an answer may take a scan of the tree.
  if (const Clock::time_point Start = Clock::now();
      Known.Asked != Found.CommandLine || Known.GoodUntil < Start) {
    Expected<CommandLine> Line = commandFor(Found, File);
    if (!Line)
      llvm::errs() << "cuda-clangd: " << File << ": "
                   << toString(Line.takeError()) << '\n';
    const Clock::time_point End = Clock::now();
    constexpr int TimesAsLong = 200;
    Known = {Found.CommandLine, Line ? *Line : Found.CommandLine,
             End + ((End - Start) * TimesAsLong)};
  }
  Found.CommandLine = Known.Given;
}

} // namespace cudatidy
