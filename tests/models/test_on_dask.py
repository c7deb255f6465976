"""The example that scores a folder, on a cluster of this machine."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from small_models import assert_close, encoder, reference


def test_workers_score_each_good_file_and_name_the_bad_one(tmp_path: Path) -> None:
    model, inputs, results = tmp_path / "model.onnx", tmp_path / "inputs", tmp_path / "results"
    onnx.save(encoder(1), model)
    inputs.mkdir()
    feeds = {f"{n}.npz": {"ids": np.arange(2 * n).reshape(2, n)} for n in range(1, 9)}
    for name, arrays in feeds.items():
        np.savez(inputs / name, **arrays)
    np.savez(inputs / "wrong.npz", tokens=np.arange(3))

    command = [sys.executable, "examples/score_folder.py", model, inputs, results]
    done = subprocess.run(command, capture_output=True, text=True, check=False)

    assert (done.returncode, done.stdout) == (1, "scored 8 of 9 files\n"), done.stderr
    assert "wrong.npz: these inputs of the model are missing: ids" in done.stderr
    for name, arrays in feeds.items():
        assert_close([np.load(results / name)["x1"]], reference(encoder(1), arrays))
