"""Tensors on the CPU or an OpenCL device."""

from __future__ import annotations

import importlib
import operator
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dtypes, _native
from ._errors import Error, ErrorCode

_DLPACK_OPENCL = 4


def device_name(device: tuple[int, int]) -> str:
    kind, index = device
    return f"opencl:{index}" if kind == _DLPACK_OPENCL else "cpu"


def _numpy_dtype(name: str) -> np.dtype[Any]:
    if name == "bfloat16":
        try:
            importlib.import_module("ml_dtypes")  # Teaches NumPy the name.
        except ImportError:
            message = "NumPy has no bfloat16; install ml_dtypes, or use torch.from_dlpack"
            raise Error(message, ErrorCode.UNSUPPORTED) from None
    return np.dtype(name)


class Tensor(_native.Tensor):
    """An array that kernels take, made by `array`, `zeros` or `from_dlpack`.

    `numpy.from_dlpack` and `torch.from_dlpack` share the memory of one on the CPU.
    """

    __slots__ = ()

    @property
    def dtype(self) -> str:
        """The type of an element, such as "float32"."""
        return _dtypes.name_of(self._describe()[0])

    @property
    def shape(self) -> tuple[int, ...]:
        """The extent of each dimension."""
        return tuple(self._describe()[1])

    @property
    def device(self) -> str:
        """Where the elements are: "cpu" or "opencl:N"."""
        return device_name(self._describe()[2])

    def numpy(self) -> NDArray[Any]:
        """Copies the elements into a new NumPy array. bfloat16 needs the ml_dtypes package."""
        result = np.empty(self.shape, _numpy_dtype(self.dtype))
        _native.copy(self, from_dlpack(result))
        return result

    def copyfrom(self, source: Any) -> Tensor:
        """Copies an array of the same type and shape into this tensor, and returns the tensor."""
        if self._is_read_only():
            raise Error("cannot copy into a read-only tensor")
        _native.copy(to_read(source), self)
        return self

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        if dl_device is not None and tuple(dl_device) != self.__dlpack_device__():
            raise BufferError(f"this tensor is on {self.device}; copy it with tensorc.array")
        tensor = array(self, self.device) if copy else self
        return tensor._export(max_version is not None and max_version[0] >= 1, bool(copy))

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._describe()[2]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if self.device == "cpu":
            if self.dtype != "bfloat16":
                return np.array(np.from_dlpack(self), dtype, copy=copy)
            bits = np.from_dlpack(Tensor(_native.share_as(self, _dtypes.UINT)))
            return np.array(bits.view(_numpy_dtype(self.dtype)), dtype, copy=copy)
        if copy is False:
            raise ValueError(f"a tensor on {self.device} cannot be shared with NumPy")
        return np.asarray(self.numpy(), dtype)

    def __reduce__(self) -> tuple[object, ...]:
        return array, (self.numpy(), self.device)

    def __repr__(self) -> str:
        return f"<tensorc.Tensor {self.dtype}{list(self.shape)} on {self.device}>"


def from_dlpack(source: Any) -> Tensor:
    """Shares the memory of any array that has `__dlpack__`, or of an ml_dtypes bfloat16 array."""
    if isinstance(source, Tensor):
        return source
    if isinstance(source, np.ndarray) and source.dtype.name == "bfloat16":
        return Tensor(_native.share_as(source.view(np.uint16), _dtypes.BFLOAT))
    return Tensor(_native.share(source, False))


def to_read(source: Any) -> Tensor:
    """The elements of an array, shared if they can be, and otherwise copied."""
    if isinstance(source, Tensor):
        return source
    if hasattr(source, "__dlpack__") and not isinstance(source, np.ndarray):
        return Tensor(_native.share(source, True))
    plain = np.asarray(source)
    has_whole_strides = not any(stride % max(plain.itemsize, 1) for stride in plain.strides)
    if not (plain.dtype.isnative and plain.flags.aligned and has_whole_strides):
        plain = np.array(plain, plain.dtype.newbyteorder("="))
    return from_dlpack(plain)


def zeros(
    shape: int | Iterable[int], dtype: _dtypes.DTypeLike = "float32", device: str = "cpu"
) -> Tensor:
    """Makes a tensor of zeros on `device`: "cpu", "opencl" or "opencl:N"."""
    extents = [operator.index(n) for n in (shape if isinstance(shape, Iterable) else [shape])]
    return Tensor(_native.create_tensor(_dtypes.code_of(dtype), extents, device))


def array(source: Any, device: str = "cpu") -> Tensor:
    """Copies an array, or anything that `numpy.asarray` takes, into a new tensor on `device`."""
    shared = to_read(source)
    return zeros(shared.shape, shared.dtype, device).copyfrom(shared)
