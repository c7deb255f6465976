"""Arguments, results and callbacks of packed calls."""

import ctypes
import gc
import sys
import threading
import weakref

import numpy as np
import pytest

import tensorc as tc


def ones(n=4, dtype="float32"):
    return np.ones(n, dtype)


def test_writes_into_the_callers_array(add):
    out = np.zeros(6, "float32")
    assert add(ones(), np.arange(4, dtype="float32"), out[1:5]) is None
    assert out.tolist() == [0, 1, 2, 3, 4, 0]


def test_a_read_only_array_is_an_input_only(add):
    frozen, out = ones(), ones()
    frozen.flags.writeable = False
    add(frozen, frozen, out)
    assert out.tolist() == [2] * 4
    for output in (frozen, tc.from_dlpack(frozen)):
        with pytest.raises(tc.Error, match="'C'.*read-only"):
            add(out, out, output)
    assert frozen.tolist() == [1] * 4


@pytest.mark.parametrize(
    "bad, words",
    [
        (ones(dtype="float64"), "float64"),
        (ones(5), "5"),
        (ones(8)[::2], "stride|compact"),
        (ones(dtype=">f4"), "byte order"),
        (ones(dtype=object), "cannot be shared"),
        ([1.0] * 4, "got list"),
        (2**64, "64 bits"),
        (None, "none"),
    ],
)
def test_a_wrong_argument_is_named_and_nothing_is_written(add, bad, words):
    out = ones()
    with pytest.raises(tc.Error, match=f"main: argument 2 'B'.*(?i:{words})") as caught:
        add(ones(), bad, out)
    assert caught.value.code == tc.ErrorCode.ARGUMENT
    assert out.tolist() == [1] * 4


def test_arguments_go_by_position(add):
    with pytest.raises(tc.Error, match="by position"):
        add(ones(), ones(), C=ones())


class Producer:
    """From before DLPack 1.0, and optionally claiming another kind of device."""

    def __init__(self, array, device_type=1):
        self.array, self.device_type = array, device_type

    def __dlpack__(self, stream=None):
        capsule = self.array.__dlpack__()
        pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        address = pointer(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, b"dltensor")
        ctypes.c_int32.from_address(address + 8).value = self.device_type
        return capsule


def test_takes_an_old_producer(add):
    out = ones()
    add(Producer(ones()), ones(), Producer(out))
    assert out.tolist() == [2] * 4


def test_a_cuda_tensor_gets_the_remedy(add):
    with pytest.raises(tc.Error, match=r"'A'.*CUDA.*\.cpu\(\)"):
        add(Producer(ones(), device_type=2), ones(), ones())


def test_calls_keep_no_reference(add):
    a = ones()
    before = sys.getrefcount(a)
    add(a, a, ones())
    with pytest.raises(tc.Error):
        add(a, a, "no array")
    assert sys.getrefcount(a) == before


@pytest.mark.parametrize(
    "dtype, value",
    [("bool", True), ("int8", -128), ("uint64", 2**64 - 1), ("float64", 0.1), ("float32", 0.5)],
)
def test_scalars_travel_both_ways(dtype, value):
    same = tc.build(f"@T.prim_func\ndef same(x: T.{dtype}) -> T.{dtype}:\n    return x")
    for given in (value, np.dtype(dtype).type(value)):
        assert same(given) == value and type(same(given)) is type(value)


def test_bool_arrays():
    invert = tc.build("""
@T.prim_func
def main(A: T.Buffer((2,), "bool")):
    for i in range(2):
        A[i] = not A[i]
""")
    flags = np.array([True, False])
    invert(flags)
    assert flags.tolist() == [False, True]


def test_values_pass_through_a_python_function():
    echo = tc.Function(lambda *values: values[-1])
    for value in (None, False, -3, 2**63, 2.5, "naïve"):
        assert echo(*range(20), value) == value
    assert echo(ctypes.c_void_p(64)).value == 64
    assert echo(lambda x: x + 1)(1) == 2
    assert tc.Function(lambda: np.arange(3))().numpy().tolist() == [0, 1, 2]


def test_a_function_owns_its_callable():
    class Callback:
        def __call__(self):
            return 7

    callback = Callback()
    function, alive = tc.Function(callback), weakref.ref(callback)
    del callback
    assert function() == 7
    del function
    gc.collect()
    assert alive() is None


@pytest.fixture(scope="module")
def visit():
    yield tc.build("""
@T.prim_func
def main(A: T.Buffer((3,), "int32")):
    A[0] = 5
    A[2] = T.call_packed("test.visit", A, 2, dtype="int32")
""")
    tc.remove_global_func("test.visit")


def test_a_kernel_calls_python(visit):
    kept = []

    @tc.register_global_func("test.visit")
    def callback(tensor, factor):
        kept.append(tensor)
        view = np.from_dlpack(tensor)
        view[1] = view[0] * factor
        return 11

    a = np.zeros(3, "int32")
    visit(a)
    assert a.tolist() == [5, 10, 11]
    del a
    assert kept[0].numpy().tolist() == [5, 10, 11]


def test_the_exception_of_a_callback_reaches_the_caller(visit):
    tc.register_global_func("test.visit", lambda tensor, factor: {}["missing"])
    with pytest.raises(KeyError, match="missing"):
        visit(np.zeros(3, "int32"))


def test_other_threads_run_during_a_call():
    # The kernel waits for a store that only Python on this thread makes. Its bound ends a failure.
    wait = tc.build(
        """
@T.prim_func
def main(Flags: T.Buffer((2,), "int32")) -> T.int32:
    Flags[0] = 1
    for i in range(20000000):
        if Flags[1] * i > 0:
            return 1
    return 0
""",
        "interp",
    )
    flags, results = np.zeros(2, "int32"), []
    thread = threading.Thread(target=lambda: results.append(wait(flags)))
    thread.start()
    while flags[0] == 0 and thread.is_alive():
        pass
    flags[1] = 1
    thread.join()
    assert results == [1]
