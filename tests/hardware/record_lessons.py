#!/usr/bin/env python3
"""Record what a real GPU gives for every page of every lesson, in three steps.

    record_lessons.py write FOLDER     one case for each kernel and input; needs `warpscope` on PATH
    record.py FOLDER/*.json            on the machine with the GPU
    record_lessons.py collect FOLDER   gathers the results into lessons.json, beside this file
"""

import itertools
import json
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Kernels that only a knob selects.
CHOICES = {
    "iteration-delaying": ["version=before"],
    "quicksort": ["input=1024..1"],
    "filter": ["method=ballot&input=-200..200"],
}
# Their results would make the file large, and their kernels are recorded on other pages.
LONGEST_BUFFER = 1100


def warpscope(*arguments: str, text: str | None = None) -> str:
    done = subprocess.run(["warpscope", *arguments], input=text, capture_output=True, text=True, check=False)
    return done.stdout


def revision(lesson: str) -> int:
    """The current one, which `warpscope lesson` prints: the last that a link can name."""
    number = 1
    while warpscope("run", f"#lesson/{lesson}/{number + 1}", "--json", "--step-limit", "1"):
        number += 1
    return number


def pages(lesson: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each page's query in a link, and its scenario."""
    for page in itertools.count(1):
        printed = warpscope("lesson", lesson, "--page", str(page))
        if not printed:
            break
        yield f"page={page}", json.loads(printed)
    for query in CHOICES.get(lesson, []):
        settings = [word for setting in query.split("&") for word in ("--set", setting)]
        yield query, json.loads(warpscope("lesson", lesson, *settings))


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    seen = set()
    for lesson in (line.split()[0] for line in warpscope("lesson").splitlines()):
        for query, scenario in pages(lesson):
            if "expect" in scenario:  # An exercise, whose kernel is wrong on purpose.
                continue
            # One instruction changes no buffer, so this lists what the generators made.
            start = json.loads(warpscope("run", "-", "--json", "--step-limit", "1", text=json.dumps(scenario)))
            source, args = scenario["source"], scenario.get("args", {}) | start["buffers"]
            identity = json.dumps([source, args])
            if identity in seen or not 0 < max(map(len, start["buffers"].values()), default=0) <= LONGEST_BUFFER:
                continue
            seen.add(identity)
            case = {
                "title": f"#lesson/{lesson}/{revision(lesson)}?{query}",
                "kernel": re.findall(r"__global__ void (\w+)", source)[0],
                "grid": scenario.get("grid", [1, 1, 1]),
                "block": scenario.get("block", [32, 1, 1]),
                "args": args,
            }
            stem = folder / f"case_{len(seen):03}"
            stem.with_suffix(".cu").write_text(source)
            stem.with_suffix(".json").write_text(json.dumps(case))


def collect(folder: Path) -> None:
    lines = []
    for path in sorted(folder.glob("*.json")):
        case = json.loads(path.read_text())
        buffers = {
            name: [value if math.isfinite(value) else str(value) for value in values]
            for name, values in case["expect"]["buffers"].items()
        }
        if buffers:
            lines.append(f"{json.dumps(case['title'])}: {json.dumps(buffers, separators=(',', ':'))}")
    Path(__file__).with_name("lessons.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    {"write": write, "collect": collect}[sys.argv[1]](Path(sys.argv[2]))
