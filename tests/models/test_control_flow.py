"""Sizes from data, branches, loops and sequences, each in one module for all its calls."""

from __future__ import annotations

import pickle
from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import assert_agrees_with_peer, assert_close, model, normal, session

import tensorc as tc

# Each reads x of [n, 4] and the number k.
BODIES = {
    "nonzero": "p = Greater(x, z)  at = NonZero(p)  t = Transpose(at)  y = GatherND(x, t)",
    "range": """m = ReduceMax<keepdims=0>(x)  c = Cast<to=7>(m)  e = Add(c, k)
        r = Range(zero, e, one)  y = Cast<to=1>(r)""",
    "reshape": """u = Unsqueeze(k, first)  v = Sub(u, second)  s = Concat<axis=0>(v, rest)
        t = Tile(x, twelve)  y = Reshape(t, s)""",
    "slice": "u = Unsqueeze(k, first)  b = Neg(u)  y = Slice(x, b, far, first)",
    "stretch": "u = Unsqueeze(k, first)  s = Concat<axis=0>(u, second, second)  y = Expand(x, s)",
    "branch": """s = ReduceSum<keepdims=0>(x)  c = Less(s, z)
        y = If(c) <then_branch = a () => (float[?, ?] t) { t = MatMul(x, w) },
                   else_branch = b () => (float[?, ?] e) { e = Concat<axis=0>(x, x) }>""",
    "growing": """y = Loop(k, yes, x) <body = b (int64 i, bool c, float[?, 4] v)
        => (bool d, float[?, 4] u) {
        d = Identity(c)  t = MatMul(v, w)  u = Concat<axis=0>(t, x) }>""",
    "until": """last, y = Loop("", yes, z) <body = b (int64 i, bool c, float v)
        => (bool d, float u, float[?, 4] item) {
          u = Add(v, half)  e = Mul(k, five)  d = Less(i, e)  item = Mul(x, u) }>""",
    "scan": """last, y = Scan(row, x) <num_scan_inputs=1, scan_input_directions=[1],
        scan_output_axes=[1],
        body = b (float[4] h, float[4] v) => (float[4] g, float[4] o) {
          m = MatMul(h, w)  a = Add(m, v)  g = Tanh(a)  o = Neg(g) }>""",
    "list": """s = SplitToSequence<axis=1, keepdims=0>(x)  a = SequenceAt(s, k)
        t = SequenceErase(s, one)
        u = SequenceInsert(t, a, zero)  y = ConcatFromSequence<axis=0, new_axis=1>(u)""",
    "appending": """e = SequenceEmpty()  count = Add(k, one)
        s = Loop(count, yes, e) <body = b (int64 i, bool c, seq(float[?, 4]) v)
        => (bool d, seq(float[?, 4]) u) {
          d = Identity(c)  j = Unsqueeze(i, first)  p = Slice(x, first, j)
          u = SequenceInsert(v, p) }>
        y = ConcatFromSequence<axis=0>(s)""",
    "pieces": """s = SplitToSequence(x, two)
        t = SequenceMap(s) <body = b (float[?, 4] v) => (float[?, 4] u) { u = Softmax<axis=0>(v) }>
        y = ConcatFromSequence<axis=0>(t)""",
    "optional": """c = Less(k, two)
        o = If(c) <then_branch = a () => (optional(float[?, 4]) t) {
                     t = Optional<type=float[?, 4]>() },
                   else_branch = b () => (optional(float[?, 4]) e) { e = Optional(x) }>
        h = OptionalHasElement(o)
        y = If(h) <then_branch = a () => (float[?, 4] g) { g = OptionalGetElement(o) },
                   else_branch = b () => (float[?, 4] f) { f = Neg(w) }>""",
}
CONSTANTS = {
    "zero": 0,
    "one": 1,
    "two": 2,
    "five": 5,
    "z": np.float32(0),
    "half": np.float32(0.5),
} | {
    "first": [0],
    "second": [1],
    "rest": [2, 2],
    "far": [2**62],
    "twelve": [1, 1],
    "yes": True,
    "w": normal(4, 4),
    "row": normal(4),
}


def model_of(name: str) -> onnx.ModelProto:
    return model(f"(float[n, 4] x, int64 k) => (float y) {{ {BODIES[name]} }}", **CONSTANTS)


def calls_of(name: str) -> list[dict[str, np.ndarray]]:
    pairs = [(5, 0), (2, 3), (1, 2)] if name == "reshape" else [(1, 0), (5, 3), (2, 1), (7, 2)]
    return [{"x": normal(n, 4), "k": np.array(k)} for n, k in pairs]


@pytest.mark.parametrize("provider", ["CPUExecutionProvider", "OpenCLExecutionProvider"])
@pytest.mark.parametrize("name", BODIES)
def test_one_module_follows_the_data(name: str, provider: str) -> None:
    assert_agrees_with_peer(model_of(name), *calls_of(name), provider=provider)


@pytest.mark.parametrize("name", BODIES)
def test_the_interpreter_does_the_same(name: str, tmp_path: Path) -> None:
    onnx.save(model_of(name), tmp_path / "model.onnx")
    interpreted, compiled = tc.build(tmp_path / "model.onnx", "interp"), session(model_of(name))
    for feeds in calls_of(name):
        got = [each.numpy() for each in interpreted.run(*feeds.values())]
        assert_close(got, compiled.run(None, feeds))


def test_the_caller_may_pass_an_output_of_the_right_shape(tmp_path: Path) -> None:
    onnx.save(model_of("nonzero"), tmp_path / "model.onnx")
    function = pickle.loads(pickle.dumps(tc.build(tmp_path / "model.onnx")["main"]))
    x = np.float32([[1, -1, 2, -1]])
    y = np.empty(2, "float32")
    function(x, np.array(0), y)
    assert list(y) == [1, 2] and function.params[2].type == "float32[?]"
    with pytest.raises(tc.Error, match="'y': dimension 0 is 3, but the data makes it 2"):
        function(x, np.array(0), np.empty(3, "float32"))
    with pytest.raises(tc.Error, match="'y': it is none"):
        function(x, np.array(0), None)


def test_sides_of_different_rank_are_compiled_when_first_taken() -> None:
    made = model(
        """(float[n] x) => (float y) {
      s = ReduceSum<keepdims=0>(x)  c = Less(s, z)
      y = If(c) <then_branch = a () => (float t) { t = Identity(s) },
                 else_branch = b () => (float[n] e) { e = Neg(x) }> }""",
        z=np.float32(0),
    )
    either, ones = session(made), np.ones(100, "float32")
    for x, want in [(ones, -ones), (-ones, np.float32(-100)), (ones, -ones)]:
        assert_close(either.run(None, {"x": x}), [np.asarray(want)])


def test_a_shape_from_data_cannot_wrap() -> None:
    made = model("(float[n] x, int64[2] s) => (float y) { t = Reshape(x, s)  y = ReduceSum(t) }")
    with pytest.raises(tc.Error, match="Reshape 't'"):
        session(made).run(None, {"x": normal(0), "s": np.array([2**32, 2**32])})


def test_random_numbers_are_well_distributed_and_repeat_only_with_a_seed() -> None:
    made = model(
        """(float[n] x) => (float a, float b, float c, int32 d) {
      a = RandomNormalLike<mean=1.0, scale=2.0>(x)  b = RandomUniformLike<seed=3.0, high=2.0>(x)
      c = Bernoulli(x)  d = Multinomial<sample_size=40000>(logits) }""",
        logits=np.log(np.float32([[1, 3, 4]])),
    )
    feeds = {"x": np.full(40000, 0.25, "float32")}
    first, second = session(made), session(made)
    a, b, c, d = first.run(None, feeds)
    moments = [a.mean(), a.std(), np.mean(abs(a - 1) > 2), b.mean(), b.std(), c.mean()]
    np.testing.assert_allclose(moments, [1, 2, 0.317, 1, 3**-0.5, 0.25], rtol=0.04)
    np.testing.assert_allclose(np.bincount(d[0]) / 40000, [0.125, 0.375, 0.5], rtol=0.05)
    assert abs(np.corrcoef([a[1:], a[:-1], b[1:], c[1:]]) - np.eye(4)).max() < 0.025
    again, anew = first.run(None, feeds), second.run(None, feeds)
    assert not np.array_equal(again[1], b) and np.array_equal(anew[1], b)
    assert not np.array_equal(anew[0], a)
