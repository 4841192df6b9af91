#include "Project/PrefixPlan.h"

#include "Analysis/StatusFamily.h"
#include "Project/Serialize.h"
#include "llvm/ADT/MapVector.h"

namespace cudatidy {

static bool startsWithAny(StringRef Name,
                          std::initializer_list<StringRef> Starts) {
  return llvm::any_of(Starts,
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

Flags systemFlagsOf(const Flags &With) {
  Flags System;
  System.Lang = With.Lang;
  System.Standard = With.Standard == "gnu++17" ? "" : With.Standard;
  System.SystemFolders = With.SystemFolders;
  System.Switches = With.Switches;
  for (const StringRef Macro : With.Macros)
    if (startsWithAny(Macro.drop_front(2),
                      {"_", "NDEBUG", "CUDA_API_", "CUDA_ENABLE_",
                       "CUDA_FORCE_", "CUDA_NO_", "CCCL_", "CUB_",
                       "LIBCUDACXX_", "THRUST_"}) &&
        !Macro.starts_with("-D__CUDACC_") &&
        !llvm::is_contained(System.Macros, Macro))
      System.Macros.push_back(Macro.str());
  return System;
}

static bool isHeavy(StringRef Header) {
  return startsWithAny(Header, {"thrust/", "cub/"});
}

/// Projects do not ask whether one of these was included, so a file that never
/// includes it loses nothing by having it.
static bool isUnobtrusive(StringRef Header) {
  return Header.find_first_of("./") == StringRef::npos || isHeavy(Header) ||
         startsWithAny(Header, {"cooperative_groups", "cuda/"}) ||
         llvm::is_contained({"assert.h", "float.h", "limits.h", "math.h",
                             "stdarg.h", "stdbool.h", "stddef.h", "stdint.h",
                             "stdio.h", "stdlib.h", "string.h", "time.h",
                             "sys/time.h", "cuda_fp16.h", "cuda_bf16.h",
                             "mma.h"},
                            Header);
}

/// Any number of these can be included together.
static bool isLibraryHeader(StringRef Header) {
  return llvm::is_contained({"cublasLt.h", "cuda_fp8.h", "cuda_profiler_api.h",
                             "curand_kernel.h"},
                            Header) ||
         llvm::any_of(statusFamilies(), [&](const StatusFamily &Family) {
           return Family.Header == Header;
         });
}

static std::vector<std::string>
chooseHeaders(ArrayRef<const PlannedUnit *> Units, ArrayRef<size_t> Users,
              IncludeGraph &Graph) {
  llvm::MapVector<StringRef, size_t> Uses;
  for (const size_t User : Users)
    for (const StringRef Header : Units[User]->Reads.SystemHeaders)
      ++Uses[Header];
  const bool Inquisitive = llvm::any_of(Users, [&](size_t User) {
    return llvm::any_of(Units[User]->Reads.Files, [&](StringRef File) {
      return Graph.asksForLibrary(File);
    });
  });
  std::vector<std::string> Chosen;
  for (const auto &[Header, Count] : Uses) {
    const bool NearlyAll = Count * 10 >= Users.size() * 9;
    if (isUnobtrusive(Header) || (!Inquisitive && isLibraryHeader(Header))
            ? NearlyAll || Count > 1
            : NearlyAll && Graph.isToolkitHeader(Header))
      Chosen.push_back(Header.str());
  }
  return Chosen;
}

std::vector<PlannedPrefix> planPrefixes(ArrayRef<const PlannedUnit *> Units,
                                        IncludeGraph &Graph) {
  std::map<std::pair<std::string, bool>, PlannedPrefix> Groups;
  for (const auto &[Index, Unit] : llvm::enumerate(Units)) {
    const Flags With = systemFlagsOf(Unit->Run.With);
    PlannedPrefix &Group = Groups[{
        pack(With, ""), llvm::any_of(Unit->Reads.SystemHeaders, isHeavy)}];
    Group.Headers.With = With;
    Group.Users.push_back(Index);
  }
  std::vector<PlannedPrefix> Planned;
  for (auto &[Key, Group] : Groups) {
    Group.Headers.Headers = chooseHeaders(Units, Group.Users, Graph);
    if (Group.Headers.With.Lang == Language::Cuda ||
        !Group.Headers.Headers.empty())
      Planned.push_back(std::move(Group));
  }
  return Planned;
}

} // namespace cudatidy
