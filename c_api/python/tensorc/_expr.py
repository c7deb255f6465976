"""Expressions and buffers, which tensor expressions and the IR builder share."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, Union

import numpy as np

from . import _dtypes, _native
from ._errors import Error, ErrorCode

ExprLike = Union["Operand", int, float, np.generic]

NULL = _native.Expr()


def refuse(message: str) -> NoReturn:
    raise Error(message, ErrorCode.PROGRAM)


def number(value: Any, dtype: str | None) -> _native.Expr:
    """With no `dtype`, a bare number, which adapts to what it meets."""
    builder = _native.Builder()
    if not isinstance(value, numbers.Integral | np.bool_):
        return builder.real(dtype, float(value))
    if not -(2**63) <= int(value) < 2**64:
        refuse(f"the integer {value} does not fit in 64 bits")
    return (builder.signed if int(value) < 2**63 else builder.unsigned)(dtype, int(value))


def handle_of(value: ExprLike) -> _native.Expr:
    if isinstance(value, Operand):
        return value._expr()
    if isinstance(value, bool | np.bool_):
        return number(value, "bool")
    if isinstance(value, numbers.Real):
        return number(
            value, value.dtype.name if isinstance(value, np.float16 | np.float32) else None
        )
    refuse(f"expected an expression or a number, got {type(value).__name__}")


def as_tuple(values: Any) -> tuple[Any, ...]:
    """One value stands for a tuple of it, as in a shape."""
    return tuple(values) if isinstance(values, tuple | list) else (values,)


def handles_of(values: ExprLike | Sequence[ExprLike]) -> list[_native.Expr]:
    return [handle_of(value) for value in as_tuple(values)]


def apply(op: str, *operands: ExprLike) -> Expr:
    return Expr(_native.Builder().op(op, handles_of(operands)))


def _operator(op: str) -> Callable[[Operand, ExprLike], Expr]:
    return lambda self, other: apply(op, self, other)


def _reflected(op: str) -> Callable[[Operand, ExprLike], Expr]:
    return lambda self, other: apply(op, other, self)


class Operand:
    """What arithmetic applies to: an expression, or a buffer of rank 0."""

    __array_ufunc__ = None  # So that a NumPy scalar on the left defers to the operators here.

    def _expr(self) -> _native.Expr:
        raise NotImplementedError

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __truediv__, __rtruediv__ = _operator("/"), _reflected("/")
    __floordiv__, __rfloordiv__ = _operator("//"), _reflected("//")
    __mod__, __rmod__ = _operator("%"), _reflected("%")
    __pow__, __rpow__ = _operator("pow"), _reflected("pow")
    __lshift__, __rlshift__ = _operator("<<"), _reflected("<<")
    __rshift__, __rrshift__ = _operator(">>"), _reflected(">>")
    __and__, __rand__ = _operator("&"), _reflected("&")
    __or__, __ror__ = _operator("|"), _reflected("|")
    __xor__, __rxor__ = _operator("^"), _reflected("^")
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")

    def __neg__(self) -> Expr:
        return apply("-", self)

    def __invert__(self) -> Expr:
        return apply("~", self)

    def __abs__(self) -> Expr:
        return apply("abs", self)

    def __eq__(self, other: Any) -> Any:
        return self._compare("==", other, self is other)

    def __ne__(self, other: Any) -> Any:
        return self._compare("!=", other, self is not other)

    __hash__ = object.__hash__

    def _compare(self, op: str, other: Any, truth: bool) -> Any:
        if not isinstance(other, Operand | int | float | np.generic):
            return NotImplemented
        if any(isinstance(side, Buffer) and side.ndim for side in (self, other)):
            return truth
        result = apply(op, self, other)
        # Containers compare their own items. `if x[i] == 0` is a mistake, and stays an error.
        if isinstance(self, Var | Buffer) and isinstance(other, Var | Buffer):
            result._truth = truth
        return result

    def equal(self, other: ExprLike) -> Expr:
        """The same as `self == other`."""
        return apply("==", self, other)

    def astype(self, dtype: _dtypes.DTypeLike) -> Expr:
        """Converts to another type."""
        return Expr(_native.Builder().cast(_dtypes.spelling(dtype), self._expr()))


class Expr(Operand):
    """A value that a kernel computes. Python's operators make larger ones."""

    _truth: bool | None = None

    def __init__(self, handle: _native.Expr) -> None:
        self._handle = handle

    def _expr(self) -> _native.Expr:
        return self._handle

    @property
    def dtype(self) -> str:
        """The name of its type."""
        return self._handle.dtype()

    def __bool__(self) -> bool:
        if self._truth is None:
            refuse(
                f"'{self}' has a value only when the kernel runs, so Python cannot branch on it; "
                "use te.if_then_else, te.all or te.any in place of if, and, or and a < b < c"
            )
        return self._truth

    def __index__(self) -> int:
        value = self._handle.as_int()
        if value is None:
            raise TypeError(f"'{self}' is not an integer literal")
        return value

    def __repr__(self) -> str:
        return self._handle.script()


class Var(Expr):
    """A size, a scalar parameter, an axis or the variable of a loop."""

    def __init__(self, handle: _native.Expr, name: str) -> None:
        super().__init__(handle)
        self.name = name


class Buffer(Operand):
    """An array inside a kernel. `A[i, k]`, `A[i][k]` and `A(i, k)` read an element."""

    def __init__(self, handle: _native.Buffer, shape: Sequence[Any] = ()) -> None:
        """`shape` has the extents as the user wrote them, or None for those to be looked up."""
        self._handle = handle
        extents = [
            Expr(_native.Builder().extent(handle, axis)) if extent is None else extent
            for axis, extent in enumerate(shape)
        ]
        self.shape: tuple[Any, ...] = tuple(extents)

    def _expr(self) -> _native.Expr:
        return self()._handle

    @property
    def name(self) -> str:
        """Its name in the printed program."""
        return self._handle.name()

    @property
    def dtype(self) -> str:
        """The type of an element."""
        return self._handle.dtype()

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return self._handle.rank()

    def __call__(self, *indices: ExprLike) -> Expr:
        return Expr(_native.Builder().load(self._handle, handles_of(indices)))

    def __getitem__(self, indices: Any) -> Any:
        return _Slice(self, ())[indices]

    __iter__ = None  # Or else Python would index for ever.

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}: {self.dtype}{list(self.shape)}>"


class _Slice(Operand):
    """A buffer with some of its indices."""

    def __init__(self, buffer: Buffer, indices: tuple[ExprLike, ...]) -> None:
        self._buffer, self._indices = buffer, indices

    def _expr(self) -> _native.Expr:
        return self._buffer(*self._indices)._handle

    def __getitem__(self, more: Any) -> Any:
        indices = self._indices + as_tuple(more)
        is_whole = len(indices) >= self._buffer.ndim
        return self._buffer(*indices) if is_whole else _Slice(self._buffer, indices)
