#ifndef CUDA_TIDY_TOOL_TIDYHOST_H
#define CUDA_TIDY_TOOL_TIDYHOST_H

#include "Project/UnitRunner.h"
#include "tools/cuda-tidy/Configuration.h"

namespace cudatidy {

/// Runs our checks as clang-tidy would, NOLINT and its filters included.
class TidyHost : public CheckHost {
public:
  explicit TidyHost(Configuration &Config) : Config(Config) {}

  std::string settingsFor(StringRef File) override;
  std::unique_ptr<UnitVisitor> visitorFor(StringRef File, StringRef Root,
                                          const ProjectFacts &Facts) override;

private:
  Configuration &Config;
};

} // namespace cudatidy

#endif
