"""Loops that no rule tiles still run in lanes. The random programs check their results."""

import re

import numpy as np
import pytest

import tensorc as tc

pytestmark = pytest.mark.filterwarnings("ignore:.*source order")
ROW = 'X: T.Buffer((n,), "int32"), Y: T.Buffer((n,), "int32")'
PIXELS = 'X: T.Buffer((512, 3), "uint8"), Y: T.Buffer((512, 3), "uint8")'
LOOK_UP = 'X: T.Buffer((n,), "uint8"), V: T.Buffer(({},), "{}"), Y: T.Buffer((n,), "{}")'


def script(params, *lines):
    return f"@T.prim_func\ndef main({params}):\n" + "".join(f"    {line}\n" for line in lines)


CASES = {
    "a relaxation in place": (
        script(
            'D: T.Buffer((n, n), "int32")',
            "for k, i, j in T.grid(n, n, n):",
            "  D[i, j] = min(D[i, j], D[i, k] + D[k, j])",
        ),
        r"vpminsd.*zmm",
    ),
    "a while loop": (
        script(
            ROW, "for i in range(n):", "  v = X[i]", "  while v > 9:", "    v >>= 2", "  Y[i] = v"
        ),
        r"vpsr[al]d.*zmm.*\{%k",
    ),
    "a search": (
        script(ROW, "for i in range(n):", "  if X[i] == 7:", "    Y[0] = i", "    break"),
        r"vpcmpeqd.*zmm",
    ),
    "a scan": (script(ROW, "for i in range(1, n):", "  Y[i] = Y[i - 1] + X[i]"), r"vpaddd.*zmm"),
    "a table of bytes": (
        script(LOOK_UP.format(256, "uint8", "uint8"), "for i in range(n):", "  Y[i] = V[X[i]]"),
        r"vperm[it]2b",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_instructions(name):
    text, pattern = CASES[name]
    code = tc.build(text, target="x86-64-v4,cpu=icelake-server").get_source("asm")
    assert re.search(pattern, code)
    assert "gather" not in code


def test_channels_are_stored_whole():
    text = script(PIXELS, "for i, c in T.grid(512, 3):", "  Y[i, c] = X[i, c] // 2 + X[i, 1] // 2")
    code = tc.build(text, target="x86-64-v3").get_source("llvm")
    assert re.search(r"store <(48|96) x i8>", code)
    assert not re.search(r"store i8|masked", code)


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32"])
@pytest.mark.parametrize("size", [3, 64, 100, 256])
def test_a_look_up(dtype, size):
    text = script(LOOK_UP.format(size, dtype, dtype), "for i in range(n):", "  Y[i] = V[X[i]]")
    x, table = (np.arange(999) * 7 % size).astype("uint8"), (255 - np.arange(size)).astype(dtype)
    y = np.zeros(999, dtype)
    tc.build(text)(x, table, y)
    np.testing.assert_array_equal(y, table[x])


@pytest.mark.parametrize("divisor", [3, 255, 1000, 70001])
@pytest.mark.parametrize("mask", [0xFFFF, 0xFFFFF])
def test_a_small_dividend_is_divided_exactly(divisor, mask):
    x, y = np.arange(1 << 20, dtype="int32"), np.zeros(1 << 20, "int32")
    tc.build(script(ROW, "for i in range(n):", f"  Y[i] = (X[i] & {mask}) // {divisor}"))(x, y)
    np.testing.assert_array_equal(y, (x & mask) // divisor)


@pytest.mark.parametrize("size", [1, 5, 150, 333])
@pytest.mark.parametrize("is_fixed", [False, True])
def test_an_index_that_wraps_around(size, is_fixed):
    text = script(ROW, "for i in range(n):", "  Y[i] = X[(i + 2) % n] - X[(i + n - 1) % n]")
    x, y = np.arange(size, dtype="int32") ** 2, np.zeros(size, "int32")
    tc.build(tc.parse(text, {"n": size} if is_fixed else {}))(x, y)
    np.testing.assert_array_equal(y, np.roll(x, -2) - np.roll(x, 1))


def test_a_window_in_a_small_array_is_written_out():
    lines = [
        "for i in range(n - 2):",
        '  v = T.alloc_buffer((3,), "int32")',
        "  for k in range(3):",
    ]
    lines += ["    v[k] = X[i + k]", "  for k in range(2):", "    for m in range(k + 1, 3):"]
    module = tc.build(
        script(ROW, *lines, "      v[k], v[m] = min(v[k], v[m]), max(v[k], v[m])", "  Y[i] = v[1]")
    )
    assert "alloc_buffer" not in module.get_source("script")
    x, y = np.arange(99, dtype="int32") ** 3 % 23, np.zeros(99, "int32")
    module(x, y)
    np.testing.assert_array_equal(y[:-2], np.median([x[:-2], x[1:-1], x[2:]], axis=0))


def test_an_index_past_the_tested_ends_still_fails():
    lines = ["for r in range(2):", "  for i in range(40):", "    Y[i + X[r]] += Y[i]"]
    function = tc.build(script(ROW, *lines))
    function(np.full(64, 24, "int32"), np.ones(64, "int32"))
    for start in (25, -1, 2**31 - 1):
        with pytest.raises(tc.Error, match="dimension 0 of 'Y'"):
            function(np.full(64, start, "int32"), np.ones(64, "int32"))


@pytest.mark.parametrize("size", [2, 8, 1024])
def test_the_passes_of_a_transform(size):
    lines = ["h = 1", "while h < n:", "  for g in range(n // (2 * h)):", "    for k in range(h):"]
    lines += ["      a = 2 * h * g + k", "      Y[a], Y[a + h] = Y[a] + Y[a + h], Y[a] - Y[a + h]"]
    y = np.arange(size, dtype="int32") ** 2 % 17
    signs = [[(-1) ** (i & j).bit_count() for j in range(size)] for i in range(size)]
    want = signs @ y
    tc.build(script(ROW, *lines, "  h *= 2"))(np.zeros_like(y), y)
    np.testing.assert_array_equal(y, want)
