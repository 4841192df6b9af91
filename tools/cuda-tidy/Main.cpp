#include "BuildConfig.h"
#include "Report/CheckPages.h"
#include "Report/Sources.h"
#include "tools/cuda-tidy/Configuration.h"
#include "tools/cuda-tidy/LintCommand.h"
#include "tools/cuda-tidy/Summary.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"

using namespace cudatidy;
using llvm::outs;

static void printVersion(const Options &Given) {
  outs() << "cuda-tidy " CUDA_TIDY_VERSION "\nLLVM " LLVM_VERSION_STRING "\n";
  if (Expected<Toolkit> Cuda = findToolkit(Given.Project.CudaPath, ""))
    outs() << "CUDA " << Cuda->version() << " in "
           << printable(Cuda->IncludeFolder) << '\n';
  else
    outs() << printable(toString(Cuda.takeError())) << '\n';
}

static Expected<ExitCode> explain(StringRef Check) {
  for (const CheckPage &Page : checkPages())
    if (Page.Name == Check) {
      outs() << Page.Text;
      return Clean;
    }
  const std::string Complaint = complaintAboutCheck(Check);
  return failure(Complaint.empty()
                     ? "--explain takes one name; see --list-checks"
                     : Complaint);
}

static Expected<ExitCode> run(int Argc, const char **Argv) {
  Expected<Options> Given = parseOptions(Argc, Argv);
  if (!Given)
    return Given.takeError();
  if (Given->Version)
    printVersion(*Given);
  if (Given->ListChecks)
    for (const CheckPage &Page : checkPages())
      outs() << llvm::left_justify(Page.Name, 23) << Page.summary() << '\n';
  if (Given->Help || Given->Version || Given->ListChecks)
    return Clean;
  if (!Given->Explain.empty())
    return explain(Given->Explain);
  if (llvm::errs().is_displayed())
    Given->Run.Progress = showProgress;
  return lintProject(*Given);
}

int main(int Argc, const char **Argv) {
  const bool Colours =
      llvm::sys::Process::GetEnv("NO_COLOR").value_or("").empty();
  for (llvm::raw_fd_ostream *Stream : {&outs(), &llvm::errs()})
    Stream->enable_colors(Colours && Stream->has_colors());
  Expected<ExitCode> Code = run(Argc, Argv);
  outs().flush();
  if (Code && outs().has_error())
    Code = failure("cannot write the report: " + outs().error().message());
  outs().clear_error();
  if (Code)
    return *Code;
  llvm::errs() << "cuda-tidy: error: " << printable(toString(Code.takeError()))
               << '\n';
  return CouldNotRun;
}
