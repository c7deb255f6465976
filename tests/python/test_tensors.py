import copy
import gc

import numpy as np
import pytest

import tensorc as tc

DEVICES = ["cpu", "opencl"]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float16", "float32"])
@pytest.mark.parametrize("shape", [(), (0, 3), (2, 3)])
def test_round_trip(device, dtype, shape):
    source = np.arange(np.prod(shape)).reshape(shape).astype(dtype)
    tensor = tc.array(source, device)
    assert (tensor.shape, tensor.dtype) == (shape, dtype) and tensor.device.startswith(device)
    np.testing.assert_array_equal(tensor.numpy(), source, strict=True)
    np.testing.assert_array_equal(copy.deepcopy(tensor).numpy(), source, strict=True)


@pytest.mark.parametrize("device", DEVICES)
def test_array_copies_any_strides(device):
    source = np.arange(12).reshape(3, 4).T[::-1]
    tensor, expected = tc.array(source, device), source.tolist()
    source[...] = 0
    assert np.asarray(tensor).tolist() == expected


def test_memory_is_shared_both_ways_and_outlives_its_owner():
    source = np.zeros(3)
    view = np.from_dlpack(tc.from_dlpack(source))
    assert np.shares_memory(source, view)
    view = np.from_dlpack(tc.array([1, 2, 3]))
    gc.collect()
    assert view.tolist() == [1, 2, 3]
    tensor = tc.zeros(2)
    assert not np.shares_memory(np.from_dlpack(tensor, copy=True), np.from_dlpack(tensor))


def test_read_only_stays_read_only():
    tensor = tc.from_dlpack(np.frombuffer(b"abc", "uint8"))
    assert not np.from_dlpack(tensor).flags.writeable
    with pytest.raises(tc.Error, match="read-only"):
        tensor.copyfrom(np.zeros(3, "uint8"))
    with pytest.raises(BufferError, match="read-only"):
        tensor.__dlpack__()


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: tc.zeros(3, "complex64"), "no type 'complex64'"),
        (lambda: tc.zeros((-1,)), "-1"),
        (lambda: tc.zeros(3, device="cuda"), "cuda"),
        (lambda: tc.zeros(3).copyfrom(np.zeros(4, "float32")), "4"),
        (lambda: tc.from_dlpack([1, 2]), "__dlpack__"),
    ],
)
def test_refusals(make, words):
    with pytest.raises(tc.Error, match=words):
        make()


def test_repr():
    assert repr(tc.zeros((2, 3), np.int8)) == "<tensorc.Tensor int8[2, 3] on cpu>"


def test_devices_begin_with_the_cpu():
    assert [device.device for device in tc.devices()][:2] == ["cpu", "opencl:0"]
