"""However a nest is spelled, it gets the schedule of its plain form and keeps its result."""

import re
import textwrap

import numpy as np
import pytest

import tensorc as tc

HEAD = """
@T.prim_func
def main(A: T.Buffer((48, 48)), B: T.Buffer((48, 48)), C: T.Buffer((48, 48)),
         I: T.Buffer((48,), "int32"), L: T.Buffer((2,), "int32"), V: T.Buffer((p, q, r)),
         lo: T.int32, hi: T.int32, n: T.int64, alpha: T.float32):
"""
IN_VARIABLE = {"start": "s = 0.0", "total": "s", "end": "C[i, j] = s"}


def product(i=48, j=48, k=48, start="C[i, j] = 0.0", total="C[i, j]", a="A[i, k]", end="pass"):
    return f"""
for i in range({i}):
    for j in range({j}):
        {start}
        for k in range({k}):
            {total} += {a} * B[k, j]
        {end}"""


def under(head, body):
    return head + textwrap.indent(body, "    ")


def guarded(condition):
    lines = product(**IN_VARIABLE).splitlines()
    return "\n".join([*lines[:3], f"        if {condition}:", *(f"    {x}" for x in lines[3:])])


PRODUCTS = {
    "scalar": product("n", "n", "n"),
    "scalar_in_variable": product("n", "hi", "n", **IN_VARIABLE),
    "loaded": product("L[0]", "L[1]", "L[0]"),
    "named": "u = L[0]" + product("u", 48, "u"),
    "between": product("lo, hi", "lo, hi", "lo, n"),
    "offsets": product("1, 47", "2, 48", "3, 45", **IN_VARIABLE),
    "beta": product(start="C[i, j] *= alpha"),
    "alpha": product(a="alpha * A[i, k]"),
    "placed": product(40, a="A[i + lo, k]"),
    "depth_by_branch": product().replace("C[i, j] +=", "if k < n: C[i, j] +="),
    "picked": product("n", a="A[I[i], k]"),
    "shared_variable": "s = 1.0" + product(**IN_VARIABLE) + "\ns = 2.0\nC[0, 0] += s",
    "lower": product(j="i + 1", **IN_VARIABLE),
    "upper": product("n", "i, n", start="C[i, j] *= alpha"),
    "lower_depth": product(k="i + 1"),
    "upper_depth": product(k="j, 48", **IN_VARIABLE),
    "branch_on_diagonal": guarded("j <= i"),
    "branch_on_scalar": guarded("j < n"),
    "branch_on_flag": guarded("L[1] > 0"),
    "if": under("if L[0] > 0:", product("p", "q", "n")),
    "while": under("t = 0\nwhile t < 2:\n    t += 1", product("t * 16", **IN_VARIABLE)),
    "time": under("for t in range(L[0] % 3):", product(k="n", **IN_VARIABLE)),
    "bound_changes": under("for t in range(2):\n    L[0] -= 9", product("L[0]")),
}
OTHERS = {
    "ragged": """
for b in range(2):
    for i, j in T.grid(8, L[b]):
        C[b * 8 + i, j] = 0.0
        for k in range(48):
            C[b * 8 + i, j] += A[i, k] * B[j, k]""",
    "some_rows": """
for i in range(48):
    if I[i] > 9:
        for j, k in T.grid(48, 48):
            C[i, j] += A[i, k] * B[j, k]""",
    "all_symbolic_axes": """
C[0, 0] = 0.0
for i, j, k in T.grid(p, q, r):
    C[0, 0] += V[i, j, k]""",
    "two_symbolic_axes": """
for i in range(p):
    C[0, i] = 1.0
    for j, k in T.grid(q, r):
        C[0, i] += V[i, j, k]""",
    "recurrence": """
for t in range(3):
    for i, k in T.grid(48, n):
        C[t + 1, i] += A[i, k] * C[t, k]""",
    "forward_substitution": """
for i in range(n):
    for k in range(i):
        C[0, i] = T.max(C[0, i], A[i, k] + C[0, k])""",
    "flat": """
F = T.alloc_buffer((2304,))
for i, j in T.grid(48, 48):
    F[i * 48 + j] = A[i, j]
for i, j, k in T.grid(hi, n, n):
    C[i, j] += F[i * n + k] * F[k * hi + j]""",
    "flat_int32": """
F = T.alloc_buffer((2304,))
for i, j, k in T.grid(hi, hi, 48):
    F[i * hi + j] += A[i, k] * B[k, j]
for i, j in T.grid(48, 48):
    C[i, j] = F[i * 48 + j]""",
    "sparse_dot": """
for k in range(lo, hi):
    C[0, 0] += A[0, k] * B[1, I[k]]""",
}
# lo, hi, n, L, and the shape of V.
BOUNDS = [
    (0, 48, 48, (47, 48), (3, 5, 7)),
    (5, 38, 21, (19, 1), (9, 40, 1)),
    (7, 3, -4, (-1, 0), (2, 0, 3)),
    (0, 17, 0, (20, 30), (2, 3, 0)),
    (-1, 49, 49, (49, 5), (49, 2, 2)),
    (0, 2**31 - 1, 2**63 - 1, (2**31 - 1, 2), (1, 1, 1)),
]


def script_of(body):
    return HEAD + textwrap.indent(body, "    ") + "\n"


def results(module, device="cpu"):
    for lo, hi, n, lengths, shape in BOUNDS:
        rng = np.random.default_rng(0)
        a, b, c = rng.integers(-3, 4, (3, 48, 48)).astype("float32")
        arrays = [a, b, c, rng.permutation(48).astype("int32"), np.array(lengths, "int32")]
        arrays.append(rng.integers(-3, 4, shape).astype("float32"))
        tensors = [tc.array(array, device) for array in arrays]
        try:
            module(*tensors, lo, hi, n, 0.5)
            yield tensors[2].numpy().tolist()
        except tc.Error as error:
            yield "outside" if re.search(r"index (-?\d+ )?is out", str(error)) else str(error)


@pytest.mark.parametrize("name", PRODUCTS | OTHERS)
def test_a_reduction_gets_a_register_tile_and_stays_right(name):
    script = script_of((PRODUCTS | OTHERS)[name])
    module = tc.build(script)
    assert "cache_accumulator" in module.get_source("trace")
    assert list(results(module)) == list(results(tc.build(script, "interp")))


@pytest.mark.parametrize("name", PRODUCTS)
def test_no_check_is_left_in_a_product(name):
    sch = tc.Schedule(script_of(PRODUCTS[name]))
    sch.lift_blocks(version=2)
    lifted = sch.mod.script()
    (update,) = (line for line in lifted.splitlines() if "* B[" in line)
    assert "checked_index" not in update
    assert tc.parse(lifted).script() == lifted


@pytest.mark.parametrize("name", ["depth_by_branch", "beta", "lower", "time"])
def test_a_product_gets_shared_tiles_on_a_gpu(name):
    script = tc.build(script_of(PRODUCTS[name]), "opencl").get_source("script")
    assert 'scope="shared"' in script


@pytest.mark.parametrize("name", ["upper", "bound_changes"])
def test_a_product_stays_right_on_opencl(name):
    script = script_of(PRODUCTS[name])
    on_device = list(results(tc.build(script, "opencl"), "opencl"))
    assert on_device == list(results(tc.build(script, "interp")))


@pytest.mark.parametrize("end", ["start + 40", "stop"])
def test_a_loop_over_large_numbers_keeps_them(end):
    module = tc.build(f"""
@T.prim_func
def main(S: T.Buffer((3,), "int64"), start: T.int64, stop: T.int64, limit: T.int64):
    for t in range(start, {end}):
        if t < limit:
            S[0] += 1
    for t in range(start, {end}):
        S[(t - start) % 2 + 1] += t % 7
""")
    start, sums = 2**60, np.zeros(3, "int64")
    module(sums, start, start + 40, start + 25)
    times = np.arange(start, start + 40)
    assert sums.tolist() == [25, (times[::2] % 7).sum(), (times[1::2] % 7).sum()]


def test_tiles_beyond_a_diagonal_are_skipped_and_the_others_run_whole():
    script = tc.build(script_of(PRODUCTS["lower"]), "x86-64-v3").get_source("script")
    update = script[script.index('_update"') :]
    (condition,) = re.findall(r"T\.where\((.*)\)", update[: update.index("* B")])
    assert "j_0" in condition and "j_1" not in condition


def test_pairs_of_a_picked_row_are_loaded_together():
    body = "for i, j in T.grid(48, 48):\n    C[i, j] = A[I[i], j // 2]"
    assert "gather" not in tc.build(script_of(body), "x86-64-v4").get_source("llvm")
