"""Handles, and Python values as the arguments of schedule primitives."""

from __future__ import annotations

import dataclasses
import enum
import inspect
import numbers
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _native, te
from ._errors import ScheduleError
from ._expr import Buffer, Operand, Var, as_tuple
from ._program import as_literal
from .script import _Member


@dataclasses.dataclass(frozen=True)
class LoopRV:
    """A loop of one schedule, and of later copies of it."""

    _number: int


@dataclasses.dataclass(frozen=True)
class BlockRV:
    """A block of one schedule, and of later copies of it."""

    _number: int


@dataclasses.dataclass(frozen=True)
class Code:
    """An expression in script syntax."""

    text: str


class _Kind(enum.IntEnum):
    """Numbered as in compiler.h."""

    NONE = 0
    BOOL = 1
    INT = 2
    FLOAT = 3
    STRING = 4
    CODE = 5
    HANDLE = 6
    LIST = 7


def _arg(
    kind: _Kind,
    integer: int = 0,
    real: float = 0,
    text: str = "",
    items: Sequence[_native.ScheduleArg] = (),
) -> _native.ScheduleArg:
    if not -(2**63) <= integer < 2**63:
        raise ScheduleError(f"the integer {integer} does not fit in 64 bits")
    if "\0" in text:
        raise ScheduleError(f"the text {text!r} holds a zero character")
    return _native.ScheduleArg(int(kind), integer, real, text, items)


def to_arg(value: object) -> _native.ScheduleArg:
    if value is None:
        return _arg(_Kind.NONE)
    if isinstance(value, bool | np.bool_):
        return _arg(_Kind.BOOL, int(value))
    if isinstance(value, numbers.Integral):
        return _arg(_Kind.INT, int(value))
    if isinstance(value, numbers.Real):
        return _arg(_Kind.FLOAT, real=float(value))
    if isinstance(value, str | Buffer):
        return _arg(_Kind.STRING, text=value if isinstance(value, str) else value.name)
    if isinstance(value, Code):
        return _arg(_Kind.CODE, text=value.text)
    if isinstance(value, LoopRV | BlockRV):
        return _arg(_Kind.HANDLE, value._number)
    if isinstance(value, list | tuple):
        return _arg(_Kind.LIST, len(value), items=[to_arg(item) for item in value])
    raise ScheduleError(f"a schedule primitive cannot take a {type(value).__name__}")


def _spelling(value: Any) -> str:
    if isinstance(value, _Member):
        return value.spelling
    if isinstance(value, np.generic):
        return f"T.{value.dtype.name}({as_literal(value)})"
    if isinstance(value, Operand):
        # A typed integer prints bare, which would let it adapt to another width.
        integer = value._expr().as_int()
        return repr(value) if integer is None else f"T.{value._expr().dtype()}({integer})"
    if isinstance(value, int | float):
        return str(as_literal(value))
    raise ScheduleError(f"expected a number or an expression, got {type(value).__name__}")


def _lambda(function: Callable[..., Any], gives_tuple: bool) -> str:
    params = inspect.signature(function).parameters.values()
    if any(param.kind in (param.VAR_POSITIONAL, param.VAR_KEYWORD) for param in params):
        raise ScheduleError("the function must name one parameter for each index")
    indices: list[Var] = [te.var(param.name) for param in params if param.default is param.empty]
    results = [_spelling(result) for result in as_tuple(function(*indices))]
    body = ", ".join(results)
    if gives_tuple or len(results) != 1:
        body = f"({body},)" if len(results) == 1 else f"({body})"
    return f"lambda {', '.join(index.name for index in indices)}: {body}"


def to_code(value: Any, gives_tuple: bool = False) -> Code | None:
    """Script text as it stands, a constant, or a function, which is called on symbolic indices."""
    if value is None:
        return None
    if isinstance(value, str):
        return Code(value)
    if callable(value) and not isinstance(value, _Member | Operand):
        return Code(_lambda(value, gives_tuple))
    return Code(_spelling(value))
