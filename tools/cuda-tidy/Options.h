#ifndef CUDA_TIDY_TOOL_OPTIONS_H
#define CUDA_TIDY_TOOL_OPTIONS_H

#include "Project/UnitRunner.h"

namespace cudatidy {

enum class Format : std::uint8_t { Text, Json, Sarif, GitHub, GitLab };

/// The command line. docs/reference.md describes each option.
struct Options {
  ProjectOptions Project;
  RunOptions Run;
  std::string Checks;
  Format ReportFormat = Format::Text;
  bool Statistics = false;
  bool ListSites = false;
  bool ShowParseErrors = false;

  bool Fix = false;
  bool Diff = false;
  std::string ExportFixes;

  std::string Baseline;
  std::string WriteBaseline;
  std::string ChangedSince;

  /// From 1; 0 if the run is not sharded.
  unsigned Shard = 0;
  unsigned ShardCount = 0;
  std::string MergeFolder;

  std::string CacheFolder;
  unsigned CacheMiB = 0;

  std::string WriteDatabase;
  std::string Explain;
  bool ListChecks = false;
  bool Version = false;
  /// The help has been printed.
  bool Help = false;
};

Expected<Options> parseOptions(int Argc, const char **Argv);

} // namespace cudatidy

#endif
