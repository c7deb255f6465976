"""Tunes the rows that `tools/bench/run --write DIR` prints, and measures the gain afresh.

It needs only `tensorc` and `tensorc-run` on PATH.
"""

from __future__ import annotations

import argparse
import concurrent.futures
import json
import pathlib
import statistics
import subprocess
import sys
import time

_COMPARISON_SECONDS = 4


def _output(*command: str, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def _records_of(arguments: list[str]) -> pathlib.Path:
    return pathlib.Path(arguments[0]).with_suffix(".jsonl")


def tune(arguments: list[str], seconds: float, threads: int) -> float:
    """Gives the time that it took."""
    _records_of(arguments).unlink(missing_ok=True)
    start = time.monotonic()
    options = [f"--db={_records_of(arguments)}", f"--seconds={seconds}", f"--threads={threads}"]
    _output("tensorc", "tune", *arguments, *options)
    return time.monotonic() - start


def compare(arguments: list[str], threads: int) -> tuple[float, float]:
    """The rules' time, and the median over alternating rounds of that over the tuned time."""
    path = pathlib.Path(arguments[0]).with_suffix(".tcmod")
    modules = []
    for options in [], [f"--db={_records_of(arguments)}"]:
        _output("tensorc", "build", *arguments, *options, "-o", str(path))
        modules.append(path.read_bytes())
    request = {
        "protocol": 1,
        "function": "main",
        "device": "auto",
        "threads": threads,
        "sizes": {},
        "seconds": _COMPARISON_SECONDS,
        "rounds": 20,
        "time_limit": 100,
        "modules": [len(module) for module in modules],
    }
    given = json.dumps(request).encode() + b"\n" + b"".join(modules)
    rules, tuned = json.loads(_output("tensorc-run", "measure", given=given))["seconds"]
    return statistics.median(rules), statistics.median(a / b for a, b in zip(rules, tuned))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="rows to work on at once")
    options = parser.parse_args()
    rows = [line.split() for line in sys.stdin if line.strip()]
    with concurrent.futures.ThreadPoolExecutor(options.jobs) as pool:
        spent = list(pool.map(lambda row: tune(row, options.seconds, options.threads), rows))
        results = list(pool.map(lambda row: compare(row, options.threads), rows))
    print("| row | tuning, s | trials | rules, ms | gain |\n|---|--:|--:|--:|--:|")
    for row, seconds, (rules, gain) in zip(rows, spent, results):
        records = [json.loads(line) for line in _records_of(row).read_text().splitlines()]
        trials = len({str(record["decisions"]) for record in records}) - 1
        name = pathlib.Path(row[0]).stem
        print(f"| {name} | {seconds:.1f} | {trials} | {rules * 1e3:.3g} | {gain:.2f} |")
    print(f"\nGeometric mean: {statistics.geometric_mean(gain for _, gain in results):.3f}")


if __name__ == "__main__":
    main()
