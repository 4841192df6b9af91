#!/usr/bin/env python3
"""Gives one source file the whole treatment.

A comment `finds: CHECK TEXT` expects a finding on its line, and `finds below:` on
the next. `note: TEXT` expects a note on its line. No other finding is allowed, and
the plugin must agree. The fixed file must equal its namesake in Expected/, compile
with nvcc, and need no further fix. UPDATE_EXPECTED=1 rewrites that file.
"""

import argparse
import difflib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

MARKER = re.compile(r"finds( below)?: ([a-z-]+) ??(.*?)(?= finds| note:| \*/|$)")
NOTE = re.compile(r"\bnote: (.*?)(?= \*/|$)")
FINDING = re.compile(r"([^/\s]+:\d+:\d+: warning: .*\[cuda-[a-z-]+\])")


def run(*command, folder, codes=(0,), text=None):
    done = subprocess.run(
        command, cwd=folder, input=text, capture_output=True, text=True, errors="replace"
    )
    if done.returncode not in codes:
        sys.exit(f"{' '.join(command)}: exit {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def match_markers(source, report, folder):
    findings, notes = [], []
    for number, line in enumerate(source.read_text().splitlines(), 1):
        for below, check, text in MARKER.findall(line):
            place = f"{source.name}:{number + bool(below)}:"
            findings.append(f"CHECK: {place}{{{{.*}}}} warning: {{{{.*}}}}{text.strip()}")
            findings[-1] += f"{{{{.*}}}}[cuda-{check}]"
        notes += [
            f"CHECK-DAG: {source.name}:{number}:{{{{.*}}}} note: {{{{.*}}}}{text}"
            for text in NOTE.findall(line)
        ]
    lines = "\n".join(line for line in report.splitlines() if line.startswith(source.name))
    patterns = Path(folder).parent / "patterns"
    for expected, strict in [(findings, ["--implicit-check-not=warning:"]), (notes, [])]:
        patterns.write_text("\n".join(["CHECK: start", *expected]))
        run("FileCheck", str(patterns), *strict, folder=folder, text=f"start\n{lines}")
    return len(findings)


def compare_with_plugin(name, report, flags, folder):
    run("cuda-tidy", name, "--write-database=../database", "--", *flags, folder=folder)
    load = f"-load={os.environ['PLUGIN']}"
    command = ["clang-tidy", load, "-checks=-*,cuda-*", "-p=../database", name]
    ours, theirs = (
        FINDING.findall(report),
        FINDING.findall(run(*command, folder=folder, codes=(0, 1))),
    )
    if sorted(ours) != sorted(theirs):
        sys.exit("the plugin disagrees:\n" + "\n".join(sorted(set(ours) ^ set(theirs))))


def compare_with_expected(source, fixed):
    expected = source.parent / "Expected" / source.name
    if os.environ.get("UPDATE_EXPECTED"):
        expected.unlink(missing_ok=True)
        if fixed != source.read_text():
            expected.write_text(fixed)
    wanted = (expected if expected.exists() else source).read_text()
    if fixed != wanted:
        sys.exit("".join(difflib.unified_diff(wanted.splitlines(True), fixed.splitlines(True))))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("source", type=Path)
    parser.add_argument("--option", action="append", default=[])
    parser.add_argument("--lacks-header", action="store_true")
    given, flags = parser.parse_known_args()
    name = given.source.name
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "project"
        folder.mkdir()
        copy = Path(shutil.copy(given.source, folder))
        # With the header there, Expected/ holds an #include and not its definitions.
        (folder / "seed.cu").write_text("void f() { cudaFree(0); }\n")
        run("cuda-tidy", "seed.cu", "--fix", folder=folder)
        (folder / "seed.cu").unlink()
        options = "".join("  {}: '{}'\n".format(*each.split("=", 1)) for each in given.option)
        (folder / ".clang-tidy").write_text(f"CheckOptions:\n{options}" if options else "")

        def lint(*more, codes=(0, 1)):
            return run("cuda-tidy", name, *more, "--", *flags, folder=folder, codes=codes)

        report = lint()
        lint(codes=(1 if match_markers(given.source, report, folder) else 0,))
        if lint("--full-parse") != report:
            sys.exit("a full parse gives another report")
        if not given.lacks_header:
            compare_with_plugin(name, report, flags, folder)
        lint("--fix")
        fixed = copy.read_text()
        compare_with_expected(given.source, fixed)
        if not given.lacks_header:
            run("nvcc", "-w", "-c", name, "-o", "../unit.o", *flags, folder=folder)
        lint("--fix")
        if copy.read_text() != fixed:
            sys.exit("a second --fix changed the file again")


main()
