"""Runs ONNX models through the interface of ONNX Runtime.

import tensorc.onnx as ort

outputs = ort.InferenceSession("model.onnx").run(None, {"image": x})
"""

from __future__ import annotations

import enum
import functools
import json
import os
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _dtypes, _native
from ._errors import Error, ErrorCode
from ._program import Program
from ._recycling import Recycler
from ._runtime import Module, PathLike, _c_path, devices
from ._tensor import Tensor, _numpy_dtype, array, from_dlpack

__all__ = [
    "ExecutionMode",
    "GraphOptimizationLevel",
    "InferenceSession",
    "ModelMetadata",
    "NodeArg",
    "RunOptions",
    "SessionOptions",
    "get_available_providers",
    "get_device",
    "set_default_logger_severity",
]

_CPU = "CPUExecutionProvider"
_OPENCL = "OpenCLExecutionProvider"
# The values of an input can be compiled in only if they are this few.
_MOST_KNOWN_ELEMENTS = 64
_MOST_SPECIALISED = 32

_Feeds = dict[str, np.ndarray]


class GraphOptimizationLevel(enum.IntEnum):
    """Accepted; a model is always optimised."""

    ORT_DISABLE_ALL = 0
    ORT_ENABLE_BASIC = 1
    ORT_ENABLE_EXTENDED = 2
    ORT_ENABLE_LAYOUT = 3
    ORT_ENABLE_ALL = 99


class ExecutionMode(enum.IntEnum):
    """Accepted; kernels always run one after another."""

    ORT_SEQUENTIAL = 0
    ORT_PARALLEL = 1


class RunOptions:
    """Accepted, with any attributes. None has a meaning here."""


class SessionOptions:
    """`intra_op_num_threads` and fixed dimensions are honoured. Any other attribute may be set."""

    def __init__(self) -> None:
        self.intra_op_num_threads = 0
        self.inter_op_num_threads = 0
        self.graph_optimization_level = GraphOptimizationLevel.ORT_ENABLE_ALL
        self.execution_mode = ExecutionMode.ORT_SEQUENTIAL
        self.enable_cpu_mem_arena = True
        self.enable_mem_pattern = True
        self.log_severity_level = -1
        self._dims: dict[str, int] = {}
        self._entries: dict[str, str] = {}

    def add_free_dimension_override_by_name(self, name: str, value: int) -> None:
        """Compiles for this one extent of the dimension, which often gives faster code."""
        self._dims[name] = value

    def add_session_config_entry(self, key: str, value: str) -> None:
        """Keeps an entry, which has no effect."""
        self._entries[key] = value

    def get_session_config_entry(self, key: str) -> str:
        """Gives back an entry."""
        return self._entries[key]


@dataclass(frozen=True)
class NodeArg:
    """An input or an output, as the file declares it. `type` reads like "tensor(float)"."""

    name: str
    type: str
    shape: list[int | str | None]


@dataclass(frozen=True)
class ModelMetadata:
    """What the file says of itself."""

    producer_name: str
    graph_name: str
    domain: str
    description: str
    version: int
    custom_metadata_map: dict[str, str]


def get_available_providers() -> list[str]:
    """The CPU, and OpenCL if this machine has a device for it."""
    return [_CPU, _OPENCL] if len(devices()) > 1 else [_CPU]


def get_device() -> str:
    """Where a session runs by default."""
    return "CPU"


def set_default_logger_severity(severity: int) -> None:
    """Accepted; nothing is logged."""


def _numpy_type(value: Mapping[str, Any]) -> np.dtype:
    name = {"float": "float32", "double": "float64"}.get(value["type"], value["type"])
    try:
        return np.dtype(name)
    except TypeError:
        message = f"'{value['name']}' has the element type {name}, which NumPy lacks"
        raise Error(message, ErrorCode.UNSUPPORTED) from None


def _shared(arrays: Sequence[np.ndarray | None]) -> tuple[Tensor | None, ...]:
    """NumPy's own DLPack export lacks bfloat16."""
    return tuple(None if each is None else from_dlpack(each) for each in arrays)


def _as_numpy(tensor: Tensor) -> np.ndarray:
    return tensor.numpy() if tensor.dtype == "bfloat16" else np.asarray(tensor)


class _Compiled:
    """The function of a model, and what a call of it needs."""

    def __init__(self, program: Program, target: str, recycler: Recycler) -> None:
        self._recycler = recycler
        # Notes on the rules are for those who write loops.
        options = _native.CompileOptions([target], [], None, None, None, False, warns=False)
        module = Module(_native.compile(program._handle, options))
        self._function = module["main"]
        self._device = module.device
        params = self._function.params
        self.inputs = [param.name for param in params if not param.is_written]
        self._types = [
            _numpy_dtype(param.type.partition("[")[0]) for param in params if param.is_written
        ]
        self._has_bfloat16 = any(param.type.startswith("bfloat16") for param in params)

    def __call__(self, feeds: _Feeds, threads: int) -> list[np.ndarray]:
        inputs = [feeds[name] for name in self.inputs]
        if self._device != "cpu":
            on_device = [array(each, device=self._device) for each in inputs]
            return [output.numpy() for output in self._function.run(*on_device)]
        share = _shared if self._has_bfloat16 else tuple
        shapes = _native.output_shapes(self._function, share(inputs))
        known = [(shape, dtype) for shape, dtype in zip(shapes, self._types) if shape is not None]
        arrays = iter(self._recycler.empty(known))
        outputs = [None if shape is None else next(arrays) for shape in shapes]
        made = iter(_native.run(self._function, share([*inputs, *outputs]), threads))
        return [_as_numpy(next(made)) if output is None else output for output in outputs]


class _Guesses:
    """A model that is compiled for each way through its branches whose sides differ in rank."""

    def __init__(
        self, to_program: Callable[[list[int]], Program], target: str, recycler: Recycler
    ) -> None:
        self._compile = functools.lru_cache(_MOST_SPECIALISED)(
            lambda guesses: _Compiled(to_program(sorted(guesses)), target, recycler)
        )
        self._latest: frozenset[int] = frozenset()
        self.inputs = self._compile(self._latest).inputs

    def __call__(self, feeds: _Feeds, threads: int) -> list[np.ndarray]:
        guesses, tried = self._latest, set()
        while True:
            try:
                outputs = self._compile(guesses)(feeds, threads)
            except Error as error:
                tried.add(guesses)
                if not (wrong := re.search(r"needs the other side of guess (\d+)$", str(error))):
                    raise
                number = int(wrong[1])
                guesses = frozenset(each for each in guesses if each <= number) ^ {number}
                if guesses in tried:
                    raise
            else:
                self._latest = guesses
                return outputs


class InferenceSession:
    """A compiled model. `run` may be called from many threads at once.

    The model is compiled once, for all sizes. Where that cannot serve a call, as when an input has
    no declared rank or its values decide a shape, the call compiles the model for its own inputs,
    and the session keeps the result for later calls.
    """

    def __init__(
        self,
        path_or_bytes: PathLike | bytes,
        sess_options: SessionOptions | None = None,
        providers: Sequence[str | tuple[str, Any]] | None = None,
        provider_options: Any = None,
        **ignored: Any,
    ) -> None:
        self._options = sess_options or SessionOptions()
        self._threads = max(self._options.intra_op_num_threads, 0)
        names = [each if isinstance(each, str) else each[0] for each in providers or []]
        self._provider = next((name for name in names if name in (_CPU, _OPENCL)), _CPU)
        self._source: str | bytes
        if isinstance(path_or_bytes, bytes | bytearray | memoryview):
            self._source = bytes(path_or_bytes)
            self._model = _native.load_model_bytes(self._source)
        else:
            self._source = os.path.abspath(path_or_bytes)
            self._model = _native.load_model(_c_path(path_or_bytes))
        self._facts = json.loads(self._model.describe())
        self._lock = threading.Lock()
        self._recycler = Recycler()
        # For each: the shapes of the inputs, and the values that were compiled in.
        self._specialised: list[tuple[dict[str, tuple[int, ...]], dict[str, bytes], _Guesses]] = []
        self._general: _Guesses | None = None
        try:
            self._general = self._compile(self._options._dims, {})
        except Error as error:
            if error.code != ErrorCode.ARGUMENT:
                raise
        declared = self._facts["inputs"] + self._facts["optional_inputs"]
        self._types = {value["name"]: _numpy_type(value) for value in declared}
        self._required = [value["name"] for value in self._facts["inputs"]]
        self._outputs = {value["name"]: i for i, value in enumerate(self._facts["outputs"])}

    def run(
        self,
        output_names: Sequence[str] | None,
        input_feed: Mapping[str, Any],
        run_options: RunOptions | None = None,
    ) -> list[np.ndarray]:
        """Gives the outputs of these names, or else all, as new arrays."""
        for name in output_names or ():
            if name not in self._outputs:
                raise Error(f"the model has no output '{name}'; it has {', '.join(self._outputs)}")
        outputs = self._call(self._checked(input_feed))
        return [outputs[self._outputs[name]] for name in output_names] if output_names else outputs

    def get_inputs(self) -> list[NodeArg]:
        """The inputs that every call must give."""
        return self._declared("inputs")

    def get_overridable_initializers(self) -> list[NodeArg]:
        """The inputs for which the file has a value."""
        return self._declared("optional_inputs")

    def get_outputs(self) -> list[NodeArg]:
        """The outputs, in the order of `run`."""
        return self._declared("outputs")

    def get_modelmeta(self) -> ModelMetadata:
        """What the file says of itself."""
        keys = ("producer", "name", "domain", "description", "version", "metadata")
        return ModelMetadata(*(self._facts[key] for key in keys))

    def get_providers(self) -> list[str]:
        """The one provider that runs the whole model."""
        return [self._provider]

    def get_session_options(self) -> SessionOptions:
        """The options that the session was made with."""
        return self._options

    def __reduce__(self) -> tuple[object, ...]:
        return InferenceSession, (self._source, self._options, [self._provider])

    def _declared(self, kind: str) -> list[NodeArg]:
        return [
            NodeArg(value["name"], f"tensor({value['type']})", list(value["shape"] or []))
            for value in self._facts[kind]
        ]

    def _checked(self, given: Mapping[str, Any]) -> _Feeds:
        if missing := [name for name in self._required if name not in given]:
            raise Error(f"these inputs of the model are missing: {', '.join(missing)}")
        feeds = {}
        for name, value in given.items():
            if (dtype := self._types.get(name)) is None:
                raise Error(f"the model has no input '{name}'; it has {', '.join(self._types)}")
            value = np.asarray(value, None if hasattr(value, "dtype") else dtype)
            if value.dtype != dtype:
                raise Error(f"the input '{name}' is {value.dtype}, expected {dtype}")
            flags = value.flags
            feeds[name] = value if flags.c_contiguous and flags.aligned else value.copy()
        return feeds

    def _call(self, feeds: _Feeds) -> list[np.ndarray]:
        if self._general is not None and len(feeds) == len(self._required):
            try:
                return self._general(feeds, self._threads)
            except Error as error:
                # Either the sizes need code of their own, or compiling for them says what is wrong.
                if error.code not in (ErrorCode.ARGUMENT, ErrorCode.ASSERTION):
                    raise
        return self._specialised_for(feeds)(feeds, self._threads)

    def _specialised_for(self, feeds: _Feeds) -> _Guesses:
        shapes = {name: value.shape for name, value in feeds.items()}
        with self._lock:
            for known_shapes, values, compiled in self._specialised:
                if known_shapes == shapes and all(
                    feeds[n].tobytes() == v for n, v in values.items()
                ):
                    return compiled
            compiled = self._compile({}, feeds)
            values = {n: value.tobytes() for n, value in feeds.items() if n not in compiled.inputs}
            self._specialised.insert(0, (shapes, values, compiled))
            del self._specialised[_MOST_SPECIALISED:]
            return compiled

    def _compile(self, dims: Mapping[str, int], feeds: _Feeds) -> _Guesses:
        examples = [
            (
                name,
                _dtypes.code_of(value.dtype.name),
                value.shape,
                value.tobytes() if value.size <= _MOST_KNOWN_ELEMENTS else None,
            )
            for name, value in feeds.items()
        ]
        to_program = functools.partial(self._model.to_program, list(dims.items()), examples)
        target = "opencl" if self._provider == _OPENCL else "cpu"
        return _Guesses(lambda guesses: Program(to_program(guesses)), target, self._recycler)
