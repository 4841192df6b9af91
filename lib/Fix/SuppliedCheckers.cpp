#include "Fix/SuppliedCheckers.h"

#include "Analysis/StatusFamily.h"
#include "llvm/Support/FormatVariadic.h"

namespace cudatidy {

constexpr StringRef Core = R"(#ifndef CUDA_CHECKS_RUN
#include <stdio.h>
#include <stdlib.h>
/* Reports a failed call, unless the status only says that CUDA has shut down. */
#define CUDA_CHECKS_RUN(Type, call, text, shut_down, find_name, then)          \
  do {                                                                         \
    Type cuda_checks_status = (call);                                          \
    if (cuda_checks_status != 0 && cuda_checks_status != (shut_down)) {        \
      const char *cuda_checks_name = #Type;                                    \
      find_name;                                                               \
      fprintf(stderr, "%s:%d: %s failed: %s (%d)\n", __FILE__, __LINE__, text, \
              cuda_checks_name, (int)cuda_checks_status);                      \
      then;                                                                    \
    }                                                                          \
  } while (0)
#endif
)";

constexpr StringRef Expression = R"(#ifndef STATUS_OR_EXIT
#include <stdio.h>
#include <stdlib.h>
static inline int cuda_checks_number(int status, const char *text,
                                     const char *file, int line, int fatal) {
  if (status != 0) {
    fprintf(stderr, "%s:%d: %s failed: status %d\n", file, line, text, status);
    if (fatal)
      exit(EXIT_FAILURE);
  }
  return status;
}
#define STATUS_OR_EXIT(call)                                                   \
  cuda_checks_number((int)(call), #call, __FILE__, __LINE__, 1)
#define STATUS_OR_WARN(call)                                                   \
  cuda_checks_number((int)(call), #call, __FILE__, __LINE__, 0)
#endif
)";

constexpr StringRef Device = R"(#ifndef DEVICE_OR_WARN
#include <stdio.h>
#define DEVICE_OR_WARN(call)                                                   \
  do {                                                                         \
    cudaError_t cuda_checks_status = (call);                                   \
    if (cuda_checks_status != cudaSuccess)                                     \
      printf("%s:%d: %s failed: %s\n", __FILE__, __LINE__, #call,              \
             cudaGetErrorName(cuda_checks_status));                            \
  } while (0)
#endif
)";

static StringRef suffix(bool Fatal) { return Fatal ? "_OR_EXIT" : "_OR_WARN"; }

SuppliedChecker suppliedFor(const StatusFamily &Family, bool Fatal) {
  const std::string Name = (Family.MacroPrefix + suffix(Fatal)).str();
  StringRef ShutDown = "0";
  StringRef Then = Fatal ? "exit(EXIT_FAILURE)" : "(void)0";
  std::string FindName = "(void)0";
  if (!Family.Namer.empty())
    FindName =
        ("cuda_checks_name = " + Family.Namer + "(cuda_checks_status)").str();
  if (&Family == &driverFamily()) {
    ShutDown = "CUDA_ERROR_DEINITIALIZED";
    FindName = "(void)cuGetErrorName(cuda_checks_status, &cuda_checks_name)";
  } else if (&Family == &runtimeFamily()) {
    ShutDown = "cudaErrorCudartUnloading";
    // Otherwise the next launch check would take the blame for it.
    Then = Fatal ? Then : "(void)cudaGetLastError()";
  }
  return {
      Name,
      {Core.str(), llvm::formatv("#ifndef {0}\n"
                                 "#define {0}(call) \\\n"
                                 "  CUDA_CHECKS_RUN({1}, call, #call, {2}, \\\n"
                                 "                  {3}, \\\n"
                                 "                  {4})\n"
                                 "#endif\n",
                                 Name, Family.Type, ShutDown, FindName, Then)}};
}

SuppliedChecker suppliedExpression(bool Fatal) {
  return {("STATUS" + suffix(Fatal)).str(), {Expression.str()}};
}

SuppliedChecker suppliedForDevice() {
  return {"DEVICE_OR_WARN", {Device.str()}};
}

std::string suppliedHeader() {
  std::string Text =
      "/* Checks for CUDA statuses, added by cuda-tidy. This file is yours to "
      "edit.\n"
      "   X_OR_EXIT reports a failed call and exits; X_OR_WARN only reports "
      "it. "
      "*/\n"
      "#ifndef CUDA_TIDY_CHECKS_H\n#define CUDA_TIDY_CHECKS_H\n\n";
  Text += Core;
  for (const StatusFamily &Family : statusFamilies())
    for (const bool Fatal : {true, false})
      Text += "\n" + suppliedFor(Family, Fatal).Definitions.back();
  return (Text + "\n" + Expression + "\n" + Device + "\n#endif\n").str();
}

bool isSuppliedName(StringRef Name) {
  if (Name == "CUDA_CHECKS_RUN" || Name == "cuda_checks_number")
    return true;
  return (Name.consume_back(suffix(true)) ||
          Name.consume_back(suffix(false))) &&
         (Name == "STATUS" || Name == "DEVICE" ||
          llvm::any_of(statusFamilies(), [&](const StatusFamily &Family) {
            return Family.MacroPrefix == Name;
          }));
}

} // namespace cudatidy
