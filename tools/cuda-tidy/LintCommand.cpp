#include "tools/cuda-tidy/LintCommand.h"

#include "Project/DatabaseWriter.h"
#include "Report/Formats.h"
#include "Report/Patches.h"
#include "tools/cuda-tidy/KnownFindings.h"
#include "tools/cuda-tidy/Shards.h"
#include "tools/cuda-tidy/Summary.h"
#include "tools/cuda-tidy/TidyHost.h"

using llvm::errs;

namespace cudatidy {
namespace {

class LintCommand {
public:
  LintCommand(const Options &Given, Project &Of, Configuration &Config)
      : Given(Given), Of(Of), Host(Config),
        Stored(Given.CacheFolder, uint64_t{Given.CacheMiB} << 20),
        Runner(Of, Host, Stored, Given.Run), Lint(Of, Runner) {}

  Expected<ExitCode> run() {
    if (Given.Shard) {
      Expected<std::string> Name =
          writeShard(Of, Runner, Given.Shard, Given.ShardCount);
      if (!Name)
        return Name.takeError();
      errs() << "cuda-tidy: wrote " << *Name << '\n';
      return Clean;
    }
    if (!Given.MergeFolder.empty())
      if (Error Failed = readShards(Of, Runner, Given.MergeFolder))
        return Failed;
    if (Error Failed = Known.load(Given, Of, Lint))
      return Failed;
    if (!Given.WriteBaseline.empty())
      return writeBaseline();
    if (Given.Fix || Given.Diff || !Given.ExportFixes.empty())
      return fix();
    return report(lint());
  }

private:
  Sources sources() { return {Of.store(), Of.root()}; }

  void select(Outcome &Run) {
    Sources Files = sources();
    Known.removeFrom(Run, Files);
  }

  Outcome lint() {
    Outcome Run = Lint.run();
    select(Run);
    return Run;
  }

  Expected<ExitCode> writeBaseline() {
    Outcome Run = Lint.run();
    Sources Files = sources();
    Baseline All = identitiesOf(Run.Findings, Files);
    // A run over a part of the project must not drop the entries of the rest.
    if (Of.store().isFile(Given.WriteBaseline) &&
        Of.store().read(Given.WriteBaseline) != "")
      for (Identity &Old :
           llvm::expectedToOptional(readBaseline(Given.WriteBaseline))
               .value_or(Baseline())) {
        const std::string File = absolutePath(Old.File, Of.root());
        if (Of.store().isFile(File) && !Of.isExcluded(File) &&
            !Of.isRequested(File) &&
            !std::ranges::binary_search(Run.Coverage, File, {},
                                        &FileCoverage::File))
          All.push_back(std::move(Old));
      }
    if (Error Failed =
            writeAtomically(Given.WriteBaseline, formatBaseline(All)))
      return Failed;
    errs() << "cuda-tidy: wrote " << counted(All.size(), "finding") << " to "
           << printable(Given.WriteBaseline) << '\n';
    Run.Findings.clear();
    writeText(Run, Files, errs());
    return Run.Gaps.empty() ? Clean : CouldNotRun;
  }

  Expected<ExitCode> fix() {
    const FixOutcome Fixed =
        FixRun(
            Of, Lint, [this](Outcome &Run) { select(Run); },
            Given.ExportFixes.empty())
            .run();
    Sources Files = sources();
    if (Given.Diff)
      writeDiff(Fixed.Files, Files, llvm::outs());
    else if (Error Failed =
                 Given.Fix ? writeFixedFiles(Fixed.Files)
                           : writeAtomically(Given.ExportFixes,
                                             formatReplacements(Fixed.Files)))
      return Failed;
    for (const Note &Caveat : Fixed.Caveats)
      writeNote(Caveat, "note", Files, errs());
    errs() << "cuda-tidy: " << (Given.Fix ? "fixed " : "would fix ")
           << counted(Fixed.Fixed, "finding") << " in "
           << counted(Fixed.Files.size(), "file") << '\n';
    if (Given.Fix)
      return report(Fixed.Remaining);
    for (const auto &[File, Each] : Fixed.Files)
      Of.restoreText(File);
    Lint.Guidance = {};
    return report(lint());
  }

  ExitCode report(const Outcome &Run) {
    constexpr std::array Writers{writeText, writeJson, writeSarif, writeGitHub,
                                 writeGitLab};
    Sources Files = sources();
    if (Given.Diff)
      writeText({{}, {}, Run.Gaps, {}}, Files, errs());
    else
      Writers[static_cast<size_t>(Given.ReportFormat)](Run, Files,
                                                       llvm::outs());
    llvm::outs().flush();
    if (Given.ShowParseErrors)
      for (const Note &Each : Run.ParseErrors)
        writeNote(Each, "error", Files, errs());
    if (Given.ListSites)
      listUnanalysedSites(Run, Files);
    if (Given.Checks.empty())
      printOutdated(Known.outdated());
    if (Given.Statistics) {
      printStatistics(Run);
      errs() << "cuda-tidy: parsed " << counted(Runner.parsed(), "file") << ", "
             << Runner.parsedFromLayers()
             << " with precompiled headers of the project\n";
    }
    printSummary(Run, Known.removed());
    if (!Run.Gaps.empty())
      return CouldNotRun;
    return llvm::any_of(Run.Findings,
                        [](const Finding &Found) { return Found.FailsRun; })
               ? FindingsRemain
               : Clean;
  }

  const Options &Given;
  Project &Of;
  TidyHost Host;
  Cache Stored;
  UnitRunner Runner;
  ProjectLint Lint;
  KnownFindings Known;
};

} // namespace

Expected<ExitCode> lintProject(const Options &Given) {
  Configuration Config(Given.Checks);
  if (Error Failed = Config.problem())
    return Failed;
  Expected<std::unique_ptr<Project>> Opened = Project::open(Given.Project);
  if (!Opened)
    return Opened.takeError();
  Project &Of = **Opened;
  for (const std::string &File : Of.requested())
    Config.optionsFor(File);
  if (Error Failed = Config.problem())
    return Failed;
  Of.ConfiguredFlags = [&](StringRef File) {
    const tidy::ClangTidyOptions &Options = Config.optionsFor(File);
    std::vector<std::string> Flags =
        Options.ExtraArgsBefore.value_or(std::vector<std::string>());
    llvm::append_range(Flags,
                       Options.ExtraArgs.value_or(std::vector<std::string>()));
    return Flags;
  };
  for (const std::string &Link : Of.tree().loops())
    if (Of.isRequested(Link))
      errs() << "cuda-tidy: note: '" << printable(Link)
             << "' is a link that loops, and is not followed\n";

  if (Given.WriteDatabase.empty())
    return LintCommand(Given, Of, Config).run();
  Expected<size_t> Count = writeDatabase(Of, Given.WriteDatabase);
  if (!Count)
    return Count.takeError();
  errs() << "cuda-tidy: wrote " << counted(*Count, "command") << '\n';
  return Clean;
}

} // namespace cudatidy
