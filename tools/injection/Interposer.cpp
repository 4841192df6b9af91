// Preloaded into a program to make one of its CUDA calls fail.
//
// FAIL_AT=N fails the Nth call or launch, and writes its stack to FAIL_LOG.
// PRETEND=1 lets all others succeed without reaching the library, for a machine
// that has no GPU. INTERPOSED is a list of INTERPOSE(name), from the command
// line.

#include <array>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <execinfo.h>
#include <string_view>
#include <utility>

namespace {

/// Stands for any arguments: every register that can hold an integer, and more
/// of the stack than any of these functions takes.
struct Stack {
  std::array<long, 16> Words;
};
using Function = int (*)(long, long, long, long, long, long, Stack);

constexpr int InvalidValue = 1;
int PretendedLastError = 0;

bool pretends() { return getenv("PRETEND") != nullptr; }

Function real(const char *Name) {
  return reinterpret_cast<Function>(dlsym(RTLD_NEXT, Name));
}

bool isFromProgram(void *Caller) {
  Dl_info Where{};
  return dladdr(Caller, &Where) &&
         !std::string_view(Where.dli_fname).contains(".so");
}

bool mustFail(const char *Name) {
  static long Calls = 0;
  const char *Chosen = getenv("FAIL_AT");
  if (!Chosen || ++Calls != strtol(Chosen, nullptr, 10))
    return false;
  FILE *Log = fopen(getenv("FAIL_LOG"), "w");
  if (!Log)
    abort();
  fprintf(Log, "%s\n", Name);
  std::array<void *, 32> Frames{};
  backtrace(Frames.data(), Frames.size());
  for (void *Frame : Frames)
    if (Dl_info Where{}; isFromProgram(Frame) && dladdr(Frame, &Where))
      fprintf(Log, "%lx\n",
              static_cast<char *>(Frame) -
                  static_cast<char *>(Where.dli_fbase) - 1);
  fclose(Log);
  return true;
}

int interpose(const char *Name, void *Caller, std::array<long, 6> In,
              const Stack &Rest) {
  const std::string_view Called = Name;
  const auto Forward = [&] {
    return real(Name)(In[0], In[1], In[2], In[3], In[4], In[5], Rest);
  };
  if (!isFromProgram(Caller))
    return Forward();
  if (Called.ends_with("LastError")) {
    if (!pretends())
      return Forward();
    return Called.contains("Peek") ? PretendedLastError
                                   : std::exchange(PretendedLastError, 0);
  }
  const bool IsLaunch = Called == "__cudaPushCallConfiguration";
  if (Called.ends_with("Query") || !mustFail(Name))
    return pretends() ? IsLaunch : Forward();
  // As in the real runtime, the failure also becomes the last error.
  if (IsLaunch && !pretends()) {
    In[2] = (1L << 32) | 5000; // The x and y of the block.
    return Forward();
  }
  if (IsLaunch || Called.starts_with("cuda")) {
    PretendedLastError = InvalidValue;
    if (!pretends())
      real("cudaGetDeviceCount")(0, 0, 0, 0, 0, 0, {});
  }
  return InvalidValue;
}

} // namespace

#define INTERPOSE(Name)                                                        \
  extern "C" int Name(long A, long B, long C, long D, long E, long F,          \
                      Stack Rest) {                                            \
    return interpose(#Name, __builtin_return_address(0), {A, B, C, D, E, F},   \
                     Rest);                                                    \
  }

#ifdef INTERPOSED
INTERPOSED
#endif
