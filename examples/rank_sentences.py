"""Ranks sentences by how near their meaning is to the first one's, with MiniLM.

./bazelw run //c_api/python -- examples/rank_sentences.py ["QUERY" "SENTENCE"...]
"""

from __future__ import annotations

import sys
import time

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import tensorc.onnx as ort

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SENTENCES = [
    "How do I make my program run faster?",
    "The soup needs a little more salt.",
    "Profile the code, and then speed up its slowest loop.",
    "Our train leaves at nine.",
    "A compiler turns source text into machine code.",
]


def main(sentences: list[str]) -> None:
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.enable_padding()
    encoded = tokenizer.encode_batch(sentences)
    ids = np.array([each.ids for each in encoded])
    mask = np.array([each.attention_mask for each in encoded])
    feeds = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}

    path = hf_hub_download(REPOSITORY, "onnx/model.onnx")
    start = time.perf_counter()
    session = ort.InferenceSession(path)
    session.run(None, feeds)
    ready = time.perf_counter()
    (tokens,) = session.run(None, feeds)
    done = time.perf_counter()

    meanings = (tokens * mask[..., None]).sum(axis=1)
    meanings /= np.linalg.norm(meanings, axis=1, keepdims=True)
    print(sentences[0])
    ranked = sorted(zip(meanings[1:] @ meanings[0], sentences[1:], strict=True), reverse=True)
    for nearness, sentence in ranked:
        print(f"{nearness:6.2f}  {sentence}")
    print(f"first result after {ready - start:.1f} s; each run takes {(done - ready) * 1e3:.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1:] or SENTENCES)
