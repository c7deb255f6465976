"""The models of the GPU table, with random weights."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

_TOKENS, _PAST, _VOCABULARY = 128, 256, 30522


class _Module(nn.Module):  # type: ignore[misc]
    """Gives the type checker one place to forgive."""


class _EncoderLayer(_Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.projections = nn.ModuleList(nn.Linear(width, width) for _ in range(4))
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(2))

    def forward(self, x: Tensor) -> Tensor:
        *inputs, out = self.projections
        shape = (-1, _TOKENS, self.heads, x.shape[2] // self.heads)
        q, k, v = (each(x).view(shape).transpose(1, 2) for each in inputs)
        mixed = functional.scaled_dot_product_attention(q, k, v).transpose(1, 2).flatten(2)
        x = self.norms[0](x + out(mixed))
        return self.norms[1](x + self.down(functional.gelu(self.up(x))))


class _Encoder(_Module):
    """Of the shape of BERT-base."""

    def __init__(self, width: int = 768) -> None:
        super().__init__()
        self.words, self.norm = nn.Embedding(_VOCABULARY, width), nn.LayerNorm(width)
        self.places = nn.Parameter(torch.randn(_TOKENS, width))
        self.layers = nn.Sequential(*(_EncoderLayer(width, 12) for _ in range(12)))

    def forward(self, ids: Tensor) -> Tensor:
        return self.layers(self.norm(self.words(ids) + self.places))


class _DecoderLayer(_Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        sizes = [(width, width), (width, 192), (width, 192), (width, width)]
        sizes += [(width, 1536), (width, 1536), (1536, width)]
        self.products = nn.ModuleList(nn.Linear(*size, bias=False) for size in sizes)
        self.gains = nn.Parameter(torch.ones(2, width))
        self.register_buffer("past", torch.randn(2, 1, 3, _PAST, 64))

    def forward(self, x: Tensor) -> Tensor:
        def norm(x: Tensor, gain: Tensor) -> Tensor:
            return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-5) * gain

        query, key, value, out, gate, up, down = self.products
        y = norm(x, self.gains[0])
        keys, values = (
            torch.cat([past, new(y).view(1, 3, 1, 64)], 2)
            for past, new in zip(self.past, (key, value))
        )
        scores = query(y).view(1, 3, 3, 64) @ keys.transpose(2, 3) / 8
        x = x + out((scores.softmax(-1) @ values).view(x.shape))
        y = norm(x, self.gains[1])
        return x + down(functional.silu(gate(y)) * up(y))


class _Decoder(_Module):
    """One token of a model of the shape of SmolLM2-135M, which attends to a full cache."""

    def __init__(self, width: int = 576) -> None:
        super().__init__()
        self.words = nn.Embedding(49152, width)
        self.layers = nn.Sequential(*(_DecoderLayer(width) for _ in range(30)))

    def forward(self, ids: Tensor) -> Tensor:
        return functional.linear(self.layers(self.words(ids).view(1, -1)), self.words.weight)


def _image_network(name: str) -> Any:
    network = timm.create_model(name)
    # Some start at zero, which would hide whole branches from the comparison.
    for module in network.modules():
        if isinstance(module, nn.BatchNorm2d):
            nn.init.uniform_(module.weight, 0.4, 1.0)
    return network


def _images(batch: int) -> Tensor:
    return torch.randn(batch, 3, 224, 224)


_NETWORKS: dict[str, tuple[Callable[[], Any], Callable[[int], Tensor]]] = {
    "resnet50": (lambda: _image_network("resnet50"), _images),
    "mobilenetv3": (lambda: _image_network("mobilenetv3_large_100"), _images),
    "vit": (lambda: _image_network("vit_small_patch16_224"), _images),
    "bert": (_Encoder, lambda batch: torch.randint(_VOCABULARY, (batch, _TOKENS))),
    "token": (_Decoder, lambda batch: torch.randint(_VOCABULARY, (batch, 1))),
}
# Each with its batch.
ROWS = {f"{name}_{batch}": (name, batch) for batch in (1, 32) for name in _NETWORKS}
del ROWS["token_32"]


def make(name: str, batch: int) -> tuple[Any, Tensor]:
    """The same network in every process, and an input."""
    torch.manual_seed(0)
    network, example = _NETWORKS[name]
    return network().eval().requires_grad_(False), example(batch)
