#!/usr/bin/env python3
"""Measure families of kernels on a real NVIDIA GPU with Nsight Compute, and write the figures into them.

    measure.py FAMILY.json...

Needs nvcc, ncu, CuPy and a GPU. Each kernel is timed five times with cold caches, and the median is
kept. One more run gives its counts.
"""

import csv
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import cupy
import cupyx.profiler
import numpy
from record import DTYPES, compile_cubin, layout, signature

TIMED_RUNS = 5
TIME = {"nanoseconds": "gpu__time_duration.sum"}
COUNTS = {
    "load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "shared_load_turns": "smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
    "shared_store_turns": "smsp__sass_l1tex_data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    "instructions": "smsp__inst_executed.sum",
    "thread_instructions": "smsp__thread_inst_executed.sum",
    "dram_bytes": "dram__bytes.sum",
    "registers": "launch__registers_per_thread",
}


def launch_all(path: Path, cubin: Path, runs: int) -> None:
    family, source = json.loads(path.read_text()), path.with_suffix(".cu").read_text()
    module = cupy.RawModule(path=str(cubin))
    for name, launch in family["kernels"].items():
        symbol, params = signature(cubin, name, source)
        buffers = []
        for param, ctype in params:
            given, dtype = family["args"][param], DTYPES[ctype.replace("*", "").replace("restrict", "").strip()]
            values = given.get("start", 0) + given.get("step", 0) * numpy.arange(given["length"])
            buffers.append(cupy.asarray(values.astype(dtype)))
        kernel = module.get_function(symbol)
        with cupyx.profiler.profile():
            for _ in range(runs):
                kernel(tuple(launch["grid"]), tuple(launch["block"]), tuple(buffers))
            cupy.cuda.runtime.deviceSynchronize()


def measure(families: dict[Path, dict], cubins: list[Path], metrics: dict[str, str], runs: int) -> None:
    log = cubins[0].with_name("ncu.csv")
    pairs = [path for pair in zip(families, cubins) for path in pair]
    subprocess.run(["ncu", "--clock-control", "none", "--profile-from-start", "off", "--csv", "--page", "raw",
                    "--print-units", "base", "--log-file", log, "--metrics", ",".join(metrics.values()),
                    sys.executable, __file__, "--launch", str(runs), *pairs], check=True)
    table = csv.DictReader(line for line in log.read_text().splitlines() if line.startswith('"'))
    rows = (row for row in table if row["Kernel Name"])
    for path, family in families.items():
        for name, launch in family["kernels"].items():
            own = [next(rows) for _ in range(runs)]
            assert all(row["Kernel Name"].split("(")[0] == name for row in own), name
            for key, metric in metrics.items():
                figure = median(float(row[metric].replace(",", "")) for row in own)
                launch.setdefault("measured", {})[key] = round(figure)
        path.write_text(layout(family) + "\n")


def main() -> None:
    if sys.argv[1] == "--launch":
        for path, cubin in zip(sys.argv[3::2], sys.argv[4::2]):
            launch_all(Path(path), Path(cubin), int(sys.argv[2]))
        return
    families = {Path(name): json.loads(Path(name).read_text()) for name in sys.argv[1:]}
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        cubins = list(pool.map(lambda p: compile_cubin(p.with_suffix(".cu"), Path(folder), fused=True), families))
        measure(families, cubins, TIME, TIMED_RUNS)
        measure(families, cubins, COUNTS, 1)


if __name__ == "__main__":
    main()
