"""Times loop programs on one thread, beside the same loops under clang -O3 and Halide."""

from __future__ import annotations

import argparse
import ast
import ctypes
import fnmatch
import functools
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time
import warnings

import numpy as np

import tensorc as tc

from ..engines import Call, aligned_empty
from ..report import describe_machine
from ..workloads.workload import Array
from . import in_halide
from .to_c import array_of, to_c

SIZES = {"H": 900, "W": 1500, "M": 250, "N": 200_000}
CLANG = ["clang-19", "-O3", "-march=native", "-w", "-shared", "-fPIC", "-x", "c", "-", "-o"]


def _inputs(function: ast.FunctionDef) -> list[Array]:
    rng, arrays = np.random.default_rng(0), []
    for arg in function.args.args:
        dtype, extents = array_of(arg.annotation)
        shape = [eval(extent, dict(SIZES)) for extent in extents]
        arrays.append((rng.random(shape) * (1 if "float" in dtype else 256)).astype(dtype))
    return arrays


def _in_c(function: ast.FunctionDef, arrays: list[Array], *, symbolic: bool) -> Call:
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/{function.name}.so"
        source = to_c(function, SIZES, symbolic=symbolic)
        subprocess.run([*CLANG, library], input=source, text=True, check=True)
        kernel = ctypes.CDLL(library).kernel
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in arrays]
    return functools.partial(kernel, *map(ctypes.c_long, SIZES.values()), *pointers)


def _agree(ours: Array, theirs: Array) -> bool:
    """A float that is rounded to an integer may fall either way."""
    allowed = 1e-4 * np.abs(theirs).max() if theirs.dtype.kind == "f" else 0
    distance = np.abs(ours.astype("float64") - theirs)
    return bool(np.all(distance <= allowed) or (distance.max() == 1 and distance.mean() < 0.01))


def _race(function: ast.FunctionDef, seconds: float, *, symbolic: bool) -> dict[str, float]:
    """The best time of each side, from the same values in the same arrays; and that to compile."""
    inputs = _inputs(function)
    arrays = [aligned_empty(array.shape, array.dtype) for array in inputs]
    for array, values in zip(arrays, inputs):
        array[...] = values
    start = time.perf_counter()
    ours = tc.build(tc.parse(ast.unparse(function), {} if symbolic else SIZES))[function.name]
    times = {"compile": time.perf_counter() - start}
    calls: dict[str, Call] = {"tensorc": functools.partial(ours, *arrays)}
    calls["clang"] = _in_c(function, arrays, symbolic=symbolic)
    if function.name in in_halide.ALGORITHMS:
        calls["Halide"] = in_halide.compiled(function.name, *arrays)
    expected: list[Array] = []
    rounds, end = 0, time.perf_counter() + seconds
    while rounds < 5 or time.perf_counter() < end:
        for side, call in calls.items():
            for array, values, param in zip(arrays, inputs, ours.params):
                if param.is_written:
                    array[...] = values
            start = time.perf_counter()
            call()
            times[side] = min(times.get(side, np.inf), time.perf_counter() - start)
            expected = expected or [array.copy() for array in arrays]
            if rounds == 0 and not all(map(_agree, arrays, expected)):
                sys.exit(f"{function.name}: tensorc and {side} disagree")
        rounds += 1
    return times


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools/bench/loops/run", description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="may hold wildcards")
    parser.add_argument("--symbolic", action="store_true", help="leave the sizes to the call")
    parser.add_argument("--seconds", type=float, default=1, help="of timing for each program")
    options = parser.parse_args()
    tc.set_num_threads(1)
    warnings.simplefilter("ignore")
    print(f"{describe_machine()}\n")
    print("| program | tensorc, ms | against clang | against Halide | compile, s |")
    print("|---|--:|--:|--:|--:|")
    speeds = []
    for function in ast.parse(pathlib.Path(__file__).with_name("programs.txt").read_text()).body:
        assert isinstance(function, ast.FunctionDef)
        if not any(fnmatch.fnmatch(function.name, name) for name in options.names):
            continue
        times = _race(function, options.seconds, symbolic=options.symbolic)
        ours = times["tensorc"]
        speeds.append(times["clang"] / ours)
        halide = f"{times['Halide'] / ours:.2f}" if "Halide" in times else ""
        cells = f"{ours * 1e3:.3f} | {speeds[-1]:.2f} | {halide} | {times['compile']:.2f}"
        print(f"| {function.name} | {cells} |", flush=True)
    print(f"\nAgainst clang: mean {statistics.geometric_mean(speeds):.2f}, worst {min(speeds):.2f}")


if __name__ == "__main__":
    main()
