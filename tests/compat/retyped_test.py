"""A record and a trace that release 1 stored still apply to a program whose typing has changed."""

import json
import math
import pathlib

import numpy as np
import pytest

import tensorc as tc

RECORD = json.loads((pathlib.Path(__file__).parent / "retyped_1.jsonl").read_text())
SCRIPT = """
@T.prim_func
def main(X: T.Buffer((40000, 8)), S: T.Buffer((40000,), "float64")):
    for i in range(40000):
        step = i * 65536
        total = 0.0
        for k in range(T.ceildiv(15, 2)):
            total += T.float64(X[i, k]) * T.sqrt(2.0)
        S[i] = total + step
"""


def check(module):
    assert module.get_source("trace").count("sch.") == len(RECORD["trace"])
    sums = np.zeros(40000)
    module(np.ones((40000, 8), "float32"), sums)
    np.testing.assert_allclose(sums, 8 * math.sqrt(2) + np.arange(40000) * 65536, rtol=1e-15)


def test_the_trace_replays():
    check(tc.build(SCRIPT, "x86-64-v2", trace="\n".join(RECORD["trace"])))


def test_the_record_is_found_by_the_outline_of_its_function(tmp_path):
    db = tmp_path / "records.jsonl"
    db.write_text(json.dumps(RECORD | {"outcome": "confirmed", "threads": 255}) + "\n")
    with pytest.warns(UserWarning, match="using the record tuned on"):
        check(tc.build(SCRIPT, "x86-64-v2", db=db))
    with pytest.warns(UserWarning, match="there is no tuning record"):
        tc.build(SCRIPT.replace("15, 2", "13, 2"), "x86-64-v2", db=db)
