#!/usr/bin/env python3
"""Record what a real GPU gives for every page of every lesson, in three steps.

    record_lessons.py write FOLDER [ID...]   one case for each kernel and input; needs `warpscope` on PATH
    record.py FOLDER/*.json                  on the machine with the GPU
    record_lessons.py collect FOLDER         compares, and adds the results to lessons.json, beside this file

Whole programs are written to FOLDER/programs, for nvcc, each with what Warpscope prints.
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
# Longer results are compared once, but would make the file large.
LONGEST_KEPT = 1100
LONGEST_RUN = 70_000
TOLERANCE = 1e-6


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


def write(folder: Path, *lessons: str) -> None:
    (folder / "programs").mkdir(parents=True, exist_ok=True)
    seen = set()
    for lesson in lessons or [line.split()[0] for line in warpscope("lesson").splitlines()]:
        path = f"#lesson/{lesson}/{revision(lesson)}"
        for query, scenario in pages(lesson):
            if "expect" in scenario:  # A bug to find, which may hang a GPU.
                continue
            macros = "".join(f"#define {name} {text}\n" for name, text in scenario.get("defines", {}).items())
            source = macros + scenario["source"]
            if scenario.get("main"):
                stem = folder / "programs" / f"{lesson}-{query.removeprefix('page=')}"
                stem.with_suffix(".cu").write_text(source)
                stem.with_suffix(".ours").write_text(warpscope("exec", str(stem.with_suffix(".cu")), text=""))
                continue
            # One instruction changes no buffer, so this lists what the generators made.
            plain = {key: value for key, value in scenario.items() if key != "exercise"}
            start = json.loads(warpscope("run", "-", "--json", "--step-limit", "1", text=json.dumps(plain)))
            args = scenario.get("args", {}) | start["buffers"]
            case = {
                "kernel": scenario.get("kernel") or re.findall(r"__global__ void (\w+)", source)[0],
                "grid": scenario.get("grid", [1, 1, 1]),
                "block": scenario.get("block", [32, 1, 1]),
                "shared_bytes": scenario.get("shared_bytes", 0),
                "args": args,
            }
            identity = json.dumps([source, case])
            if identity in seen or not 0 < max(map(len, start["buffers"].values()), default=0) <= LONGEST_RUN:
                continue
            seen.add(identity)
            stem = folder / f"case_{len(seen):03}"
            stem.with_suffix(".cu").write_text(source)
            stem.with_suffix(".json").write_text(json.dumps({"title": f"{path}?{query}"} | case))


def agree(ours: list[Any], recorded: list[Any]) -> bool:
    pairs = zip(ours, recorded, strict=True)
    return all(a == b or isinstance(b, float) and abs(a - b) <= TOLERANCE * max(abs(b), 1) for a, b in pairs)


def collect(folder: Path) -> None:
    file = Path(__file__).with_name("lessons.json")
    kept = json.loads(file.read_text())
    for path in sorted(folder.glob("*.json")):
        case = json.loads(path.read_text())
        buffers = {
            name: [value if math.isfinite(value) else str(value) for value in values]
            for name, values in case["expect"]["buffers"].items()
        }
        report = json.loads(warpscope("run", case["title"], "--json"))
        if report["findings"]:
            print(f"{case['title']}: has a finding, and so no one right result")
            continue
        is_same = all(agree(report["buffers"][name], values) for name, values in buffers.items())
        print(f"{case['title']}: {'agrees' if is_same else 'DIFFERS'}")
        if 0 < max(map(len, buffers.values()), default=0) <= LONGEST_KEPT:
            kept[case["title"]] = buffers
    lines = [f"{json.dumps(title)}: {json.dumps(buffers, separators=(',', ':'))}" for title, buffers in kept.items()]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]), *sys.argv[3:])
    else:
        collect(Path(sys.argv[2]))
