"""The benchmark's scripts compute what its references do, and its check can fail."""

import numpy as np
import pytest

import tensorc as tc
from tools.bench import measure, report, suites
from tools.bench.workloads import contractions, elementwise, images, reductions
from tools.bench.workloads.convolutions import Convolution

SMALL = [
    contractions.matmul(5, 7, 3, batch=2, transpose_a=True, symbolic=True),
    contractions.matmul(5, 7, 9, transpose_b=True, int8=True),
    contractions.matmul_without_blocks(5, "kji"),
    contractions.matmul_without_blocks(5, "jik"),
    contractions.dense(3, 5, 4, "gelu"),
    contractions.attention(2, 5, 3),
    Convolution(4, 6, 7, 3, stride=2, groups=2).workload(),
    Convolution(3, 3, 6, 3, dilation=2, groups=3, nhwc=True).workload(),
    Convolution(3, 2, 4, 1).workload(),
    elementwise.broadcast_chain(3, 5, "tanh"),
    elementwise.chain(4, 1, size=5),
    elementwise.gelu(19),
    elementwise.transpose((2, 3, 4), (2, 0, 1)),
    images.blur(4, 5),
    images.resize((9, 11), (4, 5)),
    reductions.layer_norm(3, 10),
    reductions.reduction((2, 3, 4), 1, "max"),
    reductions.softmax(4, 5, axis=0, symbolic=True),
    reductions.softmax_without_blocks(3, 9),
]


@pytest.mark.parametrize("workload", SMALL, ids=lambda workload: workload.description)
def test_a_workload_is_right(workload):
    row = suites.Row("row", workload, peers=())
    (result,) = measure.measure(row, [1], measure.Effort(rounds=1, seconds_a_turn=0))
    tc.set_num_threads(0)
    assert result.faults == {} and list(result.seconds) == [measure.OURS]


RESPELLED = suites.respelled("matmul", contractions.matmul(17, 19, 16), seed=0)


@pytest.mark.parametrize("row", RESPELLED, ids=lambda row: row.name)
def test_a_respelling_is_right(row):
    (result,) = measure.measure(row, [1], measure.Effort(rounds=1, seconds_a_turn=0))
    tc.set_num_threads(0)
    assert result.faults == {} and row.workload.script != row.baseline.script


def test_the_seed_decides_the_respellings():
    first, again, other = ([r.workload.script for r in suites.respelling(n)] for n in (1, 1, 2))
    assert first == again != other


def test_every_row_parses():
    rows = suites.suite() + suites.variants() + suites.compilers() + suites.drawn(1, 46)
    rows += suites.respelling(1)
    assert all(tc.parse(row.workload.script).names == ["main"] for row in rows)


@pytest.mark.parametrize("wrong", [2.01, np.nan])
def test_the_check_finds_one_wrong_element(wrong):
    got = np.array([1, wrong, 3], "float32")
    assert "[1] is" in measure.mismatch(got, np.array([1.0, 2.0, 3.0]))


def test_speed_is_the_fastest_peer_over_ours():
    results = [
        measure.Result(name, "", 1, 0, {measure.OURS: ours, "x": 8, "y": 4}, {}, {})
        for name, ours in [("wins", 0.5), ("loses", 8)]
    ]
    assert report.table(results).endswith("Geometric mean of 2 rows 2.00; lowest 0.50 (loses).")
