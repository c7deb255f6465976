"""The standard's own node tests: a sample of them, or all with TENSORC_EVERY=1."""

from __future__ import annotations

import os
import re
import warnings

import numpy as np
import pytest
from onnx.backend.test.case.node import collect_testcases

import tensorc as tc
import tensorc.onnx as ort

# Random results, and what is left out on purpose.
SKIPPED = re.compile(
    "bernoulli|training_dropout(?!_zero)|random|multinomial|image_decoder|tfidf|ai_onnx_ml"
    "|adagrad|adam|momentum|gradient|dequantize_?packed"
)


def is_plain(value: object) -> bool:
    is_array = isinstance(value, np.ndarray | np.generic)
    return is_array and value.dtype.kind in "biuf" and value.dtype.isbuiltin == 1


def assert_agrees(got: np.ndarray, want: np.ndarray, name: str) -> None:
    assert (got.shape, got.dtype) == (want.shape, want.dtype), name
    if want.dtype.kind != "f":
        np.testing.assert_array_equal(got, want, name)
        return
    scale = float(np.abs(want[np.isfinite(want)]).max(initial=1))
    rtol, atol = (4e-3, 1e-3) if want.dtype == np.float16 else (1e-3, 1e-6)
    np.testing.assert_allclose(got, want, rtol, atol * scale, err_msg=name)


@pytest.mark.parametrize(("device", "every"), [("CPU", "12"), ("OpenCL", "41")])
def test_nearly_all_pass_and_none_is_wrong(device, every) -> None:
    with warnings.catch_warnings(action="ignore"):
        cases = [
            case
            for case in collect_testcases(None)
            if all(is_plain(value) for part in case.data_sets[0] for value in part)
            and not SKIPPED.search(case.name)
        ][:: int(os.environ.get("TENSORC_EVERY", every))]
    refused = []
    for case in cases:
        inputs, outputs = case.data_sets[0]
        feeds = {
            each.name: value for each, value in zip(case.model.graph.input, inputs, strict=False)
        }
        try:
            model, providers = case.model.SerializeToString(), [f"{device}ExecutionProvider"]
            got = ort.InferenceSession(model, providers=providers).run(None, feeds)
        except tc.Error as error:
            assert error.code == tc.ErrorCode.UNSUPPORTED, f"{case.name}: {error}"
            refused.append(case.name)
            continue
        for each, want in zip(got, outputs, strict=True):
            assert_agrees(each, np.asarray(want), case.name)
    assert len(refused) <= 0.02 * len(cases), refused
