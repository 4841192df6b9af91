// clangd has no hooks and installs no headers. The linker's --wrap puts the
// functions here in the place of four of its own; CMakeLists.txt names them.

#include "ClangdSymbols.h"
#include "Project/Dialect.h"
#include "checks/Checks.h"
#include "tools/cuda-clangd/EditorCommands.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace cudatidy;

namespace clang {
class PrecompiledPreamble;
namespace clangd {
int clangdMain(int Argc, char **Argv);

namespace remote {
/// The remote index needs gRPC, which we leave out.
std::unique_ptr<char> getClient(StringRef, StringRef) { return nullptr; }
} // namespace remote
} // namespace clangd
} // namespace clang

namespace hooks {

using OptionsProvider =
    llvm::function_ref<void(tidy::ClangTidyOptions &, StringRef)>;
using FileSystem = IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

#define CUDA_TIDY_WRAP(Symbol, Result, Name, ...)                              \
  Result Name##InClangd(__VA_ARGS__) asm("__real_" Symbol);                    \
  Result Name(__VA_ARGS__) asm("__wrap_" Symbol);                              \
  Result Name(__VA_ARGS__)

CUDA_TIDY_WRAP(CLANGD_IS_FAST_CHECK, std::optional<bool>, isFastCheck,
               StringRef Check) {
  return Check.starts_with("cuda-") ? true : isFastCheckInClangd(Check);
}

CUDA_TIDY_WRAP(CLANGD_TIDY_OPTIONS, tidy::ClangTidyOptions, tidyOptions,
               OptionsProvider Provider, StringRef File) {
  tidy::ClangTidyOptions Options = tidyOptionsInClangd(Provider, File);
  // There is no provider under --clang-tidy=false.
  if (Provider)
    Options.Checks = checksWithOurs(Options.Checks.value_or(""));
  return Options;
}

CUDA_TIDY_WRAP(CLANGD_MANGLE_COMMAND, void, mangleCommand, const void *Mangler,
               tooling::CompileCommand &Command, StringRef File) {
  static EditorCommands Commands;
  Commands.adjust(Command, File);
  mangleCommandInClangd(Mangler, Command, File);
}

CUDA_TIDY_WRAP(CLANGD_PREPARE_COMPILER, std::unique_ptr<CompilerInstance>,
               prepareCompiler, std::unique_ptr<CompilerInvocation> Settings,
               const PrecompiledPreamble *Preamble,
               std::unique_ptr<llvm::MemoryBuffer> Text, FileSystem Files,
               DiagnosticConsumer &Diagnostics) {
  if (Settings->getLangOpts().CUDA)
    if (const std::optional<std::string> Respelled =
            respellLaunches(Text->getBuffer()))
      Text = llvm::MemoryBuffer::getMemBufferCopy(*Respelled,
                                                  Text->getBufferIdentifier());
  return prepareCompilerInClangd(std::move(Settings), Preamble, std::move(Text),
                                 std::move(Files), Diagnostics);
}

} // namespace hooks

int main(int Argc, char **Argv) { return clangd::clangdMain(Argc, Argv); }
