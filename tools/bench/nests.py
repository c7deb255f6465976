"""A workload's script taken apart into its nests, so that it can be written in other ways."""

from __future__ import annotations

import ast
import dataclasses
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from .workloads.workload import Extent, Workload

# A dimension of a buffer, or an axis of the nest that writes the buffer.
Place = tuple[str, int | str]


@dataclasses.dataclass(frozen=True)
class Nest:
    """`target[axes] = value`; with `over`, a reduction from `init` where "@" is the sum so far."""

    target: str
    axes: Mapping[str, int]
    over: Mapping[str, int]
    value: str
    init: str

    @property
    def element(self) -> str:
        return f"{self.target}[{', '.join(self.axes)}]"

    def accesses(self) -> Iterator[tuple[str, list[str]]]:
        for name, indices in re.findall(r"(\w+)\[([^]]*)\]", f"{self.element} {self.value}"):
            yield name, indices.split(", ")


def _nest(loop: Any) -> Nest:
    remap, *init, store = loop.body[0].body
    names = [axis.id for axis in getattr(remap.targets[0], "elts", remap.targets)]
    extents = list(zip(names, map(ast.literal_eval, loop.iter.args)))
    rank, element = remap.value.args[0].value.count("S"), ast.unparse(store.targets[0])
    return Nest(
        store.targets[0].value.id,
        dict(extents[:rank]),
        dict(extents[rank:]),
        ast.unparse(store.value).replace(element, "@"),
        ast.unparse(init[0].body[0].value) if init else "",
    )


def indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def inside(ranges: Mapping[str, str], lines: Sequence[str]) -> list[str]:
    """`lines` in a loop for each variable, over what `range` makes of its text."""
    for name, bounds in reversed(list(ranges.items())):
        lines = [f"for {name} in range({bounds}):", *indented(lines)]
    return list(lines)


class Nests:
    """Of a workload of fixed sizes whose script has only stages."""

    def __init__(self, workload: Workload) -> None:
        function: Any = ast.parse(workload.script).body[0]
        self.workload = workload
        self.nests = [_nest(stmt) for stmt in function.body if isinstance(stmt, ast.For)]

    def directions(self) -> list[set[Place]]:
        """The sets of places that must have one extent, where no index does arithmetic on them."""
        sets: list[set[Place]] = []
        mixed: set[Place] = set()
        for nest in self.nests:
            for name, indices in nest.accesses():
                for dimension, index in enumerate(indices):
                    pair: set[Place] = {(name, dimension)}
                    pair |= {(nest.target, axis) for axis in re.findall(r"[a-z]\w*", index)}
                    if not index.isidentifier():
                        mixed |= pair
                    joined = pair.union(*(other for other in sets if other & pair))
                    sets = [*(other for other in sets if not other & pair), joined]
        return [places for places in sets if not places & mixed]

    def extent_of(self, places: set[Place]) -> int:
        return next(
            extent
            for nest in self.nests
            for axis, extent in {**nest.axes, **nest.over}.items()
            if (nest.target, axis) in places
        )

    def plain(self, nest: Nest, ranges: Mapping[Place, Extent]) -> list[str]:
        """The nest as loops with no block. `ranges` replaces the extents of some axes."""
        axes, over = self.ranges_of(nest, ranges)
        update = f"{nest.element} = {nest.value.replace('@', nest.element)}"
        start = [f"{nest.element} = {nest.init}"] if nest.over else []
        return inside(axes, [*start, *inside(over, [update])])

    @staticmethod
    def ranges_of(nest: Nest, ranges: Mapping[Place, Extent]) -> list[dict[str, str]]:
        return [
            {axis: str(ranges.get((nest.target, axis), extent)) for axis, extent in part.items()}
            for part in (nest.axes, nest.over)
        ]

    def lines(self, write: Callable[[Nest], list[str]]) -> list[str]:
        return [line for nest in self.nests for line in write(nest)]

    def script(
        self,
        lines: Sequence[str],
        extras: Sequence[str] = (),
        shapes: Mapping[Place, Extent] | None = None,
    ) -> str:
        """The function around `lines`, with the `extras` after its own parameters."""

        def shape(name: str, extents: Sequence[int]) -> str:
            sizes = ((shapes or {}).get((name, n), extent) for n, extent in enumerate(extents))
            return f"({''.join(f'{size}, ' for size in sizes)})"

        buffers = [*self.workload.inputs, self.workload.output]
        params = [f'{b.name}: T.Buffer({shape(b.name, b.shape)}, "{b.dtype}")' for b in buffers]
        temporaries = [
            f"{nest.target} = T.alloc_buffer({shape(nest.target, list(nest.axes.values()))})"
            for nest in self.nests[:-1]
        ]
        head = ["@T.prim_func", f"def main({', '.join([*params, *extras])}):"]
        return "\n".join([*head, *indented([*temporaries, *lines]), ""])
