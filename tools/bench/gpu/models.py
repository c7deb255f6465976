"""Measures whole models."""

from __future__ import annotations

import time
import warnings
from pathlib import Path

import numpy as np
import torch

from . import networks
from .runtime import Runtime
from .timing import Side, alternate, waiting

HEADING = (
    "| row | tensorc, ms | x PyTorch | x CUDA graphs | cached load, s | compile, s "
    "| first load, s |\n|---|--:|--:|--:|--:|--:|--:|"
)
_TOLERANCE = 1e-3


def export(row: str, path: Path, is_symbolic: bool) -> None:
    network, example = networks.make(*networks.ROWS[row])
    sizes = {"x": {0: "batch"}} if is_symbolic and example.shape[1] > 1 else None
    if sizes:
        example = example[:1].repeat_interleave(2, 0)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network, (example,), path, input_names=["x"], dynamic_axes=sizes, dynamo=False
        )


def measure(runtime: Runtime, module: Path, row: str) -> tuple[float, list[str]]:
    """The speed against eager PyTorch, and the cells of the table."""
    network, example = networks.make(*networks.ROWS[row])
    network, x = network.cuda(), example.cuda()
    expected = network(x).cpu().numpy()
    start = time.perf_counter()
    function = runtime.load(module)
    load_seconds = time.perf_counter() - start
    arrays = [example.numpy(), np.full_like(expected, np.nan)]
    memories = [runtime.gpu.upload(array) for array in arrays]
    ours = waiting((runtime.bind(function, memories, arrays), runtime.finish))
    ours[0]()
    got = runtime.gpu.download(memories[1], expected)
    if not (error := np.linalg.norm(got - expected) / np.linalg.norm(expected)) < _TOLERANCE:
        raise RuntimeError(f"the result is off by {error:.1e}")

    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        network(x)
    sides: dict[str, Side] = {
        "ours": ours,
        "eager": waiting((lambda: network(x), torch.cuda.synchronize)),
        "graphs": waiting((graph.replay, torch.cuda.synchronize)),
    }
    seconds = alternate(sides)
    eager, graphs = (seconds[peer] / seconds["ours"] for peer in ("eager", "graphs"))
    return eager, [f"{cell:.2f}" for cell in (seconds["ours"] * 1e3, eager, graphs, load_seconds)]
