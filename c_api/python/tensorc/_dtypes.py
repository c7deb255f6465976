"""Names of types, and the (code, bits) pairs of DLPack."""

from __future__ import annotations

from typing import Any

import numpy as np

from ._errors import Error

INT, UINT, FLOAT, BFLOAT, BOOL = 0, 1, 2, 4, 6

_CODES = {
    "bool": (BOOL, 8),
    "bfloat16": (BFLOAT, 16),
    **{f"int{bits}": (INT, bits) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (UINT, bits) for bits in (8, 16, 32, 64)},
    **{f"float{bits}": (FLOAT, bits) for bits in (16, 32, 64)},
}
_NAMES = {code: name for name, code in _CODES.items()}

# A name, or anything that numpy.dtype takes.
DTypeLike = Any


def spelling(dtype: DTypeLike) -> str:
    return dtype if isinstance(dtype, str) else str(np.dtype(dtype).name)


def code_of(dtype: DTypeLike) -> tuple[int, int]:
    name = spelling(dtype)
    if name not in _CODES:
        raise Error(f"there is no type '{name}'; the types are {', '.join(_CODES)}")
    return _CODES[name]


def name_of(code: tuple[int, int]) -> str:
    if code not in _NAMES:
        raise Error(f"there is no type for DLPack code {code[0]} with {code[1]} bits")
    return _NAMES[code]
