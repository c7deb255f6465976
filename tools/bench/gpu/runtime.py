"""Calls saved modules through libtensorc_runtime.so, which serves every version of Python."""

from __future__ import annotations

import ctypes as c
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..workloads.workload import Array
from .opencl import Call, Gpu, Handle

_VALUE_DLTENSOR, _TYPE_CODES = 8, {"i": 0, "f": 2}


class _Device(c.Structure):
    _fields_ = (("type", c.c_int32), ("id", c.c_int32))


class _LoadOptions(c.Structure):
    _fields_ = (("struct_size", c.c_size_t), ("device", _Device), ("mode", c.c_int64))


class _Tensor(c.Structure):
    _fields_ = (
        ("data", Handle),
        ("device", _Device),
        ("ndim", c.c_int32),
        ("code", c.c_uint8),
        ("bits", c.c_uint8),
        ("lanes", c.c_uint16),
        ("shape", c.POINTER(c.c_int64)),
        ("strides", Handle),
        ("byte_offset", c.c_uint64),
    )


class _Value(c.Structure):
    _fields_ = (("tag", c.c_int32), ("flags", c.c_uint32), ("tensor", c.POINTER(_Tensor)))


class Runtime:
    """Works on the queue of `gpu`."""

    def __init__(self, library: Path, gpu: Gpu) -> None:
        self.gpu, self._tc = gpu, c.CDLL(str(library.resolve()))
        self._tc.tc_error_message.restype = c.c_char_p
        self._context, self._device, self._queue = Handle(), _Device(), Handle()
        self._call("tc_context_create", None, c.byref(self._context))
        self._call("tc_context_add_opencl_device", self._context, gpu.queue, c.byref(self._device))
        own = (self._context, self._device, gpu.queue)
        self._call("tc_queue_from_opencl", *own, c.byref(self._queue))

    def _call(self, name: str, *args: Any) -> None:
        function = getattr(self._tc, name)
        function.restype = Handle
        if error := function(*args):
            raise RuntimeError(self._tc.tc_error_message(Handle(error)).decode())

    def finish(self) -> None:
        self._call("tc_queue_finish", self._queue)

    def load(self, path: Path) -> Handle:
        """The module's function."""
        module, function = Handle(), Handle()
        options = _LoadOptions(c.sizeof(_LoadOptions), self._device)
        self._call("tc_module_load", self._context, bytes(path), c.byref(options), c.byref(module))
        self._call("tc_module_get_function", module, b"main", c.byref(function))
        return function

    def bind(self, function: Handle, memories: Sequence[Handle], like: Sequence[Array]) -> Call:
        """A call that enqueues `function` on buffers of the shapes and types of `like`."""
        values = (_Value * len(like))()
        for i, (memory, array) in enumerate(zip(memories, like)):
            dtype = (_TYPE_CODES[array.dtype.kind], array.itemsize * 8, 1)
            extents = (c.c_int64 * array.ndim)(*array.shape)
            tensor = _Tensor(memory, self._device, array.ndim, *dtype, extents)
            values[i] = _Value(_VALUE_DLTENSOR, 0, c.pointer(tensor))
        args = (function, self._queue, values, c.c_size_t(len(values)))
        return lambda: self._call("tc_function_enqueue", *args)
