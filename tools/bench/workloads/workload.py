"""What a benchmark needs to know about a piece of work, and a writer of plain scripts."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
# A number, or the name of a symbolic size.
Extent = int | str


@dataclasses.dataclass(frozen=True)
class Buffer:
    """A parameter. Random floats are normal with deviation `scale`; integers fill their type."""

    name: str
    shape: tuple[int, ...]
    dtype: str = "float32"
    constant: bool = False
    scale: float = 1.0

    def random(self, rng: np.random.Generator) -> Array:
        if self.dtype == "float32":
            return rng.standard_normal(self.shape, np.float32) * np.float32(self.scale)
        limits = np.iinfo(self.dtype)
        return rng.integers(limits.min, limits.max + 1, self.shape).astype(self.dtype)


@dataclasses.dataclass(frozen=True)
class Node:
    """An ONNX operator. An input is a name or a literal, and "_" is the node before's result."""

    op: str
    inputs: Sequence[str | Array]
    attributes: Mapping[str, Any] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass(frozen=True, eq=False)
class Workload:
    """A function `main(*inputs, output, *extras)`."""

    description: str
    script: str
    inputs: Sequence[Buffer]
    output: Buffer
    # compute(*inputs, out) in the precision of its arguments: the reference, and NumPy as a peer.
    compute: Callable[..., object]
    onnx: Sequence[Node] = ()
    # False where NumPy has no fast way, so that `compute` is only the reference.
    numpy_is_peer: bool = True
    # halide(the halide module, *inputs) gives the output's Func. Its dimensions are reversed.
    halide: Callable[..., Any] | None = None
    flops: float = 0
    # Arguments that the reference does without, such as the bounds of loops.
    extras: Sequence[object] = ()
    # What the output holds before the call, if the result depends on it.
    start: float | None = None


def _tuple(extents: Sequence[Extent]) -> str:
    return repr(tuple(extents)).replace("'", '"')


class Script:
    """Writes an unscheduled function, one stage for each step."""

    def __init__(
        self, params: Sequence[Buffer], symbols: Mapping[str, Sequence[str]] | None = None
    ) -> None:
        """`symbols` gives the buffers that it names symbolic shapes."""
        symbols = symbols or {}
        self._shapes: dict[str, Sequence[Extent]] = {p.name: p.shape for p in params} | dict(
            symbols
        )
        self._signature = [
            f'    {p.name}: T.Buffer({_tuple(self._shapes[p.name])}, "{p.dtype}"),' for p in params
        ]
        names = sorted({name for shape in symbols.values() for name in shape})
        self._declarations = [f"{name} = T.int32()" for name in names]
        self._body: list[str] = []

    def temporary(self, name: str, shape: Sequence[Extent]) -> None:
        self._shapes[name] = shape
        extents = _tuple(shape).replace('"', "")
        self._declarations.append(f'{name} = T.alloc_buffer({extents}, "float32")')

    def stage(
        self,
        target: str,
        axes: str,
        value: str,
        shape: Sequence[Extent] | None = None,
        over: Mapping[str, Extent] | None = None,
        init: str = "T.float32(0)",
    ) -> None:
        """Adds the block `target[axes] = value`, making `target` with `shape` if it is new.

        A reduction runs `over` further axes from `init`; "@" in its value is the sum so far.
        """
        if target not in self._shapes:
            assert shape is not None
            self.temporary(target, shape)
        over = over or {}
        spatial = axes.replace(",", " ").split()
        element = f"{target}[{', '.join(spatial)}]"
        extents = ", ".join(map(str, [*self._shapes[target], *over.values()]))
        loops = ", ".join(f"{axis}0" for axis in [*spatial, *over])
        kinds = "S" * len(spatial) + "R" * len(over)
        self.lines(
            f"for {loops} in T.grid({extents}):",
            f'    with T.block("{target}"):',
            f'        {", ".join([*spatial, *over])} = T.axis.remap("{kinds}", [{loops}])',
        )
        if over:
            self.lines("        with T.init():", f"            {element} = {init}")
        self.lines(f"        {element} = {value.replace('@', element)}")

    def lines(self, *lines: str) -> None:
        self._body += lines

    def __str__(self) -> str:
        body = [f"    {line}" for line in self._declarations + self._body]
        return "\n".join(["@T.prim_func", "def main(", *self._signature, "):", *body, ""])


def dimensions(shape: Sequence[int]) -> str:
    return " x ".join(map(str, shape))
