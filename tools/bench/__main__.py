"""Checks results against float64, then times tensorc and its peers in turn."""

from __future__ import annotations

import argparse
import dataclasses
import fnmatch
import json
import pathlib
import sys

import numpy as np

from . import report, suites
from .measure import BASELINE, OURS, Effort, Result, measure, random_inputs
from .suites import Row

TABLES = ("suite", "random", "variants", "respelling", "chains", "compilers")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tools/bench/run", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="names or patterns, such as 'conv*' (default: all)")
    add("--table", action="append", choices=[*TABLES, "all"], help="may repeat (default: suite)")
    add("--threads", action="append", type=int, metavar="N", help="may repeat (default: 1 and 2)")
    add("--quick", action="store_true", help="3 short turns for each side, in place of 9")
    add("--seed", type=int, default=0, help="of the random and respelling tables")
    add("--count", type=int, default=46, help="rows of the random table")
    add("--json", type=pathlib.Path, metavar="FILE", help="also write the results here")
    add(
        "--report", nargs="+", type=pathlib.Path, metavar="FILE", help="read --json files; run none"
    )
    add("--chart", type=pathlib.Path, metavar="FILE", help="draw the first table, as .svg or .png")
    add("--list", action="store_true", help="name the rows; run none")
    add("--write", type=pathlib.Path, metavar="DIR", help="write scripts and constants; run none")
    return parser


def _select(options: argparse.Namespace) -> dict[str, list[Row]]:
    every = {
        "suite": suites.suite(),
        "random": suites.drawn(options.seed, options.count),
        "variants": suites.variants(),
        "respelling": suites.respelling(options.seed),
        "chains": suites.chains(),
        "compilers": suites.compilers(),
    }
    wanted = options.table or ["suite"]
    tables = {name: every[name] for name in (TABLES if "all" in wanted else wanted)}
    names = [row.name for rows in tables.values() for row in rows]
    chosen: set[str] = set()
    for pattern in options.rows or ["*"]:
        matches = fnmatch.filter(names, pattern)
        if not matches:
            _parser().error(f"no row matches '{pattern}'; the rows are {', '.join(names)}")
        chosen.update(matches)
    return {name: [row for row in rows if row.name in chosen] for name, rows in tables.items()}


def _write(row: Row, folder: pathlib.Path) -> None:
    """Prints the arguments that `tensorc build` and `tensorc bench` take for the files."""
    folder.mkdir(parents=True, exist_ok=True)
    script = folder / f"{row.name}.py"
    script.write_text(row.workload.script)
    arguments = [str(script)]
    for buffer, array in zip(row.workload.inputs, random_inputs(row.workload)):
        if buffer.constant:
            np.save(path := folder / f"{row.name}.{buffer.name}.npy", array)
            arguments += ["--const", f"{buffer.name}={path}"]
    print(*arguments)


def _run(options: argparse.Namespace, tables: dict[str, list[Row]]) -> dict[str, list[Result]]:
    effort = Effort(3, 0.02) if options.quick else Effort(9, 0.04)
    results: dict[str, list[Result]] = {}
    for name, rows in tables.items():
        for row in rows:
            for result in measure(row, options.threads or [1, 2], effort):
                print(report.progress(result), file=sys.stderr, flush=True)
                results.setdefault(name, []).append(result)
                if options.json:  # After each row, so that an interrupted run loses nothing.
                    saved = {"machine": report.describe_machine(), "tables": results}
                    options.json.write_text(json.dumps(saved, indent=1, default=dataclasses.asdict))
    return results


def _read(paths: list[pathlib.Path]) -> tuple[str, dict[str, list[Result]]]:
    """Joins runs; of two results for a row, the later one counts."""
    machines: set[str] = set()
    tables: dict[str, dict[tuple[str, int], Result]] = {}
    for path in paths:
        saved = json.loads(path.read_text())
        machines.add(saved["machine"])
        for name, results in saved["tables"].items():
            tables.setdefault(name, {}).update(
                {(r["name"], r["threads"]): Result(**r) for r in results}
            )
    return "\n".join(sorted(machines)), {name: list(rows.values()) for name, rows in tables.items()}


def main() -> int:
    options = _parser().parse_args()
    tables = _select(options)
    if options.list or options.write:
        for row in (row for rows in tables.values() for row in rows):
            if options.write:
                _write(row, options.write)
            else:
                print(f"{row.name:24}{row.workload.description}")
        return 0

    if options.report:
        machine, results = _read(options.report)
    else:
        machine, results = report.describe_machine(), _run(options, tables)
    print(machine)
    for name, table in results.items():
        for threads in sorted({result.threads for result in table}):
            print(f"\n### {name}, {threads} thread{'s' * (threads > 1)}\n")
            print(report.table([result for result in table if result.threads == threads]))
    if options.chart:
        report.chart(next(iter(results.values())), options.chart)
    faults = {side for table in results.values() for result in table for side in result.faults}
    return int(bool(faults & {OURS, BASELINE}))


if __name__ == "__main__":
    sys.exit(main())
