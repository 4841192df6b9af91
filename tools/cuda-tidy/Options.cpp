#include "tools/cuda-tidy/Options.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Threading.h"

namespace cl = llvm::cl;

namespace cudatidy {
namespace {

/// Registers options that write straight into the fields of Options.
class OptionList {
public:
  void flag(StringRef Name, bool &Into, StringRef Help) {
    keep<cl::opt<bool, true>>(Name, cl::location(Into), cl::desc(Help));
  }
  template <class T, class... More>
  cl::Option &value(StringRef Name, StringRef Kind, T &Into, StringRef Help,
                    const More &...Rest) {
    return keep<cl::opt<T, true>>(Name, cl::location(Into),
                                  cl::value_desc(Kind), cl::desc(Help),
                                  Rest...);
  }
  template <class T, class... Modifiers> T &keep(const Modifiers &...All) {
    auto New = std::make_shared<T>(All...);
    Kept.push_back(New);
    return *New;
  }

private:
  std::vector<std::shared_ptr<void>> Kept;
};

} // namespace

static Error checkCombination(const Options &Given) {
  std::vector<StringRef> Modes;
  for (const auto &[IsOn, Name] :
       {std::pair(Given.Fix, "--fix"),
        {Given.Diff, "--diff"},
        {!Given.ExportFixes.empty(), "--export-fixes"},
        {!Given.WriteBaseline.empty(), "--write-baseline"},
        {!Given.WriteDatabase.empty(), "--write-database"},
        {Given.Shard != 0, "--shard"}})
    if (IsOn)
      Modes.emplace_back(Name);
  if (Modes.size() > 1)
    return failure(Modes[0] + " and " + Modes[1] +
                   " do not go together; run one after the other");
  if (!Given.WriteBaseline.empty() && !Given.ChangedSince.empty())
    return failure(
        "a baseline must hold all findings; leave out --changed-since");
  if (Given.Diff && Given.ReportFormat != Format::Text)
    return failure("--diff prints a patch; leave out --format");
  if (!Given.Run.Bounds.Jobs || !Given.Run.Bounds.Seconds ||
      !Given.Run.Bounds.MemoryMiB || !Given.CacheMiB)
    return failure(
        "--jobs, --timeout, --max-memory and --cache-size must be at least 1");
  return Error::success();
}

Expected<Options> parseOptions(int Argc, const char **Argv) {
  Options Given;
  Given.Run.Bounds.Jobs = llvm::hardware_concurrency().compute_thread_count();
  Given.CacheFolder = Cache::defaultFolder();
  Given.CacheMiB = 1024;
  const ArrayRef<const char *> All(Argv, Argc);
  const ArrayRef<const char *> Ours =
      All.take_until([](StringRef Word) { return Word == "--"; });
  if (Ours.size() < All.size())
    Given.Project.CompilerFlags.assign(Ours.end() + 1, All.end());

  // LLVM has some thousand options of its own. This brings out the last of
  // them.
  cl::getRegisteredOptions();
  cl::ResetCommandLineParser();
  OptionList List;
  std::string Shard;
  bool NoCache = false;
  const auto &Paths = List.keep<cl::list<std::string>>(
      cl::Positional, cl::desc("[PATH...] [-- FLAGS]"));
  const auto &Excludes = List.keep<cl::list<std::string>>(
      "exclude", cl::value_desc("pattern"),
      cl::desc("Leave out files, as .gitignore would"));
  List.value("p", "dir", Given.Project.DatabasePath,
             "Read compile_commands.json from this folder");
  List.value("cuda-path", "dir", Given.Project.CudaPath,
             "Use this CUDA toolkit");
  List.value("checks", "globs", Given.Checks,
             "Run only these checks; '-name' leaves one out");
  List.value(
      "format", "name", Given.ReportFormat, "How to write the report",
      cl::values(
          clEnumValN(Format::Text, "text", "As clang does (default)"),
          clEnumValN(Format::Json, "json", "For scripts"),
          clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0"),
          clEnumValN(Format::GitHub, "github", "GitHub Actions annotations"),
          clEnumValN(Format::GitLab, "gitlab", "GitLab code quality")));
  List.flag("statistics", Given.Statistics, "Count the findings of each check");
  List.flag("list-sites", Given.ListSites,
            "List the sites that were not analysed");
  List.flag("show-parse-errors", Given.ShowParseErrors, "Show clang's errors");
  List.flag("fix", Given.Fix, "Apply the fixes");
  List.flag("diff", Given.Diff, "Print the fixes as a patch");
  List.value("export-fixes", "file", Given.ExportFixes,
             "Write the fixes for clang-apply-replacements");
  List.value("baseline", "file", Given.Baseline,
             "Report only findings that are not in this file");
  List.value("write-baseline", "file", Given.WriteBaseline,
             "Record today's findings");
  List.value("changed-since", "rev", Given.ChangedSince,
             "Report only findings that a change brought");
  List.value("shard", "i/n", Shard, "Parse one of n shares, for --merge");
  List.value("merge", "dir", Given.MergeFolder,
             "Use the shards in this folder");
  List.keep<cl::alias>(
      "j", cl::Prefix,
      cl::aliasopt(List.value("jobs", "n", Given.Run.Bounds.Jobs,
                              "Files to parse at once (default: all cores)")));
  List.value("timeout", "seconds", Given.Run.Bounds.Seconds,
             "Limit for one file (default 300)");
  List.value("max-memory", "MiB", Given.Run.Bounds.MemoryMiB,
             "Limit for one file (default 8192)");
  List.value("cache-dir", "dir", Given.CacheFolder, "Keep the cache here");
  List.value("cache-size", "MiB", Given.CacheMiB,
             "Limit for the cache (default 1024)");
  List.flag("no-cache", NoCache, "Neither read nor keep a cache");
  List.flag("full-parse", Given.Run.Plain,
            "Skip no body and precompile no header");
  List.value("write-database", "dir", Given.WriteDatabase,
             "Write a database that clang's tools can read");
  List.flag("list-checks", Given.ListChecks, "List the checks");
  List.value("explain", "check", Given.Explain, "Print the page of a check");
  List.flag("version", Given.Version, "Name the versions in use");
  List.keep<cl::alias>(
      "h", cl::aliasopt(List.keep<cl::opt<bool, true>>(
               "help", cl::location(Given.Help), cl::desc("Print this"))));

  std::vector<const char *> Words(Ours.begin(), Ours.end());
  Words.front() = "cuda-tidy";
  std::string Complaint;
  llvm::raw_string_ostream Complaints(Complaint);
  if (!cl::ParseCommandLineOptions(
          static_cast<int>(Words.size()), Words.data(),
          "finds and fixes CUDA errors that would go unnoticed\n",
          &Complaints)) {
    llvm::errs() << Complaint;
    return failure("the command line is wrong; compiler flags go after '--'");
  }
  if (Given.Help)
    cl::PrintHelpMessage();
  Given.Project.Paths.assign(Paths.begin(), Paths.end());
  Given.Project.Excludes.assign(Excludes.begin(), Excludes.end());
  if (NoCache)
    Given.CacheFolder.clear();
  const auto [Index, Count] = StringRef(Shard).split('/');
  if (!Shard.empty() && (Index.getAsInteger(10, Given.Shard) ||
                         Count.getAsInteger(10, Given.ShardCount) ||
                         !Given.Shard || Given.Shard > Given.ShardCount))
    return failure("--shard takes I/N, with I from 1 to N, as in --shard=2/4");
  if (Error Failed = checkCombination(Given))
    return Failed;
  return Given;
}

} // namespace cudatidy
