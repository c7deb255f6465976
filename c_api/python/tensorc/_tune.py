"""Tuning. The library chooses and judges the trials; this runs them."""

from __future__ import annotations

import concurrent.futures as futures
import contextlib
import dataclasses
import os
import pathlib
import signal
import subprocess
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from . import _native
from ._program import ProgramLike, as_program
from ._runtime import PathLike, get_num_threads
from ._tensor import from_dlpack

# The TC_TRIAL_ outcomes.
_RAN, _FAILED, _LOST = range(3)

_Runner = str | Sequence[str] | None
_Result = tuple[int, bytes]


@dataclasses.dataclass(frozen=True)
class TuneProgress:
    """How far tuning has come. The last two are the times of one call."""

    trials: int
    failures: int
    earlier_trials: int
    elapsed_seconds: float
    rules_seconds: float
    best_seconds: float

    @property
    def gain(self) -> float:
        """The rules' time over the best confirmed time."""
        return self.rules_seconds / self.best_seconds if self.best_seconds else 1.0


def _command(runner: _Runner) -> list[str]:
    if isinstance(runner, str):
        return ["/bin/sh", "-c", f"{runner} measure"]
    if runner is None:
        own = pathlib.Path(__file__).parent / "bin" / "tensorc-run"
        runner = [str(own) if own.exists() else "tensorc-run"]
    return [*runner, "measure"]


def _run_trial(runner: _Runner, request: bytes, time_limit: float) -> _Result:
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            _command(runner), stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except OSError as error:
        return _FAILED, f"cannot start the runner: {error}".encode()
    with process:
        try:
            output, errors = process.communicate(request, time_limit)
        except BaseException as error:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            if not isinstance(error, subprocess.TimeoutExpired):
                raise
            return _FAILED, f"no answer within {time_limit:.1f} s".encode()
    if process.returncode == 0:
        return _RAN, output
    return _FAILED, f"exit status {process.returncode}: ".encode() + errors.strip()[-2000:]


def _result_of(future: futures.Future[_Result]) -> _Result:
    if future.cancelled():
        return _LOST, b""
    if error := future.exception():
        warnings.warn(f"a trial was lost: {error!r}", stacklevel=4)
        return _LOST, b""
    return future.result()


def _run_on(
    executor: futures.Executor,
    parallel: int,
    tuner: _native.Tuner,
    runner: _Runner,
    deadline: float,
    tell: Callable[[int, _Result], None],
) -> None:
    running: dict[futures.Future[_Result], int] = {}
    try:
        while True:
            # A result that is waiting may change what to try next.
            has_room = len(running) < parallel and not any(future.done() for future in running)
            if has_room and (trial := tuner.ask()):
                running[executor.submit(_run_trial, runner, *trial[1:])] = trial[0]
                deadline = max(deadline, time.monotonic() + trial[2])
                continue
            done, _ = futures.wait(running, deadline - time.monotonic(), futures.FIRST_COMPLETED)
            if not done:
                return
            for future in done:
                tell(running.pop(future), _result_of(future))
    finally:
        for future in running:
            future.cancel()


def tune(
    source: ProgramLike,
    target: str = "cpu",
    *,
    db: PathLike,
    seconds: float = 60,
    func: str | None = None,
    sizes: Mapping[str, int] | None = None,
    constants: Mapping[str, Any] | None = None,
    unchecked: bool = False,
    device: str = "auto",
    threads: int | None = None,
    runner: str | Sequence[str] | None = None,
    executor: futures.Executor | None = None,
    parallel: int = 1,
    on_progress: Callable[[TuneProgress], None] | None = None,
) -> TuneProgress:
    """Searches for a faster schedule of one function, for `build(..., db=db)` to use.

    Args:
      source, target, constants, unchecked: as for `build`.
      db: the file of records. The search goes on from it, and adds each result at once.
      seconds: the budget.
      func: the function's name, if there are several.
      sizes: the values of its symbolic sizes and integer parameters.
      device: where the runner runs it: "cpu", "opencl" or "opencl:N".
      threads: the default is `get_num_threads()`, or with a runner or an executor, that machine's.
      runner: a shell command, or a list of words, that starts `tensorc-run`.
      executor: starts the runners, on machines that are alike. The default is this thread.
      parallel: the most trials to give the executor at once.
      on_progress: is called after each trial.
    """
    if not seconds > 0 or parallel < 1:
        raise ValueError("seconds and parallel must be positive")
    if threads is None and runner is None and executor is None:
        threads = get_num_threads()
    deadline = time.monotonic() + seconds * 1.05
    given = [(name, from_dlpack(value)) for name, value in (constants or {}).items()]
    options = _native.CompileOptions([target], given, None, None, os.fspath(db), bool(unchecked))
    program = as_program(source)._handle
    tuner = _native.Tuner(
        program, options, func, list((sizes or {}).items()), device, threads or 0, seconds
    )

    def tell(trial_id: int, result: _Result) -> None:
        tuner.tell(trial_id, *result)
        if on_progress is not None:
            on_progress(TuneProgress(*tuner.progress()))

    if executor is not None:
        _run_on(executor, parallel, tuner, runner, deadline, tell)
    else:
        while trial := tuner.ask():
            tell(trial[0], _run_trial(runner, *trial[1:]))
    progress = TuneProgress(*tuner.progress())
    if not progress.rules_seconds:
        raise TimeoutError("the executor finished no trial within the budget")
    return progress
