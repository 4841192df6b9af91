"""Generates functions around launches and statuses, and judges them by walking their paths.

The walk runs the generated program itself, with a stack of what is left to do. It
shares nothing with the graphs that cuda-tidy builds.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

PRELUDE = """#include <cstdlib>
bool maybe();
int pick();
__global__ void kernel() {}
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)""".splitlines()
SIMPLE = {
    "launch": "kernel<<<1, 1>>>();",
    "test": "CHECK(cudaGetLastError());",
    "peek": "(void)cudaPeekAtLastError();",
    "clear": "(void)cudaGetLastError();",
    "sync": "CHECK(cudaDeviceSynchronize());",
    "store": "status = cuInit(0);",
    "read": "if (status != CUDA_SUCCESS) abort();",
    "return": "return;",
    "throw": "throw 1;",
    "goto": "goto end;",
    "break": "break;",
    "continue": "continue;",
}
PLAIN = ["launch"] * 4 + ["test"] * 4 + ["store"] * 3 + ["read"] * 4 + ["peek", "clear", "sync"]
JUMPS = ["return", "throw", "goto"]


def generate(rng, lines, depth, in_loop):
    """Appends to `lines`, and returns the block as nested tuples of (kind, line, parts)."""
    block = []

    def nested(opening, closing="}", loop=in_loop):
        lines.append(opening)
        inner = generate(rng, lines, depth + 1, loop)
        lines.append(closing)
        return inner

    for _ in range(rng.randint(1, 4)):
        shape = rng.choice(["if", "else", "while", "do", "switch"]) if depth < 3 else None
        if not shape or rng.random() < 0.6:
            kind = rng.choice(PLAIN)
            lines.append(SIMPLE[kind])
            block.append((kind, len(lines), ()))
        elif shape == "if":
            block.append(("choice", 0, (nested("if (maybe()) {"), ())))
        elif shape == "else":
            block.append(("choice", 0, (nested("if (maybe()) {"), nested("else {"))))
        elif shape == "while":
            block.append(("while", 0, nested("while (maybe()) {", loop=True)))
        elif shape == "do":
            block.append(("do", 0, nested("do {", "} while (maybe());", True)))
        else:
            first, second = nested("switch (pick()) { case 0: {"), nested("default: {", "} }")
            block.append(("switch", 0, (first + second, second)))
    if depth and rng.random() < 0.25:
        kind = rng.choice(JUMPS + ["break", "continue"] * in_loop)
        lines.append(SIMPLE[kind])
        block.append((kind, len(lines), ()))
    return tuple(block)


def following(todo, ending):
    """Each list of what is left to do after the first item of `todo`."""
    (kind, _, parts), rest = todo[0], todo[1:]
    if kind == "choice":
        return [arm + rest for arm in parts]
    if kind == "switch":
        return [(*arm, ("end switch", 0, ()), *rest) for arm in parts]
    if kind in ("while", "do"):
        return [(*parts, ("again", 0, parts), *rest)] + [rest] * (kind == "while")
    if kind == "again":
        return [parts + todo, rest]
    if kind in ("break", "continue"):
        stops = ["again"] + ["end switch"] * (kind == "break")
        index = next(i for i, item in enumerate(rest) if item[0] in stops)
        return [rest[index + (kind == "break") :]]
    return {"return": [()], "throw": [], "goto": [ending]}.get(kind, [rest])


def reachable(starts, ending, stops=()):
    seen, work = set(), list(starts)
    while work:
        if (todo := work.pop()) not in seen:
            seen.add(todo)
            if todo and todo[0][0] not in stops:
                work += following(todo, ending)
    return seen


def verdicts(function, ending):
    """Whether each launch and store that can run is a finding."""
    rules = {"launch": ("test", "clear"), "store": ("read", "store")}
    found = {}
    for todo in reachable([function], ending):
        if todo and todo[0][0] in rules:
            kind, line, _ = todo[0]
            later = reachable([todo[1:]], ending, rules[kind])
            found[line] = any(not each or each[0][0] == rules[kind][1] for each in later)
    return found


def main(seed, count):
    rng, lines, expected = random.Random(seed), list(PRELUDE), {}
    for number in range(count):
        lines.append(f"void function{number}() {{ CUresult status = CUDA_SUCCESS;")
        body = generate(rng, lines, 0, False)
        lines.append("end:;")
        ending = generate(rng, lines, 3, False)
        ending = tuple(item for item in ending if item[0] not in JUMPS)
        if lines[-1] in [SIMPLE[jump] for jump in JUMPS]:
            lines.pop()
        lines.append("}")
        expected |= verdicts(body + ending, ending)
    Path("flow.cu").write_text("\n".join(lines) + "\n")
    command = ["cuda-tidy", "--format=json", "--checks=cuda-unchecked-*", "flow.cu"]
    report = json.loads(subprocess.run(command, capture_output=True).stdout)
    reported = {finding["line"] for finding in report["findings"]}
    wrong = [line for line, finding in expected.items() if finding != (line in reported)]
    print(f"{len(expected)} verdicts, {sum(expected.values())} findings, wrong at lines {wrong}")
    sys.exit(bool(wrong))


main(*map(int, sys.argv[1:]))
