"""A trace and tuning records, as release 1 stored them, still give the schedules they describe."""

import json
import pathlib

import numpy as np
import pytest

import tensorc as tc

HERE = pathlib.Path(__file__).parent
RECORDS = [json.loads(line) for line in (HERE / "records_1.jsonl").read_text().splitlines()]
SCRIPT = """
@T.prim_func
def main(X: T.Buffer(("m", 96)), W: T.Buffer((96, 80)), Y: T.Buffer(("m", 80))):
    m = T.int64()
    P = T.alloc_buffer((m, 80))
    for i, j in T.grid(m, 80):
        P[i, j] = 0.0
        for k in range(96):
            P[i, j] += X[i, k] * W[k, j]
    for i, j in T.grid(m, 80):
        Y[i, j] = T.max(P[i, j], 0.0)
"""
W = np.random.default_rng(0).integers(-3, 4, (96, 80)).astype("float32")


def steps(text):
    return [line.strip() for line in text.splitlines() if "sch." in line]


def check(module):
    x = np.random.default_rng(1).integers(-3, 4, (37, 96)).astype("float32")
    y = np.empty((37, 80), "float32")
    module(x, y)
    assert (y == np.maximum(x @ W, 0)).all()


@pytest.mark.parametrize("target", ["x86-64-v2", "opencl"])
def test_the_trace_replays(target):
    trace = (HERE / "trace_1.txt").read_text()
    module = tc.build(SCRIPT, target, constants={"W": W}, trace=trace)
    assert len(steps(module.get_source("trace"))) > 20
    if target != "opencl":
        check(module)


def test_the_best_record_is_found_and_used():
    with pytest.warns(UserWarning, match="using the record tuned on"):
        module = tc.build(SCRIPT, "x86-64-v2", constants={"W": W}, db=HERE / "records_1.jsonl")
    assert len(steps(module.get_source("trace"))) == len(RECORDS[-1]["trace"])
    check(module)
