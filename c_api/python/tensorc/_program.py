"""Programs, and reading them from script text."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence

import numpy as np

from . import _native
from ._errors import Error


class Program:
    """One or more functions in the IR. Immutable. Equality ignores the names of variables."""

    def __init__(self, handle: _native.Program) -> None:
        self._handle = handle

    @property
    def names(self) -> list[str]:
        """The names of the functions."""
        return self._handle.names()

    def script(self) -> str:
        """Text that `parse` reads back as an equal program."""
        return self._handle.script()

    def show(self) -> None:
        """Prints the script."""
        print(self.script())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Program) and self._handle.equal(other._handle)

    def __hash__(self) -> int:
        return hash(tuple(self.names))

    def __reduce__(self) -> tuple[object, ...]:
        return parse, (self.script(),)

    __repr__ = script


def as_literal(value: object) -> str | None:
    """Script text for a number, a string, a NumPy type, or a tuple or list of those."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.dtype):
        value = value.name
    elif isinstance(value, type) and value in np.sctypeDict.values():
        value = np.dtype(value).name
    if isinstance(value, tuple | list):
        items = [as_literal(item) for item in value]
        return None if None in items else f"({''.join(f'{item}, ' for item in items)})"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{float(value)}")'
    # By the base class, because a member of an enum has a repr of its own.
    kind = next((kind for kind in (bool, int, float, str) if isinstance(value, kind)), None)
    return None if kind is None else kind.__repr__(value)


def parse(
    text: str | bytes,
    definitions: Mapping[str, object] | None = None,
    *,
    filename: str | os.PathLike[str] = "<script>",
    first_line: int = 1,
) -> Program:
    """Reads script text.

    `definitions` gives values to names that the script uses without defining them: numbers, strings
    and tuples. Errors name `filename`, and count lines from `first_line`.
    """
    literals = []
    for name, value in (definitions or {}).items():
        if (literal := as_literal(value)) is None:
            raise Error(f"the definition of '{name}' is not a number, a string or a tuple of those")
        literals.append((name, literal))
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Program(_native.parse(data, os.fsencode(filename), first_line, literals))


ProgramLike = Program | str | Sequence[Program | str]


def as_program(source: ProgramLike) -> Program:
    if isinstance(source, Program):
        return source
    if isinstance(source, str | bytes):
        return parse(source)
    if isinstance(source, list | tuple):
        return Program(_native.combine([as_program(part)._handle for part in source]))
    hint = "; decorate it with @T.prim_func" if callable(source) else ""
    raise Error(f"expected script text or a Program, got {type(source).__name__}{hint}")
