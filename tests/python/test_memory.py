"""Who owns memory, for how long, and in what order it is read and written."""

import ctypes
import gc
import os
import pathlib
import re

import numpy as np
import pytest

import tensorc as tc


def private_mebibytes():
    return (
        int(re.search(r"RssAnon:\s*(\d+)", pathlib.Path("/proc/self/status").read_text())[1]) >> 10
    )


class View:
    """Other strides and another offset over a tensor's memory, as a C caller would describe it."""

    def __init__(self, tensor, shape, strides, offset):
        self.capsule = tensor.__dlpack__()
        signature = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
        start = signature(("PyCapsule_GetPointer", ctypes.pythonapi))(self.capsule, b"dltensor")
        self.sizes = np.int64([shape, strides])
        ctypes.c_int32.from_address(start + 16).value = len(shape)
        fields = (ctypes.c_uint64 * 3).from_address(start + 24)
        fields[:] = self.sizes[0].ctypes.data, self.sizes[1].ctypes.data, 4 * offset

    def __dlpack__(self, **_):
        return self.capsule


def test_a_callback_may_write_and_keep_a_temporary_and_an_argument():
    kept = []

    @tc.register_global_func("test.keep")
    def keep(temporary, again, argument):
        kept.append((np.from_dlpack(temporary), np.from_dlpack(argument)))
        np.from_dlpack(again)[0] = -1

    module = tc.build("""
@T.prim_func
def main(X: T.Buffer((n,))) -> T.float32:
    B = T.alloc_buffer((n,))
    for i in range(n):
        B[i] = X[i] + 1.0
    T.call_packed("test.keep", B, B, X)
    return B[0]
""")
    for value, size in [(1, 1 << 18), (2, 1 << 18), (3, 1 << 20)]:
        assert module(np.full(size, value, "float32")) == -1
    del module
    for value, (temporary, argument) in enumerate(kept, 1):
        assert temporary[0] == -1 and (temporary[1:] == value + 1).all()
        assert (argument == value).all()


@pytest.mark.parametrize("target", ["cpu", "opencl"])
def test_a_large_workspace_goes_with_its_module(target):
    module = tc.build(
        """
@T.prim_func
def main(n: T.int64, Y: T.Buffer((1,))):
    B = T.alloc_buffer((n,))
    for i in range(n):
        B[i] = T.float32(i)
    Y[0] = B[T.int64(Y[0])]
""",
        target,
        schedule="none",
    )
    module(1 << 24, tc.zeros(1, device=target))
    before = private_mebibytes()
    del module
    gc.collect()
    assert before - private_mebibytes() > 48


def test_large_constants_are_mapped_and_survive_a_save_over_them(tmp_path):
    script = """
@T.prim_func
def main(W: T.Buffer((n,)), i: T.int64) -> T.float32:
    return W[i]
"""
    path = tmp_path / "large.tcmod"
    tc.build(script, constants={"W": np.arange(5 << 20, dtype="float32")}).save(path)
    before = private_mebibytes()
    mapped = tc.load(path)
    assert private_mebibytes() - before < 4
    copied = tc.load(path, mmap=False)
    assert private_mebibytes() - before > 16
    tc.build(script, constants={"W": np.zeros(1, "float32")}).save(path)
    assert mapped(5_000_000) == copied(5_000_000) == 5_000_000


@pytest.mark.parametrize("target", ["cpu", "interp"])
def test_a_module_does_not_depend_on_the_array_of_a_constant(add_script, target):
    b = np.ones(4, "float32")
    module = tc.build(add_script, target, constants={"B": b})
    b[:] = 7
    out = np.zeros(4, "float32")
    module(out.copy(), out)
    assert out.tolist() == [1] * 4


def test_work_elsewhere_follows_an_enqueued_call(add_script):
    slow = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((4,))):
    for t in range(2000000):
        X[t % 4] += 1.0
""",
        "opencl",
    )["main"]
    add = tc.build(add_script, "opencl")["main"]
    first, second = tc.Queue(), tc.Queue()
    x, y = tc.zeros(4, device="opencl"), tc.zeros(4, device="opencl")
    first.enqueue(slow, x)
    assert (x.numpy() == 500_000).all()
    first.enqueue(slow, x)
    add(x, x, y)
    assert (y.numpy() == 2_000_000).all()
    first.enqueue(slow, x)
    second.enqueue(add, x, x, y)
    assert (y.numpy() == 3_000_000).all()
    first.enqueue(slow, x)
    x.copyfrom(np.zeros(4, "float32"))
    first.finish()
    assert not x.numpy().any()


def test_a_function_with_a_result_is_not_enqueued():
    seven = tc.build("@T.prim_func\ndef main() -> T.int32:\n    return 7", "interp")["main"]
    with pytest.raises(tc.Error, match="returns a value"):
        tc.Queue("cpu").enqueue(seven)


@pytest.mark.parametrize("device", ["cpu", "opencl"])
@pytest.mark.parametrize(
    ("shape", "source", "target"),
    [([8], ([1], 0), ([1], 1)), ([4], ([2], 0), ([2], 2)), ([3, 3], ([1, 3], 0), ([3, 1], 0))],
)
def test_an_overlapping_copy(device, shape, source, target):
    tensor = tc.array(np.arange(10, dtype="float32"), device)
    views = [View(tensor, shape, *side) for side in (target, source)]
    tc.from_dlpack(views[0]).copyfrom(views[1])
    expected = np.arange(10)
    places = [
        np.tensordot(steps, np.indices(shape), 1) + start for steps, start in (target, source)
    ]
    expected[places[0]] = places[1]
    assert tensor.numpy().tolist() == expected.tolist()


@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_interleaved_outputs_both_arrive(device):
    fill = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((m, n), strides=(p, q)), Y: T.Buffer((m, n), strides=(p, q))):
    for i, j in T.grid(m, n):
        X[i, j] = 1.0
        Y[i, j] = 2.0
""",
        device,
        schedule="none",
    )
    for shape, strides, apart in [([3, 4], [12, 2], 1), ([3, 5], [12, 1], 6), ([1, 7], [1, 4], 2)]:
        tensor = tc.zeros(36, device=device)
        fill(View(tensor, shape, strides, 0), View(tensor, shape, strides, apart))
        expected = np.zeros(36)
        places = np.tensordot(strides, np.indices(shape), 1)
        expected[places], expected[places + apart] = 1, 2
        assert tensor.numpy().tolist() == expected.tolist()


def test_a_check_on_scalars_comes_before_any_write():
    module = tc.build("""
@T.prim_func
def main(X: T.Buffer((n,)), k: T.int32):
    for i in range(n):
        X[i] *= 2.0
    j = k + 1
    X[j] = 0.0
    assert k != 0, "k is zero"
""")
    x = np.ones(3, "float32")
    for k, message in [(2, "out of bounds"), (0, "k is zero")]:
        with pytest.raises(tc.Error, match=message):
            module(x, k)
        assert x.tolist() == [1, 1, 1]
    module(x, 1)
    assert x.tolist() == [2, 2, 0]


def test_array_copies_what_cannot_be_shared():
    values = np.arange(3, dtype="float32")
    packed = np.zeros(3, "f4,u1")
    packed["f0"] = values

    class Copies:
        def __dlpack__(self, **_):
            return tc.array(values).__dlpack__(max_version=(1, 0), copy=True)

    for source in (values.astype(">f4"), packed["f0"], Copies()):
        assert tc.array(source).numpy().tolist() == [0, 1, 2]
        with pytest.raises(tc.Error, match="shared"):
            tc.from_dlpack(source)


def test_opencl_divides_and_takes_roots_exactly():
    module = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((n,)), Y: T.Buffer((n,))):
    for i in range(n):
        Y[i] = T.sqrt(X[i]) / X[i]
""",
        "opencl",
    )
    x, y = np.arange(1, 1000, dtype="float32"), tc.zeros(999, device="opencl")
    module(tc.array(x, "opencl"), y)
    assert (y.numpy() == np.sqrt(x) / x).all()


def test_the_cache_of_opencl_programs_drops_its_oldest_files(add_script, tmp_path, monkeypatch):
    monkeypatch.setenv("TENSORC_CACHE_DIR", str(tmp_path))
    names = ["mine.bin", "0" * 16 + ".bin", "1" * 16 + ".bin"]
    for age, name in enumerate(names):
        with open(tmp_path / name, "wb") as file:
            file.truncate(200 << 20)
        os.utime(tmp_path / name, (age, age))
    tc.build(add_script, "opencl")
    assert [(tmp_path / name).exists() for name in names] == [True, False, True]
    assert "read from the cache" in tc.build(add_script, "opencl").device_reason
