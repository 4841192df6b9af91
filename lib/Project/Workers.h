#ifndef CUDA_TIDY_PROJECT_WORKERS_H
#define CUDA_TIDY_PROJECT_WORKERS_H

#include "Project/Paths.h"

#include <functional>
#include <vector>

namespace cudatidy {

struct Limits {
  unsigned Jobs = 1;
  unsigned Seconds = 300;
  unsigned MemoryMiB = 8192;
};

struct Job {
  /// Runs in a process of its own.
  std::function<std::string()> Work;
  /// Runs here, with what Work returned or why it did not.
  std::function<void(Expected<std::string>)> Done;
  /// If set, the job is held back while this is false and others are running.
  std::function<bool()> Ready;
};

/// Starts the jobs in order, and returns when all are done.
void runJobs(std::vector<Job> Jobs, const Limits &Bounds);

} // namespace cudatidy

#endif
