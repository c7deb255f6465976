"""Compiling."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._errors import Error
from ._program import Program, ProgramLike, as_program
from ._runtime import Module, PathLike, _c_path
from ._schedule import Schedule
from ._tensor import from_dlpack


def build(
    source: ProgramLike | Schedule | PathLike,
    target: str | Sequence[str] = "cpu",
    *,
    constants: Mapping[str, Any] | None = None,
    schedule: str | None = None,
    trace: str | None = None,
    db: PathLike | None = None,
    unchecked: bool = False,
    dims: Mapping[str, int] | None = None,
    profile: bool = False,
) -> Module:
    """Compiles script text, a `Program` or a list of those. Other Python threads run meanwhile.

    Args:
      source: what to compile. A `Schedule` is compiled as it stands. A path object, or a string of
        one line that ends in ".onnx", names an ONNX model.
      target: "cpu" (this machine), "x86-64-v2", "x86-64-v3", "x86-64-v4", "aarch64", "opencl" or
        "interp". Several make one module, of which the loader takes the best that runs.
      constants: arrays to store in the module, by parameter name. They leave the signature.
      schedule: "auto" (the default) applies the rules, and "none" keeps the loops as written.
      trace: the text of a trace, to replay in place of the rules.
      db: a file of tuning records, whose best schedules take the place of the rules'.
      unchecked: drops the checks of accesses that were not proven to be in bounds.
      dims: extents for a model's named dimensions. The others are given by each call.
      profile: makes code that `Module.profile` can time.
    """
    if isinstance(source, os.PathLike) or (
        isinstance(source, str) and source.lower().endswith(".onnx") and "\n" not in source
    ):
        model = _native.load_model(_c_path(source))
        source = Program(model.to_program(list((dims or {}).items()), [], []))
    elif dims:
        raise Error("`dims` is for a model; give a script's sizes to `parse`")
    if isinstance(source, Schedule):
        if schedule not in (None, "none") or trace is not None or db is not None:
            raise Error("a Schedule is compiled as it stands; give its `mod` to schedule it again")
        constants = {**source._constants, **(constants or {})}
        source, schedule = source.mod, "none"
    program = as_program(source)._handle
    options = _native.CompileOptions(
        [target] if isinstance(target, str) else list(target),
        [(name, from_dlpack(value)) for name, value in (constants or {}).items()],
        schedule,
        trace,
        None if db is None else os.fspath(db),
        bool(unchecked),
        bool(profile),
    )
    return Module(
        _native.compile(program, options), functools.partial(_native.emit, program, options)
    )
