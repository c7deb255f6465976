"""The calls that are timed."""

from __future__ import annotations

import dataclasses
import random
from collections.abc import Callable

import numpy as np

Feeds = dict[str, np.ndarray]
Draw = Callable[[np.random.Generator], Feeds]


@dataclasses.dataclass(frozen=True)
class Row:
    name: str
    description: str
    model: str
    draw: Draw
    unquantised: str | None = None


def _floats(name: str, *shape: int) -> Draw:
    return lambda rng: {name: rng.standard_normal(shape, "f")}


def _text(batch: int, length: int) -> Draw:
    def draw(rng: np.random.Generator) -> Feeds:
        ids = rng.integers(1000, 20000, (batch, length))
        return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": ids * 0}

    return draw


def _step(count: int, past: int) -> Draw:
    def draw(rng: np.random.Generator) -> Feeds:
        positions = np.arange(past + count)[None]
        names = [f"past_key_values.{i}.{kind}" for i in range(30) for kind in ("key", "value")]
        return {name: rng.standard_normal((1, 3, past, 64), "f") for name in names} | {
            "input_ids": rng.integers(100, 40000, (1, count)),
            "attention_mask": np.ones_like(positions),
            "position_ids": positions[:, past:],
        }

    return draw


def _speech(rng: np.random.Generator) -> Feeds:
    without_noise = np.array([0, 1, 0], "f")
    return {
        "input": rng.integers(14, 100, (1, 60)),
        "input_lengths": np.array([60]),
        "scales": without_noise,
    }


_IMAGE = _floats("image", 1, 3, 224, 224)

SUITE = [
    Row("resnet18", "one image", "resnet18", _IMAGE),
    Row("resnet18_batch8", "8 images", "resnet18", _floats("image", 8, 3, 224, 224)),
    Row("resnet50", "one image", "resnet50", _IMAGE),
    Row("mobilenetv3", "Large, one image", "mobilenetv3", _IMAGE),
    Row("efficientnet", "B0, one image", "efficientnet", _IMAGE),
    Row("vit", "Small, one image", "vit", _IMAGE),
    Row("minilm_12", "12 tokens", "minilm", _text(1, 12)),
    Row("minilm_4x128", "4 x 128 tokens", "minilm", _text(4, 128)),
    Row("whisper_encoder", "tiny, 30 s", "whisper_encoder", _floats("input_features", 1, 80, 3000)),
    Row("smollm2_prompt", "135M, 64 tokens", "smollm2", _step(64, 0)),
    Row("smollm2_token", "one token after 256", "smollm2", _step(1, 256)),
    Row("piper", "60 phonemes", "piper", _speech),
]

QUANTISED = [
    Row("resnet50_int8", "one image", "resnet50_int8", _IMAGE, "resnet50"),
    Row("mobilenetv3_int8", "one image", "mobilenetv3_int8", _IMAGE, "mobilenetv3"),
    Row("minilm_int8_128", "128 tokens", "minilm_int8", _text(1, 128), "minilm"),
    Row("smollm2_int4_token", "one token after 256", "smollm2_int4", _step(1, 256), "smollm2"),
]


def drawn(seed: int, count: int) -> list[Row]:
    """Small networks of timm, each of another family."""
    import timm
    import torch

    names = timm.list_models()
    random.Random(seed).shuffle(names)
    rows: dict[str, Row] = {}
    for name in names:
        family = timm.models.model_entrypoint(name).__module__
        if family in rows:
            continue
        with torch.device("meta"):
            network = timm.create_model(name)
        shape = network.default_cfg["input_size"]
        if 1e6 < sum(p.numel() for p in network.parameters()) < 32e6 and shape[-1] <= 320:
            rows[family] = Row(name, "one image", name, _floats("image", 1, *shape))
        if len(rows) == count:
            break
    return list(rows.values())
