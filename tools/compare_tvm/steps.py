"""Random steps on a schedule of TVM's. It refuses most of them."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

import tvm

# Layouts of one to four dimensions, none of which leaves gaps.
_PERMUTATIONS: dict[int, list[Callable[..., Any]]] = {
    1: [lambda a: (a,)],
    2: [lambda a, b: (b, a)],
    3: [lambda a, b, c: (c, a, b), lambda a, b, c: (a, c, b)],
    4: [lambda a, b, c, d: (a, c, d, b), lambda a, b, c, d: (d, c, b, a)],
}


class RandomStep:
    """Picks a block and one of its loops; each public method is a step on those."""

    def __init__(self, sch: Any, rng: random.Random) -> None:
        self._sch, self._rng = sch, rng
        self._blocks = sch.get_child_blocks(sch.get_sblock("root"))
        self._block = rng.choice(self._blocks)
        self._loops = list(sch.get_loops(self._block))

    def _loop(self) -> Any:
        return self._rng.choice(self._loops)

    def _loop_of(self, blocks: Any) -> Any:
        return self._rng.choice(list(self._sch.get_loops(self._rng.choice(list(blocks)))))

    def _read(self) -> int:
        return self._rng.randrange(len(self._sch.get(self._block).reads))

    def _permutation(self, rank: int) -> Callable[..., Any]:
        return self._rng.choice(_PERMUTATIONS.get(rank, []))

    def split(self) -> None:
        factors = [None] + [self._rng.randint(1, 8) for _ in range(self._rng.randint(1, 2))]
        self._rng.shuffle(factors)
        self._sch.split(self._loop(), factors)

    def fuse(self) -> None:
        first = self._rng.randrange(len(self._loops) - 1)
        self._sch.fuse(*self._loops[first : first + self._rng.randint(2, 3)])

    def reorder(self) -> None:
        self._sch.reorder(*self._rng.sample(self._loops, self._rng.randint(2, len(self._loops))))

    def merge(self) -> None:
        # TVM crashes on loops of one nest.
        first, second = self._loops[0], self._sch.get_loops(self._rng.choice(self._blocks))[0]
        if not self._sch.get(first).same_as(self._sch.get(second)):
            self._sch.merge(first, second)

    def loop_partition(self) -> None:
        # TVM crashes on symbolic extents, and on many a nest that has been scheduled.
        loop = self._sch.get(self._loops[0])
        if len(self._sch.trace.insts) < 12 and isinstance(loop.extent, tvm.tirx.IntImm):
            self._sch.loop_partition(self._loops[0], [self._rng.randint(1, 3), None])

    def add_unit_loop(self) -> None:
        self._sch.add_unit_loop(self._rng.choice([self._block, *self._loops]))

    def parallel(self) -> None:
        self._sch.parallel(self._loop())

    def vectorize(self) -> None:
        self._sch.vectorize(self._loops[-1])

    def unroll(self) -> None:
        self._sch.unroll(self._loops[-1])

    def compute_at(self) -> None:
        loop = self._loop_of(self._sch.get_consumers(self._block))
        self._sch.compute_at(self._block, loop, self._rng.random() < 0.5)

    def reverse_compute_at(self) -> None:
        loop = self._loop_of(self._sch.get_producers(self._block))
        self._sch.reverse_compute_at(self._block, loop, self._rng.random() < 0.5)

    def compute_inline(self) -> None:
        self._sch.compute_inline(self._block)

    def reverse_compute_inline(self) -> None:
        self._sch.reverse_compute_inline(self._block)

    def cache_read(self) -> None:
        self._sch.cache_read(self._block, self._read(), "global")

    def cache_write(self) -> None:
        self._sch.cache_write(self._block, 0, "global")

    def reindex(self) -> None:
        self._sch.reindex(self._block, self._rng.choice([("read", self._read()), ("write", 0)]))

    def storage_align(self) -> None:
        self._sch.storage_align(self._block, 0, 0, 8, self._rng.randrange(8))

    def rolling_buffer(self) -> None:
        self._sch.rolling_buffer(self._block, 0)

    def decompose_reduction(self) -> None:
        self._sch.decompose_reduction(self._block, self._loop())

    def rfactor(self) -> None:
        self._sch.rfactor(self._loop(), self._rng.choice([0, -1]))

    def pad_einsum(self) -> None:
        axes = self._sch.get(self._block).iter_vars
        self._sch.pad_einsum(self._block, [self._rng.choice([1, 4, 8]) for _ in axes])

    def decompose_padding(self) -> None:
        self._sch.decompose_padding(self._block, self._loop())

    def blockize(self) -> None:
        self._sch.blockize(self._loop())

    def transform_layout(self) -> None:
        # A new layout of an output would need other arguments.
        written = self._sch.get(self._block).writes[0]
        if not any(written.source.same_as(param) for param in self._sch.mod["main"].params):
            self._sch.transform_layout(
                self._block, ("write", 0), self._permutation(len(written.region))
            )

    def transform_block_layout(self) -> None:
        rank = len(self._sch.get(self._block).iter_vars)
        self._sch.transform_block_layout(self._block, self._permutation(rank))


STEPS = [name for name in vars(RandomStep) if not name.startswith("_")]
