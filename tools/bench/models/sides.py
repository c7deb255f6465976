"""Opens a model on tensorc or on a peer, with default settings and a given number of threads."""

from __future__ import annotations

import importlib
import os
import pathlib
import sys
from collections.abc import Callable

import numpy as np

from .rows import Feeds

Run = Callable[[Feeds], list[np.ndarray]]
_SESSIONS = {"tensorc": "tensorc.onnx", "onnxruntime": "onnxruntime"}
SIDES = (*_SESSIONS, "openvino")


def open_model(side: str, path: pathlib.Path, threads: int, avx2: bool = False) -> Run:
    if side == "openvino":
        if avx2:
            os.environ["ONEDNN_MAX_CPU_ISA"] = "AVX2"
        return _open_in_openvino(path, threads)
    if side == "tensorc" and avx2:
        return _build_for_avx2(path, threads)
    package = importlib.import_module(_SESSIONS[side])
    options = package.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    session = package.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    return lambda feeds: session.run(None, feeds)


def _build_for_avx2(path: pathlib.Path, threads: int) -> Run:
    import tensorc

    tensorc.set_num_threads(threads)
    main = tensorc.build(path, "x86-64-v3")["main"]
    names = [param.name for param in main.params if not param.is_written]
    return lambda feeds: [np.from_dlpack(t) for t in main.run(*(feeds[name] for name in names))]


def _open_in_openvino(path: pathlib.Path, threads: int) -> Run:
    # Hiding this package keeps OpenVINO from reporting its use over the network.
    sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
    import openvino

    settings = {
        "INFERENCE_PRECISION_HINT": "f32",
        "INFERENCE_NUM_THREADS": threads,
        "ENABLE_HYPER_THREADING": True,
        "ENABLE_CPU_PINNING": False,
    }
    request = openvino.Core().compile_model(path, "CPU", settings).create_infer_request()
    return lambda feeds: list(request.infer(feeds, share_inputs=True, share_outputs=True).values())
