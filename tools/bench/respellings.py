"""Other ways to write a workload, none of which should make it slower."""

from __future__ import annotations

import dataclasses
import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from .nests import Nest, Nests, Place, indented, inside
from .workloads.workload import Array, Buffer, Extent, Workload

# A shorter loop is a window, which nobody bounds by data.
_SHORTEST_BOUND = 16
_START = 1.0


class Respeller:
    """Each way gives None where it does not apply. The seed picks the axes and sizes."""

    def __init__(self, workload: Workload, rng: random.Random) -> None:
        self._workload, self._rng, self._nests = workload, rng, Nests(workload)
        self._long = [
            places
            for places in self._nests.directions()
            if self._nests.extent_of(places) >= _SHORTEST_BOUND
        ]

    def spellings(self) -> Iterator[tuple[str, Workload]]:
        ways: dict[str, Callable[[], Workload | None]] = {
            "loops": lambda: self._with("no blocks", self._plain({})),
            "if": lambda: self._under(["if Steps[0] > 0:"]),
            "while": lambda: self._under(["step = 0", "while step < Steps[0]:", "    step += 1"]),
            "time": lambda: self._under(["for step in range(Steps[0]):"]),
            "scalar": lambda: self._bounded("end", "end: T.int64", lambda n: [n]),
            "scalar32": lambda: self._bounded("end", "end: T.int32", lambda n: [n]),
            "data": lambda: self._bounded(
                "End[0]", 'End: T.Buffer((1,), "int32")', lambda n: [np.array([n], "int32")]
            ),
            "between": lambda: self._bounded(
                "lo, hi", "lo: T.int32, hi: T.int32", lambda n: [0, n]
            ),
            "offsets": self._from_offsets,
            "local": self._with_local_sums,
            "beta": self._with_beta,
            "lower": lambda: self._triangular(is_lower=True),
            "upper": lambda: self._triangular(is_lower=False),
            "picked": self._with_picked_rows,
        }
        for name, way in ways.items():
            if (workload := way()) is not None:
                yield name, workload

    def sizes(self) -> Iterator[tuple[int, Workload, Workload]]:
        """One build whose first size is symbolic, and a fixed one, at sizes from 1 up."""
        first = (self._workload.output.name, 0)
        places = next(places for places in self._nests.directions() if first in places)
        size, largest = 1, max(self._nests.extent_of(places), 2)
        while size < largest:
            yield size, self._resized(places, size, "N"), self._resized(places, size, size)
            size = max(size + 1, round(size * self._rng.uniform(2, 1 + largest**0.33 + 2)))
        yield largest, self._resized(places, largest, "N"), self._resized(places, largest, largest)

    def _resized(self, places: set[Place], size: int, written: Extent) -> Workload:
        def resized(buffer: Buffer) -> Buffer:
            shape = (size if (buffer.name, n) in places else s for n, s in enumerate(buffer.shape))
            return dataclasses.replace(buffer, shape=tuple(shape))

        sizes = dict.fromkeys(places, written)
        return dataclasses.replace(
            self._workload,
            description=f"first size symbolic, and {size}",
            script=self._nests.script(self._plain(sizes), shapes=sizes),
            inputs=[resized(buffer) for buffer in self._workload.inputs],
            output=resized(self._workload.output),
            flops=self._workload.flops * size / self._nests.extent_of(places),
        )

    def _plain(self, ranges: Mapping[Place, Extent]) -> list[str]:
        return self._nests.lines(lambda nest: self._nests.plain(nest, ranges))

    def _with(
        self, note: str, lines: Sequence[str], params: str = "", extras: Sequence[object] = ()
    ) -> Workload:
        script = self._nests.script(lines, [params] if params else [])
        return dataclasses.replace(self._workload, description=note, script=script, extras=extras)

    def _under(self, head: list[str]) -> Workload:
        note = next(line for line in head if line.endswith(":")).rstrip(":")
        steps = 'Steps: T.Buffer((1,), "int32")'
        return self._with(note, head + indented(self._plain({})), steps, [np.ones(1, "int32")])

    def _bounded(
        self, bounds: str, params: str, extras: Callable[[int], Sequence[object]]
    ) -> Workload | None:
        if not self._long:
            return None
        places = self._rng.choice(self._long)
        axes = "/".join(sorted({axis for _, axis in places if isinstance(axis, str)}))
        lines = self._plain(dict.fromkeys(places, bounds))
        extent = self._nests.extent_of(places)
        return self._with(f"{axes} in range({bounds})", lines, params, extras(extent))

    def _from_offsets(self) -> Workload:
        start = self._rng.randint(1, 9)

        def shifted(nest: Nest) -> list[str]:
            extents = {**nest.axes, **nest.over}
            ranges: dict[Place, Extent] = {
                (nest.target, axis): f"{start}, {extent + start}"
                for axis, extent in extents.items()
            }
            use = re.compile(rf"(?<!for )\b({'|'.join(extents)})\b")
            return [use.sub(rf"(\1 - {start})", line) for line in self._nests.plain(nest, ranges)]

        return self._with(f"loops from {start}", self._nests.lines(shifted))

    def _with_local_sums(self) -> Workload | None:
        def summed(nest: Nest) -> list[str]:
            if not nest.over:
                return self._nests.plain(nest, {})
            axes, over = self._nests.ranges_of(nest, {})
            update = inside(over, [f"total = {nest.value.replace('@', 'total')}"])
            return inside(axes, [f"total = {nest.init}", *update, f"{nest.element} = total"])

        if not any(nest.over for nest in self._nests.nests):
            return None
        return self._with("sums in a variable", self._nests.lines(summed))

    def _updating(self, workload: Workload, finish: Callable[[Array], object]) -> Workload:
        """For a script whose result depends on what the output held."""

        def compute(*arrays: Array) -> None:
            self._workload.compute(*arrays)
            finish(arrays[-1])

        return dataclasses.replace(workload, compute=compute, start=_START)

    def _with_beta(self) -> Workload | None:
        *others, last = self._nests.nests
        if not last.value.startswith("@ +"):
            return None
        nests = [*others, dataclasses.replace(last, init=f"{last.element} * beta")]
        lines = [line for nest in nests for line in self._nests.plain(nest, {})]
        workload = self._with("output *= beta first", lines, "beta: T.float32", [0.5])
        return self._updating(workload, lambda out: np.add(out, 0.5 * _START, out=out))

    def _triangular(self, is_lower: bool) -> Workload | None:
        """Against the whole rectangle, so that a triangle should be the faster."""
        nest = self._nests.nests[0]
        if len(self._nests.nests) > 1 or not nest.over:
            return None
        (row, rows), (column, columns) = list(nest.axes.items())[-2:]
        if not 1 < rows <= columns:
            return None
        bounds = f"{row} + 1" if is_lower else f"{row}, {columns}"
        lines = self._plain({(nest.target, column): bounds})
        kept = np.tri(rows, columns, dtype=bool) if is_lower else ~np.tri(rows, columns, -1, bool)
        workload = self._with(f"{column} in range({bounds})", lines)
        return self._updating(workload, lambda out: np.copyto(out, _START, where=~kept))

    def _with_picked_rows(self) -> Workload | None:
        """The index array holds 0, 1, 2 and so on, which the compiler cannot know."""
        source = self._workload.inputs[0]
        axis = next((n for n, size in enumerate(source.shape[:-1]) if size > 1), None)
        if axis is None:
            return None
        index = re.compile(rf"\b({source.name}\[(?:[^],]*, ){{{axis}}})([^],]*)")
        lines = [index.sub(r"\1Rows[\2]", line) for line in self._plain({})]
        rows = np.arange(source.shape[axis], dtype="int32")
        params = f'Rows: T.Buffer(({len(rows)},), "int32")'
        return self._with(f"rows of {source.name} through an index array", lines, params, [rows])
