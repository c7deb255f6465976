"""Kernels written as Python functions: `from tensorc.script import T`, then `@T.prim_func`.

Python never runs such a function. Its source goes to the same parser as any other script.
"""

from __future__ import annotations

import functools
import inspect
import re
import sys
from collections import ChainMap
from collections.abc import Callable, Mapping
from types import FrameType, FunctionType
from typing import Any

from ._errors import Error, ErrorCode
from ._program import Program, as_literal, as_program, parse

__all__ = ["I", "T", "ir", "tir", "tirx"]

# A string, a comment, or a name with its attributes.
_TOKEN = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*|(?P<name>\w+(\.\w+)*)""")


class _Unevaluated:
    """What Python gets when it evaluates an annotation, such as `T.Buffer((n * 2,), "int8")`."""

    def _same(self, *args: object, **kwargs: object) -> _Unevaluated:
        return self

    __call__ = __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = _same
    __mul__ = __rmul__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _same


class _Member(_Unevaluated):
    """`T.name`, or a call of it with one number, which a schedule takes as a typed constant."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __call__(self, *args: object, **kwargs: object) -> _Unevaluated:
        literal = as_literal(args[0]) if len(args) == 1 and not kwargs else None
        return _Unevaluated() if literal is None else _Member(f"{self.spelling}({literal})")


def _enclosing_scope(function: FunctionType, caller: FrameType) -> Mapping[str, Any]:
    """A name that only annotations use is in no closure, so this searches frames too."""
    closure = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        try:
            closure[name] = cell.cell_contents
        except ValueError:  # Not assigned yet.
            continue
    scopes, outer_names = [closure], function.__qualname__.split(".")[:-1]
    frame: FrameType | None = caller
    while frame is not None:
        if frame.f_globals is function.__globals__ and frame.f_code.co_name in outer_names:
            scopes.append(frame.f_locals)
        frame = frame.f_back
    return ChainMap(*scopes, function.__globals__)


def _parse_function(function: FunctionType, caller: FrameType) -> Program:
    try:
        lines, first_line = inspect.getsourcelines(function)
    except OSError:
        message = f"Python has no source for '{function.__name__}'; give its text to tensorc.parse"
        raise Error(message, ErrorCode.PROGRAM) from None
    if not lines[0].lstrip().startswith("@"):  # Called as T.prim_func(f).
        indent = lines[0].removesuffix(lines[0].lstrip())
        lines, first_line = [f"{indent}@T.prim_func\n", *lines], first_line - 1
    scope, definitions = _enclosing_scope(function, caller), {}
    own_names = function.__code__.co_varnames

    def define(match: re.Match[str]) -> str:
        root, *attributes = (match["name"] or "").split(".")
        if root not in scope or (attributes and root in own_names):
            return match[0]
        value = functools.reduce(
            lambda item, name: getattr(item, name, None), attributes, scope[root]
        )
        if as_literal(value) is None:
            return match[0]
        # A raised dot makes `config.size` one name, which keeps its place and look in an error.
        name = match[0].replace(".", "\N{MIDDLE DOT}")
        definitions[name] = value
        return name

    text = _TOKEN.sub(define, "".join(lines))
    return parse(text, definitions, filename=function.__code__.co_filename, first_line=first_line)


class _Tir:
    """The `T` of a script."""

    @staticmethod
    def prim_func(function: Callable[..., Any] | None = None, **options: bool) -> Any:
        """Turns a function into a `Program`.

        Numbers, strings, tuples and NumPy types from the enclosing scopes take the place of their
        names, also as attributes (`x.shape`). TVM's options, `s_tir` and `private`, are accepted.
        """
        caller = sys._getframe(1)
        if function is None:
            return lambda decorated: _parse_function(decorated, caller)
        if not isinstance(function, FunctionType):
            raise Error(f"T.prim_func takes a function, not {type(function).__name__}")
        return _parse_function(function, caller)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return _Member(f"T.{name}")


class _Ir:
    """The `I` of a script."""

    @staticmethod
    def ir_module(cls: type | None = None, **options: bool) -> Any:
        """Turns a class of `@T.prim_func` functions into one `Program`."""
        if cls is None:
            return _Ir.ir_module
        return as_program([item for item in vars(cls).values() if isinstance(item, Program)])


T = tir = tirx = _Tir()
I = ir = _Ir()
