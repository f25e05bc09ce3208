#!/usr/bin/env python3
"""Time lessons' kernels on a real NVIDIA GPU with Nsight Compute, and print their nanoseconds.

    warpscope lesson stencil --page 5 --set radius=2 --full-size > stencil.json
    time_lessons.py SCENARIO.json...

Needs nvcc, ncu, CuPy and a GPU. Each kernel runs five times with cold caches; the median is kept.
Buffers hold ints or floats. Random numbers are the GPU's own, and stand in for the photograph too.
"""

import csv
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import cupy
import cupyx.profiler

RUNS = 5
METRIC = "gpu__time_duration.sum"


def compile_cubin(path: Path, folder: Path) -> None:
    unit = folder / f"{path.stem}.cu"
    unit.write_text(json.loads(path.read_text())["source"].replace("__global__", 'extern "C" __global__'))
    subprocess.run(["nvcc", "-cubin", "-arch=native", "-O3", unit, "-o", unit.with_suffix(".cubin")], check=True)


def buffer(given: dict, dtype: str) -> cupy.ndarray:
    if "random" in given or "photo" in given:
        least, most = given.get("random", [0, 255])
        return cupy.random.randint(least, most + 1, given["length"]).astype(dtype)
    return (given.get("start", 0) + given.get("step", 0) * cupy.arange(given["length"])).astype(dtype)


def sides(shape: int | list[int]) -> tuple[int, ...]:
    return tuple(shape) if isinstance(shape, list) else (shape,)


def launch(path: Path, folder: Path) -> None:
    scenario = json.loads(path.read_text())
    name, parameters = re.search(r"__global__ void (\w+)\(([^)]*)\)", scenario["source"]).groups()
    buffers = tuple(buffer(scenario["args"][text.split()[-1]], "i4" if "int*" in text else "f4")
                    for text in parameters.split(","))
    kernel = cupy.RawModule(path=str(folder / f"{path.stem}.cubin")).get_function(name)
    with cupyx.profiler.profile():
        for _ in range(RUNS):
            kernel(sides(scenario["grid"]), sides(scenario["block"]), buffers,
                   shared_mem=scenario.get("shared_bytes", 0))
        cupy.cuda.runtime.deviceSynchronize()


def measure(paths: list[Path], folder: Path) -> None:
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda path: compile_cubin(path, folder), paths))
    log = folder / "ncu.csv"
    subprocess.run(["ncu", "--clock-control", "none", "--profile-from-start", "off", "--csv", "--page", "raw",
                    "--print-units", "base", "--log-file", log, "--metrics", METRIC,
                    sys.executable, __file__, "--launch", folder, *paths], check=True)
    rows = csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"'))
    times = [float(row[METRIC].replace(",", "")) for row in rows if row["Kernel Name"]]
    assert len(times) == RUNS * len(paths)
    for index, path in enumerate(paths):
        print(f"{path.stem},{round(median(times[RUNS * index : RUNS * (index + 1)]))}")


if __name__ == "__main__":
    if sys.argv[1] == "--launch":
        for argument in sys.argv[3:]:
            launch(Path(argument), Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            measure([Path(argument) for argument in sys.argv[1:]], Path(scratch))
