"""Measures single kernels."""

from __future__ import annotations

import ctypes.util
from pathlib import Path
from typing import Any

import numpy as np
import torch

from .runtime import Runtime
from .suite import Row
from .timing import Side, alternate

HEADING = "| row | work | tensorc | x PyTorch | x CLBlast | x copy |\n|---|---|--:|--:|--:|--:|"
_OURS, _COPY_BYTES = "tensorc", 256 << 20
# Of an element's own size plus the typical size, since a sum that cancels keeps its terms' error.
_TOLERANCE = 2e-4


def _check(side: str, got: Any, expected: Any) -> None:
    allowed = _TOLERANCE * (expected.abs() + expected.square().mean().sqrt())
    error = (torch.as_tensor(got).cuda() - expected).abs()
    if wrong := int((~(error <= allowed)).sum()):
        raise RuntimeError(f"{side} has {wrong} wrong elements")


class KernelBench:
    def __init__(self, runtime: Runtime) -> None:
        self.runtime, gpu = runtime, runtime.gpu
        noise = np.random.default_rng(0).random(_COPY_BYTES // 4, np.float32)
        self.copy = gpu.copy(gpu.upload(noise), gpu.upload(noise), _COPY_BYTES)
        self.has_clblast = ctypes.util.find_library("clblast") is not None

    def measure(self, module: Path, row: Row) -> tuple[float, list[str]]:
        """The speed against PyTorch, and the cells of the table."""
        gpu, work = self.runtime.gpu, row.workload
        tensors = [
            torch.randn(buffer.shape, device="cuda") * buffer.scale for buffer in work.inputs
        ]
        expected = row.torch(torch, *(tensor.double() for tensor in tensors))
        poison = np.full(work.output.shape, np.nan, np.float32)
        arrays = [*(tensor.cpu().numpy() for tensor in tensors), poison]
        memories = [gpu.upload(array) for array in arrays]
        ours = self.runtime.bind(self.runtime.load(module), memories, arrays)
        sides: dict[str, Side] = {_OURS: (ours, self.runtime.finish)}
        if row.sgemm and self.has_clblast:
            memories.append(gpu.upload(poison))
            theirs = gpu.clblast_matmul([*memories[:2], memories[-1]], *row.sgemm)
            sides["CLBlast"] = (theirs, gpu.finish)
        for (side, (start, finish)), output in zip(sides.items(), memories[len(tensors) :]):
            start()
            finish()
            _check(side, gpu.download(output, poison), expected)
        _check("PyTorch", row.torch(torch, *tensors), expected)
        sides["PyTorch"] = (lambda: row.torch(torch, *tensors), torch.cuda.synchronize)
        sides["copy"] = (self.copy, gpu.finish)

        seconds = alternate(sides, seconds=0.015)
        for memory in memories:
            gpu.call("clReleaseMemObject", memory)
        bandwidth = sum(array.nbytes for array in arrays) / seconds[_OURS]
        of_copy = bandwidth / (2 * _COPY_BYTES / seconds["copy"])
        streams = work.flops / seconds[_OURS] < 4 * bandwidth
        speed = (
            f"{bandwidth / 1e9:,.0f} GB/s"
            if streams
            else f"{work.flops / seconds[_OURS] / 1e12:.1f} TFLOP/s"
        )
        ratios = [
            f"{seconds[peer] / seconds[_OURS]:.2f}" if peer in seconds else ""
            for peer in ("PyTorch", "CLBlast")
        ]
        cells = [work.description, speed, *ratios, f"{of_copy:.2f}" if streams else ""]
        return seconds["PyTorch"] / seconds[_OURS], cells
