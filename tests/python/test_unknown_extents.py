"""Loops whose extents the rules can only guess compile, end and are right."""

import numpy as np
import pytest

import tensorc as tc

HEAD = """
@T.prim_func
def main(A: T.Buffer(("n",), "int32"), P: T.Buffer((4,), "int32"), S: T.Buffer((1,), "int32"),
         lo: T.int32, hi: T.int32):
"""
# Each is 1 or less where all unknowns are equal.
RANGES = ["lo, hi", "lo, hi + 1", "n % 16", "n // 2048", "n - 2000", "P[1], P[2]", "P[3] % 64"]


@pytest.mark.parametrize("bounds", RANGES)
def test_a_sum_and_a_map_over_a_guessed_extent(bounds):
    script = HEAD + "".join(
        f"    for i in range({bounds}):\n        {body}\n" for body in ("S[0] += A[i]", "A[i] *= 2")
    )
    tc.build(script, target="opencl")
    values = np.arange(4107, dtype="int32")
    positions = np.array([0, 3, 50, 73], "int32")
    names = {"n": len(values), "P": positions, "lo": 5, "hi": 4000}
    visited = list(eval(f"range({bounds})", names))
    doubled, total = values.copy(), np.zeros(1, "int32")
    tc.build(script)(doubled, positions, total, 5, 4000)
    assert total[0] == values[visited].sum()
    values[visited] *= 2
    np.testing.assert_array_equal(doubled, values)


def test_many_short_rows_between_loaded_bounds():
    scale = tc.build("""
@T.prim_func
def main(P: T.Buffer(("r + 1",), "int32"), S: T.Buffer(("r",)), B: T.Buffer(("n",))):
    for k in range(r):
        for i in range(P[k], P[k + 1]):
            B[i] = B[i] * S[k]
""")
    rows = 100_000
    factors = np.arange(rows, dtype="float32")
    values = np.ones(3 * rows, "float32")
    scale(np.arange(rows + 1, dtype="int32") * 3, factors, values)
    np.testing.assert_array_equal(values, factors.repeat(3))
