#include "Project/NvccOptions.h"

namespace cudatidy {

static constexpr NvccOption Options[] = {
    {"Ofast-compile", "Ofc", true},
    {"Werror", "Werror", true},
    {"archive-options", "Xarchive", true},
    {"archiver-binary", "arbin", true},
    {"brief-diagnostics", "brief-diag", true},
    {"cicc-options", "Xcicc", true},
    {"compiler-bindir", "ccbin", true},
    {"compiler-options", "Xcompiler", true},
    {"compress-mode", "compress-mode", true},
    {"cudadevrt", "cudadevrt", true},
    {"cudafe-options", "Xcudafe", true},
    {"cudart", "cudart", true},
    {"default-stream", "default-stream", true},
    {"define-macro", "D", true},
    {"dependency-drive-prefix", "ddp", true},
    {"dependency-output", "MF", true},
    {"dependency-target-name", "MT", true},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", true},
    {"device-stack-protector", "device-stack-protector", true},
    {"diag-error", "diag-error", true},
    {"diag-suppress", "diag-suppress", true},
    {"diag-warn", "diag-warn", true},
    {"dopt", "dopt", true},
    {"drive-prefix", "dp", true},
    {"entries", "e", true},
    {"fatbin-options", "Xfatbin", true},
    {"fdevice-time-trace", "fdevice-time-trace", true},
    {"fmad", "fmad", true},
    {"frandom-seed", "frandom-seed", true},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", true},
    {"ftemplate-depth", "ftemplate-depth", true},
    {"ftz", "ftz", true},
    {"generate-code", "gencode", true},
    {"gpu-architecture", "arch", true},
    {"gpu-code", "code", true},
    {"host-linker-script", "hls", true},
    {"include-path", "I", true},
    {"input-drive-prefix", "idp", true},
    {"jump-table-density", "jtd", true},
    {"keep-dir", "keep-dir", true},
    {"libdevice-directory", "ldir", true},
    {"library", "l", true},
    {"library-path", "L", true},
    {"linker-options", "Xlinker", true},
    {"machine", "m", true},
    {"maxrregcount", "maxrregcount", true},
    {"nvlink-options", "Xnvlink", true},
    {"optimization-info", "opt-info", true},
    {"optimize", "O", true},
    {"options-file", "optf", true},
    {"output-directory", "odir", true},
    {"output-file", "o", true},
    {"pre-include", "include", true},
    {"prec-div", "prec-div", true},
    {"prec-sqrt", "prec-sqrt", true},
    {"ptxas-options", "Xptxas", true},
    {"relocatable-device-code", "rdc", true},
    {"run-args", "run-args", true},
    {"sanitize", "sanitize", true},
    {"split-compile", "split-compile", true},
    {"split-compile-extended", "split-compile-extended", true},
    {"static-global-template-stub", "static-global-template-stub", true},
    {"std", "std", true},
    {"system-include", "isystem", true},
    {"target-directory", "target-dir", true},
    {"threads", "t", true},
    {"time", "time", true},
    {"undefine-macro", "U", true},
    {"x", "x", true},
    {"device-c", "dc", false},
    {"device-debug", "G", false},
    {"expt-extended-lambda", "expt-extended-lambda", false},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", false},
    {"extended-lambda", "extended-lambda", false},
    {"extensible-whole-program", "ewp", false},
    {"no-exceptions", "noeh", false},
};

const NvccOption *findNvccOption(llvm::StringRef Spelling) {
  const bool IsLong = Spelling.consume_front("--");
  if (!IsLong && !Spelling.consume_front("-"))
    return nullptr;
  for (const NvccOption &Option : Options)
    if (Spelling == (IsLong ? Option.Long : Option.Short))
      return &Option;
  return nullptr;
}

} // namespace cudatidy
