"""The sides of a comparison. A peer's package is imported only when that peer runs."""

from __future__ import annotations

import ctypes
import functools
import pathlib
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .workloads.workload import Array, Workload

Call = Callable[[], object]


class Engine:
    """One workload, readied to compute `output` from `inputs`."""

    compile_seconds: float | None = None

    def __init__(self, workload: Workload, inputs: Sequence[Array], output: Array) -> None:
        self.workload, self.inputs, self.output = workload, inputs, output
        named = list(zip(workload.inputs, inputs))
        self.constants = {buffer.name: array for buffer, array in named if buffer.constant}
        self.variables = {buffer.name: array for buffer, array in named if not buffer.constant}

    @staticmethod
    def supports(workload: Workload) -> bool:
        return True

    def call(self, threads: int) -> Call:
        """What is timed."""
        raise NotImplementedError


class Tensorc(Engine):
    @functools.cached_property
    def function(self) -> Any:
        import tensorc as tc

        start = time.perf_counter()
        module = tc.build(self.workload.script, constants=self.constants)
        self.compile_seconds = time.perf_counter() - start
        return module["main"]

    def call(self, threads: int) -> Call:
        import tensorc as tc

        tc.set_num_threads(threads)
        arguments = *self.variables.values(), self.output, *self.workload.extras
        return functools.partial(self.function, *arguments)


class NumPy(Engine):
    @staticmethod
    def supports(workload: Workload) -> bool:
        return workload.numpy_is_peer

    def call(self, threads: int) -> Call:
        import threadpoolctl

        threadpoolctl.threadpool_limits(threads, "blas")
        return functools.partial(self.workload.compute, *self.inputs, self.output)


class OnnxRuntime(Engine):
    @staticmethod
    def supports(workload: Workload) -> bool:
        return bool(workload.onnx)

    def _model(self) -> Any:
        from onnx import helper, numpy_helper

        def describe(name: str, array: Array) -> Any:
            dtype = helper.np_dtype_to_tensor_dtype(array.dtype)
            return helper.make_tensor_value_info(name, dtype, array.shape)

        literals, nodes, previous = dict(self.constants), [], ""
        for index, node in enumerate(self.workload.onnx):
            names = []
            for source in node.inputs:
                if not isinstance(source, str):
                    literals[name := f"literal{len(literals)}"] = source
                else:
                    name = previous if source == "_" else source
                names.append(name)
            previous = f"result{index}"
            nodes.append(helper.make_node(node.op, names, [previous], **node.attributes))
        graph = helper.make_graph(
            nodes,
            "main",
            [describe(name, array) for name, array in self.variables.items()],
            [describe(previous, self.output)],
            [numpy_helper.from_array(array, name) for name, array in literals.items()],
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 20)], ir_version=10)

    def call(self, threads: int) -> Call:
        import onnxruntime as ort

        options = ort.SessionOptions()
        options.intra_op_num_threads = threads
        model = self._model().SerializeToString()
        session = ort.InferenceSession(model, options, ["CPUExecutionProvider"])
        binding = session.io_binding()
        for name, array in self.variables.items():
            binding.bind_ortvalue_input(name, ort.OrtValue.ortvalue_from_numpy(array))
        output = ort.OrtValue.ortvalue_from_numpy(self.output)
        binding.bind_ortvalue_output(session.get_outputs()[0].name, output)
        return functools.partial(session.run_with_iobinding, binding)


class Tvm(Engine):
    """The same script, built for this CPU with no schedule. That uses one thread."""

    @functools.cached_property
    def function(self) -> Any:
        import tvm

        text = self.workload.script.replace("@T.prim_func", "@T.prim_func(s_tir=True)")
        text = text.replace("T.block", "T.sblock").replace(
            "T.alloc_buffer", "T.sblock_alloc_buffer"
        )
        target = {"kind": "llvm", "mcpu": tvm.target.codegen.llvm_get_system_cpu()}
        start = time.perf_counter()
        function = tvm.compile(tvm.script.from_source(text), tvm.target.Target(target))["main"]
        self.compile_seconds = time.perf_counter() - start
        return function

    def call(self, threads: int) -> Call:
        return functools.partial(self.function, *self.inputs, self.output)


class Halide(Engine):
    """The same algorithm under the Adams2019 autoscheduler."""

    @staticmethod
    def supports(workload: Workload) -> bool:
        return workload.halide is not None

    def call(self, threads: int) -> Call:
        import halide as hl

        assert self.workload.halide is not None
        start = time.perf_counter()
        result = self.workload.halide(hl, *map(hl.Buffer, self.inputs))
        call = autoscheduled(hl, result, self.output, threads)
        self.compile_seconds = time.perf_counter() - start
        return call


def autoscheduled(hl: Any, result: Any, output: Array, threads: int) -> Call:
    """Compiles the Halide function `result` to fill `output`."""
    libraries = pathlib.Path(hl.install_dir(), "lib64")
    hl.load_plugin(str(libraries / "libautoschedule_adams2019.so"))
    result.set_estimates([(0, extent) for extent in reversed(output.shape)])
    pipeline, target = hl.Pipeline(result), hl.get_host_target()
    scheduler = hl.AutoschedulerParams("Adams2019", {"parallelism": str(threads)})
    pipeline.apply_autoscheduler(target, scheduler)
    function = pipeline.compile_to_callable([], target)
    # JITSharedRuntime::set_num_threads, which the Python package leaves out.
    library = ctypes.CDLL(str(libraries / "libHalide.so"))
    library._ZN6Halide8Internal16JITSharedRuntime15set_num_threadsEi(threads)
    return functools.partial(function, hl.Buffer(output))


PEERS: dict[str, type[Engine]] = {
    "ONNX Runtime": OnnxRuntime,
    "NumPy": NumPy,
    "TVM": Tvm,
    "Halide": Halide,
}


def aligned_empty(shape: Sequence[int], dtype: Any) -> Array:
    """On a 64-byte boundary, which TVM insists on. All sides get such arrays."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.empty(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    return np.ndarray(shape, dtype, raw, start)
