"""The rows of the GPU table."""

from __future__ import annotations

import dataclasses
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


def rows() -> dict[str, Row]:
    return {
        "matmul_4096": _matmul(4096, 4096, 4096),
        "matmul_1024": _matmul(1024, 1024, 1024),
        **_streams("", 16384, 4096),
        "conv3x3": _convolution(Convolution(64, 64, 56, 3, batch=32)),
        "matmul_odd": _matmul(2039, 2053, 1543),
        "matmul_symbolic": _matmul(2048, 2048, 2048, symbolic=True),
        **_streams("_odd", 16381, 3001),
        "softmax_symbolic": Row(softmax(16384, 4096, symbolic=True), lambda _, x: x.softmax(1)),
        "softmax_short": Row(softmax(262144, 100), lambda _, x: x.softmax(1)),
        "conv7x7_odd": _convolution(Convolution(3, 61, 223, 7, stride=2, batch=31)),
        "depthwise": _convolution(Convolution(96, 96, 112, 3, groups=96, batch=32)),
        "gemv": Row(matmul(1, 8192, 8192, transpose_b=True), lambda _, a, b: a @ b.T),
        "column_sums": Row(reduction((16384, 4096), 0, "sum"), lambda _, x: x.sum(0)),
        "long_sums": Row(reduction((3, 2**24 + 1), 1, "sum"), lambda _, x: x.sum(1)),
        "dense_gelu": Row(
            dense(4096, 3072, 768, "gelu"),
            lambda t, *args: t.nn.functional.gelu(t.nn.functional.linear(*args)),
        ),
        "attention": Row(attention(96, 384, 64), lambda _, q, k, v: (q @ k.mT).softmax(2) @ v),
    }
