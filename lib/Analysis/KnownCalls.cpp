#include "Analysis/KnownCalls.h"

#include "Analysis/StatusFamily.h"

namespace cudatidy {

static bool containsAny(StringRef Name,
                        std::initializer_list<StringRef> Parts) {
  return llvm::any_of(Parts,
                      [&](StringRef Part) { return Name.contains(Part); });
}

ApiRole roleOf(StringRef Name) {
  if (!familyOfCallName(Name))
    return ApiRole::Ordinary;
  Name = Name.split('_').first;
  const auto IsAny = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Name);
  };
  if (Name == "cudaGetLastError")
    return ApiRole::GetLastError;
  if (Name == "cudaPeekAtLastError")
    return ApiRole::PeekLastError;
  if (IsAny({"cudaStreamQuery", "cudaEventQuery", "cuStreamQuery",
             "cuEventQuery"}))
    return ApiRole::Query;
  if (IsAny({"cudaDeviceEnablePeerAccess", "cudaDeviceDisablePeerAccess",
             "cuCtxEnablePeerAccess", "cuCtxDisablePeerAccess",
             "cudaGetDeviceCount", "cudaPointerGetAttributes",
             "cuPointerGetAttribute", "cudaGraphExecUpdate",
             "cuGraphExecUpdate"}))
    return ApiRole::MayRefuse;
  if (containsAny(Name, {"GetErrorString", "GetErrorName", "GetStatusString",
                         "GetStatusName"}))
    return ApiRole::NameStatus;
  if (Name.ends_with("Synchronize"))
    return ApiRole::Synchronize;
  if (IsAny({"cudaDeviceReset", "cudaThreadExit"}) ||
      (containsAny(Name, {"Free", "Destroy", "Release", "Unload", "Unregister",
                          "Unbind", "CloseMemHandle"}) &&
       !containsAny(Name, {"Graph"})) ||
      IsAny({"cudaGraphDestroy", "cudaGraphExecDestroy", "cuGraphDestroy",
             "cuGraphExecDestroy", "cudaGraphicsUnregisterResource"}))
    return ApiRole::Cleanup;
  return ApiRole::Ordinary;
}

bool isRemovedRuntimeCall(StringRef Name) {
  return Name.starts_with("cudaBindTexture") ||
         llvm::is_contained(
             {"cudaThreadSynchronize", "cudaThreadExit", "cudaThreadSetLimit",
              "cudaThreadGetLimit", "cudaThreadSetCacheConfig",
              "cudaThreadGetCacheConfig", "cudaUnbindTexture",
              "cudaBindSurfaceToArray", "cudaGetTextureReference",
              "cudaGetTextureAlignmentOffset", "cudaGetSurfaceReference",
              "cudaLaunchCooperativeKernelMultiDevice", "cudaConfigureCall",
              "cudaSetupArgument", "cudaLaunch", "cudaProfilerInitialize",
              "cudaSetDoubleForDevice", "cudaSetDoubleForHost"},
             Name);
}

bool returnsPlainValue(StringRef Name) {
  if (roleOf(Name) == ApiRole::NameStatus)
    return familyOfCallName(Name) != &driverFamily();
  return containsAny(Name, {"CreateChannelDesc", "cudnnGetVersion",
                            "GetCudartVersion", "cuComplex", "cuCadd", "cuCsub",
                            "cuCmul", "cuCdiv", "cuCabs", "cuCreal", "cuCimag",
                            "cuConj", "cuCfma"});
}

bool endsProgram(StringRef Name) {
  return llvm::is_contained({"exit", "_exit", "_Exit", "quick_exit", "abort",
                             "terminate", "__trap", "__builtin_trap",
                             "MPI_Abort", "__assert_fail"},
                            Name);
}

bool releasesResource(StringRef Name) {
  return containsAny(Name.lower(), {"free", "destroy", "release", "unlock",
                                    "close", "delete", "cleanup"});
}

bool soundsLikeDiscard(StringRef Name) {
  return containsAny(Name.lower(),
                     {"ignore", "discard", "unchecked", "no_check", "nocheck",
                      "best_effort", "unused"});
}

bool soundsLikeChecker(StringRef Name) {
  return !soundsLikeDiscard(Name) &&
         containsAny(Name.lower(), {"check", "chk", "verify", "assert", "safe",
                                    "error", "ensure", "require"});
}

} // namespace cudatidy
