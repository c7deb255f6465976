"""Whole networks: one module for all sizes, on every target."""

from __future__ import annotations

import math
import multiprocessing
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import (
    assert_close,
    assert_one_module_serves,
    encoder,
    model,
    normal,
    reference,
    residual_network,
    session,
)

import tensorc as tc
import tensorc.onnx as ort


def ids(batch: int, length: int) -> dict[str, np.ndarray]:
    return {"ids": np.random.default_rng(length).integers(-100, 100, (batch, length))}


def script_of(made: onnx.ModelProto, folder: Path) -> str:
    onnx.save(made, folder / "model.onnx")
    return tc.build(folder / "model.onnx", "interp", schedule="none").get_source("script")


def test_a_residual_network_takes_any_image() -> None:
    shapes = [(1, 3, 16, 16), (3, 3, 9, 21), (1, 3, 1, 1)]
    assert_one_module_serves(residual_network(), *({"image": normal(*s)} for s in shapes))


def test_an_encoder_takes_any_batch_and_length() -> None:
    assert_one_module_serves(encoder(2), ids(1, 1), ids(1, 12), ids(3, 37))


def test_equal_layers_share_their_kernels(tmp_path: Path) -> None:
    # Only the first and the last layer meet tensors in the model's own layout.
    three, nine = script_of(encoder(3), tmp_path), script_of(encoder(9), tmp_path)
    assert nine.count("def kernel") == three.count("def kernel") <= 6
    # The lookup; then for each layer a product with weights, and attention with its norm.
    assert len(re.findall(r"^    kernel\d+\(", nine, re.M)) == 1 + 9 * 2


def test_activations_between_convolutions_are_channels_last(tmp_path: Path) -> None:
    made = model(
        """(float[1, 3, 9, 7] x) => (float[1, 5, 9, 7] y) {
          a = Conv(x, first)  b = Relu(a)  y = Conv(b, second)
        }""",
        first=normal(32, 3, 1, 1),
        second=normal(5, 32, 1, 1),
    )
    entry = script_of(made, tmp_path).partition("def main")[2]
    assert re.findall(r"alloc_buffer\(\((.*?)\)", entry) == ["1, 9, 7, 32"]


def test_the_interpreter_runs_a_model_whose_dimensions_are_fixed(tmp_path: Path) -> None:
    made, feeds = encoder(1), ids(2, 5)
    onnx.save(made, tmp_path / "model.onnx")
    module = tc.build(str(tmp_path / "model.onnx"), "interp", dims={"length": 5})
    assert [p.type for p in module["main"].params] == ["int64[batch, 5]", "float32[batch, 5, 16]"]
    out = np.empty((2, 5, 16), "float32")
    module(feeds["ids"], out)
    assert_close([out], reference(made, feeds))


def test_opencl_runs_a_model() -> None:
    layers = "a = MatMul(x, w)  b = MatMul(a, w)  c = MatMul(b, w)  y = MatMul(c, w)"
    made = model(f"(float[2, 3] x) => (float[2, 3] y) {{ {layers} }}", w=normal(3, 3))
    feeds = {"x": normal(2, 3)}
    assert_close(session(made, "OpenCLExecutionProvider").run(None, feeds), reference(made, feeds))


def test_a_session_serves_threads_and_pickles() -> None:
    made = model("(float[n, 4] x) => (float[n, 3] y) { y = MatMul(x, w) }", w=normal(4, 3))
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    copy = pickle.loads(pickle.dumps(ort.InferenceSession(made.SerializeToString(), options)))
    inputs = [normal(4, n).T for n in range(16)]
    with ThreadPoolExecutor(8) as pool:
        got = list(pool.map(lambda x: copy.run(["y"], {"x": x})[0], inputs))
    assert_close(got, [x @ normal(4, 3) for x in inputs])


def test_a_result_is_reused_only_once_no_view_of_it_is_left() -> None:
    negate, x = session(model("(float[n] x) => (float[n] y) { y = Neg(x) }")), normal(50_000)
    (first,) = negate.run(None, {"x": x})
    address, view = first.ctypes.data, first[::2][1:]
    del first
    others = [negate.run(None, {"x": x * 2})[0] for _ in range(3)]
    np.testing.assert_array_equal(view, -x[2::2])
    assert view.flags.writeable and len({address, *(each.ctypes.data for each in others)}) == 4
    del view
    assert negate.run(None, {"x": x[1:]})[0].ctypes.data == address


def test_a_session_works_after_fork() -> None:
    x, w = normal(300, 256), normal(256, 256)
    layer = session(model("(float[n, 256] x) => (float y) { y = MatMul(x, w) }", w=w))

    def check() -> None:
        assert_close(layer.run(None, {"x": x}), [x @ w])

    check()
    child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    check()


@pytest.mark.parametrize(
    ("dtype", "error"), [("float16", 2e-3), ("bfloat16", 2e-2), ("float64", 1e-12)]
)
def test_a_model_may_be_of_any_float_type(dtype: str, error: float) -> None:
    def network(dtype: str) -> onnx.ModelProto:
        made = model(
            f"""({dtype.replace("float64", "double")}[n, 3, 9, 9] x) => (float y) {{
              a = Conv<pads=[1, 1, 1, 1]>(x, w)  b = Gelu(a)  c = Flatten(b)
              d = LayerNormalization(c, scale)  e = MatMul(d, classes)  y = Tanh(e)
            }}""",
            opset=22,
            **{name: value.astype(dtype) for name, value in weights.items()},
        )
        made.graph.output[0].ClearField("type")
        return made

    drawn = {"w": normal(8, 3, 3, 3), "scale": normal(648), "classes": normal(648, 5) / 32}
    weights = {name: value.astype(dtype) for name, value in drawn.items()}
    x = normal(2, 3, 9, 9).astype(dtype)
    (got,) = session(network(dtype)).run(None, {"x": x})
    padded = np.pad(x.astype("d"), [(0, 0), (0, 0), (1, 1), (1, 1)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), (2, 3))
    a = np.einsum("nchwij,ocij->nohw", windows, weights["w"].astype("d")).reshape(2, -1)
    c = a * (1 + np.vectorize(math.erf)(a / math.sqrt(2))) / 2
    d = (c - c.mean(1, keepdims=True)) / np.sqrt(c.var(1, keepdims=True) + np.float32(1e-5))
    want = np.tanh(d * weights["scale"].astype("d") @ weights["classes"].astype("d"))
    assert got.dtype == dtype
    np.testing.assert_allclose(got.astype("d"), want, atol=error)


def test_a_session_describes_its_model() -> None:
    made = model("(float[n, ?] x) => (float[n, ?] y, float[n, ?] x) { y = Identity(x) }")
    onnx.helper.set_model_props(made, {"character": "a\nb"})
    described = session(made)
    assert described.get_inputs() == [ort.NodeArg("x", "tensor(float)", ["n", None])]
    assert [output.name for output in described.get_outputs()] == ["y", "x"]
    assert described.get_modelmeta().custom_metadata_map == {"character": "a\nb"}
    assert_close(described.run(None, {"x": normal(2, 3)}), [normal(2, 3)] * 2)


def test_a_size_that_only_the_call_makes_1_is_broadcast() -> None:
    added = session(model("(float[n] a, float[m] b) => (float[?] c) { c = Add(a, b) }"))
    for n, m in [(3, 3), (3, 1), (1, 4)]:
        assert_close(added.run(None, {"a": normal(n), "b": normal(m)}), [normal(n) + normal(m)])
    with pytest.raises(tc.Error, match="Add 'c': broadcast dimensions must be equal.* 3 and 2"):
        added.run(None, {"a": normal(3), "b": normal(2)})


def test_a_size_that_must_be_1_is_broadcast() -> None:
    text = "(float[n, 2] x) => (float y) { a = Concat<axis=1>(x, row)  y = Mul(x, rows) }"
    assert_one_module_serves(model(text, row=normal(1, 2), rows=normal(3, 2)), {"x": normal(1, 2)})


def test_shapes_computed_in_int32_stay_symbolic() -> None:
    made = model(
        """(float[n, 4] x) => (float y) {
          a = Shape(x)  b = Cast<to=6>(a)  c = Mul(b, times)  d = Div(c, over)  e = Cast<to=7>(d)
          y = Reshape(x, e)
        }""",
        times=np.int32([2, 1]),
        over=np.int32([1, 2]),
    )
    assert_one_module_serves(made, {"x": normal(1, 4)}, {"x": normal(5, 4)})


def test_values_that_decide_an_axis_are_compiled_in() -> None:
    summed = session(
        model("(float[2, 3] x, int64[1] axes) => (float y) { y = ReduceSum(x, axes) }")
    )
    for axis in [0, 1, 0]:
        got = summed.run(None, {"x": normal(2, 3), "axes": np.array([axis])})
        assert_close(got, [normal(2, 3).sum(axis, keepdims=True)])
    assert len(summed._specialised) == 2


def test_an_initializer_that_is_an_input_can_be_overridden() -> None:
    made = model("(float[2] x, float[2] w) => (float[2] y) { y = Mul(x, w) }", w=normal(2))
    scaled = session(made)
    x = np.array([2, 3], "float32")
    assert [each.name for each in scaled.get_inputs()] == ["x"]
    assert_close(scaled.run(None, {"x": x}), [x * normal(2)])
    assert_close(scaled.run(None, {"x": x, "w": x}), [x * x])


def test_branches_on_shapes_and_functions_of_the_model_are_inlined() -> None:
    made = model(
        """(float[2, 3] x) => (float[2, 3] y) {
          size = Size(x)
          is_large = Greater(size, five)
          y = If(is_large) <
            then_branch = a () => (float[2, 3] t) { t = own.Leaky<slope=0.5>(x) },
            else_branch = b () => (float[2, 3] e) { e = Neg(x) }>
        }
        <domain: "own", opset_import: ["": 18]>
        Leaky<slope>(v) => (w) { w = LeakyRelu<alpha: float = @slope>(v) }""",
        five=5,
    )
    x = normal(2, 3)
    assert_close(session(made).run(None, {"x": x}), [np.where(x < 0, x / 2, x)])
