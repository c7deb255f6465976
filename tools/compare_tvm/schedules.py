"""Replays schedules that TVM made, from the traces and the scripts that it prints of them."""

from __future__ import annotations

import concurrent.futures
import dataclasses
import itertools
import random
import re
import signal
from collections.abc import Callable
from typing import Any

import tvm
from tvm.s_tir import meta_schedule

import tensorc as tc

from .cases import Case
from .operators import OPERATORS
from .steps import STEPS, RandomStep

_TRIES = 40
_LIMIT_SECONDS = 60
# Steps that set the stage for others, and so are tried more often.
_COMMON = ["split", "split", "reorder", "compute_at", "compute_at", "reverse_compute_at"]


@dataclasses.dataclass
class Finding:
    """A schedule that TVM got right, and that we refused or got wrong."""

    is_wrong: bool
    reason: str
    trace: str


@dataclasses.dataclass
class Report:
    accepted: int = 0
    findings: list[Finding] = dataclasses.field(default_factory=list)


def _trace_of(sch: Any) -> str:
    return str(sch.trace.simplified(remove_postproc=False))


def _outline(sch: Any) -> list[tuple[str, int]]:
    """What later steps find by position: the blocks, and how many loops the outer ones have."""
    names = re.findall(r'T\.s?block\("(?!root")(.*?)(?:_\d+)?"', sch.mod.script())
    outer = sch.get_child_blocks(sch.get_sblock("root"))
    depths = [len(sch.get_loops(block)) for block in outer]
    return list(itertools.zip_longest(names, depths))


def _replay(case: Case, sch: Any, report: Report) -> tc.Schedule | None:
    # TVM cannot print every trace.
    if "apply_trace" not in _trace_of(sch):
        return None
    ours = tc.Schedule(case.function.script())
    try:
        ours.replay(_trace_of(sch))
    except tc.ScheduleError as error:
        if case.tvm_is_right(sch.mod):
            report.findings.append(Finding(False, str(error), _trace_of(sch)))
        return None
    report.accepted += 1
    return ours


def _check_results(case: Case, sch: Any, ours: tc.Schedule, report: Report) -> None:
    if fault := case.our_fault(ours):
        report.findings.append(Finding(True, f"from the trace: {fault}", _trace_of(sch)))
    script = sch.mod["main"].script()
    fault = case.our_fault(script, schedule="none")
    # TVM may be right by luck: a script that reads a temporary too early finds the last run's data.
    if fault and case.tvm_is_right(sch.mod):
        is_wrong = fault.startswith("argument ")
        if is_wrong and case.our_fault(script, "interp"):
            return
        reason = f"from the script: {fault}\n{script}"
        report.findings.append(Finding(is_wrong, reason, _trace_of(sch)))


def random_steps(name: str, seed: int) -> Report:
    """Counts steps. One that we refuse, or lay out in another way, is left out of what follows."""
    case, rng, report = Case(OPERATORS[name]), random.Random(seed), Report()
    sch, ours = tvm.s_tir.Schedule(case.function), None
    for step in rng.choices(STEPS + _COMMON * 2, k=_TRIES):
        tried = sch.copy()
        try:
            getattr(RandomStep(tried, rng), step)()
        except (RuntimeError, ValueError, IndexError, TypeError):
            continue
        replayed = _replay(case, tried, report)
        if replayed and _outline(replayed) == _outline(tried.copy()):
            sch, ours = tried, replayed
        elif replayed:
            _check_results(case, tried, replayed, report)
    if ours:
        _check_results(case, sch, ours, report)
    return report


def meta_schedule_sample(name: str, seed: int) -> Report:
    """Counts schedules, drawn from those that TVM's tuner would try on a CPU."""
    case, report = Case(OPERATORS[name]), Report()
    context = meta_schedule.TuneContext(
        mod=tvm.IRModule({"main": case.function}),
        target=tvm.target.Target({"kind": "llvm", "num-cores": 4}),
        space_generator="post-order-apply",
        num_threads=1,
        rand_state=seed + 1,
    )
    try:
        sch = random.Random(seed).choice(list(context.generate_design_space()))
        sch.enter_postproc()
        if not all(step.apply(sch) for step in context.space_generator.postprocs):
            return report
    except (RuntimeError, ValueError):
        return report
    if ours := _replay(case, sch, report):
        _check_results(case, sch, ours, report)
    return report


SOURCES = {"steps": random_steps, "meta": meta_schedule_sample}


def in_own_process(source: Callable[[str, int], Report], name: str, seed: int) -> Report | None:
    """None if the process died: TVM's code for some schedules overruns a buffer, or never ends."""
    with concurrent.futures.ProcessPoolExecutor(
        1, initializer=signal.alarm, initargs=(_LIMIT_SECONDS,)
    ) as pool:
        try:
            return pool.submit(source, name, seed).result()
        except concurrent.futures.BrokenExecutor:
            return None
