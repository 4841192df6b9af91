# ruff: noqa: F821
# lit supplies `config`.
import os
import shutil
import subprocess
from pathlib import Path

import lit.formats

tests = Path(__file__).parent
build = Path(config.build_folder)

config.name = "cuda-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".cu", ".c", ".cpp"]
config.excludes = ["Inputs", "Expected", "support", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_tools, str(tests / "support"), os.environ["PATH"]]
)
for name in ["CUDA_PATH", "CUDA_HOME", "UPDATE_EXPECTED"]:
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment.update(
    HOME=str(build / "test" / "home"),
    PLUGIN=str(build / "lib" / "libCudaTidy.so"),
    PYTHONDONTWRITEBYTECODE="1",
    PYTHONPATH=str(tests / "support"),
    GIT_AUTHOR_NAME="test",
    GIT_COMMITTER_NAME="test",
    EMAIL="test@example.com",
)

# A project inside the checkout would take its .clang-tidy and .clang-format.
scratch = 'cd "$(mktemp -d)" && trap "rm -rf $PWD" EXIT && export XDG_CACHE_HOME="$PWD/cache"'
config.substitutions += [
    ("%check", "check_findings.py %s"),
    ("%scratch", f"{scratch} && mkdir project && cd project"),
    ("%unpack", f"{scratch} && split-file %s project && cd project"),
    ("%match", "FileCheck %s --implicit-check-not=warning: --check-prefix"),
    ("%root", str(tests.parent)),
    ("%build", str(build)),
]

if config.has_clangd:
    config.available_features.add("clangd")
if shutil.which("nvidia-smi") and subprocess.run(["nvidia-smi", "-L"]).returncode == 0:
    config.available_features.add("gpu")
