"""Measures the Python binding: the cost of a call beside TVM's, and growth over many builds."""

from __future__ import annotations

import argparse
import os
import pathlib

import numpy as np

import tensorc as tc

from .measure import OURS, Effort, measure
from .suites import Row
from .workloads.contractions import matmul


def _held() -> str:
    pages = int(pathlib.Path("/proc/self/statm").read_text().split()[1])
    mebibytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
    return f"{mebibytes:.1f} MiB resident, {len(os.listdir('/proc/self/fd'))} descriptors"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10000, help="of build, call and drop")
    rounds = parser.parse_args().rounds

    tiny = matmul(2, 2, 2)
    (result,) = measure(Row("call", tiny, ("TVM",)), [1], Effort(9, 0.04))
    ours, theirs = result.seconds[OURS] * 1e6, result.seconds["TVM"] * 1e6
    print(f"a call on three NumPy arrays: {ours:.2f} us; TVM {theirs:.2f} us; {ours / theirs:.2f}x")

    a, out = np.ones((2, 2), "float32"), np.empty((2, 2), "float32")
    for done in range(1, rounds + 1):
        tc.build(tiny.script)["main"](a, a, out)
        if done % max(rounds // 10, 1) == 0:
            print(f"after {done} rounds: {_held()}", flush=True)


if __name__ == "__main__":
    main()
