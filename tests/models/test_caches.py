"""A decoder's cache grows in place when the caller gives it the memory of the past one."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tokenizers
from small_models import assert_close, built, model, normal, reference

import tensorc as tc

APPENDS = model(
    """(float[b, 3, n, 8] x, float[b, 3, p, 8] past) => (float y, float present) {
      k = Tanh(x)  present = Concat<axis=2>(past, k)
      t = Transpose<perm=[0, 1, 3, 2]>(present)  y = MatMul(x, t)
    }"""
)


@pytest.mark.parametrize("target", ["cpu", "interp"])
def test_a_concatenated_cache_grows_in_place(target: str, tmp_path: Path) -> None:
    module = built(APPENDS, tmp_path, target)
    room = np.full((2, 3, 20, 8), np.nan, "float32")
    filled = 0
    for count in (1, 5, 1, 1, 7):
        x, past = normal(2, 3, count, 8), room[:, :, :filled]
        want = [np.asarray(each) for each in module.run(x, past.copy())]
        assert_close(want[1:], [np.concatenate([past, np.tanh(x)], 2)])
        filled += count
        got = [np.empty_like(want[0]), room[:, :, :filled]]
        module(x, past, *got)
        assert_close(got, want)
    assert np.isnan(room[:, :, filled:]).all()


def test_a_cache_in_the_same_place_needs_the_same_strides(tmp_path: Path) -> None:
    module, memory = built(APPENDS, tmp_path), np.zeros(3 * 5 * 8, "float32")
    past, present = memory[: 3 * 4 * 8].reshape(1, 3, 4, 8), memory.reshape(1, 3, 5, 8)
    with pytest.raises(tc.Error, match="'present': it is written, and overlaps argument 2 'past'"):
        module(normal(1, 3, 1, 8), past, np.empty((1, 3, 1, 5), "float32"), present)


@pytest.mark.parametrize("dtype", ["float32", "float16"])
def test_grouped_attention_writes_only_the_new_tokens(dtype: str, tmp_path: Path) -> None:
    made = model(
        """(T[b, s, 64] q, T[b, s, 32] k, T[b, 2, p, 16] past_k, T[b, 2, p, 16] past_v,
            int32[b] last, int64[b, all] mask) => (T y, T keys, T values) {
          a = Shape<start=1>(mask)  total = Cast<to=6>(a)
          y, keys, values = com.microsoft.GroupQueryAttention<num_heads=4, kv_num_heads=2>
            (q, k, k, past_k, past_v, last, total)
        }""".replace("T[", f"{dtype.removesuffix('32')}[").replace(
            "T ", f"{dtype.removesuffix('32')} "
        )
    )
    module = built(made, tmp_path)
    keys, values = np.full((2, 2, 2, 12, 16), 7, dtype)
    for count, total in [(4, 4), (1, 5), (1, 6)]:
        tokens = [normal(2, total, width)[:, :count].astype(dtype) for width in (64, 32)]
        lengths = np.int32([total - 1, total - 2]), np.ones((2, total), "int64")
        want = [np.asarray(each) for each in module.run(*tokens, keys, values, *lengths)]
        y = np.empty_like(want[0])
        module(*tokens, keys, values, *lengths, y, keys, values)
        assert_close([y, keys[:, :, :total]], [want[0], want[1][:, :, :total]])
        assert (keys[:, :, total:] == 7).all() and (values[:, :, total:] == 7).all()


def test_the_examples_generate_the_tokens_of_the_reference(tmp_path: Path) -> None:
    made = model(
        """(int64[b, n] input_ids, int64[b, all] attention_mask, int64[b, n] position_ids,
            float[b, 2, p, 8] "past_key_values.0.key")
            => (float[b, n, 30] logits, float[b, 2, m, 8] "present.0.key") {
          e = Gather(table, input_ids)  f = Gather(table, position_ids)  g = Add(e, f)
          h = Reshape(g, heads)  k = Transpose<perm=[0, 2, 1, 3]>(h)
          "present.0.key" = Concat<axis=2>("past_key_values.0.key", k)
          s = ReduceSum<keepdims=0>("present.0.key", time)  t = Reshape(s, row)  u = Add(g, t)
          v = Sin(u)  logits = MatMul(v, words)
        }""",
        table=normal(30, 16),
        words=normal(16, 30),
        heads=[0, 0, 2, 8],
        time=[2],
        row=[0, 1, 16],
    )
    ids, cache, want = np.array([[3, 1, 4]]), np.empty((1, 2, 0, 8), "float32"), []
    for total in range(3, 13):
        positions = np.arange(cache.shape[2], total)[None]
        feeds = {"input_ids": ids, "position_ids": positions, "past_key_values.0.key": cache}
        logits, cache = reference(made, feeds)
        ids = logits[:, -1:].argmax(2)
        want.append(str(ids.item()))
    assert len(set(want)) > 3

    def words_of(*command: str | Path) -> list[str]:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

    built(made, tmp_path).save(tmp_path / "model.tcmod")
    assert words_of("examples/generate", tmp_path / "model.tcmod", "10", "3", "1", "4") == want
    numbers = tokenizers.Tokenizer(tokenizers.models.WordLevel({str(i): i for i in range(30)}))
    numbers.pre_tokenizer = tokenizers.pre_tokenizers.Split(tokenizers.Regex(r"\D+"), "removed")
    numbers.save(str(tmp_path / "tokenizer.json"))
    assert words_of(sys.executable, "examples/chat.py", tmp_path, "3 1 4", "--tokens=10") == want
