"""Building a function statement by statement."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from . import _dtypes, _expr, _native
from ._expr import Expr, ExprLike, Var, handle_of, handles_of
from ._program import Program


class Buffer(_expr.Buffer):
    """An array of an `IRBuilder`. Assigning to an element adds a store."""

    def __init__(self, owner: IRBuilder, handle: _native.Buffer, shape: Sequence[Any]) -> None:
        super().__init__(handle, shape)
        self._owner = owner

    def __setitem__(self, indices: Any, value: ExprLike) -> None:
        self._owner._next().store(self._handle, handles_of(indices), handle_of(value))


class IRBuilder:
    """Makes a `Program` of one function from Python code that runs.

    Expressions are those of `tensorc.te`. Each is evaluated where a statement uses it, not where it
    was made; `let` keeps a value. After a statement is refused, the builder takes no more.
    """

    def __init__(self) -> None:
        self._builder = _native.Builder()
        # An `if` stays open until it is known that no `else` follows.
        self._if_is_open = False

    def _next(self) -> _native.Builder:
        if self._if_is_open:
            self._if_is_open = False
            self._builder.end()
        return self._builder

    def buffer_param(
        self,
        shape: ExprLike | None | Sequence[ExprLike | None],
        dtype: _dtypes.DTypeLike = "float32",
        name: str = "buffer",
    ) -> Buffer:
        """Adds an array parameter. An extent of None comes with each call; `.shape` has it."""
        extents = _expr.as_tuple(shape)
        handles = [_expr.NULL if extent is None else handle_of(extent) for extent in extents]
        return Buffer(
            self, self._next().array_param(name, _dtypes.spelling(dtype), handles), extents
        )

    def scalar_param(self, dtype: _dtypes.DTypeLike = "int32", name: str = "scalar") -> Var:
        """Adds a scalar parameter."""
        return Var(self._next().scalar_param(name, _dtypes.spelling(dtype)), name)

    def allocate(
        self, dtype: _dtypes.DTypeLike, shape: ExprLike | Sequence[ExprLike], name: str = "buf"
    ) -> Buffer:
        """A temporary of zeros, which lasts until the enclosing loop or branch ends."""
        handle = self._next().temporary(name, _dtypes.spelling(dtype), handles_of(shape))
        return Buffer(self, handle, _expr.as_tuple(shape))

    def local(self, name: str, value: ExprLike) -> Buffer:
        """A variable that starts as `value`. Assign to it with `variable[()] = ...`."""
        return Buffer(self, self._next().local(name, handle_of(value)), ())

    def let(self, name: str, value: ExprLike) -> Var:
        """The value that an expression has here."""
        return Var(self._next().let(name, handle_of(value)), name)

    @contextlib.contextmanager
    def for_range(
        self, begin: ExprLike, end: ExprLike, name: str = "i", *, step: ExprLike = 1
    ) -> Iterator[Var]:
        """`with builder.for_range(0, n) as i:` makes a loop."""
        yield Var(self._next().for_steps(name, *handles_of((begin, end, step))), name)
        self._next().end()

    def break_loop(self) -> None:
        """Leaves the innermost loop."""
        self._next().break_()

    def continue_loop(self) -> None:
        """Goes on with the next iteration of the innermost loop."""
        self._next().continue_()

    def atomic(self, op: str, element: Expr, *values: ExprLike) -> Var:
        """Updates `element` as a script's `T.atomic_<op>` does, and gives what it held."""
        return Var(self._next().atomic(op, handle_of(element), handles_of(values)), "old")

    def lookup(self, table: Sequence[float], index: ExprLike) -> Expr:
        """An element of a table of constants."""
        return Expr(self._builder.lookup(handles_of(tuple(table)), handle_of(index)))

    def call(self, callee: Program, *args: ExprLike) -> Expr:
        """Runs a program of one function here, and gives its result if it has one."""
        builder = self._next()
        arguments = [
            builder.buffer_argument(a._handle) if isinstance(a, _expr.Buffer) else handle_of(a)
            for a in args
        ]
        return Expr(builder.call(callee._handle, arguments))

    @contextlib.contextmanager
    def while_loop(self, cond: ExprLike) -> Iterator[None]:
        """Repeats the statements of its `with` while `cond` holds."""
        self._next().while_(handle_of(cond))
        yield
        self._next().end()

    @contextlib.contextmanager
    def if_scope(self, cond: ExprLike) -> Iterator[None]:
        """Runs the statements of its `with` if `cond` holds."""
        self._next().if_(handle_of(cond))
        yield
        self._next()
        self._if_is_open = True

    @contextlib.contextmanager
    def else_scope(self) -> Iterator[None]:
        """The other branch of the `if_scope` just before it."""
        if not self._if_is_open:
            _expr.refuse("else_scope must come right after an if_scope")
        self._if_is_open = False
        self._builder.else_()
        yield
        self._next().end()

    def call_packed(
        self, name: str, *args: ExprLike | str, dtype: _dtypes.DTypeLike = None
    ) -> Var | None:
        """Calls the host function `name` here. With a `dtype`, gives its result."""
        builder = self._next()

        def argument(value: ExprLike | str) -> _native.Expr:
            if isinstance(value, str):
                return builder.string(value)
            if isinstance(value, _expr.Buffer) and value.ndim:
                return builder.buffer_argument(value._handle)
            return handle_of(value)

        kind = None if dtype is None else _dtypes.spelling(dtype)
        call = builder.call_packed(kind, name, [argument(value) for value in args])
        if kind is not None:
            return self.let("result", Expr(call))
        builder.evaluate(call)
        return None

    def assert_(self, cond: ExprLike, message: str) -> None:
        """Fails the call with `message` unless `cond` holds."""
        self._next().assert_(handle_of(cond), message)

    def ret(self, value: ExprLike | None = None) -> None:
        """Returns from the function."""
        self._next().return_(_expr.NULL if value is None else handle_of(value))

    def get(self, name: str = "main") -> Program:
        """Finishes the function. The builder can then start another."""
        return Program(self._next().finish(name))
