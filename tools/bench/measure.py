"""Checks the result of each side, then times the sides in turn."""

from __future__ import annotations

import dataclasses
import functools
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from .engines import PEERS, Call, Engine, Tensorc, aligned_empty
from .suites import Row
from .workloads.workload import Array, Buffer, Workload

OURS = "tensorc"
BASELINE = "baseline"
# Of an element's own size plus the typical size, since a sum that cancels keeps its terms' error.
TOLERANCE = 2e-4


@dataclasses.dataclass(frozen=True)
class Effort:
    rounds: int
    seconds_a_turn: float


@dataclasses.dataclass
class Result:
    """One row on one number of threads. A side that failed or was wrong is in `faults` alone."""

    name: str
    description: str
    threads: int
    flops: float
    seconds: dict[str, float]
    compile_seconds: dict[str, float]
    faults: dict[str, str]

    @property
    def speed(self) -> float | None:
        """The fastest other side's time over ours."""
        others = [seconds for side, seconds in self.seconds.items() if side != OURS]
        return min(others) / self.seconds[OURS] if others and OURS in self.seconds else None


def _draw(buffers: Sequence[Buffer]) -> list[Array]:
    rng = np.random.default_rng(0)
    inputs = [aligned_empty(buffer.shape, buffer.dtype) for buffer in buffers]
    for buffer, array in zip(buffers, inputs):
        array[...] = buffer.random(rng)
    return inputs


def random_inputs(workload: Workload) -> list[Array]:
    return _draw(workload.inputs)


# The same for each spelling of a workload, so that all read the same memory.
_inputs = functools.lru_cache(maxsize=2)(_draw)


@functools.lru_cache(maxsize=2)
def _result(inputs: tuple[Buffer, ...], output: Buffer, compute: Callable[..., object]) -> Array:
    expected = np.empty(output.shape)
    compute(*(array.astype(np.float64) for array in _inputs(inputs)), expected)
    return expected


def _expected(workload: Workload) -> Array:
    """The result for the random inputs, in float64."""
    return _result(tuple(workload.inputs), workload.output, workload.compute)


@functools.lru_cache(maxsize=2)
def _engine(side: str, workload: Workload) -> Engine:
    """A baseline that serves many rows in turn is compiled once."""
    output = aligned_empty(workload.output.shape, workload.output.dtype)
    return PEERS.get(side, Tensorc)(workload, _inputs(tuple(workload.inputs)), output)


def mismatch(got: Array, expected: Array) -> str | None:
    """Where `got` is wrong, if it is. Integers must be exact."""
    typical = np.sqrt(np.mean(np.square(expected)))
    allowed = TOLERANCE * (np.abs(expected) + typical) if got.dtype.kind == "f" else 0
    wrong = ~(np.abs(got - expected) <= allowed)
    if not wrong.any():
        return None
    first = tuple(np.argwhere(wrong)[0].tolist())
    return f"{wrong.sum()} wrong elements; {list(first)} is {got[first]}, not {expected[first]:.7g}"


def _wait_until_idle() -> None:
    """A library's threads spin for a while after its last call, and would slow the next side."""
    window = 0.01
    for _ in range(100):
        before = time.process_time()
        time.sleep(window)
        if time.process_time() - before < window / 10:
            return


def _time(call: Call, repeats: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(repeats):
        call()
    return (time.perf_counter() - start) / repeats


def _turn(call: Call, seconds: float) -> float:
    """The median time of a call. The first only warms up, unless that is negligible beside it."""
    first = _time(call)
    if first > 0.25:
        return first
    repeats = max(1, int(2e-4 / _time(call))) if first < 1e-3 else 1
    samples: list[float] = []
    end = time.perf_counter() + seconds
    while not samples or time.perf_counter() < end:
        samples.append(_time(call, repeats))
    return statistics.median(samples)


def alternate(calls: Mapping[str, Call], threads: int, effort: Effort) -> dict[str, float]:
    turns: dict[str, list[float]] = {side: [] for side in calls}
    for _ in range(effort.rounds):
        for side, call in calls.items():
            if sum(turns[side]) > 2:  # So slow that more turns would not change the verdict.
                continue
            if threads > 1:
                _wait_until_idle()
            turns[side].append(_turn(call, effort.seconds_a_turn))
    return {side: statistics.median(times) for side, times in turns.items()}


def measure(row: Row, thread_counts: Sequence[int], effort: Effort) -> Iterator[Result]:
    sides = {OURS: row.workload}
    if row.baseline is not None:
        sides[BASELINE] = row.baseline
    sides |= {name: row.workload for name in row.peers if PEERS[name].supports(row.workload)}
    engines = {side: _engine(side, workload) for side, workload in sides.items()}
    for threads in thread_counts:
        calls, faults = {}, {}
        for side, engine in engines.items():
            engine.output.view(np.uint8).fill(0xFF)  # NaN, so that an unwritten element shows.
            if engine.workload.start is not None:
                engine.output.fill(engine.workload.start)
            try:
                call = engine.call(threads)
                call()
            except Exception as error:
                faults[side] = f"{type(error).__name__}: {error}"
                continue
            if fault := mismatch(engine.output, _expected(engine.workload)):
                faults[side] = fault
            else:
                calls[side] = call
        yield Result(
            row.name,
            row.workload.description,
            threads,
            row.workload.flops,
            alternate(calls, threads, effort),
            {side: e.compile_seconds for side, e in engines.items() if e.compile_seconds},
            faults,
        )
