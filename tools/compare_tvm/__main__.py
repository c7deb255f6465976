"""Compiles the scripts that TVM prints for its operators, and compares results with TVM's own."""

from __future__ import annotations

import argparse
import fnmatch
import sys
from typing import Any

import numpy as np
import numpy.typing as npt
import tvm
from tvm import te

import tensorc as tc
from tools.bench.measure import mismatch

from .operators import OPERATORS, SIZES, Input, Operator


def random_array(spec: Input, rng: np.random.Generator) -> npt.NDArray[Any]:
    shape = [SIZES[extent] if isinstance(extent, str) else extent for extent in spec.shape]
    values = rng.uniform(spec.low, spec.high, shape)
    return (values if "float" in spec.dtype else np.floor(values)).astype(spec.dtype)


def compare(operator: Operator, target: str) -> str | None:
    """What is wrong, if anything is."""
    symbols = {name: te.var(name, "int64") for name in SIZES}
    placeholders = [
        te.placeholder(
            [symbols.get(str(extent), extent) for extent in spec.shape], spec.dtype, f"X{i}"
        )
        for i, spec in enumerate(operator.inputs)
    ]
    built = operator.build(*placeholders)
    results = [built] if isinstance(built, te.Tensor) else list(built)
    function = te.create_prim_func(placeholders + results)

    rng = np.random.default_rng(0)
    arrays = [random_array(spec, rng) for spec in operator.inputs]
    for result in results:
        shape = [SIZES.get(str(extent)) or int(extent) for extent in result.shape]
        arrays.append(np.full(shape, 77, str(result.dtype)))
    theirs = [tvm.runtime.tensor(array) for array in arrays]
    tvm.compile(function, "llvm")(*theirs)

    device = "opencl" if target.startswith("opencl") else "cpu"
    ours = [tc.array(array, device=device) for array in arrays]
    try:
        tc.build(function.script(), target=target)["main"](*ours)
    except tc.Error as error:
        return str(error)
    for position, (got, expected) in enumerate(zip(ours, theirs)):
        if fault := mismatch(got.numpy(), expected.numpy().astype(np.float64)):
            return f"argument {position}: {fault}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/compare_tvm/run", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="*", help="of the operators, as 'conv*'")
    parser.add_argument("--target", default="cpu")
    options = parser.parse_args()
    names = fnmatch.filter(OPERATORS, options.pattern)
    if not names:
        parser.error(f"no operator matches {options.pattern!r}")
    faults = 0
    for name in names:
        fault = compare(OPERATORS[name], options.target)
        faults += fault is not None
        print(f"{name:20} {fault or 'agrees'}", flush=True)
    print(f"{len(names) - faults} of {len(names)} operators agree on {options.target}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
