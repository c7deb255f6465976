"""Small models, and the benchmark suite's kernels at small sizes, under QEMU. `run` starts this."""

import os
import subprocess

import numpy as np
import onnx
import pytest

import tensorc as tc
from tests.models import small_models
from tools.bench.measure import mismatch, random_inputs
from tools.bench.workloads import contractions, elementwise, reductions
from tools.bench.workloads.convolutions import Convolution

SUITE = {
    "matmul": contractions.matmul(64, 64, 64),
    "matmul_odd": contractions.matmul(53, 101, 77),
    "matmul_symbolic": contractions.matmul(53, 101, 77, symbolic=True),
    "matmul_int8": contractions.matmul(21, 40, 50, int8=True),
    "gemv": contractions.matmul(1, 130, 200, transpose_b=True),
    "batch_matmul": contractions.matmul(16, 32, 24, batch=3),
    "dense_gelu": contractions.dense(16, 96, 48, "gelu"),
    "conv3x3": Convolution(16, 16, 14, 3).workload(),
    "conv1x1": Convolution(32, 16, 14, 1).workload(),
    "conv7x7": Convolution(3, 16, 28, 7, stride=2).workload(),
    "depthwise": Convolution(8, 8, 28, 3, groups=8).workload(),
    "softmax": reductions.softmax(64, 130),
    "layer_norm": reductions.layer_norm(64, 96),
    "gelu": elementwise.gelu(2**16),
    "transpose": elementwise.transpose((67, 96), (1, 0)),
    "attention": contractions.attention(2, 48, 16),
}
ARM = ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", os.environ["AARCH64_TENSORC_RUN"]]
NO_AVX = ["qemu-x86_64", "-cpu", "Nehalem", os.environ["X86_64_TENSORC_RUN"]]


def run(runner, workload, targets, folder):
    """Gives the runner's message, or else how the result is wrong, or else None."""
    inputs, expected = random_inputs(workload), np.empty(workload.output.shape)
    workload.compute(*(array.astype("float64") for array in inputs), expected)
    constants, arguments = {}, []
    for buffer, array in zip(workload.inputs, inputs):
        if buffer.constant:
            constants[buffer.name] = array
        else:
            np.save(folder / buffer.name, array)
            arguments.append(f"{buffer.name}={buffer.name}.npy")
    tc.build(workload.script, targets, constants=constants).save(folder / "kernel.tcmod")
    command = [*runner, "run", "kernel.tcmod", *arguments, "--out", "out", "--threads", "2"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        return f"exit status {done.returncode}: {done.stderr}"
    return mismatch(np.load(folder / "out" / f"{workload.output.name}.npy"), expected)


@pytest.mark.parametrize("name", SUITE)
def test_on_aarch64(name, tmp_path):
    assert run(ARM, SUITE[name], "aarch64", tmp_path) is None


def run_model(made, feeds, target, folder):
    onnx.save(made, folder / "model.onnx")
    tc.build(folder / "model.onnx", target).save(folder / "model.tcmod")
    for name, array in feeds.items():
        np.save(folder / name, array)
    arguments = [f"{name}={name}.npy" for name in feeds]
    subprocess.run([*ARM, "run", "model.tcmod", *arguments, "--out", "out"], cwd=folder, check=True)
    return [np.load(folder / "out" / f"{output.name}.npy") for output in made.graph.output]


@pytest.mark.parametrize(
    ("made", "feeds"),
    [
        (small_models.residual_network(), {"image": small_models.normal(2, 3, 21, 30)}),
        (small_models.encoder(2), {"ids": np.arange(74).reshape(2, 37)}),
    ],
    ids=["residual", "encoder"],
)
def test_a_model_on_aarch64(made, feeds, tmp_path):
    got = run_model(made, feeds, "aarch64", tmp_path)
    small_models.assert_close(got, small_models.reference(made, feeds))


@pytest.mark.parametrize("target", ["aarch64", "aarch64,cpu=cortex-a76", "aarch64,cpu=neoverse-v1"])
@pytest.mark.parametrize("left", ["uint8", "int8"])
@pytest.mark.parametrize("right", ["uint8", "int8"])
def test_integer_sums_are_exact_on_aarch64(left, right, target, tmp_path):
    x, w = small_models.counts(left, 13, 132), small_models.counts(right, 132, 70)
    text = f"({left}[n, 132] x) => (int32[n, 70] y) {{ y = MatMulInteger(x, w, zero) }}"
    made = small_models.model(text, w=w, zero=np.array(3, left))
    (got,) = run_model(made, {"x": x}, target, tmp_path)
    np.testing.assert_array_equal(got, (x.astype("i") - 3) @ w.astype("i"))


@pytest.mark.parametrize("runner", [ARM, NO_AVX], ids=["aarch64", "no_avx"])
def test_each_cpu_finds_its_own_variant(runner, tmp_path):
    targets = ["x86-64-v4", "aarch64", "x86-64-v3", "x86-64-v2"]
    assert run(runner, SUITE["dense_gelu"], targets, tmp_path) is None


def test_a_missing_feature_is_named(tmp_path):
    message = run(NO_AVX, SUITE["gelu"], "x86-64-v3", tmp_path)
    assert message.startswith("exit status 1:") and "avx" in message
