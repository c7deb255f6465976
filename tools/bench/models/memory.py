"""The peak memory of a process that opens a model and calls it."""

from __future__ import annotations

import concurrent.futures
import multiprocessing
import os
import pathlib
import re
import tempfile
from collections.abc import Sequence

import numpy as np

from ..measure import OURS
from . import rows
from .files import file_of
from .sides import open_model


def _peak_megabytes(side: str, path: pathlib.Path, feeds: rows.Feeds) -> int:
    run = open_model(side, path, 1)
    for _ in range(3):
        run(feeds)
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", pathlib.Path("/proc/self/status").read_text())
    return int(kilobytes) // 1024


def table(chosen: Sequence[rows.Row], folder: pathlib.Path) -> str:
    """Each figure is of a new process. tensorc's first compiles, and its second finds that."""
    lines = ["| row | tensorc, compiling | tensorc | onnxruntime |", "| --- | --: | --: | --: |"]
    context = multiprocessing.get_context("spawn")
    for row in chosen:
        arguments = file_of(row.model, folder), row.draw(np.random.default_rng(0))
        peaks = []
        with tempfile.TemporaryDirectory(dir=folder) as os.environ["TENSORC_CACHE_DIR"]:
            for side in (OURS, OURS, "onnxruntime"):
                with concurrent.futures.ProcessPoolExecutor(1, context) as process:
                    peaks.append(process.submit(_peak_megabytes, side, *arguments).result())
        lines.append(f"| {row.name} | {' | '.join(map(str, peaks))} |")
    return "\n".join(lines)
