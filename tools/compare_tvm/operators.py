"""Calls of TVM's operator library, with the inputs that each takes."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any

from tvm import topi

# What a named dimension is in the call.
SIZES = {"n": 37, "m": 19}


@dataclasses.dataclass(frozen=True)
class Input:
    shape: tuple[int | str, ...]
    dtype: str = "float32"
    low: float = -2
    high: float = 2


@dataclasses.dataclass(frozen=True)
class Operator:
    build: Callable[..., Any]
    inputs: tuple[Input, ...]


def _of(build: Callable[..., Any], *inputs: Input) -> Operator:
    return Operator(build, inputs)


def _f32(*shape: int | str) -> Input:
    return Input(shape)


def _indices(bound: int, *shape: int) -> Input:
    return Input(shape, "int32", 0, bound)


MATRIX = _f32(13, 35)
ROWS = _f32("n", "m")
IMAGE = _f32(2, 8, 11, 14)
POSITIVE = Input((13, 35), low=0.1, high=9)
INTEGERS = Input((13, 35), "int32", -99, 99)
DIVISORS = Input((13, 35), "int32", 1, 9)
nn = topi.nn

OPERATORS = {
    "add": _of(topi.add, IMAGE, _f32(8, 1, 14)),
    "multiply_symbolic": _of(topi.multiply, ROWS, _f32("m")),
    "divide": _of(topi.divide, MATRIX, POSITIVE),
    "power": _of(topi.power, POSITIVE, MATRIX),
    "floor_divide": _of(topi.floor_divide, INTEGERS, DIVISORS),
    "floor_mod": _of(topi.floor_mod, INTEGERS, DIVISORS),
    "mod": _of(topi.mod, INTEGERS, DIVISORS),
    "right_shift": _of(topi.right_shift, INTEGERS, DIVISORS),
    "bitwise_xor": _of(topi.bitwise_xor, INTEGERS, INTEGERS),
    "greater": _of(topi.greater, MATRIX, MATRIX),
    "where": _of(topi.where, Input((13, 35), "bool", 0, 2), MATRIX, MATRIX),
    "cast": _of(lambda x: topi.cast(x, "int8"), POSITIVE),
    "cast_half": _of(lambda x: topi.cast(x, "float16"), MATRIX),
    "clip": _of(lambda x: topi.clip(x, -0.5, 1.0), MATRIX),
    "sign": _of(topi.sign, MATRIX),
    "erf": _of(topi.erf, MATRIX),
    "tanh_double": _of(topi.tanh, Input((13, 35), "float64")),
    "sigmoid": _of(topi.sigmoid, MATRIX),
    "rsqrt": _of(topi.rsqrt, POSITIVE),
    "fast_exp": _of(topi.fast_exp, MATRIX),
    "fast_erf": _of(topi.fast_erf, MATRIX),
    "isinf": _of(topi.isinf, MATRIX),
    "leaky_relu": _of(lambda x: nn.leaky_relu(x, 0.1), MATRIX),
    "prelu": _of(nn.prelu, IMAGE, _f32(8)),
    "sum": _of(lambda x: topi.sum(x, axis=(0, 2)), IMAGE),
    "sum_all": _of(topi.sum, ROWS),
    "max": _of(lambda x: topi.max(x, axis=1, keepdims=True), ROWS),
    "prod": _of(lambda x: topi.prod(x, axis=0), MATRIX),
    "any": _of(lambda x: topi.any(x, axis=1), Input((40, 3), "bool", 0, 2)),
    "argmax": _of(lambda x: topi.argmax(x, axis=1), ROWS),
    "argmin_last": _of(lambda x: topi.argmin(x, axis=0, select_last_index=True), DIVISORS),
    "cumsum": _of(lambda x: topi.cumsum(x, axis=1), IMAGE),
    "transpose": _of(lambda x: topi.transpose(x, (0, 3, 1, 2)), IMAGE),
    "reshape": _of(lambda x: topi.reshape(x, (7, 16, 22)), IMAGE),
    "concatenate": _of(lambda x, y: topi.concatenate([x, y], 1), MATRIX, _f32(13, 4)),
    "split": _of(lambda x: topi.split(x, [3, 20], 1), MATRIX),
    "stack": _of(lambda x, y: topi.stack([x, y], 0), MATRIX, MATRIX),
    "flip": _of(lambda x: topi.flip(x, 1), ROWS),
    "tile": _of(lambda x: topi.tile(x, (2, 3)), MATRIX),
    "repeat": _of(lambda x: topi.repeat(x, 3, 0), MATRIX),
    "take": _of(lambda x, i: topi.take(x, i, axis=1, mode="wrap"), MATRIX, _indices(99, 6)),
    "gather": _of(lambda x, i: topi.gather(x, 1, i), MATRIX, _indices(35, 13, 5)),
    "gather_nd": _of(topi.gather_nd, MATRIX, _indices(13, 2, 9)),
    "pad": _of(lambda x: nn.pad(x, (0, 0, 1, 2), (0, 0, 3, 0), 0.5), IMAGE),
    "mirror_pad": _of(lambda x: nn.mirror_pad(x, (0, 0, 2, 2), (0, 0, 1, 3)), IMAGE),
    "dilate": _of(lambda x: nn.dilate(x, (1, 1, 2, 3)), IMAGE),
    "depth_to_space": _of(lambda x: nn.depth_to_space(x, 2), IMAGE),
    "matmul": _of(topi.matmul, _f32(67, 45), _f32(45, 131)),
    "matmul_symbolic": _of(lambda x, y: topi.matmul(x, y, transp_b=True), ROWS, ROWS),
    "dense": _of(nn.dense, MATRIX, _f32(70, 35), _f32(70)),
    "dense_int8": _of(
        lambda x, w: nn.dense(x, w, out_dtype="int32"),
        Input((33, 40), "int8", -128, 128),
        Input((50, 40), "int8", -128, 128),
    ),
    "batch_matmul": _of(nn.batch_matmul, _f32(3, 33, 20), _f32(3, 41, 20)),
    "tensordot": _of(lambda x, y: topi.tensordot(x, y, 2), IMAGE, _f32(11, 14, 5)),
    "conv1d": _of(lambda x, w: nn.conv1d_ncw(x, w, 2, 1, 1), _f32(2, 5, 40), _f32(7, 5, 3)),
    "conv2d_nchw": _of(lambda x, w: nn.conv2d_nchw(x, w, 1, 1, 1), IMAGE, _f32(20, 8, 3, 3)),
    "conv2d_nhwc": _of(lambda x, w: nn.conv2d_nhwc(x, w, 2, 2, 2), IMAGE, _f32(3, 3, 14, 9)),
    "group_conv2d": _of(
        lambda x, w: nn.group_conv2d_nchw(x, w, 1, 1, 1, 2), IMAGE, _f32(6, 4, 3, 3)
    ),
    "depthwise_conv2d": _of(
        lambda x, w: nn.depthwise_conv2d_nchw(x, w, 1, 1, 1), IMAGE, _f32(8, 2, 3, 3)
    ),
    "conv2d_transpose": _of(
        lambda x, w: nn.conv2d_transpose_nchw(x, w, (2, 2), 1, "float32", (0, 0)),
        IMAGE,
        _f32(8, 5, 3, 3),
    ),
    "max_pool": _of(lambda x: nn.pool2d(x, (3, 3), (2, 2), (1, 1), (1, 1, 1, 1), "max"), IMAGE),
    "avg_pool": _of(
        lambda x: nn.pool2d(
            x, (2, 3), (2, 1), (1, 1), (1, 1, 1, 1), "avg", count_include_pad=False
        ),
        IMAGE,
    ),
    "adaptive_pool": _of(lambda x: nn.adaptive_pool(x, (3, 4), "avg"), IMAGE),
    "resize_linear": _of(lambda x: topi.image.resize2d(x, [0.0] * 4, (17, 9)), IMAGE),
    "upsampling": _of(lambda x: nn.upsampling(x, 2, 2), IMAGE),
    "softmax": _of(nn.softmax, ROWS),
    "log_softmax": _of(nn.log_softmax, MATRIX),
    "layer_norm": _of(lambda x, g, b: nn.layer_norm(x, g, b, [1]), MATRIX, _f32(35), _f32(35)),
    "rms_norm": _of(lambda x, g: nn.rms_norm(x, g, [1]), MATRIX, _f32(35)),
    "group_norm": _of(
        lambda x, g, b: nn.group_norm(x, g, b, 2, 1, [2, 3]), IMAGE, _f32(8), _f32(8)
    ),
    "lrn": _of(lambda x: nn.lrn(x, 3), IMAGE),
}
