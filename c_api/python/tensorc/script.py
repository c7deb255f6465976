"""Kernels written as Python functions: `from tensorc.script import T`, then `@T.prim_func`.

Python never runs such a function. Its source goes to the same parser as any other script.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from ._capture import Namespace, TypedConstant, parse_function
from ._errors import Error
from ._program import Program, as_literal, as_program

__all__ = ["I", "T", "ir", "tir", "tirx"]


class _Unevaluated:
    """What Python gets when it evaluates an annotation, such as `T.Buffer((n * 2,), "int8")`."""

    def _same(self, *args: object, **kwargs: object) -> _Unevaluated:
        return self

    __call__ = __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = _same
    __mul__ = __rmul__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = __or__ = _same


class _Member(_Unevaluated, TypedConstant):
    """`T.name`, or a call of it with literals, which a schedule takes as a typed constant."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __call__(self, *args: object, **kwargs: object) -> _Unevaluated:
        literals = as_literal(args) if args and not kwargs else None
        return _Unevaluated() if literals is None else _Member(f"{self.spelling}{literals[:-3]})")


class _Tir(Namespace):
    """The `T` of a script."""

    @staticmethod
    def prim_func(function: Callable[..., Any] | None = None, **options: bool) -> Any:
        """Turns a function into a `Program`.

        Python evaluates what uses only names of the enclosing scopes, and functions from there are
        helpers. TVM's options, `s_tir` and `private`, are accepted.
        """
        caller = sys._getframe(1)
        if function is None:
            return lambda decorated: parse_function(decorated, caller)
        if not isinstance(function, FunctionType):
            raise Error(f"T.prim_func takes a function, not {type(function).__name__}")
        return parse_function(function, caller)

    @staticmethod
    def macro(function: Callable[..., Any] | None = None, *, hygienic: bool = True) -> Any:
        """Marks a helper, as TVM needs. Any plain function serves as one too."""
        if not hygienic:
            raise Error(
                "a macro sees the names where it is defined; pass the caller's as arguments"
            )
        return function or _Tir.macro

    inline = macro

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        Namespace.uses += 1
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
