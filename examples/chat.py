"""Streams a language model's answer. Its cache grows in place.

optimum-cli export onnx --model HuggingFaceTB/SmolLM2-135M-Instruct /tmp/smollm2
./bazelw run //c_api/python -- examples/chat.py /tmp/smollm2 "Why is the sky blue?"
"""

from __future__ import annotations

import argparse
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tokenizers.decoders import DecodeStream

import tensorc as tc

END = "<|im_end|>"
TURNS = f"<|im_start|>user\n{{}}{END}\n<|im_start|>assistant\n"


def fixed_extents(param_type: str) -> list[int]:
    """Of a type such as "float32[1, 3, past, 64]"."""
    extents = re.split(r"[][]", param_type)[1].split(", ")
    return [int(extent) for extent in extents if extent.isdigit()]


def generate(decoder: tc.Function, prompt: Sequence[int], most: int) -> Iterator[int]:
    """Picks the likeliest token each time."""
    params = {param.name: param.type for param in decoder.params}
    vocabulary = fixed_extents(params["logits"])[-1]
    caches = {}
    for name, param_type in params.items():
        if name.startswith("present."):
            heads, width = fixed_extents(param_type)[-2:]
            room = (1, heads, len(prompt) + most, width)
            caches[name.partition(".")[2]] = np.empty(room, param_type.partition("[")[0])
    ids, past = list(prompt), 0
    for _ in range(most):
        total = past + len(ids)
        logits = np.empty((1, len(ids), vocabulary), params["logits"].partition("[")[0])
        arrays = {
            "input_ids": np.array([ids]),
            "attention_mask": np.ones((1, total), "int64"),
            "position_ids": np.arange(past, total)[None],
            "logits": logits,
        }
        for name, cache in caches.items():
            arrays[f"past_key_values.{name}"] = cache[:, :, :past]
            arrays[f"present.{name}"] = cache[:, :, :total]
        decoder(*(arrays[name] for name in params))
        ids, past = [int(logits[0, -1].argmax())], total
        yield ids[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path, help="has model.onnx and tokenizer.json")
    parser.add_argument("question")
    parser.add_argument("--tokens", type=int, default=256, help="the most to generate")
    options = parser.parse_args()
    tokenizer = Tokenizer.from_file(str(options.folder / "tokenizer.json"))
    decoder = tc.build(options.folder / "model.onnx")["main"]
    prompt = tokenizer.encode(TURNS.format(options.question)).ids
    text, count, start = DecodeStream(skip_special_tokens=True), 0, time.perf_counter()
    for token in generate(decoder, prompt, options.tokens):
        count += 1
        if token == tokenizer.token_to_id(END):
            break
        print(text.step(tokenizer, token) or "", end="", flush=True)
    print()
    print(f"{count / (time.perf_counter() - start):.0f} tokens a second", file=sys.stderr)


if __name__ == "__main__":
    main()
