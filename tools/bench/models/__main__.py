"""Checks whole models against ONNX Runtime, then times tensorc and its peers in turn."""

from __future__ import annotations

import argparse
import fnmatch
import functools
import os
import pathlib
import sys
import time
from collections.abc import Sequence

import numpy as np

from .. import report
from ..measure import OURS, Effort, Result, alternate
from . import memory, rows
from .files import file_of
from .sides import SIDES, open_model

TOLERANCE = 1e-3
# A quantised model may be this much further from the float one than ONNX Runtime's result is.
QUANTISED_TOLERANCE = 1.5


def _distance(got: Sequence[np.ndarray], wanted: Sequence[np.ndarray]) -> float:
    """The largest relative error of an output, by norm."""
    if [each.shape for each in got] != [each.shape for each in wanted]:
        return np.inf
    pairs = [(a.astype("d"), b.astype("d")) for a, b in zip(got, wanted, strict=True)]
    return float(np.max([np.linalg.norm(a - b) / np.linalg.norm(b) for a, b in pairs]))


def _race(row: rows.Row, threads: int, options: argparse.Namespace) -> Result:
    folder = options.folder
    sides = [OURS, *(["openvino"] if options.avx2 else options.peer or SIDES[1:])]
    path, feeds = file_of(row.model, folder), row.draw(np.random.default_rng(0))
    wanted = open_model("onnxruntime", file_of(row.unquantised or row.model, folder), threads)(
        feeds
    )
    allowed = TOLERANCE
    if row.unquantised:
        allowed = QUANTISED_TOLERANCE * _distance(
            open_model("onnxruntime", path, threads)(feeds), wanted
        )
    calls, compiles, faults = {}, {}, {}
    for side in sides:
        start = time.perf_counter()
        try:
            run = open_model(side, path, threads, options.avx2)
            compiles[side] = time.perf_counter() - start
            distance = _distance(run(feeds), wanted)
        except Exception as error:
            faults[side] = f"{type(error).__name__}: {error}"
            continue
        if distance <= allowed:
            calls[side] = functools.partial(run, feeds)
        else:
            faults[side] = f"off by {distance:.1e}"
    seconds = alternate(calls, threads, Effort(rounds=7, seconds_a_turn=0.2))
    return Result(
        row.name, row.description, threads, 0, seconds, {OURS: compiles.get(OURS, 0)}, faults
    )


def main() -> int:
    parser = argparse.ArgumentParser("tools/bench/models/run", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="names or patterns (default: all of the table)")
    add("--table", choices=["suite", "quantised", "random"], default="suite")
    add("--threads", action="append", type=int, metavar="N", help="may repeat (default: 1 and 2)")
    add("--peer", action="append", choices=SIDES[1:], help="may repeat (default: both)")
    add("--avx2", action="store_true", help="an x86-64-v3 build against OpenVINO held to AVX2")
    add("--seed", type=int, default=0, help="of the random table")
    add("--count", type=int, default=12, help="rows of the random table")
    add(
        "--folder",
        type=pathlib.Path,
        default=pathlib.Path.home() / ".cache/tensorc/models",
        help="of the files",
    )
    add("--chart", type=pathlib.Path, metavar="FILE", help="draw the table, as .svg or .png")
    add("--memory", action="store_true", help="measure peak memory in MiB, and not time")
    options = parser.parse_args()
    table = {"suite": rows.SUITE, "quantised": rows.QUANTISED}.get(options.table) or rows.drawn(
        options.seed, options.count
    )
    chosen = [
        row for row in table if any(fnmatch.fnmatch(row.name, p) for p in options.rows or "*")
    ]
    if not chosen:
        parser.error(f"no row matches; the rows are {', '.join(row.name for row in table)}")
    print(report.describe_machine())
    if options.memory:
        print(memory.table(chosen, options.folder))
        return 0
    os.environ["TENSORC_CACHE_DIR"] = ""
    results: list[Result] = []
    for threads in options.threads or (1, 2):
        for row in chosen:
            results.append(_race(row, threads, options))
            print(report.progress(results[-1]), file=sys.stderr, flush=True)
        print(
            f"\n{threads} thread{'s' * (threads > 1)}\n\n{report.table(results[-len(chosen) :])}",
            flush=True,
        )
    if options.chart:
        report.chart(results, options.chart)
    return int(any(OURS in result.faults for result in results))


if __name__ == "__main__":
    sys.exit(main())
