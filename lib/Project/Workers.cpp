#include "Project/Workers.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <list>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudatidy {
namespace {

constexpr int OutOfMemory = 42;

struct Running {
  Job Of;
  pid_t Process;
  int Pipe;
  std::string Output;
};

void limit(int Resource, rlim_t Value) {
  rlimit Bounds{};
  getrlimit(Resource, &Bounds);
  Bounds.rlim_cur = std::min(Value, Bounds.rlim_max);
  setrlimit(Resource, &Bounds);
}

/// Huge pages for the heap save a tenth of a parse, which is page faults.
void reserveHeap(unsigned Bytes) {
  constexpr int LargestInHeap = 16 << 20;
  char *const End = static_cast<char *>(sbrk(0));
  mallopt(M_MMAP_THRESHOLD, LargestInHeap);
  mallopt(M_TOP_PAD, static_cast<int>(Bytes));
  void *volatile const Grows = malloc(LargestInHeap / 2);
  madvise(End, static_cast<char *>(sbrk(0)) - End, MADV_HUGEPAGE);
  free(Grows);
}

[[noreturn]] void work(const Job &Given, int Pipe, const Limits &Bounds) {
  // Room for clang to recurse through a chain of thousands of else-ifs.
  constexpr rlim_t StackBytes = 120 << 20;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(Bounds.Seconds);
  limit(RLIMIT_DATA, rlim_t{Bounds.MemoryMiB} << 20);
  limit(RLIMIT_STACK, StackBytes);
  limit(RLIMIT_CORE, 0);
  reserveHeap(std::min(Bounds.MemoryMiB / 8, 192U) << 20);
  std::set_new_handler([] { _exit(OutOfMemory); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemory); });
  llvm::raw_fd_ostream Out(Pipe, /*shouldClose=*/true);
  Out << Given.Work();
  Out.close();
  _exit(Out.has_error() ? 1 : 0);
}

Expected<std::string> outcomeOf(Running &Worker, const Limits &Bounds) {
  int Status = 0;
  close(Worker.Pipe);
  waitpid(Worker.Process, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return failure("it took more than " + Twine(Bounds.Seconds) +
                   " s; raise --timeout");
  if (WIFSIGNALED(Status))
    return failure(Twine("the parser crashed (") + strsignal(WTERMSIG(Status)) +
                   "); pass --exclude");
  if (WEXITSTATUS(Status) == OutOfMemory)
    return failure("it needed more than " + Twine(Bounds.MemoryMiB) +
                   " MiB; raise --max-memory");
  if (WEXITSTATUS(Status))
    return failure("the parser gave up; pass --exclude");
  return std::move(Worker.Output);
}

void start(Job Next, std::list<Running> &Active, const Limits &Bounds) {
  std::array<int, 2> Ends{-1, -1};
  const pid_t Process = pipe2(Ends.data(), O_CLOEXEC) ? -1 : fork();
  const int Reason = errno;
  if (Process == 0)
    work(Next, Ends[1], Bounds);
  close(Ends[1]);
  if (Process > 0) {
    Active.push_back({std::move(Next), Process, Ends[0], {}});
    return;
  }
  close(Ends[0]);
  Next.Done(failure(Twine("no worker could be started: ") + strerror(Reason) +
                    "; lower --jobs"));
}

} // namespace

void runJobs(std::vector<Job> Jobs, const Limits &Bounds) {
  std::list<Job> Waiting(std::make_move_iterator(Jobs.begin()),
                         std::make_move_iterator(Jobs.end()));
  std::list<Running> Active;
  std::vector<char> Chunk(1 << 16);
  while (!Waiting.empty() || !Active.empty()) {
    for (auto It = Waiting.begin();
         It != Waiting.end() && Active.size() < Bounds.Jobs;) {
      if (It->Ready && !It->Ready() && !Active.empty()) {
        ++It;
        continue;
      }
      start(std::move(*It), Active, Bounds);
      It = Waiting.erase(It);
    }
    std::vector<pollfd> Pipes;
    for (const Running &Worker : Active)
      Pipes.push_back({Worker.Pipe, POLLIN, 0});
    if (Pipes.empty() || poll(Pipes.data(), Pipes.size(), -1) < 0)
      continue;
    auto Worker = Active.begin();
    for (const pollfd &Pipe : Pipes) {
      const ssize_t Count =
          Pipe.revents ? read(Pipe.fd, Chunk.data(), Chunk.size()) : -1;
      if (Count > 0)
        Worker->Output.append(Chunk.data(), Count);
      if (Count != 0) {
        ++Worker;
        continue;
      }
      Worker->Of.Done(outcomeOf(*Worker, Bounds));
      Worker = Active.erase(Worker);
    }
  }
}

} // namespace cudatidy
