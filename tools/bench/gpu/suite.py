"""The rows of the GPU's tables of kernels."""

from __future__ import annotations

import dataclasses
import math
import random
from collections.abc import Callable
from typing import Any

from ..workloads.contractions import attention, dense, matmul
from ..workloads.convolutions import Convolution
from ..workloads.elementwise import gelu, transpose
from ..workloads.reductions import layer_norm, reduction, softmax
from ..workloads.workload import Workload


@dataclasses.dataclass(frozen=True)
class Row:
    workload: Workload
    # torch(the torch module, *inputs): the peer, and in float64 the reference.
    torch: Callable[..., Any]
    # M, N and K, where CLBlast can do the same work.
    sgemm: tuple[int, int, int] | None = None


def _matmul(m: int, n: int, k: int, symbolic: bool = False) -> Row:
    return Row(matmul(m, n, k, symbolic=symbolic), lambda _, a, b: a @ b, (m, n, k))


def _convolution(shape: Convolution) -> Row:
    options = {"stride": shape.stride, "padding": shape.pad, "groups": shape.groups}
    return Row(shape.workload(), lambda t, *args: t.nn.functional.conv2d(*args, **options).relu_())


def _streams(suffix: str, rows: int, columns: int) -> dict[str, Row]:
    return {
        f"softmax{suffix}": Row(softmax(rows, columns), lambda _, x: x.softmax(1)),
        f"layer_norm{suffix}": Row(
            layer_norm(rows, columns),
            lambda t, x, scale, bias: t.nn.functional.layer_norm(x, (columns,), scale, bias),
        ),
        f"gelu{suffix}": Row(gelu(rows, columns), lambda t, x: t.nn.functional.gelu(x)),
        f"transpose{suffix}": Row(
            transpose((rows, columns), (1, 0)), lambda _, x: x.T.contiguous()
        ),
    }


def _transposed(m: int, n: int, k: int, a: bool, b: bool) -> Row:
    work = matmul(m, n, k, transpose_a=a, transpose_b=b)
    return Row(work, lambda _, x, y: (x.T if a else x) @ (y.T if b else y))


def _softmax(rows: int, columns: int, symbolic: bool = False) -> Row:
    return Row(softmax(rows, columns, symbolic=symbolic), lambda _, x: x.softmax(1))


def _dense(m: int, n: int, k: int) -> Row:
    return Row(
        dense(m, n, k, "gelu"), lambda t, *args: t.nn.functional.gelu(t.nn.functional.linear(*args))
    )


def _attention(heads: int, length: int, depth: int) -> Row:
    return Row(attention(heads, length, depth), lambda _, q, k, v: (q @ k.mT).softmax(2) @ v)


def random_rows(seed: int, count: int) -> dict[str, Row]:
    """Each kind in turn, with sizes that the seed draws."""
    rng = random.Random(seed)

    def size(low: int, high: int, multiple: int = 0) -> int:
        multiple = multiple or rng.choice([1, 8, 64])
        drawn = math.exp(rng.uniform(math.log(low), math.log(high)))
        return -(-int(drawn) // multiple) * multiple

    def odd() -> int:
        return size(700, 3000, 2) + 1

    def product(least: int, symbolic: bool) -> Row:
        return _matmul(size(least, 4000), size(least, 4000), size(least, 4000), symbolic)

    def stream(kind: str) -> Row:
        return _streams("", size(3000, 16000), size(500, 5000))[kind]

    def convolution(is_depthwise: bool) -> Row:
        channels, side = size(32, 256, 8), size(14, 56, 1)
        filters, groups = (channels, channels) if is_depthwise else (size(32, 256, 8), 1)
        shape = (channels, filters, side, rng.choice([3, 3, 5]), rng.choice([1, 1, 2]))
        return _convolution(Convolution(*shape, groups=groups, batch=size(16, 64, 1)))

    def sums(axis: int) -> Row:
        shape = (size(2000, 16000), size(500, 5000))
        return Row(reduction(shape, axis, "sum"), lambda _, x: x.sum(axis))

    kinds: dict[str, Callable[[], Row]] = {
        "long_softmax": lambda: _softmax(size(1, 8, 1), size(500_000, 4_000_000)),
        "deep_product": lambda: _matmul(size(16, 128), size(16, 128), size(30_000, 500_000)),
        "transposed": lambda: _transposed(odd(), odd(), odd(), *rng.sample([True, False], 2)),
        "short_rows": lambda: _softmax(size(500_000, 2_000_000), size(3, 32, 1)),
        "symbolic": lambda: product(1000, symbolic=True),
        "matmul": lambda: product(500, symbolic=False),
        "dense": lambda: _dense(size(500, 8000), size(256, 4000), size(256, 2000)),
        "conv": lambda: convolution(is_depthwise=False),
        "depthwise": lambda: convolution(is_depthwise=True),
        "attention": lambda: _attention(size(32, 256, 8), size(128, 512), rng.choice([32, 64])),
        "softmax": lambda: stream("softmax"),
        "layer_norm": lambda: stream("layer_norm"),
        "transpose": lambda: stream("transpose"),
        "sums": lambda: sums(rng.randrange(2)),
        "gemv": lambda: _transposed(
            1, size(2000, 12000), size(2000, 12000), False, rng.random() < 0.5
        ),
    }
    names = list(kinds)
    drawn = [(names[i % len(names)], i // len(names)) for i in range(count)]
    return {f"{name}_{number}": kinds[name]() for name, number in drawn}


def rows() -> dict[str, Row]:
    return {
        "matmul_4096": _matmul(4096, 4096, 4096),
        "matmul_1024": _matmul(1024, 1024, 1024),
        **_streams("", 16384, 4096),
        "conv3x3": _convolution(Convolution(64, 64, 56, 3, batch=32)),
        "matmul_odd": _matmul(2039, 2053, 1543),
        "matmul_2048": _matmul(2048, 2048, 2048),
        "matmul_symbolic": _matmul(2048, 2048, 2048, symbolic=True),
        **_streams("_odd", 16381, 3001),
        "softmax_symbolic": _softmax(16384, 4096, symbolic=True),
        "softmax_short": _softmax(262144, 100),
        "conv7x7_odd": _convolution(Convolution(3, 61, 223, 7, stride=2, batch=31)),
        "depthwise": _convolution(Convolution(96, 96, 112, 3, groups=96, batch=32)),
        "gemv": Row(matmul(1, 8192, 8192, transpose_b=True), lambda _, a, b: a @ b.T),
        "column_sums": Row(reduction((16384, 4096), 0, "sum"), lambda _, x: x.sum(0)),
        "long_sums": Row(reduction((3, 2**24 + 1), 1, "sum"), lambda _, x: x.sum(1)),
        "dense_gelu": _dense(4096, 3072, 768),
        "attention": _attention(96, 384, 64),
    }
