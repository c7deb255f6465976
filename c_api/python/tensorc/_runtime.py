"""Modules, functions and queues, all in the one default context."""

from __future__ import annotations

import itertools
import json
import operator
import os
import statistics
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar, overload

from . import _dtypes, _native
from ._errors import Error, ErrorCode
from ._tensor import Tensor, device_name

PathLike = str | os.PathLike[str]
_Callable = TypeVar("_Callable", bound=Callable[..., Any])


def _c_path(path: PathLike) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise Error(f"the path {path!r} holds a NUL character")
    return encoded


class Parameter(NamedTuple):
    """A parameter of a compiled function. `type` reads like "float32[n, 4]"."""

    name: str
    type: str
    is_written: bool


class StageRule(NamedTuple):
    """The rule that scheduled a stage, and why each that was tried before it did not."""

    function: str
    target: str
    stage: str
    rule: str
    refusals: list[str]
    location: str
    timed_stage: int | None = None


class StageTime(NamedTuple):
    """A step of a profiled function. Its counts are NaN where they depend on data."""

    name: str
    rules: list[str]
    seconds: float
    flops: float
    bytes: float


class Function(_native.Function):
    """A packed function: one of a module, or a Python callable that kernels can call.

    Arguments go by position. Arrays are shared through DLPack, never copied or cast. A call returns
    the scalar result or None, and other Python threads run meanwhile.
    """

    __slots__ = ("_module",)

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise Error(f"expected a callable, got {type(function).__name__}")
        if not isinstance(function, _native.Function):
            function = _native.wrap_callable(function)
        super().__init__(function)
        self._module: _native.Module | None = None

    def run(self, *inputs: Any) -> list[Tensor]:
        """Calls a compiled function with the arguments that it only reads, and gives those that it
        writes as new tensors. Their shapes may depend on data.
        """
        params = self.params
        if len(inputs) != (count := sum(not param.is_written for param in params)):
            raise Error(f"{self.name}: run takes the {count} inputs, got {len(inputs)}")
        given = iter(inputs)
        return _native.run(self, tuple(None if p.is_written else next(given) for p in params), 0)

    def __reduce__(self) -> tuple[object, ...]:
        if self._module is None:
            raise TypeError("only a function that was taken from a Module can be pickled")
        return operator.getitem, (Module(self._module), self.name)

    @property
    def name(self) -> str:
        """The name of a compiled function."""
        return self._describe()[0]

    @property
    def params(self) -> list[Parameter]:
        """The parameters of a compiled function. Constants are not among them."""
        return [Parameter(*param) for param in self._describe()[1]]

    def __repr__(self) -> str:
        try:
            name, params, result = self._describe()
        except Error:
            return "<tensorc.Function of the host>"
        listed = ", ".join(f"{param}: {kind}" for param, kind, _ in params)
        returns = f" -> {_dtypes.name_of(result)}" if result[1] else ""
        return f"<tensorc.Function {name}({listed}){returns}>"


class Module:
    """Compiled functions, from `build` or `load`. `module[name]` finds one."""

    def __init__(self, handle: _native.Module, emit: Callable[[str], str] | None = None) -> None:
        self._handle = handle
        self._emit = emit
        self._functions: dict[str, Function] = {}

    def __getitem__(self, name: str) -> Function:
        if name not in self._functions:
            self._functions[name] = Function(self._handle.function(name))
            self._functions[name]._module = self._handle
        return self._functions[name]

    def __iter__(self) -> Iterator[str]:
        """The names of the functions, in the order of the program."""
        return (Function(self._handle.function_at(index)).name for index in range(len(self)))

    def __len__(self) -> int:
        return self._handle.describe()[0]

    def __call__(self, *args: Any) -> Any:
        """Calls the only function, or else the one named "main"."""
        return self[self._default_name()](*args)

    def run(self, *inputs: Any) -> list[Tensor]:
        """`Function.run` of that function."""
        return self[self._default_name()].run(*inputs)

    def _default_name(self) -> str:
        return next(iter(self)) if len(self) == 1 else "main"

    @property
    def rules(self) -> list[StageRule]:
        """What the rules did with each stage, for each target. Empty if they were not used."""
        try:
            return [StageRule(**row) for row in json.loads(self._handle.source("rules"))]
        except Error:
            return []

    def profile(self, *args: Any, func: str | None = None, calls: int = 10) -> list[StageTime]:
        """Calls a function `calls` times, and gives the median time of each of its stages.

        The module must have been built with `profile=True`. `func` is needed as for a call.
        """
        if calls < 1:
            raise Error(f"calls is {calls}, expected at least 1")
        name = func or self._default_name()
        runs = [self[name]._profile(args) for _ in range(calls)]
        ran = [r for r in self.rules if (r.function, r.target) == (name, self._handle.target())]
        return [
            StageTime(
                stage,
                list(dict.fromkeys(r.rule for r in ran if r.timed_stage == index)),
                statistics.median(run[index][1] for run in runs),
                flops,
                size,
            )
            for index, (stage, _, flops, size) in enumerate(runs[0])
        ]

    @property
    def device(self) -> str:
        """Where the arrays of a call must be: "cpu" or "opencl:N"."""
        return device_name(self._handle.describe()[1])

    @property
    def device_reason(self) -> str:
        """Why the module got that device, or why it cannot run on this machine."""
        return self._handle.describe()[2]

    def get_source(self, kind: str = "opencl") -> str:
        """Gives "opencl"; a module from `build` has each text form of `--emit`."""
        try:
            return self._handle.source(kind)
        except Error:
            if self._emit is None or kind in ("module", "object"):
                raise
        return self._emit(kind)

    def save(self, path: PathLike) -> None:
        """Writes a `.tcmod` file, which replaces `path` whole or not at all."""
        self._handle.save(_c_path(path))

    def __bytes__(self) -> bytes:
        """What `save` writes."""
        return self._handle.to_bytes()

    def __reduce__(self) -> tuple[object, ...]:
        return load, (bytes(self),)

    def __repr__(self) -> str:
        return f"<tensorc.Module of {', '.join(self)}>"


def load(
    source: PathLike | bytes | bytearray | memoryview, device: str = "auto", *, mmap: bool = True
) -> Module:
    """Loads a module from a path, or from its bytes. It is native code: load only what you trust.

    `device` is "cpu", "opencl", "opencl:N" or "auto", which prefers OpenCL if the module has code
    for it. A file of 16 MiB or more is mapped unless `mmap` is false. It may then be removed,
    renamed over or saved over, but not written in place.
    """
    if isinstance(source, bytes | bytearray | memoryview):
        return Module(_native.load_bytes(bytes(source), device))
    return Module(_native.load(_c_path(source), device, mmap))


class Queue:
    """Runs calls in order on one device, without waiting for each."""

    def __init__(self, device: str = "opencl") -> None:
        self._handle = _native.create_queue(device)

    def enqueue(self, function: Function, *args: Any) -> None:
        """Checks the arguments and starts the call. A later failure is raised by `finish`.

        Reading or copying one of its tensors waits for it. A function with a result is refused.
        """
        self._handle.enqueue(function, args)

    def finish(self) -> None:
        """Waits for every call, and raises the first failure since the last wait."""
        self._handle.finish()


class Device(NamedTuple):
    """A place to run. `device` is what the `device` arguments of this package take."""

    device: str
    name: str
    kind: str
    driver: str
    features: str
    compute_units: int
    memory_bytes: int


def devices() -> list[Device]:
    """The CPU, then the OpenCL devices with GPUs first."""
    found = []
    for device in itertools.chain(["cpu"], (f"opencl:{n}" for n in itertools.count())):
        try:
            found.append(Device(device, *_native.describe_device(device)))
        except Error as error:
            if error.code != ErrorCode.NO_DEVICE:
                raise
            break
    return found


def set_num_threads(count: int) -> None:
    """Sets how many threads later calls may use. 0 means every CPU that this process may run on."""
    _native.set_num_threads(count)


def get_num_threads() -> int:
    """How many threads a call may use."""
    return _native.num_threads()


@overload
def register_global_func(name: str) -> Callable[[_Callable], _Callable]: ...
@overload
def register_global_func(name: str, f: _Callable) -> _Callable: ...
def register_global_func(name: str, f: Callable[..., Any] | None = None) -> Any:
    """Names `f` for `T.call_packed`, in place of any function of that name. Also a decorator.

    Buffers arrive as `Tensor`s. `f` may write them, and may keep them; a temporary comes as a copy.
    An exception in `f` stops the kernel and reaches whoever called it.
    """
    if f is None:
        return lambda decorated: register_global_func(name, decorated)
    _native.set_function(name, Function(f))
    return f


def get_global_func(name: str) -> Function:
    """The function that was registered as `name`."""
    return Function(_native.get_function(name))


def remove_global_func(name: str) -> None:
    """Forgets the function that was registered as `name`."""
    _native.remove_function(name)
