"""Just enough OpenCL to share one queue and its buffers between tensorc and CLBlast."""

from __future__ import annotations

import ctypes as c
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..workloads.workload import Array

_GPU, _DEVICE_NAME, _DRIVER_VERSION, _READ_WRITE_COPY = 4, 0x102B, 0x102D, 1 | 32
_ROW_MAJOR, _NOT_TRANSPOSED = 101, 111
Handle = c.c_void_p
Call = Callable[[], object]


def _check(name: str, status: int) -> None:
    if status != 0:
        raise RuntimeError(f"{name} failed with status {status}")


class Gpu:
    """The first GPU, with one in-order queue."""

    def __init__(self) -> None:
        self._cl = c.CDLL("libOpenCL.so.1")
        platforms, count, self.device = (Handle * 16)(), c.c_uint(), Handle()
        self.call("clGetPlatformIDs", 16, platforms, c.byref(count))
        query = (c.c_uint64(_GPU), 1, c.byref(self.device), None)
        if all(self._cl.clGetDeviceIDs(Handle(p), *query) for p in platforms[: count.value]):
            raise RuntimeError("OpenCL finds no GPU")
        self.context = self.create("clCreateContext", None, 1, c.byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, c.c_uint64(0))

    def call(self, name: str, *args: Any) -> None:
        _check(name, getattr(self._cl, name)(*args))

    def create(self, name: str, *args: Any) -> Handle:
        function, status = getattr(self._cl, name), c.c_int()
        function.restype = Handle
        handle = Handle(function(*args, c.byref(status)))
        _check(name, status.value)
        return handle

    def __str__(self) -> str:
        name, driver = c.create_string_buffer(256), c.create_string_buffer(256)
        for key, text in ((_DEVICE_NAME, name), (_DRIVER_VERSION, driver)):
            self.call("clGetDeviceInfo", self.device, key, c.c_size_t(256), text, None)
        return f"{name.value.decode()}, driver {driver.value.decode()}"

    def finish(self) -> None:
        self.call("clFinish", self.queue)

    def upload(self, array: Array) -> Handle:
        flags, size = c.c_uint64(_READ_WRITE_COPY), c.c_size_t(array.nbytes)
        return self.create("clCreateBuffer", self.context, flags, size, Handle(array.ctypes.data))

    def download(self, memory: Handle, like: Array) -> Array:
        array = np.empty_like(like)
        span = (c.c_size_t(0), c.c_size_t(array.nbytes), Handle(array.ctypes.data))
        self.call("clEnqueueReadBuffer", self.queue, memory, 1, *span, 0, None, None)
        return array

    def kernel(self, source: str, memories: Sequence[Handle], items: int, group: int) -> Call:
        """Launches the kernel `run` of `source`."""
        text = c.byref(c.c_char_p(source.encode()))
        program = self.create("clCreateProgramWithSource", self.context, 1, text, None)
        self.call("clBuildProgram", program, 0, None, b"", None, None)
        kernel = self.create("clCreateKernel", program, b"run")
        for position, memory in enumerate(memories):
            self.call("clSetKernelArg", kernel, position, c.c_size_t(8), c.byref(memory))
        sizes = (c.byref(c.c_size_t(items)), c.byref(c.c_size_t(group)))
        launch = (self.queue, kernel, 1, None, *sizes, 0, None, None)
        return lambda: self.call("clEnqueueNDRangeKernel", *launch)

    def copy(self, source: Handle, target: Handle, size: int) -> Call:
        """The yardstick of bandwidth: each work-item copies 16 bytes."""
        text = """__kernel void run(__global const float4* x, __global float4* y) {
                    y[get_global_id(0)] = x[get_global_id(0)]; }"""
        return self.kernel(text, [source, target], size // 16, 256)

    def clblast_matmul(self, memories: Sequence[Handle], m: int, n: int, k: int) -> Call:
        sgemm, size = c.CDLL("libclblast.so.1").CLBlastSgemm, c.c_size_t
        a, b, out = ((memory, size(0), size(row)) for memory, row in zip(memories, (k, n, n)))
        layout = (_ROW_MAJOR, _NOT_TRANSPOSED, _NOT_TRANSPOSED, size(m), size(n), size(k))
        args = (*layout, c.c_float(1), *a, *b, c.c_float(0), *out, c.byref(self.queue), None)
        return lambda: _check("CLBlastSgemm", sgemm(*args))
