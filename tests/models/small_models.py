"""Builds ONNX models from the standard's text syntax, and compares with its reference."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx.reference import ReferenceEvaluator

import tensorc as tc
import tensorc.onnx as ort

Feeds = Mapping[str, np.ndarray]


def normal(*shape: int) -> np.ndarray:
    return np.random.default_rng([len(shape), *shape]).standard_normal(shape, "float32")


def counts(dtype: str, *shape: int) -> np.ndarray:
    """Many are at the ends of the type."""
    ends = np.iinfo(dtype)
    drawn = np.random.default_rng(shape).integers(ends.min - 128, ends.max + 128, shape)
    return drawn.clip(ends.min, ends.max).astype(dtype)


def model(text: str, opset: int = 18, **weights: Any) -> onnx.ModelProto:
    """`text` is a graph with no name: "(float[n] x) => (float[n] y) { y = Relu(x) }"."""
    opsets = f'"": {opset}, "com.microsoft": 1, "own": 1'
    made = onnx.parser.parse_model(f"<opset_import: [{opsets}]> g {text}")
    for name, value in weights.items():
        made.graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value), name))
    return made


def session(made: onnx.ModelProto, provider: str = "CPUExecutionProvider") -> ort.InferenceSession:
    return ort.InferenceSession(made.SerializeToString(), providers=[provider])


def built(made: onnx.ModelProto, folder: Path, target: str = "cpu") -> tc.Module:
    onnx.save(made, folder / "model.onnx")
    return tc.build(folder / "model.onnx", target)


def assert_close(got: list[np.ndarray], want: list[np.ndarray]) -> None:
    assert [(g.shape, g.dtype) for g in got] == [(w.shape, w.dtype) for w in want]
    for g, w in zip(got, want, strict=True):
        if w.dtype.kind == "f":
            scale = np.abs(w[np.isfinite(w)]).max(initial=1)
            np.testing.assert_allclose(g, w, rtol=1e-4, atol=1e-5 * scale)
        else:
            np.testing.assert_array_equal(g, w)


def reference(made: onnx.ModelProto, feeds: Feeds) -> list[np.ndarray]:
    return [np.asarray(value) for value in ReferenceEvaluator(made).run(None, dict(feeds))]


def assert_one_module_serves(made: onnx.ModelProto, *calls: Feeds) -> None:
    compiled = session(made)
    for feeds in calls:
        assert_close(compiled.run(None, feeds), reference(made, feeds))
    assert not compiled._specialised


def assert_agrees_with_peer(
    made: onnx.ModelProto, *calls: Feeds, provider: str = "CPUExecutionProvider"
) -> None:
    """With ONNX Runtime, and with one module for all the calls."""
    made.ir_version = 10
    for output in made.graph.output:
        output.type.tensor_type.ClearField("shape")
    peer, compiled = onnxruntime.InferenceSession(made.SerializeToString()), session(made, provider)
    for feeds in calls:
        assert_close(compiled.run(None, feeds), peer.run(None, dict(feeds)))
    assert not compiled._specialised


def residual_network() -> onnx.ModelProto:
    return model(
        """(float[batch, 3, height, width] image) => (float[batch, 5] scores) {
          a = Conv<pads=[1, 1, 1, 1], strides=[2, 2]>(image, stem)
          b = BatchNormalization(a, scale, shift, mean, variance)
          c = Relu(b)
          d = MaxPool<kernel_shape=[3, 3], pads=[1, 1, 1, 1], strides=[2, 2]>(c)
          e = Conv<pads=[1, 1, 1, 1], group=8>(d, depthwise, shift)
          f = Conv(e, pointwise)
          g = Add(f, d)
          h = GlobalAveragePool(g)
          i = Flatten(h)
          scores = Gemm<transB=1>(i, classes)
        }""",
        stem=normal(8, 3, 3, 3),
        scale=normal(8),
        shift=normal(9)[1:],
        mean=normal(10)[2:],
        variance=normal(11)[3:] ** 2 + np.float32(0.5),
        depthwise=normal(8, 1, 3, 3),
        pointwise=normal(8, 8, 1, 1),
        classes=normal(5, 8),
    )


def encoder(layers: int) -> onnx.ModelProto:
    """Attention and a norm as exporters spell them, with shapes computed in the graph."""
    layer = """
      shape# = Shape<end=2>(x#)
      heads# = Concat<axis=0>(shape#, split)
      p# = MatMul(x#, w#)
      r# = Reshape(p#, heads#)
      q# = Transpose<perm=[0, 2, 1, 3]>(r#)
      k# = Transpose<perm=[0, 2, 3, 1]>(r#)
      s# = MatMul(q#, k#)
      a# = Softmax(s#)
      c# = MatMul(a#, q#)
      t# = Transpose<perm=[0, 2, 1, 3]>(c#)
      m# = Reshape(t#, merged)
      u# = Add(m#, x#)
      mean# = ReduceMean(u#, last)
      d# = Sub(u#, mean#)
      square# = Pow(d#, two)
      variance# = ReduceMean(square#, last)
      deviation# = Sqrt(variance#)
      x@ = Div(d#, deviation#)
    """
    body = "".join(layer.replace("#", str(i)).replace("@", str(i + 1)) for i in range(layers))
    return model(
        f"""(int64[batch, length] ids) => (float[batch, length, 16] x{layers}) {{
          x0 = Gather(table, ids)
          {body}
        }}""",
        table=normal(100, 16),
        split=[2, -1],
        merged=[0, 0, -1],
        last=[-1],
        two=np.float32(2),
        **{f"w{i}": normal(16 + i, 16)[i:] / 4 for i in range(layers)},
    )
