"""Operators, where their meaning depends on the opset or on a size."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import pytest
from small_models import assert_close, assert_one_module_serves, model, normal, session

from tools.docs import operators

LAST = np.iinfo("int64").max

# Each reads x of [n, 4, m], and is run for several n and m.
ANY_SIZE: dict[str, tuple[str, dict[str, Any]]] = {
    "slice": (
        "y = Slice(x, starts, ends, axes, steps)",
        {"starts": [-2, -1], "ends": [LAST, -LAST], "axes": [0, -1], "steps": [1, -2]},
    ),
    "flatten": ("t = Transpose(x)  y = Flatten<axis=2>(t)", {}),
    "concat": ("a, b = Split<axis=1, num_outputs=2>(x)  y = Concat<axis=2>(b, a, b)", {}),
    "reflect": ('y = Pad<mode="reflect">(x, pads)', {"pads": [0, 1, 2, 0, 3, 1]}),
    "mask": (
        """shape = Shape(x)  m = Gather(shape, two)  r = Range(zero, m, one)
           f = Cast<to=1>(r)  s = Add(x, f)  y = Trilu<upper=0>(s)""",
        {"zero": 0, "one": 1, "two": 2},
    ),
    "same": (
        'y = Conv<auto_pad="SAME_LOWER", strides=[2], group=2>(x, w)',
        {"w": normal(6, 2, 4)},
    ),
    "transposed": (
        "y = ConvTranspose<strides=[3], pads=[1, 2], output_padding=[1]>(x, w, b)",
        {"w": normal(4, 3, 5), "b": normal(3)},
    ),
    "average": ("y = AveragePool<kernel_shape=[3], strides=[2], pads=[1, 1], ceil_mode=1>(x)", {}),
    "resize": ('y = Resize<mode="linear">(x, "", scales)', {"scales": np.float32([1, 1, 2])}),
    "top": ("y, at = TopK(x, k)", {"k": [3]}),
    "scan": ("y = CumSum<exclusive=1, reverse=1>(x, axis)", {"axis": -1}),
    "einsum": ('y = Einsum<equation="...ij,...kj,kl">(x, x, w)', {"w": normal(4, 2)}),
}


@pytest.mark.parametrize("name", ANY_SIZE)
def test_an_operator_takes_any_size(name: str) -> None:
    body, weights = ANY_SIZE[name]
    made = model(f"(float[n, 4, m] x) => (float y) {{ {body} }}", **weights)
    assert_one_module_serves(made, *({"x": normal(n, 4, m)} for n, m in [(1, 3), (2, 8), (5, 21)]))


def run(text: str, opset: int, **feeds: Any) -> list[np.ndarray]:
    return session(model(text, opset)).run(None, feeds)


@pytest.mark.parametrize(("opset", "axes"), [(11, (1, 2)), (13, (2,))])
def test_softmax_has_the_rows_of_its_opset(opset: int, axes: tuple[int, ...]) -> None:
    x = normal(2, 3, 4)
    got = run("(float[2, 3, 4] x) => (float y) { y = Softmax(x) }", opset, x=x)
    assert_close(got, [np.exp(x) / np.exp(x).sum(axes, keepdims=True)])


def test_attributes_of_old_opsets_have_their_meaning() -> None:
    x = normal(1, 6)
    text = """(float[1, 6] x) => (float y) {
      a = Slice<starts=[1], ends=[-1], axes=[1]>(x)
      b = Pad<pads=[0, 1, 0, 0], value=9.0>(a)
      c = Clip<max=0.5>(b)
      d = Upsample<scales=[1.0, 2.0]>(c)
      y = Squeeze<axes=[0]>(d)
    }"""
    want = np.minimum(np.float32([9, *x[0, 1:-1]]), 0.5).repeat(2)
    assert_close(run(text, 7, x=x), [want])


def test_integers_divide_towards_zero_and_mod_follows_the_divisor() -> None:
    text = "(int32[4] a, int32[4] b) => (int32 q, int32 r) { q = Div(a, b)  r = Mod(a, b) }"
    got = run(text, 18, a=[7, -7, 7, -7], b=[2, 2, -2, -2])
    assert [each.tolist() for each in got] == [[3, -3, -3, 3], [1, 1, -1, -1]]


def test_empty_tensors_and_scalars() -> None:
    text = "(float[n, 3] x) => (float s, float y) { s = ReduceSum<keepdims=0>(x)  y = Add(x, s) }"
    assert_close(run(text, 18, x=normal(0, 3)), [np.zeros((), "float32"), normal(0, 3)])


def test_half_floats_are_summed_in_float32() -> None:
    text = "(float16[n] x) => (float16 y) { y = ReduceSum<keepdims=0>(x) }"
    assert run(text, 18, x=np.ones(5000, "float16"))[0] == 5000


def test_integer_products_are_exact() -> None:
    a = np.random.default_rng(0).choice(np.uint8([0, 255]), (3, 300))
    b = np.random.default_rng(1).choice(np.int8([-128, 127]), (300, 5))
    text = "(uint8[n, 300] a, uint8 zero) => (int32 y) { y = MatMulInteger(a, b, zero) }"
    got = session(model(text, b=b)).run(None, {"a": a, "zero": np.uint8(7)})
    assert_close(got, [(a.astype("int32") - 7) @ b.astype("int32")])


def test_weights_of_four_bits_have_a_scale_and_a_zero_point_for_each_block() -> None:
    rng = np.random.default_rng(0)
    steps, zeros = rng.integers(16, size=(5, 3, 16)), rng.integers(16, size=(5, 4))
    made = model(
        """(float[n, 40] x) => (float y) {
          y = com.microsoft.MatMulNBits<K=40, N=5, bits=4, block_size=16>(x, w, scales, zeros)
        }""",
        w=np.uint8(steps[..., ::2] + 16 * steps[..., 1::2]),
        scales=normal(15),
        zeros=np.uint8(zeros[:, ::2] + 16 * zeros[:, 1::2]),
    )
    weights = np.float32(steps - zeros[:, :3, None]) * normal(15).reshape(5, 3, 1)
    want = normal(3, 40) @ weights.reshape(5, 48)[:, :40].T
    assert_close(session(made).run(None, {"x": normal(3, 40)}), [want])


def test_attention_shares_heads_and_appends_to_its_cache() -> None:
    made = model(
        """(float[1, 4, s, 8] q, float[1, 2, s, 8] k, float[1, 2, p, 8] past, int64[1, s] at)
        => (float y, float keys, float values) {
          turned = RotaryEmbedding(q, cos, sin, at)
          y, keys, values = Attention<is_causal=1>(turned, k, k, "", past, past)
        }""",
        23,
        cos=np.cos(normal(20, 4)),
        sin=np.sin(normal(20, 4)),
    )
    calls = [
        {"q": normal(1, 4, s, 8), "k": normal(1, 2, s, 8), "past": normal(1, 2, p, 8)}
        | {"at": np.arange(p, p + s)[None]}
        for s, p in [(5, 0), (1, 9)]
    ]
    assert_one_module_serves(made, *calls)


def test_the_manual_lists_the_operators_that_are_supported() -> None:
    assert Path("docs/operators.md").read_text() == operators.page()
