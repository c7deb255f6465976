"""Loops as people write them by hand run in vectors, and give what the interpreter does."""

import re
import textwrap

import numpy as np
import pytest

import tensorc as tc

# Over A and S of n x m floats, and N of n x m integers from 0 to 4. S starts with values too.
BODIES = {
    "count": """
        for i, j in T.grid(n, m):
            if A[i, j] > 0:
                S[i, 0] += 1""",
    "two_conditions": """
        for i, j in T.grid(n, m):
            if N[i, j] != 0:
                if A[i, j] < 2:
                    S[0, j] = T.max(S[0, j], A[i, j])""",
    "selection": """
        for i, j in T.grid(n, m):
            S[i, 0] = T.if_then_else(N[i, j] == 0, S[i, 0], S[i, 0] - A[i, j])""",
    "lower_triangle": """
        for i, j in T.grid(n, m):
            S[i, j] = 0
            for k in range(i + 1):
                S[i, j] += A[i, 0] * A[k, j]""",
    "upper_triangle": """
        for i in range(n):
            for r in range(i, n):
                for k in range(m):
                    S[i, r] += A[i, k] * A[r, k]""",
    "window": """
        for i, j in T.grid(n, m):
            for k in range(T.max(i - 2, 0), T.min(i + 3, n)):
                S[i, j] += A[k, j]""",
    "padded_window": """
        for i, j, k in T.grid(n, m, 5):
            S[i, j] += T.if_then_else(0 <= j + k - 2 and j + k - 2 < m, A[i, j + k - 2], 1.0)""",
    "scan_down_columns": """
        for j in range(m):
            for i in range(1, n):
                S[i, j] = S[i - 1, j] - A[i, j]""",
    "scan_in_a_variable": """
        for j in range(m):
            state: T.float32 = 1
            for i in range(n):
                state = T.max(state - 1, A[i, j])
                S[i, j] = state""",
    "sparse_rows": """
        for i, j in T.grid(n, m):
            for k in range(N[i, 0], N[i, 1] + 2):
                S[i, j] += A[N[i, k], j]""",
    "sparse_rows_of_some_columns": """
        for i, j in T.grid(n, m):
            if A[i, j] > 0:
                for k in range(4 - N[N[i, 0], 1]):
                    S[i, j] = S[i, j] * 2 + A[k, j]""",
    "integer_division": """
        for i, j in T.grid(n, m):
            S[i, j] = T.float32(T.int32(A[i, j] * 1000) // (N[i, j] - 2))""",
}


def script_of(body, shape):
    rows, columns = (f'"{size}"' if isinstance(size, str) else size for size in shape)
    lines = textwrap.indent(textwrap.dedent(body), "    ")
    if isinstance(shape[0], str):
        lines = "\n    n = T.int64()\n    m = T.int64()" + lines
    else:
        lines = re.sub(r"\bm\b", str(columns), re.sub(r"\bn\b", str(rows), lines))
    size = f"({rows}, {columns})"
    return f"""
@T.prim_func
def main(A: T.Buffer({size}), N: T.Buffer({size}, "int32"), S: T.Buffer({size})):{lines}
"""


def result_of(script, target, shape):
    rng = np.random.default_rng(0)
    a, s = rng.integers(-4, 5, (2, *shape)).astype("float32")
    arrays = a, rng.integers(0, 5, shape).astype("int32"), s
    tensors = [tc.array(array, "opencl" if target == "opencl" else "cpu") for array in arrays]
    tc.build(script, target)(*tensors)
    return tensors[-1].numpy().tolist()


@pytest.mark.parametrize("name", BODIES)
@pytest.mark.parametrize("symbolic", [False, True])
@pytest.mark.parametrize("target", ["cpu", "opencl"])
def test_the_rules_keep_the_result(name, symbolic, target):
    shape = (37, 83)
    script = script_of(BODIES[name], ("n", "m") if symbolic else shape)
    assert result_of(script, target, shape) == result_of(script, "interp", shape)


@pytest.mark.parametrize("name", BODIES)
def test_the_work_is_done_in_vectors(name):
    code = tc.build(script_of(BODIES[name], (64, 128)), "x86-64-v4").get_source("llvm")
    assert re.search(r"(fadd|fsub|fdiv|fcmp|fma\w*)[^\n]*<\d\d+ x (float|double)>", code)
