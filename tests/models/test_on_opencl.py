"""What models do otherwise on an OpenCL device. Run as a script, it is for Oclgrind."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from small_models import (
    assert_agrees_with_peer,
    assert_close,
    built,
    encoder,
    model,
    normal,
    reference,
    residual_network,
    session,
)

import tensorc as tc

OPENCL = "OpenCLExecutionProvider"


def run(module: tc.Module, *inputs: np.ndarray) -> list[np.ndarray]:
    outputs = module["main"].run(*(tc.array(each, device="opencl") for each in inputs))
    return [each.numpy() for each in (outputs if isinstance(outputs, list | tuple) else [outputs])]


def test_an_encoder_takes_any_length() -> None:
    made = encoder(1)
    compiled = session(made, OPENCL)
    for shape in [(1, 1), (2, 37)]:
        feeds = {"ids": np.random.default_rng(0).integers(-100, 100, shape)}
        assert_close(compiled.run(None, feeds), reference(made, feeds))


def test_convolutions_read_their_padding_and_weights_in_vectors(tmp_path: Path) -> None:
    made = model(
        """(float[1, 32, 21, 21] x) => (float[1, 12, 11, 11] y) {
          a = Conv<pads=[1, 1, 1, 1]>(x, winograd)
          b = Relu(a)
          y = Conv<pads=[1, 1, 1, 1], strides=[2, 2]>(b, strided)
        }""",
        winograd=normal(64, 32, 3, 3) / 17,
        strided=normal(12, 64, 3, 3) / 24,
    )
    module, x = built(made, tmp_path, "opencl,compute_units=2"), normal(1, 32, 21, 21)
    assert {"patches", "contraction"} <= {stage.rule for stage in module.rules}
    assert_close(run(module, x), reference(made, {"x": x}))


@pytest.mark.parametrize("largest", [0, 1])
def test_top_k_merges_and_keeps_the_earliest_of_equals(largest: int) -> None:
    made = model(
        f"""(float[n, 3] x, int64[1] k) => (float[] values, int64[] places) {{
          values, places = TopK<axis=0, largest={largest}>(x, k)
        }}"""
    )
    sizes = [(1, 1), (5, 5), (300, 7), (1025, 1025)]
    calls = [{"x": np.round(normal(n, 3) * 9), "k": np.array([k])} for n, k in sizes]
    assert_agrees_with_peer(made, *calls, provider=OPENCL)


def test_scans_and_scatters_of_any_length() -> None:
    made = model(
        """(int32[n] x, int64[n] i) => (int32[] sums, int64[] found, int32[] last) {
          sums = CumSum<reverse=1>(x, axis)
          found = NonZero(x)
          last = ScatterElements(x, i, sums)
        }""",
        axis=np.int64(0),
    )
    rng = np.random.default_rng(0)
    calls = [{"x": rng.integers(-1, 2, n, "int32"), "i": rng.integers(0, n, n)} for n in (3, 9001)]
    assert_agrees_with_peer(made, *calls, provider=OPENCL)


def test_a_token_attends_in_one_kernel_and_its_cache_grows_in_place(tmp_path: Path) -> None:
    made = model(
        """(float[1, s, 32] q, float[1, s, 16] k, float[1, 1, 40, 16] past_k,
            float[1, 1, 40, 16] past_v, int32[1] last, int64[1, all] mask)
            => (float y, float keys, float values) {
          a = Shape<start=1>(mask)  total = Cast<to=6>(a)
          y, keys, values = com.microsoft.GroupQueryAttention<num_heads=2, kv_num_heads=1>
            (q, k, k, past_k, past_v, last, total)
        }"""
    )
    on_cpu, module = built(made, tmp_path), built(made, tmp_path, "opencl")
    assert "attention" in {stage.rule for stage in module.rules}
    caches = np.zeros((2, 1, 1, 40, 16), "float32")
    on_device = [tc.array(each, device="opencl") for each in caches]
    for count, total in [(21, 21), (1, 22), (1, 23)]:
        tokens = [normal(1, total, width)[:, :count].copy() for width in (32, 16)]
        lengths = [np.int32([total - 1]), np.ones((1, total), "int64")]
        want, y = np.empty_like(tokens[0]), tc.zeros(tokens[0].shape, device="opencl")
        on_cpu(*tokens, *caches, *lengths, want, *caches)
        inputs = [tc.array(each, device="opencl") for each in tokens + lengths]
        module(*inputs[:2], *on_device, *inputs[2:], y, *on_device)
        assert_close([each.numpy() for each in (y, *on_device)], [want, *caches])


def test_a_large_table_is_split_for_all_its_users(tmp_path: Path) -> None:
    made = model(
        """(int64[3] ids) => (float[3, 320] y) {
          rows = Gather(table, ids)
          y = Gemm<transB=1>(rows, table)
        }""",
        table=normal(320, 8),
    )
    module, ids = built(made, tmp_path, "opencl,largest_buffer=4096"), np.array([0, 130, 319])
    assert "_rest" in module.get_source("opencl")
    assert_close(run(module, ids), reference(made, {"ids": ids}))


def test_a_default_module_is_clean_on_a_small_device(tmp_path: Path) -> None:
    log = tmp_path / "log"
    limits = ["--max-wgsize", "64", "--local-mem-size", "16384"]
    command = [
        "oclgrind",
        "--data-races",
        "--log",
        log,
        *limits,
        sys.executable,
        __file__,
        tmp_path,
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert log.read_text() == ""
    assert "max_work_group=64" in done.stdout.split(";")[0]


if __name__ == "__main__":
    network, image = residual_network(), normal(2, 3, 12, 12)
    small = built(network, Path(sys.argv[1]), "opencl")
    assert_close(run(small, image), reference(network, {"image": image}))
    print(small.device_reason)
