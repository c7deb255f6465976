"""Operators that the standard's tests try at one size or not at all, beside ONNX Runtime."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pytest
from small_models import assert_agrees_with_peer, assert_close, model, normal, session

MS = "com.microsoft."
LENGTHS = """shape = Shape(x)  b = Gather(shape, zero)  l = Gather(shape, one)
  r = Range(zero, b, one)
  m = Mod(r, l)  e = Sub(l, m)  lengths = Cast<to=6>(e)  t = Transpose<perm=[1, 0, 2]>(x) """
MASK = """c = Gather<axis=2>(x, zero)  p = Less(c, top)  mask = Cast<to=6>(p) """
ROWS = "u = Unsqueeze(x, second) "

# Each reads x of [batch, length, 16]. The outputs are y and, where it is named, z.
CASES: dict[str, tuple[str, dict[str, Any]]] = {
    "lstm": (
        LENGTHS
        + """y, h, z = LSTM<hidden_size=5, direction="bidirectional", clip=2.0>
          (t, w, u, bias, lengths, "", "", peep)""",
        {
            "w": normal(2, 20, 16),
            "u": normal(2, 20, 5),
            "bias": normal(2, 40),
            "peep": normal(2, 15),
        },
    ),
    "gru": (
        LENGTHS
        + """y, z = GRU<hidden_size=5, direction="reverse", linear_before_reset=1,
          activations=["HardSigmoid", "ScaledTanh"], activation_alpha=[0.3, 0.9],
          activation_beta=[0.4, 0.7]>(t, w, u, bias, lengths)""",
        {"w": normal(1, 15, 16), "u": normal(1, 15, 5), "bias": normal(1, 30)},
    ),
    "unique": (
        "a = Cast<to=7>(x)  b, i, j, n = Unique<sorted=0>(a)  y = Cast<to=1>(j)  z = Cast<to=1>(n)",
        {},
    ),
    "suppression": (
        """b = Reshape(x, boxes)  s = Transpose<perm=[0, 2, 1]>(b)
           kept = NonMaxSuppression(b, s, five, overlap, overlap)  y = Cast<to=1>(kept)""",
        {"boxes": [0, -1, 4], "five": [5], "overlap": np.float32([0.2])},
    ),
    "grid": (
        ROWS
        + """y = GridSample<mode="bicubic", padding_mode="reflection">(u, grid)
          z = GridSample<padding_mode="border", align_corners=1>(u, grid)""".replace(
            "(u,", "(v,"
        ).replace("y =", "v = Slice(u, first, second)  y ="),
        {"grid": normal(1, 3, 5, 2), "first": [0]},
    ),
    "regions": (
        ROWS
        + """y = RoiAlign<output_height=2, output_width=3>(u, rois, items)
          z = MaxRoiPool<pooled_shape=[2, 3]>(u, listed)""",
        {"rois": np.float32([[1, 0, 9.5, 4], [-2, 1, 30, 2]]), "items": [0, 0]}
        | {"listed": np.float32([[0, 1, 0, 9.4, 4], [0, 2, 1, 30, 2]])},
    ),
    "resize": (
        ROWS
        + """y = Resize<mode="cubic", antialias=1>(u, "", scales)
          z = Resize<nearest_mode="floor", coordinate_transformation_mode="asymmetric">
            (u, "", more)""",
        {"scales": np.float32([1, 1, 1.7, 0.4]), "more": np.float32([1, 1, 3, 2])},
    ),
    "attention": (
        MASK + f"y = {MS}Attention<num_heads=2, unidirectional=1>(x, w, bias, mask)",
        {"w": normal(16, 24) / 4, "bias": normal(24)},
    ),
    "heads": (
        MASK + f"y = {MS}MultiHeadAttention<num_heads=4>(x, x, x, bias, mask)",
        {"bias": normal(48)},
    ),
    "norms": (
        f"""y, "", "", z = {MS}SkipLayerNormalization(x, x, row, row, row)""",
        {},
    ),
    "simplified": (
        f"y = {MS}SkipSimplifiedLayerNormalization(x, x, row)  "
        "z = SimplifiedLayerNormalization(x, row)",
        {},
    ),
    "embedding": (
        MASK
        + f"""y, n = {MS}EmbedLayerNormalization(mask, mask, words, places, words, row, row, mask)
          z = Cast<to=1>(n)""",
        {"words": normal(2, 16), "places": normal(40, 16)},
    ),
    "gelus": (
        f"a = {MS}BiasGelu(x, row)  y = {MS}FastGelu(a, row)  "
        f"b = {MS}Gelu(x)  z = {MS}QuickGelu(b)",
        {},
    ),
    "product": (f"y = {MS}FusedMatMul<transB=1, alpha=0.5>(x, x)", {}),
    "rotary": (
        f"y = {MS}RotaryEmbedding<interleaved=1>(x, second, cos, sin)",
        {"cos": np.cos(normal(40, 4)), "sin": np.sin(normal(40, 4))},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_operator_agrees_at_any_size(name: str) -> None:
    body, weights = CASES[name]
    outputs = "float y, float z" if re.search(r"\bz\b", body) else "float y"
    common = {"zero": 0, "one": 1, "second": [1], "top": np.float32(1.5), "row": normal(16)}
    made = model(f"(float[batch, length, 16] x) => ({outputs}) {{ {body} }}", **common | weights)
    assert_agrees_with_peer(made, *({"x": normal(b, n, 16)} for b, n in [(1, 2), (3, 7), (2, 33)]))


@pytest.mark.parametrize("options", ["", ", do_rotary=1, local_window_size=3, softcap=2.0"])
def test_grouped_attention_takes_a_prompt_and_then_tokens(options: str) -> None:
    made = model(
        f"""(float[b, s, 64] q, float[b, s, 32] k, float[b, 2, p, 16] past,
        int32[b] last, int32 total)
        => (float y, float keys, float values) {{
          y, keys, values = {MS}GroupQueryAttention<num_heads=4, kv_num_heads=2{options}>
            (q, k, k, past, past, last, total, cos, sin) }}""",
        cos=np.cos(normal(20, 8)),
        sin=np.sin(normal(20, 8)),
    )
    calls = [
        {"q": normal(b, s, 64), "k": normal(b, s, 32), "past": normal(b, 2, p, 16)}
        | {"last": np.full(b, s + p - 1, "int32"), "total": np.array(s + p, "int32")}
        for b, s, p in [(2, 5, 0), (2, 1, 9), (1, 3, 4)]
    ]
    assert_agrees_with_peer(made, *calls)


@pytest.mark.parametrize("length", ["n", "400", "67"])
def test_a_fourier_transform_takes_any_length(length: str) -> None:
    transform = session(model(f"(float[3, {length}, 2] x) => (float y) {{ y = DFT(x) }}"))
    for n in [1, 2, 97, 20000] if length == "n" else [int(length)]:
        want = np.fft.fft(normal(3, n, 2).astype("float64").view("complex128"), axis=1)
        assert_close(
            transform.run(None, {"x": normal(3, n, 2)}), [want.view("float64").astype("f")]
        )
