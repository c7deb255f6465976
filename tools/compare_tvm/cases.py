"""An operator as TVM's function, with arguments, and what either compiler makes of them."""

from __future__ import annotations

from typing import Any

import numpy as np
import numpy.typing as npt
import tvm
from tvm import te

import tensorc as tc
from tools.bench.measure import mismatch

from .operators import SIZES, Input, Operator

Arrays = list[npt.NDArray[Any]]


def _random_array(spec: Input, rng: np.random.Generator) -> npt.NDArray[Any]:
    shape = [SIZES[extent] if isinstance(extent, str) else extent for extent in spec.shape]
    values = rng.uniform(spec.low, spec.high, shape)
    return (values if "float" in spec.dtype else np.floor(values)).astype(spec.dtype)


class Case:
    """The unscheduled function, as TVM compiles it, says what is right."""

    def __init__(self, operator: Operator) -> None:
        symbols = {name: te.var(name, "int64") for name in SIZES}
        placeholders = [
            te.placeholder(
                [symbols.get(str(extent), extent) for extent in spec.shape], spec.dtype, f"X{i}"
            )
            for i, spec in enumerate(operator.inputs)
        ]
        built = operator.build(*placeholders)
        results = [built] if isinstance(built, te.Tensor) else list(built)
        self.function = te.create_prim_func(placeholders + results)

        rng = np.random.default_rng(0)
        self._arrays = [_random_array(spec, rng) for spec in operator.inputs]
        for result in results:
            shape = [SIZES.get(str(extent)) or int(extent) for extent in result.shape]
            self._arrays.append(np.full(shape, 77, str(result.dtype)))
        self._expected = self._run_tvm(self.function)

    def _run_tvm(self, function: Any) -> Arrays:
        tensors = [tvm.runtime.tensor(array) for array in self._arrays]
        tvm.compile(function, "llvm")(*tensors)
        return [tensor.numpy() for tensor in tensors]

    def _fault_in(self, arrays: Arrays) -> str | None:
        for position, (got, expected) in enumerate(zip(arrays, self._expected)):
            if fault := mismatch(got, expected.astype(np.float64)):
                return f"argument {position}: {fault}"
        return None

    def tvm_is_right(self, scheduled: Any) -> bool:
        try:
            return self._fault_in(self._run_tvm(scheduled)) is None
        except (RuntimeError, ValueError, TypeError):
            return False

    def our_fault(
        self, program: str | tc.Schedule, target: str = "cpu", schedule: str | None = None
    ) -> str | None:
        """What is wrong, if anything is."""
        device = "opencl" if target.startswith("opencl") else "cpu"
        tensors = [tc.array(array, device=device) for array in self._arrays]
        try:
            tc.build(program, target=target, schedule=schedule)["main"](*tensors)
        except tc.Error as error:
            return str(error)
        return self._fault_in([tensor.numpy() for tensor in tensors])
