"""Times the GPU rules against CLBlast and PyTorch. See docs/performance.md."""

from __future__ import annotations

import argparse
import fnmatch
import os
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

from .opencl import Call, Gpu
from .runtime import Runtime
from .suite import Row, rows

OURS, COPY_BYTES = "tensorc", 256 << 20
# Of an element's own size plus the typical size, since a sum that cancels keeps its terms' error.
TOLERANCE = 2e-4
# A call that starts the work, and one that waits for all that was started.
Side = tuple[Call, Call]


def build(name: str, row: Row, folder: Path) -> None:
    import tensorc

    start = time.perf_counter()
    module = tensorc.build(row.workload.script, target="opencl")
    print(f"{name}: compiled in {time.perf_counter() - start:.2f} s", flush=True)
    module.save(folder / f"{name}.tcmod")


def alternate(sides: dict[str, Side], rounds: int = 5, seconds: float = 0.03) -> dict[str, float]:
    """The median time of a call, in batches that are timed to the end of the queue."""

    def batch(side: Side, calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            side[0]()
        side[1]()
        return (time.perf_counter() - start) / calls

    counts = {
        name: 1 + int(seconds / min(batch(side, 3), batch(side, 3))) for name, side in sides.items()
    }
    times = [
        {name: batch(side, counts[name]) for name, side in sides.items()} for _ in range(rounds)
    ]
    return {name: statistics.median(each[name] for each in times) for name in sides}


class Bench:
    def __init__(self, folder: Path) -> None:
        import torch

        torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
        torch.backends.cudnn.benchmark = True
        self.torch, self.folder, self.gpu = torch, folder, Gpu()
        self.runtime = Runtime(folder / "libtensorc_runtime.so", self.gpu)
        noise = np.random.default_rng(0).random(COPY_BYTES // 4, np.float32)
        self.copy = self.gpu.copy(self.gpu.upload(noise), self.gpu.upload(noise), COPY_BYTES)
        print(f"{self.gpu}; PyTorch {torch.__version__}\n")
        print(
            "| row | work | tensorc | x PyTorch | x CLBlast | x copy |\n|---|---|--:|--:|--:|--:|"
        )

    def check(self, side: str, got: Any, expected: Any) -> None:
        allowed = TOLERANCE * (expected.abs() + expected.square().mean().sqrt())
        error = (self.torch.as_tensor(got).cuda() - expected).abs()
        if wrong := int((~(error <= allowed)).sum()):
            raise RuntimeError(f"{side} has {wrong} wrong elements")

    def measure(self, name: str, row: Row) -> str:
        torch, gpu, work = self.torch, self.gpu, row.workload
        tensors = [
            torch.randn(buffer.shape, device="cuda") * buffer.scale for buffer in work.inputs
        ]
        expected = row.torch(torch, *(tensor.double() for tensor in tensors))
        inputs = [tensor.cpu().numpy() for tensor in tensors]
        poison = np.full(work.output.shape, np.nan, np.float32)
        memories = [gpu.upload(array) for array in [*inputs, poison]]
        shapes = [array.shape for array in [*inputs, poison]]
        ours = self.runtime.load(self.folder / f"{name}.tcmod", memories, shapes)
        sides: dict[str, Side] = {OURS: (ours, self.runtime.finish)}
        if row.sgemm:
            memories.append(gpu.upload(poison))
            theirs = gpu.clblast_matmul([*memories[:2], memories[-1]], *row.sgemm)
            sides["CLBlast"] = (theirs, gpu.finish)
        for (side, (start, finish)), output in zip(sides.items(), memories[len(inputs) :]):
            start()
            finish()
            self.check(side, gpu.download(output, poison), expected)
        self.check("PyTorch", row.torch(torch, *tensors), expected)
        sides["PyTorch"] = (lambda: row.torch(torch, *tensors), torch.cuda.synchronize)
        sides["copy"] = (self.copy, gpu.finish)

        seconds = alternate(sides)
        for memory in memories:
            gpu.call("clReleaseMemObject", memory)
        bandwidth = sum(array.nbytes for array in [*inputs, poison]) / seconds[OURS]
        of_copy = bandwidth / (2 * COPY_BYTES / seconds["copy"])
        streams = work.flops / seconds[OURS] < 4 * bandwidth
        speed = (
            f"{bandwidth / 1e9:,.0f} GB/s"
            if streams
            else f"{work.flops / seconds[OURS] / 1e12:.1f} TFLOP/s"
        )
        ratios = [
            f"{seconds[peer] / seconds[OURS]:.2f}" if peer in seconds else ""
            for peer in ("PyTorch", "CLBlast")
        ]
        return " | ".join([work.description, speed, *ratios, f"{of_copy:.2f}" if streams else ""])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.gpu", description=__doc__)
    parser.add_argument("step", choices=["build", "measure"])
    parser.add_argument("folder", type=Path, help="for the modules and libtensorc_runtime.so")
    parser.add_argument("pattern", nargs="?", default="*", help="of the rows, as 'matmul*'")
    options = parser.parse_args()
    chosen = {name: row for name, row in rows().items() if fnmatch.fnmatch(name, options.pattern)}
    if not chosen:
        parser.error(f"no row matches {options.pattern!r}")
    if options.step == "build":
        options.folder.mkdir(parents=True, exist_ok=True)
        # With no driver in sight, none spends time on a source that it will not run.
        os.environ["OCL_ICD_VENDORS"] = str(options.folder)
        for name, row in chosen.items():
            build(name, row, options.folder)
        return 0
    bench, faults = Bench(options.folder), 0
    for name, row in chosen.items():
        try:
            print(f"| {name} | {bench.measure(name, row)} |", flush=True)
        except RuntimeError as error:
            faults += 1
            print(f"| {name} | FAILED: {error} |", flush=True)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
