"""Weights are stored once, no wider than they came, and in any number."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import assert_close, model, normal, reference

import tensorc as tc

WEIGHTS = normal(1024, 256) / np.float32(16)


def check(made: onnx.ModelProto, folder: Path, targets: list[str], **feeds: np.ndarray) -> int:
    """Gives the size of its module."""
    onnx.save(made, folder / "model.onnx")
    module = tc.load(bytes(tc.build(folder / "model.onnx", targets)), "cpu")
    assert_close([each.numpy() for each in module.run(*feeds.values())], reference(made, feeds))
    return len(bytes(module))


@pytest.mark.parametrize("targets", [["cpu"], ["x86-64-v2", "x86-64-v4", "aarch64", "opencl"]])
def test_a_table_that_is_also_a_layer_is_stored_once(tmp_path: Path, targets: list[str]) -> None:
    made = model(
        """(int64[n] ids) => (float y, float z) {
          x = Gather(w, ids)  t = Transpose(w)  y = MatMul(x, t)
          m = ReduceMean(x, first)  z = Gemm<transB=1>(m, w) }""",
        w=WEIGHTS,
        first=[0],
    )
    assert check(made, tmp_path, targets, ids=np.arange(0, 1000, 77)) < 1.3 * WEIGHTS.nbytes


@pytest.mark.parametrize(
    ("widen", "narrow"),
    [
        ("Cast<to=1>(q)", WEIGHTS.astype("float16")),
        ("DequantizeLinear(q, scales)", (WEIGHTS * 200).astype("int8")),
    ],
    ids=["float16", "int8"],
)
def test_narrow_weights_stay_narrow(tmp_path: Path, widen: str, narrow: np.ndarray) -> None:
    text = f"(float[n, 1024] x) => (float y) {{ w = {widen}  y = MatMul(x, w) }}"
    made = model(text, 21, q=narrow, scales=normal(256))
    assert check(made, tmp_path, ["cpu"], x=normal(9, 1024)) < 1.3 * narrow.nbytes


def test_a_model_may_have_thousands_of_weights(tmp_path: Path) -> None:
    steps = " ".join(f"x{i + 1} = MatMul(x{i}, w{i})" for i in range(2100))
    turns = {
        f"w{i}": np.roll(np.eye(12, dtype="f"), i, 0) * np.float32(1 + i * 1e-7)
        for i in range(2100)
    }
    check(
        model(f"(float[12] x0) => (float x2100) {{ {steps} }}", **turns),
        tmp_path,
        ["cpu"],
        x0=normal(12),
    )
