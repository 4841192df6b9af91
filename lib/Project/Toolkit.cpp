#include "Project/Toolkit.h"

#include "BuildConfig.h"
#include "Source/LlvmVersions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace cudatidy {

std::string Toolkit::version() const {
  return (Twine(Major) + "." + Twine(Minor)).str();
}

static std::optional<Toolkit> toolkitIn(const std::string &Folder) {
  for (const StringRef Below : {"/include", "/targets/x86_64-linux/include",
                                "/targets/sbsa-linux/include", ""}) {
    const auto Header =
        llvm::MemoryBuffer::getFile(Folder + Below + "/cuda_runtime_api.h");
    StringRef Text = Header ? (*Header)
                                  ->getBuffer()
                                  .split("#define CUDART_VERSION")
                                  .second.ltrim()
                            : "";
    unsigned Version = 0;
    if (!Text.consumeInteger(10, Version))
      return Toolkit{realPath(Folder + Below),
                     Version / 1000,
                     Version % 1000 / 10,
                     {},
                     {}};
  }
  return std::nullopt;
}

static std::vector<std::string> likelyFolders(StringRef Compiler) {
  std::vector<std::string> Folders;
  const auto AddAbove = [&](StringRef Nvcc) {
    Folders.push_back(parent_path(parent_path(realPath(Nvcc))).str());
  };
  const auto AddFrom = [&](StringRef Variable) {
    if (const auto Value = llvm::sys::Process::GetEnv(Variable);
        Value && !Value->empty())
      Folders.push_back(*Value);
  };
  if (Compiler.starts_with("/"))
    AddAbove(Compiler);
  AddFrom("CUDA_PATH");
  AddFrom("CUDA_HOME");
  if (const auto Nvcc = llvm::sys::findProgramByName("nvcc"))
    AddAbove(*Nvcc);
  AddFrom("CONDA_PREFIX");
  Folders.insert(Folders.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  return Folders;
}

static Expected<Toolkit> complete(Toolkit Found, StringRef Prefix) {
  if (const std::string Problem = unsupportedPair(Found.Major, Found.Minor);
      !Problem.empty())
    return failure(Problem);
  for (const StringRef Header :
       {"crt/host_config.h", "curand_mtgp32_kernel.h", "nv/target"})
    if (!llvm::sys::fs::exists(Found.IncludeFolder + "/" + Header) &&
        !llvm::sys::fs::exists(Found.IncludeFolder + "/cccl/" + Header))
      return failure(
          "the CUDA toolkit in '" + Found.IncludeFolder + "' lacks '" + Header +
          "'; install its compiler headers, CCCL and cuRAND's headers, "
          "or name another with --cuda-path");
  Found.DialectFolder = realPath(Prefix + "/share/cuda-tidy/include");
  // A conda environment has clang beside us, wherever it was unpacked.
  Found.ResourceFolder =
      (Prefix + "/lib/clang/" + Twine(LLVM_VERSION_MAJOR)).str();
  if (!llvm::sys::fs::exists(Found.ResourceFolder + "/include/stddef.h"))
    Found.ResourceFolder = CUDA_TIDY_CLANG_RESOURCES;
  for (const std::string &Folder :
       {Found.DialectFolder, Found.ResourceFolder + "/include"})
    if (!llvm::sys::fs::is_directory(Folder))
      return failure("'" + Folder + "' is missing; install cuda-tidy again");
  return Found;
}

Expected<Toolkit> findToolkit(StringRef Chosen, StringRef Compiler) {
  const std::string Self = llvm::sys::fs::getMainExecutable("", nullptr);
  const StringRef Prefix = parent_path(parent_path(Self));
  std::vector<std::string> Folders{Chosen.str()};
  if (Chosen.empty()) {
    Folders = likelyFolders(Compiler);
    Folders.push_back(Prefix.str());
  }
  for (const std::string &Folder : Folders)
    if (std::optional<Toolkit> Found = toolkitIn(Folder))
      return complete(std::move(*Found), Prefix);
  return failure("no CUDA toolkit found" +
                 (Chosen.empty() ? "" : " in '" + Chosen.str() + "'") +
                 "; pass --cuda-path=DIR or set CUDA_PATH to the folder that "
                 "holds include/cuda_runtime_api.h");
}

std::vector<std::string> Toolkit::clangArguments(const Flags &With) const {
  const bool IsC = With.Lang == Language::C;
  const bool IsCuda = With.Lang == Language::Cuda;
  std::vector<std::string> Arguments{IsC ? "clang" : "clang++",
                                     "-x",
                                     IsC      ? "c"
                                     : IsCuda ? "cuda"
                                              : "c++",
                                     "-resource-dir=" + ResourceFolder,
                                     "-Wno-everything",
                                     "-ferror-limit=0",
                                     "-fno-spell-checking"};
  const auto Add = [&](std::initializer_list<std::string> More) {
    Arguments.insert(Arguments.end(), More);
  };
  const auto AddEach = [&](const char *Option, ArrayRef<std::string> Values) {
    for (const std::string &Value : Values)
      Add({Option, Value});
  };
  const bool StandardFits =
      !With.Standard.empty() && StringRef(With.Standard).contains("++") != IsC;
  Add({"-std=" + (StandardFits ? With.Standard : IsC ? "gnu17" : "gnu++17")});
  if (IsC)
    Add({"-Werror=implicit-function-declaration"});
  // Clang's own search wants a whole toolkit, and we need only the headers.
  if (IsCuda)
    Add({"--cuda-host-only", "-nocudainc", "-nocudalib", "-fgpu-rdc", "-Xclang",
         "-target-sdk-version=" + version(), "-iquote",
         DialectFolder + "/first", "-include",
         DialectFolder + "/last/nvcc_dialect.h"});
  llvm::append_range(Arguments, With.Switches);
  llvm::append_range(Arguments, With.Macros);
  AddEach("-iquote", With.QuoteFolders);
  AddEach("-I", With.Folders);
  AddEach("-isystem", With.SystemFolders);
  // The C++ library must find its own headers before those of the system.
  Add({IncludeFolder == "/usr/include" ? "-idirafter" : "-isystem",
       IncludeFolder, "-isystem", IncludeFolder + "/cccl", "-idirafter",
       DialectFolder + "/last"});
  // Through -Xclang, or the driver would look for the build's precompiled form.
  for (const std::string &Header : With.ForcedIncludes)
    Add({"-Xclang", "-include", "-Xclang", Header});
  return Arguments;
}

} // namespace cudatidy
