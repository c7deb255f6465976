"""Programs, and reading them from script text."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from . import _native
from ._errors import Error

_LARGEST_TABLE = 500_000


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


def as_literal(value: object, part: Callable[[object], str | None] | None = None) -> str | None:
    """Script text for None, a number, a string, a dtype, or a container of what `part` takes."""
    part = part or as_literal
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist() if value.size <= _LARGEST_TABLE else NotImplemented
    if value is None:
        return "None"
    if isinstance(value, dict):
        pairs = [(part(key), part(item)) for key, item in value.items()]
        text = ", ".join(f"{key}: {item}" for key, item in pairs)
        return None if any(None in pair for pair in pairs) else f"{{{text}}}"
    if isinstance(value, np.dtype):
        value = value.name
    elif isinstance(value, type) and value in np.sctypeDict.values():
        value = np.dtype(value).name
    if isinstance(value, tuple | list):
        items = [part(item) for item in value]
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

    `definitions` gives values to names that the script uses without defining them: numbers,
    strings, None, and tuples, dicts and arrays of those. Errors name `filename`, and count lines
    from `first_line`.
    """
    literals = {}
    for name, value in (definitions or {}).items():
        if (literal := as_literal(value)) is None:
            raise Error(
                f"the definition of '{name}' is not a number, a string or a container of those"
            )
        literals[name] = literal
    return parse_literals(text, literals, filename, first_line)


def parse_literals(
    text: str | bytes, literals: Mapping[str, str], file: str | os.PathLike[str], first_line: int
) -> Program:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return Program(_native.parse(data, os.fsencode(file), first_line, list(literals.items())))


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
