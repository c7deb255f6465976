"""`@T.prim_func` on Python functions."""

from __future__ import annotations

import inspect

import numpy as np
import pytest

import tensorc as tc
from tensorc.script import I, T

STEP = 3
n = 99  # A script's own `n` hides this one.


def make_fill(shape, dtype, value):
    # `shape` and `dtype` appear only in an annotation, so they are in no closure.
    @T.prim_func
    def fill(A: T.Buffer(shape, dtype)):
        for i, j in T.grid(2, 3):
            A[i, j] = value + STEP * j

    return fill


@pytest.mark.parametrize(
    "dtype, value", [("int16", -2), (np.float32, np.float32(0.5)), (np.dtype("f8"), -np.inf)]
)
def test_a_function_makes_kernels(dtype, value):
    a = np.zeros((2, 3), dtype)
    tc.build(make_fill([2, np.int64(3)], dtype, value), "interp")["fill"](a)
    assert a[1].tolist() == [value, value + 3, value + 6]


def test_attributes_and_a_function_with_no_decorator():
    a = A = np.zeros(2, "float32")

    def fill(A: T.Buffer(a.shape, a.dtype)):
        A[a.size - 1] = np.pi

    tc.build(T.prim_func(fill), "interp")(A)
    assert a.tolist() == [0, np.float32(np.pi)]


def test_symbolic_sizes_and_the_options_of_tvm():
    @T.prim_func(s_tir=True)
    def count(A: T.Buffer((n,), "int32")):
        n = T.int32()
        for i in range(n):
            A[i] = n - i

    a = np.zeros(3, "int32")
    tc.build(count)(a)
    assert a.tolist() == [3, 2, 1]


def test_a_class_of_functions():
    @I.ir_module
    class Pair:
        @T.prim_func
        def one() -> T.int32:
            return 1

        @T.prim_func
        def step() -> T.int32:
            return STEP

    module = tc.build(Pair, "interp")
    assert (module["one"](), module["step"]()) == (1, 3)


def test_an_error_points_into_this_file():
    line = inspect.currentframe().f_lineno
    with pytest.raises(tc.Error, match=rf"test_script.py:{line + 5}:20: .*'B'"):

        @T.prim_func
        def wrong(A: T.Buffer((4,), "int32")):
            A[0] = B[0]


def test_evaluated_annotations_are_harmless():
    assert T.Buffer((T.int64(4) * 2, "n"), "float32")[0] is not None


def test_a_function_without_source():
    with pytest.raises(tc.Error, match="tensorc.parse"):
        exec("@T.prim_func\ndef f(): pass", {"T": T})


def test_definitions():
    text = "@T.prim_func\ndef f() -> T.float64:\n    return T.float64(x)"
    assert tc.build(tc.parse(text, {"x": 0.1}), "interp")() == 0.1
    with pytest.raises(tc.Error, match="definition of 'x'"):
        tc.parse(text, {"x": object()})
