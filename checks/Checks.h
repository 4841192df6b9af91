#ifndef CUDA_TIDY_CHECKS_CHECKS_H
#define CUDA_TIDY_CHECKS_CHECKS_H

#include "checks/CudaCheck.h"
#include "clang-tidy/ClangTidyModule.h"

namespace cudatidy {

class UncheckedCallCheck : public CudaCheck {
public:
  using CudaCheck::CudaCheck;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override;

private:
  void inspect(Unit &U) override;
  const bool ReportCleanup = readFlag(Options, "ReportCleanup", true);
};

class UncheckedLaunchCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class UnsafeMacroCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class BrokenMacroCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class StatusMismatchCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class CheckInAssertCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class LostErrorCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

class HarmfulCheckCheck : public CudaCheck {
  using CudaCheck::CudaCheck;
  void inspect(Unit &U) override;
};

constexpr StringRef OptionNames[] = {
    "cuda.CheckedByCallers",  "cuda.FixWith",
    "cuda.LastErrorCheckers", "cuda.StatusTypes",
    "cuda.StrictMode",        "cuda-unchecked-call.ReportCleanup"};

/// A configuration's list of checks, with ours on unless it selects among them
/// or turns everything off. Those that it names to leave out stay out.
std::string checksWithOurs(StringRef Checks);

/// Gives the checks that one context creates the session that they share.
using SessionSource =
    std::function<std::shared_ptr<Session>(tidy::ClangTidyContext *)>;

void registerChecks(tidy::ClangTidyCheckFactories &Factories,
                    const SessionSource &Sessions);

} // namespace cudatidy

#endif
