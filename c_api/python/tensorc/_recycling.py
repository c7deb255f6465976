"""Memory for results. The C library would hand large ones back to the system between calls, and
fresh pages can cost a decoder's step more than its arithmetic does."""

from __future__ import annotations

import math
import weakref
from collections import Counter, deque
from collections.abc import Sequence

import numpy as np

_LEAST_BYTES = 32 << 10
_ALIGNMENT = 64

Layout = tuple[Sequence[int], np.dtype]


def _rounded(size: int) -> int:
    """By up to an eighth, so that a growing result soon finds a block again."""
    step = 1 << (size.bit_length() - 4)
    return -(-size // step) * step


def _new_block(size: int) -> np.ndarray:
    memory = np.empty(size + _ALIGNMENT, "uint8")
    return memory[-memory.ctypes.data % _ALIGNMENT :][:size]


class Recycler:
    """Makes arrays in the memory of earlier ones that nothing refers to any more. It keeps no more
    than the latest request took, and any thread may use it."""

    def __init__(self) -> None:
        self._free: dict[int, deque[np.ndarray]] = {}

    def empty(self, layouts: Sequence[Layout]) -> list[np.ndarray]:
        sizes: list[int] = []
        arrays = []
        for shape, dtype in layouts:
            count = math.prod(shape)
            if count * dtype.itemsize < _LEAST_BYTES:
                arrays.append(np.empty(shape, dtype))
                continue
            sizes.append(_rounded(count * dtype.itemsize))
            try:
                block = self._free[sizes[-1]].pop()
            except LookupError:
                block = _new_block(sizes[-1])
            # Every view of the result refers to this array, since the memoryview hides the block.
            flat = np.frombuffer(block.data, dtype, count)
            weakref.finalize(flat, _give_back, weakref.ref(self), block).atexit = False
            arrays.append(flat.reshape(shape))
        if sizes:
            self._free = {size: deque(maxlen=count) for size, count in Counter(sizes).items()}
        return arrays


def _give_back(owner: weakref.ref[Recycler], block: np.ndarray) -> None:
    if (recycler := owner()) is not None and (free := recycler._free.get(block.size)) is not None:
        free.append(block)
