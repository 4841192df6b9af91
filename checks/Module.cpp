#include "checks/Checks.h"

#include "Source/LlvmVersions.h"
#include CUDA_TIDY_MODULE_REGISTRY

#include <mutex>

namespace cudatidy {

template <class Check>
static void add(tidy::ClangTidyCheckFactories &Factories, StringRef Name,
                const SessionSource &Sessions) {
  Factories.registerCheckFactory(
      Name, [Sessions](StringRef Name, tidy::ClangTidyContext *Context) {
        return std::make_unique<Check>(Name, Context, Sessions(Context));
      });
}

std::string checksWithOurs(StringRef Checks) {
  SmallVector<StringRef> Globs;
  llvm::SplitString(Checks, Globs, ", \t\r\n");
  std::string LeftOut;
  bool AllOff = false;
  for (const StringRef Glob : Globs) {
    if (Glob.starts_with("cuda"))
      return ("cuda-*," + Checks).str();
    if (Glob.starts_with("-cuda"))
      LeftOut += "," + Glob.str();
    AllOff = Glob == "-*" || (AllOff && Glob.starts_with("-"));
  }
  return AllOff ? Checks.str() : Checks.str() + ",cuda-*" + LeftOut;
}

void registerChecks(tidy::ClangTidyCheckFactories &Factories,
                    const SessionSource &Sessions) {
  add<UncheckedCallCheck>(Factories, "cuda-unchecked-call", Sessions);
  add<UncheckedLaunchCheck>(Factories, "cuda-unchecked-launch", Sessions);
  add<UnsafeMacroCheck>(Factories, "cuda-unsafe-macro", Sessions);
  add<BrokenMacroCheck>(Factories, "cuda-broken-macro", Sessions);
  add<StatusMismatchCheck>(Factories, "cuda-status-mismatch", Sessions);
  add<CheckInAssertCheck>(Factories, "cuda-check-in-assert", Sessions);
  add<LostErrorCheck>(Factories, "cuda-lost-error", Sessions);
  add<HarmfulCheckCheck>(Factories, "cuda-harmful-check", Sessions);
}

namespace {

/// A session lives as long as the checks of one translation unit. An editor
/// creates those of several units at once, on different threads.
class LiveSessions {
public:
  std::shared_ptr<Session> of(const tidy::ClangTidyContext *Context) {
    const std::scoped_lock Guard(Lock);
    std::erase_if(Live,
                  [](const auto &Entry) { return Entry.second.expired(); });
    std::shared_ptr<Session> Shared = Live[Context].lock();
    if (!Shared)
      Live[Context] = Shared = std::make_shared<Session>();
    return Shared;
  }

private:
  std::mutex Lock;
  std::map<const tidy::ClangTidyContext *, std::weak_ptr<Session>> Live;
};

class CudaModule : public tidy::ClangTidyModule {
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    registerChecks(Factories, [Sessions = std::make_shared<LiveSessions>()](
                                  tidy::ClangTidyContext *Context) {
      return Sessions->of(Context);
    });
  }
};

const tidy::ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cuda-module", "Finds CUDA errors that would go unnoticed.");

} // namespace
} // namespace cudatidy
