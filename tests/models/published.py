"""MiniLM as Hugging Face has it, through the two examples: ./bazelw run //tests/models:published"""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download

MODEL = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
RUNFILES = Path(os.environ["PATH"].partition(":")[0])


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_python_ranks_sentences_by_meaning() -> None:
    sentences = ["A cat sleeps.", "Prices rose sharply.", "The kitten is having a nap."]
    lines = output_of(sys.executable, "examples/rank_sentences.py", *sentences).splitlines()
    assert lines[1].endswith(sentences[2]) and lines[2].endswith(sentences[1])


def test_c_gives_the_embedding_of_onnx_runtime(tmp_path: Path) -> None:
    ids = np.array([[101, 1037, 4937, 25126, 102]])
    feeds = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}
    want = onnxruntime.InferenceSession(MODEL).run(None, feeds)[0][0].mean(0)
    output_of("tensorc", "build", MODEL, "-o", tmp_path / "minilm.tcmod")
    text = output_of(RUNFILES / "examples/embed", tmp_path / "minilm.tcmod", *map(str, ids[0]))
    np.testing.assert_allclose(np.array(text.split(), "float32"), want, atol=1e-4)
