"""Tensor expressions, with the names that TVM gives them.

A, B = te.placeholder((m, k), name="A"), te.placeholder((k, n), name="B")
r = te.reduce_axis((0, k), name="r")
C = te.compute((m, n), lambda i, j: te.sum(A[i, r] * B[r, j], axis=r), name="C")
module = tensorc.build(te.create_prim_func([A, B, C]))
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

from . import _dtypes, _expr, _native
from ._expr import Expr, ExprLike, Var
from ._program import Program

_Shape = ExprLike | Sequence[ExprLike]


class Tensor(_expr.Buffer):
    """An input, or what `compute` makes. `A[i, k]`, `A[i][k]` and `A(i, k)` read an element."""


class ReduceAxis(Var):
    """An axis of a reduction, from `reduce_axis`."""


def var(name: str = "tindex", dtype: _dtypes.DTypeLike = "int32") -> Var:
    """A size that comes with each call, or a scalar parameter."""
    return Var(_native.Builder().var(name, _dtypes.spelling(dtype)), name)


def size_var(name: str = "size", dtype: _dtypes.DTypeLike = "int32") -> Var:
    """The same as `var`, of an integer that is never negative."""
    return Var(_native.Builder().size_var(name, _dtypes.spelling(dtype)), name)


def const(value: float, dtype: _dtypes.DTypeLike = None) -> Expr:
    """A number of a given type."""
    if dtype is None:
        return Expr(_expr.handle_of(value))
    return Expr(_expr.number(value, _dtypes.spelling(dtype)))


def min_value(dtype: _dtypes.DTypeLike) -> Expr:
    """The lowest finite value of a type."""
    return Expr(_native.Builder().min_value(_dtypes.spelling(dtype)))


def max_value(dtype: _dtypes.DTypeLike) -> Expr:
    """The largest finite value of a type."""
    return Expr(_native.Builder().max_value(_dtypes.spelling(dtype)))


def placeholder(
    shape: _Shape, dtype: _dtypes.DTypeLike = None, name: str = "placeholder"
) -> Tensor:
    """An input tensor, of float32 by default."""
    kind = "float32" if dtype is None else _dtypes.spelling(dtype)
    handle = _native.Builder().placeholder(name, kind, _expr.handles_of(shape))
    return Tensor(handle, _expr.as_tuple(shape))


def _axis_names(fcompute: Callable[..., Any], rank: int, name: str) -> list[str]:
    params = inspect.signature(fcompute).parameters.values()
    named = [p for p in params if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    names = [p.name for p in named][:rank]
    if [p for p in params if p.kind == p.VAR_POSITIONAL]:
        names += [f"i{axis}" for axis in range(len(names), rank)]
    if len(names) < rank or [p for p in named[rank:] if p.default is p.empty]:
        _expr.refuse(f"'{name}' has {rank} dimensions, but its function takes {len(named)} indices")
    return names


def compute(
    shape: _Shape, fcompute: Callable[..., Any], name: str = "compute", tag: str = ""
) -> Any:
    """The tensor whose element at `i, j, ...` is `fcompute(i, j, ...)`.

    If `fcompute` returns several values, the result is a tuple of tensors. `tag` is a label that
    TVM's operators carry, and has no effect.
    """
    builder, extents = _native.Builder(), _expr.handles_of(shape)
    names = _axis_names(fcompute, len(extents), name)
    axes = [Var(builder.axis(axis, extent), axis) for axis, extent in zip(names, extents)]
    handles = builder.compute(name, _expr.handles_of(axes), _expr.handles_of(fcompute(*axes)))
    tensors = tuple(Tensor(handle, _expr.as_tuple(shape)) for handle in handles)
    return tensors[0] if len(tensors) == 1 else tensors


def create_prim_func(ops: Sequence[Tensor | Var], name: str = "main") -> Program:
    """The function whose parameters are `ops`. Other computed tensors become temporaries."""
    params: list[_native.Buffer | _native.Expr] = []
    for op in _expr.as_tuple(ops):
        if not isinstance(op, Tensor | Var):
            _expr.refuse(f"a parameter must be a tensor or a variable, not {type(op).__name__}")
        params.append(op._handle)
    return Program(_native.Builder().create_prim_func(name, params))


def reduce_axis(dom: tuple[ExprLike, ExprLike], name: str = "rv") -> ReduceAxis:
    """An axis of a reduction, which runs from `dom[0]` to just below `dom[1]`."""
    bounds = _expr.handles_of(dom)
    if len(bounds) != 2:
        _expr.refuse(f"the range of the axis '{name}' must be a pair (begin, end)")
    return ReduceAxis(_native.Builder().reduce_axis(name, *bounds), name)


def _condition(where: ExprLike | None) -> _native.Expr:
    return _expr.NULL if where is None else _expr.handle_of(where)


def _reducer(
    name: str, reduce: Callable[..., Any], combine: Callable[[Any, Any], Any]
) -> Callable[..., Any]:
    def reducer(expr: Any, axis: Any, *more: Any, where: ExprLike | None = None) -> Any:
        """Reduces `expr` over `axis`, one reduce_axis or a list of them, where `where` holds.

        Given values in place of axes, as in `te.max(x, 0)`, it combines those.
        """
        if not isinstance(axis, ReduceAxis | list | tuple):
            if where is not None:
                _expr.refuse(f"{name}: `where` needs an axis from te.reduce_axis")
            return functools.reduce(combine, (axis, *more), expr)
        if len(more) > (where is None):
            _expr.refuse(f"{name}: give several axes as one list")
        return reduce(expr, _expr.handles_of(axis), _condition(more[0] if more else where))

    reducer.__name__ = reducer.__qualname__ = name
    return reducer


def _built_in_reducer(name: str, op: str) -> Callable[..., Any]:
    def reduce(value: ExprLike, axes: list[_native.Expr], condition: _native.Expr) -> Expr:
        return Expr(_native.Builder().reduce(name, _expr.handle_of(value), axes, condition))

    return _reducer(name, reduce, functools.partial(_expr.apply, op))


def comm_reducer(
    fcombine: Callable[[Any, Any], Any], fidentity: Callable[..., Any], name: str = "reduce"
) -> Callable[..., Any]:
    """Makes a reducer, which is used like `sum`.

    `fcombine(x, y)` merges the result so far with the next value, and `fidentity(dtype)` is where
    it starts. To reduce a tuple of values, `x` and `y` are tuples, `fidentity` gets one type for
    each, and both return tuples.
    """

    def reduce(source: Any, axes: list[_native.Expr], condition: _native.Expr) -> Any:
        values, is_tuple = _expr.handles_of(source), isinstance(source, tuple | list)
        dtypes = [value.dtype() for value in values]
        left, right = ([var(f"{side}{n}", t) for n, t in enumerate(dtypes)] for side in "xy")
        combined = fcombine(left, right) if is_tuple else fcombine(left[0], right[0])
        reducer = [_expr.handles_of(part) for part in (left, right, combined, fidentity(*dtypes))]
        handles = _native.Builder().reduce_with(*reducer, values, axes, condition)  # type: ignore
        return tuple(map(Expr, handles)) if is_tuple else Expr(handles[0])

    return _reducer(name, reduce, fcombine)


sum = _built_in_reducer("sum", "+")
prod = _built_in_reducer("prod", "*")
min = _built_in_reducer("min", "min")
max = _built_in_reducer("max", "max")


def if_then_else(cond: ExprLike, t: ExprLike, f: ExprLike) -> Expr:
    """`t` where `cond` holds, else `f`. The side that is not taken loads nothing."""
    return _expr.apply("if_then_else", cond, t, f)


def all(first: ExprLike, *others: ExprLike) -> Expr:
    """Whether every condition holds."""
    return functools.reduce(functools.partial(_expr.apply, "and"), others, Expr(_condition(first)))


def any(first: ExprLike, *others: ExprLike) -> Expr:
    """Whether some condition holds."""
    return functools.reduce(functools.partial(_expr.apply, "or"), others, Expr(_condition(first)))


def reinterpret(dtype: _dtypes.DTypeLike, value: ExprLike) -> Expr:
    """The same bits as another type of that width."""
    return Expr(_native.Builder().reinterpret(_dtypes.spelling(dtype), _expr.handle_of(value)))


def _function(name: str) -> Callable[..., Expr]:
    def function(*operands: ExprLike) -> Expr:
        return _expr.apply(name, *operands)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"The `T.{name}` of a script."
    return function


exp, exp2, exp10, erf, sigmoid = map(_function, ["exp", "exp2", "exp10", "erf", "sigmoid"])
log, log2, log10, log1p = map(_function, ["log", "log2", "log10", "log1p"])
sqrt, rsqrt, power, hypot = map(_function, ["sqrt", "rsqrt", "pow", "hypot"])
sin, cos, tan, sinh, cosh, tanh = map(_function, ["sin", "cos", "tan", "sinh", "cosh", "tanh"])
asin, acos, atan, atan2 = map(_function, ["asin", "acos", "atan", "atan2"])
asinh, acosh, atanh = map(_function, ["asinh", "acosh", "atanh"])
floor, ceil, trunc, round = map(_function, ["floor", "ceil", "trunc", "round"])
nearbyint, abs, copysign, fmod = map(_function, ["nearbyint", "abs", "copysign", "fmod"])
isnan, isinf, isfinite, popcount = map(_function, ["isnan", "isinf", "isfinite", "popcount"])
floordiv, floormod, ceildiv = map(_function, ["floordiv", "floormod", "ceildiv"])
div, truncdiv, truncmod = map(_function, ["Div", "truncdiv", "truncmod"])
add, subtract, multiply, clamp = map(_function, ["Add", "Sub", "Mul", "clamp"])
random_bits, random_uniform = map(_function, ["random_bits", "random_uniform"])
random_normal = _function("random_normal")
indexdiv, indexmod, pow = floordiv, floormod, power
