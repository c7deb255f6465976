"""The commands, on a model."""

from __future__ import annotations

import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import assert_close, encoder, model, reference


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    onnx.save(encoder(1), tmp_path / "model.onnx")
    return tmp_path


def command(folder: Path, line: str, status: int = 0) -> str:
    program, *args = line.split()
    done = subprocess.run([program, *args], cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_a_built_model_runs_on_the_runtime_alone(folder: Path) -> None:
    ids = np.array([[5, 99, 0]])
    np.save(folder / "ids.npy", ids)
    command(folder, "tensorc build model.onnx -o model.tcmod --dim batch=1 --profile")
    (folder / "model.onnx").unlink()
    command(folder, "tensorc-run run model.tcmod ids=ids.npy --out out")
    assert_close([np.load(folder / "out/x1.npy")], reference(encoder(1), {"ids": ids}))
    assert "ids: int64[1, length]" in command(folder, "tensorc inspect model.tcmod")
    profile = command(folder, "tensorc-run bench model.tcmod length=7 --profile --seconds 0")
    assert "MatMul 's0', Softmax 'a0', MatMul 'c0', Add 'u0'" in profile


def test_check_compares_with_the_interpreter(folder: Path) -> None:
    assert "x1: 96 values agree" in command(
        folder, "tensorc check model.onnx --dim length=3 batch=2"
    )


def test_inspect_shows_a_model_that_cannot_be_compiled(folder: Path) -> None:
    onnx.save(
        model("(float[n] x) => (int64[1, m] y) { y = StringSplit(x) }"), folder / "model.onnx"
    )
    text = command(folder, "tensorc inspect model.onnx", status=1)
    assert "input x: float[n]" in text and "StringSplit, in 'y'" in text


def test_an_unknown_dimension_is_refused(folder: Path) -> None:
    text = command(folder, "tensorc build model.onnx -o model.tcmod --dim size=1", status=1)
    assert "no dimension 'size'; it has batch, length" in text


def test_a_compiled_model_is_cached_until_its_weights_change(
    folder: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("TENSORC_CACHE_DIR", str(folder / "cache"))
    np.save(folder / "x.npy", np.ones(40, "float32"))

    def run(weight: float) -> float:
        made = model(
            "(float[40] x) => (float[40] y) { y = Mul(x, w) }",
            w=np.arange(40, dtype="float32") * weight,
        )
        onnx.save(made, folder / "model.onnx")
        command(folder, "tensorc run model.onnx x=x.npy --out .")
        return float(np.load(folder / "y.npy")[1])

    assert run(2) == 2
    (entry,) = (folder / "cache").iterdir()
    written, inode = entry.read_bytes(), entry.stat().st_ino
    assert run(2) == 2 and entry.stat().st_ino == inode
    entry.write_bytes(written[:-1] + b"?")
    assert run(2) == 2 and entry.read_bytes() == written
    assert run(3) == 3 and len(list((folder / "cache").iterdir())) == 2
