"""Quantised models: exact sums, narrow weights, and the instructions of each target."""

from __future__ import annotations

import platform
import re
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
from small_models import assert_close, built, counts, model, normal, reference, session

import tensorc as tc

F = np.float32
MS = "com.microsoft."
TARGETS = ["cpu", "opencl", *(["x86-64-v2"] if platform.machine() == "x86_64" else [])]


def run(module: tc.Module, *inputs: np.ndarray) -> np.ndarray:
    return module.run(*(tc.array(each, device=module.device) for each in inputs))[0].numpy()


def untyped(text: str, opset: int = 21, **weights: object) -> onnx.ModelProto:
    made = model(text, opset, **weights)
    made.ir_version = 10
    made.graph.output[0].ClearField("type")
    return made


def peer(made: onnx.ModelProto, x: np.ndarray) -> np.ndarray:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(made.SerializeToString(), options).run(None, {"x": x})[0]


def assert_within_a_step(got: np.ndarray, want: np.ndarray) -> None:
    assert (got.shape, got.dtype) == (want.shape, want.dtype)
    assert len(np.unique(want)) > 4
    distance = np.abs(got.astype("i") - want)
    assert distance.max() <= 1 and distance.mean() < 0.02


def integer_product(left: str, right: str, depth: int = 131) -> onnx.ModelProto:
    return untyped(
        f"({left}[n, {depth}] x) => (int32 y) {{ y = MatMulInteger(x, w, a, b) }}",
        w=counts(right, depth, 70),
        a=np.array(3, left),
        b=counts(right, 70),
    )


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("left", ["uint8", "int8"])
@pytest.mark.parametrize("right", ["uint8", "int8"])
def test_integer_products_are_exact(left: str, right: str, target: str, tmp_path: Path) -> None:
    module = built(integer_product(left, right), tmp_path, target)
    w = counts(right, 131, 70).astype("i") - counts(right, 70)
    for x in (counts(left, 1, 131), counts(left, 29, 131)):
        np.testing.assert_array_equal(run(module, x), (x.astype("i") - 3) @ w)


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("channels", "groups"), [(3, 1), (32, 1), (32, 2), (24, 24)])
def test_integer_convolutions_are_exact(
    channels: int, groups: int, target: str, tmp_path: Path
) -> None:
    made = untyped(
        f"""(uint8[1, {channels}, 9, 11] x) => (int32 y) {{
          y = ConvInteger<pads=[1, 1, 1, 1], group={groups}>(x, w, a, b)
        }}""",
        w=counts("int8", 24, channels // groups, 3, 3),
        a=np.uint8(201),
        b=np.int8(-5),
    )
    x = counts("uint8", 1, channels, 9, 11)
    assert_close([run(built(made, tmp_path, target), x)], reference(made, {"x": x}))


def residual_block() -> onnx.ModelProto:
    return untyped(
        """(uint8[1, 32, 12, 12] x) => (uint8 y) {
          a = DequantizeLinear(x, small, middle)
          b = DequantizeLinear<axis=0>(w, scales)
          c = Conv<pads=[1, 1, 1, 1]>(a, b, bias)
          d = QuantizeLinear(c, large, middle)  e = DequantizeLinear(d, large, middle)
          f = Add(e, a)  g = Relu(f)
          h = QuantizeLinear(g, large, low)  i = DequantizeLinear(h, large, low)
          j = MaxPool<kernel_shape=[2, 2]>(i)
          y = QuantizeLinear(j, large, low)
        }""",
        w=counts("int8", 32, 32, 3, 3),
        scales=np.abs(normal(32)) / 2000,
        bias=normal(32),
        small=F(0.0213),
        large=F(0.0571),
        middle=np.uint8(121),
        low=np.uint8(0),
    )


def test_pairs_of_quantize_and_dequantize_become_integer_layers(tmp_path: Path) -> None:
    x = counts("uint8", 1, 32, 12, 12)
    module = built(residual_block(), tmp_path)
    assert_within_a_step(run(module, x), peer(residual_block(), x))
    entry = module.get_source("script").partition("def main")[2]
    assert set(re.findall(r'alloc_buffer\(\(1, .*?\), "(\w+)"', entry)) == {"uint8"}


def blockwise(bits: int = 4, level: int = 4, zeros: str = "", depth: int = 128) -> onnx.ModelProto:
    blocks = -(-depth // 32)
    return untyped(
        f"""(float[n, {depth}] x) => (float y) {{
          y = {MS}MatMulNBits<K={depth}, N=80, bits={bits}, block_size=32, accuracy_level={level}>
            (x, w, scales{zeros})
        }}""",
        w=counts("uint8", 80, blocks, 4 * bits),
        scales=normal(80, blocks),
        packed=counts("uint8", 80, -(-blocks * bits // 8)),
    )


@pytest.mark.parametrize("zeros", ["", ", packed"])
@pytest.mark.parametrize("level", [0, 4])
@pytest.mark.parametrize(("bits", "depth"), [(4, 128), (4, 80), (8, 96)])
def test_blockwise_weights(bits: int, depth: int, level: int, zeros: str) -> None:
    compiled = session(blockwise(bits, level, zeros, depth))
    for rows in (1, 19):
        # Whole steps of each block, so that 8 bits lose nothing.
        x = counts("int8", rows, depth).clip(-127).astype(F)
        x[:, ::32] = 127
        want = peer(blockwise(bits, 0, zeros, depth), x)
        assert_close(compiled.run(None, {"x": x}), [want])


@pytest.mark.parametrize("zeros", ["", ", zeros"])
def test_rows_of_a_blockwise_table(zeros: str) -> None:
    made = untyped(
        f"""(int64[n] x) => (float y) {{
          y = {MS}GatherBlockQuantized<block_size=32>(w, x, scales{zeros})
        }}""",
        w=counts("uint8", 50, 32),
        scales=normal(50, 2),
        zeros=counts("uint8", 50, 1),
    )
    x = np.array([0, 49, -3])
    assert_close(session(made).run(None, {"x": x}), [peer(made, x)])
    with pytest.raises(tc.Error, match="50"):
        session(made).run(None, {"x": x + 1})


@pytest.mark.parametrize(
    ("target", "instruction"),
    [
        ("x86-64-v3", r"vpmadd(wd|ubsw).*%ymm"),
        ("x86-64-v4,cpu=cascadelake", r"vpdpbusd.*%zmm"),
        ("aarch64,cpu=cortex-a76", r"[su]dot\tv"),
        ("aarch64,cpu=neoverse-v1", r"usdot\tv"),
    ],
)
@pytest.mark.parametrize(
    "made",
    [integer_product("uint8", "int8", 128), residual_block(), blockwise()],
    ids=["product", "block", "int4"],
)
def test_each_target_uses_its_dot_products(
    made: onnx.ModelProto, target: str, instruction: str, tmp_path: Path
) -> None:
    assert len(re.findall(instruction, built(made, tmp_path, target).get_source("asm"))) >= 8


@pytest.mark.parametrize(
    "node",
    [
        "QLinearAdd(x, s, z, x, t, z, t, z)",
        "QLinearMul(x, s, z, x, t, z, t, z)",
        "QLinearSigmoid(x, s, z, tiny, low)",
        "QLinearLeakyRelu<alpha=0.3>(x, s, z, t, z)",
        "QLinearSoftmax<axis=1, opset=13>(x, s, z, tiny, low)",
        "QLinearSoftmax<axis=2, opset=11>(x, s, z, tiny, low)",
        "QLinearGlobalAveragePool<channels_last=1>(x, s, z, t, z)",
        "QLinearAveragePool<kernel_shape=[2, 3], pads=[0, 1, 0, 1]>(x, s, z, t, z)",
        "QLinearConcat<axis=1>(t, z, x, s, z, x, t, z)",
        "QLinearWhere(odd, x, s, z, x, t, low, t, z)",
        "QLinearConv<channels_last=1>(x, s, z, w, tiny, low, one, z)",
    ],
)
def test_the_qlinear_operators(node: str) -> None:
    scales = {"s": F(0.0213), "t": F(0.0371), "tiny": F(1 / 256), "one": F(0.43)}
    made = untyped(
        f"(uint8[2, 6, 5, 7] x) => (uint8 y) {{ y = {MS}{node} }}",
        z=np.uint8(121),
        low=np.uint8(0),
        w=counts("uint8", 4, 7, 2, 2),
        odd=np.arange(7) % 2 == 1,
        **scales,
    )
    x = counts("uint8", 2, 6, 5, 7)
    assert_within_a_step(session(made).run(None, {"x": x})[0], peer(made, x))


def test_a_quantised_mean() -> None:
    node = "QLinearReduceMean<axes=[1, 3], keepdims=0>(x, s, z, t, z)"
    text = f"(uint8[9, 6, 5, 7] x) => (uint8 y) {{ y = {MS}{node} }}"
    made = untyped(text, s=F(0.04), t=F(0.01), z=np.uint8(121))
    x = counts("uint8", 9, 6, 5, 7)
    want = np.clip(np.rint((x - 121.0).mean((1, 3)) * 4) + 121, 0, 255).astype("uint8")
    assert_within_a_step(session(made).run(None, {"x": x})[0], want)


@pytest.mark.parametrize(
    "nodes",
    [
        f"y = {MS}DynamicQuantizeMatMul(x, w, scales, zeros, scales)",
        f"q, s, z = DynamicQuantizeLinear(x)  y = {MS}MatMulIntegerToFloat(q, w, s, scales, z)",
        f"q, s, z = DynamicQuantizeLinear(x) y = {MS}QGemm<alpha=2.>(q, s, z, w, scales, zeros, c)",
    ],
)
def test_products_that_give_floats(nodes: str) -> None:
    made = untyped(
        f"(float[n, 40] x) => (float y) {{ {nodes} }}",
        w=counts("int8", 40, 24) // 2,
        scales=normal(24),
        zeros=np.zeros(24, "int8"),
        c=counts("int8", 24).astype("i") * 50,
    )
    assert_close(session(made).run(None, {"x": normal(5, 40)}), [peer(made, normal(5, 40))])


SMALL_FLOATS = ["FLOAT8E4M3FN", "FLOAT8E4M3FNUZ", "FLOAT8E5M2", "FLOAT8E5M2FNUZ", "FLOAT4E2M1"]
SMALL_INTEGERS = ["INT4", "UINT4", "INT2", "UINT2"]


def every_value(name: str, *shape: int) -> np.ndarray:
    dtype = onnx.helper.tensor_dtype_to_np_dtype(getattr(onnx.TensorProto, name))
    bits = int(re.findall(r"\d", name)[0])
    return np.resize(np.arange(2**bits, dtype="uint8"), shape).view(dtype)


@pytest.mark.parametrize("name", SMALL_FLOATS + SMALL_INTEGERS)
@pytest.mark.parametrize("columns", [3, 256])
def test_small_types_are_read(name: str, columns: int) -> None:
    w = every_value(name, 87, columns)
    text = "(float x) => (float y) { a = Transpose(w)  y = DequantizeLinear(a, x) }"
    (got,) = session(untyped(text, 25, w=w)).run(None, {"x": np.array(2, F)})
    np.testing.assert_array_equal(got, w.astype(F).T * 2)


@pytest.mark.parametrize("name", SMALL_FLOATS + SMALL_INTEGERS)
def test_values_are_rounded_to_small_types(name: str) -> None:
    zero = every_value(name)
    known = np.unique(every_value(name, 256).astype(F))
    known = known[np.isfinite(known)]
    x = np.concatenate([known, (known[1:] + known[:-1]) / 2, known * F(1.01), known * 3])
    text = """(float[n] x) => (float y) {
      a = QuantizeLinear(x, one, zero)  y = DequantizeLinear(a, one, zero)
    }"""
    (got,) = session(untyped(text, 25, one=F(1), zero=zero)).run(None, {"x": x})
    inside = (x if name in SMALL_FLOATS else x.round()).clip(known[0], known[-1])
    np.testing.assert_array_equal(got, inside.astype(zero.dtype).astype(F))


@pytest.mark.parametrize(("name", "bits"), [("INT4", 4), ("FLOAT8E4M3FN", 8)])
def test_small_types_stay_small(name: str, bits: int, tmp_path: Path) -> None:
    w = np.random.default_rng(0).choice(every_value(name, 100), (1024, 512))
    made = untyped(
        """(float[n, 1024] x) => (float y) {
          a = DequantizeLinear<axis=0, block_size=128>(w, scales)  y = MatMul(x, a)
        }""",
        w=w,
        scales=normal(8, 512),
    )
    module = built(made, tmp_path)
    module.save(tmp_path / "model.tcmod")
    assert (tmp_path / "model.tcmod").stat().st_size < w.size * bits / 8 + 150_000
    want = normal(3, 1024) @ (w.astype(F) * normal(8, 512).repeat(128, 0))
    assert_close([run(module, normal(3, 1024))], [want])


def test_small_types_take_no_arithmetic_and_leave_no_graph() -> None:
    w = every_value("INT4", 4)
    with pytest.raises(tc.Error, match="Add 'y': it does not take int4"):
        session(untyped("(float x) => (float y) { y = Add(w, w) }", w=w))
    with pytest.raises(tc.Error, match="'y' is of int4"):
        session(untyped("(float x) => (float y) { y = Identity(w) }", w=w))
