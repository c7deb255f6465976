"""Compiles the scripts that TVM prints for its operators, and compares results with TVM's own."""

from __future__ import annotations

import argparse
import fnmatch
import importlib
import itertools
import sys
from typing import Any

import tvm
from tvm.s_tir import dlight

from .cases import Case
from .operators import OPERATORS
from .schedules import SOURCES, in_own_process


def scheduled_by_dlight(function: Any) -> Any:
    """As TVM's rules for language models map it to an OpenCL device."""
    gpu = dlight.gpu
    rules = gpu.Matmul(), gpu.GEMV(), gpu.Reduction(), gpu.GeneralReduction(), gpu.Fallback()
    with tvm.target.Target("opencl"):
        return dlight.ApplyDefaultSchedule(*rules)(tvm.IRModule({"main": function}))["main"]


def compare_operators(names: list[str], target: str, *, uses_dlight: bool) -> int:
    faults = 0
    for name in names:
        case = Case(OPERATORS[name])
        try:
            function = scheduled_by_dlight(case.function) if uses_dlight else case.function
        except Exception as error:  # Of many kinds, where a rule meets what it does not expect.
            print(f"{name:20} dlight fails with {type(error).__name__}; it runs unscheduled")
            function = case.function
        fault = case.our_fault(function.script(), target)
        faults += fault is not None
        print(f"{name:20} {fault or 'agrees'}", flush=True)
    print(f"{len(names) - faults} of {len(names)} operators agree on {target}")
    return faults


def compare_schedules(names: list[str], source: str, seeds: range, verbose: bool) -> int:
    if source == "meta":
        # TVM's tuner takes many seconds to import this, and each process would do so again.
        importlib.import_module("tvm.s_tir.tensor_intrin")
    accepted = refused = wrong = 0
    for seed, name in itertools.product(seeds, names):
        report = in_own_process(SOURCES[source], name, seed * 1000 + list(OPERATORS).index(name))
        if report is None:
            print(f"{name} {seed}: the process died or ran out of time", flush=True)
            continue
        accepted += report.accepted
        for finding in report.findings:
            wrong += finding.is_wrong
            refused += not finding.is_wrong
            lines = [finding.reason, finding.trace] if verbose else finding.reason.split("\n")[:1]
            verdict = "WRONG" if finding.is_wrong else "refused"
            print(f"{name} {seed}: {verdict}:", "\n".join(lines), flush=True)
    print(f"{accepted} accepted, {refused} refused, {wrong} wrong")
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/compare_tvm/run", description=__doc__)
    parser.add_argument("pattern", nargs="?", default="*", help="of the operators, as 'conv*'")
    parser.add_argument("--target", default="cpu")
    parser.add_argument(
        "--schedules",
        choices=SOURCES,
        help="replay TVM's CPU schedules: random steps, or samples of its tuner's space",
    )
    parser.add_argument("--dlight", action="store_true", help="let TVM bind loops to a GPU first")
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 1), metavar=("FIRST", "END"))
    parser.add_argument("--verbose", action="store_true", help="print programs and traces")
    options = parser.parse_args()
    names = fnmatch.filter(OPERATORS, options.pattern)
    if not names:
        parser.error(f"no operator matches {options.pattern!r}")
    if options.schedules:
        faults = compare_schedules(names, options.schedules, range(*options.seeds), options.verbose)
    else:
        faults = compare_operators(names, options.target, uses_dlight=options.dlight)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
