#ifndef CUDA_TIDY_SOURCE_LLVMVERSIONS_H
#define CUDA_TIDY_SOURCE_LLVMVERSIONS_H

#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Config/llvm-config.h"

#include <string>

/// Everything that differs between the versions of LLVM that we build against.
namespace cudatidy {

#if LLVM_VERSION_MAJOR < 22
#define CUDA_TIDY_MODULE_REGISTRY "clang-tidy/ClangTidyModuleRegistry.h"
#else
#define CUDA_TIDY_MODULE_REGISTRY "clang-tidy/ClangTidyModule.h"
#endif

/// LLVM 19's sets have no insert_range.
template <class Set, class Range>
void insertAll(Set &Into, const Range &Values) {
  Into.insert(Values.begin(), Values.end());
}

/// A new engine through which a ClangTidyContext reaches \p Consumer.
template <class TidyContext>
auto attachDiagnostics(TidyContext &Context,
                       clang::DiagnosticConsumer &Consumer) {
  const auto Ids = llvm::makeIntrusiveRefCnt<clang::DiagnosticIDs>();
#if LLVM_VERSION_MAJOR < 21
  auto Engine = std::make_unique<clang::DiagnosticsEngine>(
      Ids, new clang::DiagnosticOptions, &Consumer, false);
  Context.setDiagnosticsEngine(Engine.get());
#else
  auto Options = std::make_unique<clang::DiagnosticOptions>();
  auto Engine = std::make_unique<clang::DiagnosticsEngine>(Ids, *Options,
                                                           &Consumer, false);
  Context.setDiagnosticsEngine(std::move(Options), Engine.get());
#endif
  return Engine;
}

/// Only a saving, which LLVM 19 keeps private.
template <class Sema> void forgetDeferredErrors(Sema &Parsed) {
  if constexpr (requires { Parsed.DeclsToCheckForDeferredDiags; })
    Parsed.DeclsToCheckForDeferredDiags.clear();
}

/// Why this LLVM cannot parse that CUDA, and what can. Empty if it can.
inline std::string unsupportedPair(unsigned Major, unsigned Minor) {
  const std::string Cuda =
      "CUDA " + std::to_string(Major) + "." + std::to_string(Minor);
  if (Major < 12)
    return Cuda + " is too old; pass --cuda-path with CUDA 12 or 13, of which "
                  "only the headers are needed";
  if (Major >= 13 && LLVM_VERSION_MAJOR < 22)
    return "LLVM " LLVM_VERSION_STRING " cannot parse " + Cuda +
           "; use cuda-tidy built with LLVM 22, or pass --cuda-path with CUDA "
           "12";
  return "";
}

} // namespace cudatidy

#endif
