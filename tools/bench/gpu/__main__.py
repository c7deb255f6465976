"""Times kernels and models on a GPU against PyTorch. See docs/benchmarks.md."""

from __future__ import annotations

import argparse
import fnmatch
import functools
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from . import kernels, models, networks, suite
from .opencl import Gpu
from .runtime import Runtime

# Where `pack` puts the compiler and the runtime.
FOLDER = Path(__file__).parents[3]


@functools.cache
def runtime() -> Runtime:
    return Runtime(FOLDER / "libtensorc_runtime.so", Gpu())


def prepare(write: Callable[[Path], object], source: Path) -> list[float]:
    """Gives the seconds to compile, and to load for the first time."""
    write(source)
    module, device = source.with_suffix(".tcmod"), runtime()
    command = [str(FOLDER / "tensorc"), "build", str(source), "--target=opencl", "-o", str(module)]
    # With no driver in sight, the compiler spends no time on building the kernels.
    settings = {"LD_LIBRARY_PATH": str(FOLDER / "lib"), "TENSORC_OPENCL_LIBRARY": os.devnull}
    start = time.perf_counter()
    subprocess.run(command, check=True, env=os.environ | settings)
    compiled = time.perf_counter()
    device.load(module)
    return [compiled - start, time.perf_counter() - compiled]


def run(options: argparse.Namespace, work: Path) -> int:
    def chosen(names: Sequence[str]) -> list[str]:
        return [n for n in names if any(fnmatch.fnmatch(n, each) for each in options.patterns)]

    rows = suite.rows() if "suite" in options.table else {}
    if "random" in options.table:
        rows |= suite.random_rows(options.seed, options.count)
    model_rows = chosen(list(networks.ROWS)) if "models" in options.table else []
    jobs: dict[str, tuple[Callable[[Path], object], Path]] = {}
    for name in model_rows:
        export = functools.partial(models.export, name, is_symbolic=options.symbolic)
        jobs[name] = export, work / f"{name}.onnx"
    for name in chosen(list(rows)):
        write = functools.partial(Path.write_text, data=rows[name].workload.script)
        jobs[name] = write, work / f"{name}.py"
    # Before this process opens the GPU, which a fork does not survive.
    with multiprocessing.get_context("fork").Pool(None, torch.set_num_threads, (2,)) as pool:
        seconds = dict(zip(jobs, pool.starmap(prepare, jobs.values(), chunksize=1)))

    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    print(f"{runtime().gpu}; PyTorch {torch.__version__}")
    bench, faults = kernels.KernelBench(runtime()), 0
    for heading, names in ((models.HEADING, model_rows), (kernels.HEADING, chosen(list(rows)))):
        speeds = []
        print(f"\n{heading}" if names else "", end="\n" * bool(names))
        for name in names:
            module = work / f"{name}.tcmod"
            try:
                if name in rows:
                    speed, cells = bench.measure(module, rows[name])
                else:
                    speed, cells = models.measure(runtime(), module, name)
                    cells += [f"{each:.1f}" for each in seconds[name]]
                speeds.append(speed)
            except RuntimeError as error:
                faults, cells = faults + 1, [f"FAILED: {error}"]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        if speeds:
            mean = statistics.geometric_mean(speeds)
            print(f"\nAgainst PyTorch: mean {mean:.2f}, worst {min(speeds):.2f}")
    return 1 if faults else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.gpu", description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="of the rows, as 'matmul*'")
    tables = ["models", "suite", "random"]
    parser.add_argument("--table", nargs="+", choices=tables, default=tables)
    parser.add_argument("--seed", type=int, default=0, help="of the random rows")
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--symbolic", action="store_true", help="let the call give a model's batch")
    parser.add_argument("--keep", type=Path, help="a folder for the sources and the modules")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # The first load is to find nothing in our cache, or in NVIDIA's.
        os.environ |= {"TENSORC_CACHE_DIR": scratch, "CUDA_CACHE_PATH": scratch}
        work = options.keep or Path(scratch)
        work.mkdir(parents=True, exist_ok=True)
        return run(options, work)


if __name__ == "__main__":
    sys.exit(main())
