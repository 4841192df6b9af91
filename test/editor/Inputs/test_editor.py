import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from lsp import Editor, summary

CALL, LAUNCH, MACRO = "cuda-unchecked-call", "cuda-unchecked-launch", "cuda-unsafe-macro"
BLOCK_MACRO = "#define CHECK(call) { if ((call) != cudaSuccess) abort(); }\n"
PROGRAM = """#include <cstdlib>
__global__ void kernel() {}
int main() {
  cudaFree(0);
  kernel << <1, 1 >> >();
}
"""


class EditorTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def editor(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)
        return self.enterContext(Editor(self.folder))

    def compile(self, text):
        (self.folder / "fixed.cu").write_text(text)
        subprocess.run(["nvcc", "-c", "fixed.cu"], cwd=self.folder, check=True)

    def test_each_fix_is_complete_alone_and_clears_its_finding(self):
        editor = self.editor({"a.cu": PROGRAM})
        found = editor.show("a.cu")
        self.assertEqual(summary(found), [(4, CALL), (5, LAUNCH)])
        for fixed, left in zip(
            [editor.fixed("a.cu", each) for each in found], [LAUNCH, CALL], strict=True
        ):
            self.compile(fixed)
            editor.show("a.cu", fixed)
            editor.wait_for(lambda now, left=left: [code for _, code in summary(now)] == [left])

    def test_every_kind_of_file(self):
        body = "#include <cuda_runtime.h>\nstatic inline void f(void) { cudaFree(0); }\n"
        names = ["a.cuh", "b.c", "c.cpp", "d.h"]
        editor = self.editor(dict.fromkeys(names, body))
        for name in names:
            self.assertIn((2, CALL), summary(editor.show(name)), name)

    def test_nvcc_database_and_navigation(self):
        command = (
            "nvcc -Xcompiler=-DON --options-file flags.rsp -gencode arch=compute_90,code=sm_90"
        )
        entry = {"directory": str(self.folder), "file": "a.cu", "command": f"{command} -c a.cu"}
        text = "#include <own.h>\n#ifdef ON\nvoid f() { cudaFree(own()); }\n#endif\n"
        files = {"a.cu": text, "inc/own.h": "void *own();\n", "flags.rsp": "-Iinc"}
        editor = self.editor(files | {"b.cu": text, "compile_commands.json": json.dumps([entry])})
        self.assertEqual(summary(editor.show("b.cu")), [(3, CALL)])
        self.assertEqual(summary(editor.show("a.cu")), [(3, CALL)])
        (target,) = editor.ask("textDocument/definition", "a.cu", 2, 21)
        self.assertEqual(target["uri"], editor.uri("inc/own.h"))
        completions = editor.ask("textDocument/completion", "a.cu", 2, 18)["items"]
        self.assertIn("cudaFreeHost", [each["filterText"] for each in completions])

    def test_configuration_files(self):
        files = {f"{name}/a.cu": PROGRAM for name in ["tidy", "clangd"]}
        files["tidy/.clang-tidy"] = f"Checks: -{CALL}\n"
        files["clangd/.clangd"] = f"Diagnostics:\n  ClangTidy:\n    Remove: {LAUNCH}\n"
        editor = self.editor(files)
        self.assertEqual(summary(editor.show("tidy/a.cu")), [(5, LAUNCH)])
        self.assertEqual(summary(editor.show("clangd/a.cu")), [(4, CALL)])

    def test_checker_from_a_header(self):
        text = '#include "check.h"\nvoid f() {\n  cudaFree(0);\n}\n'
        editor = self.editor({"a.cu": text, "check.h": "#include <cstdlib>\n" + BLOCK_MACRO})
        (found,) = [each for each in editor.show("a.cu") if each["code"] == CALL]
        self.assertIn("CHECK(cudaFree(0));", editor.fixed("a.cu", found))
        self.assertEqual(summary(editor.show("check.h")), [(2, MACRO)])

    def test_macro_fix_never_lands_at_a_stale_offset(self):
        text = "#include <cstdlib>\n" + BLOCK_MACRO + "void f() { CHECK(cudaFree(0)) }\n"
        editor = self.editor({"a.cu": text})
        self.assertEqual(summary(editor.show("a.cu")), [(2, MACRO)])
        editor.show("a.cu", "// a new first line\n" + text)
        editor.wait_for(lambda now: summary(now) == [(3, MACRO)])
        for params in editor.published[1:]:
            for found in params["diagnostics"]:
                fixed = editor.fixed("a.cu", found)
                self.assertIn("#define CHECK(call) do {", fixed)
                self.assertIn("} while (0)\nvoid f() { CHECK(cudaFree(0)); }", fixed)

    def test_says_when_other_files_decide(self):
        editor = self.editor({"a.cu": "__global__ void k() {}\nvoid f() { k<<<1, 1>>>(); }\n"})
        (found,) = editor.show("a.cu")
        self.assertIn("depends on other files", found["message"])

    def test_half_typed_code_brings_no_findings_elsewhere(self):
        before = """#include <cstdlib>
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void kernel(int) {}
void f(void *p, int n) {
  kernel<<<1, 1>>>(n);
  cudaError_t status = cudaFree(p);
  """
        after = "\n  CHECK(status);\n  CHECK(cudaGetLastError());\n  CHECK(cudaFree(p));\n}\n"
        typed = 'if (n > 0) { CHECK(cudaMemset(p, "a"[0], n)); kernel<<<n, 1>>>(n); }'
        editor = self.editor({"a.cu": before + after})
        for length in range(len(typed) + 1):
            found = summary(editor.show("a.cu", before + typed[:length] + after))
            elsewhere = [
                each for each in found if each[0] != 7 and str(each[1]).startswith("cuda-")
            ]
            with self.subTest(typed[:length]):
                self.assertEqual(elsewhere, [])


unittest.main()
