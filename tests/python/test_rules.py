"""The rules' kernels are right on each vector width, and their inner loops are as planned."""

import platform
import re

import pytest

import tensorc as tc
from tools.bench import engines, measure
from tools.bench.workloads import contractions, elementwise, images, reductions
from tools.bench.workloads.convolutions import Convolution

# Odd sizes that are large enough for blocks, tasks, packing and tails.
WORKLOADS = [
    contractions.matmul(67, 131, 1301),
    contractions.matmul(130, 150, 170, transpose_a=True, transpose_b=True),
    contractions.matmul(101, 75, 530, symbolic=True),
    contractions.matmul(5, 7, 40001),
    contractions.matmul(1, 1501, 333),
    contractions.matmul(3, 201, 517, transpose_b=True),
    contractions.matmul(33, 45, 77, batch=3, int8=True),
    contractions.matmul_without_blocks(70, "kji"),
    contractions.dense(13, 530, 610, "gelu"),
    contractions.attention(3, 77, 20),
    Convolution(19, 37, 23, 3).workload(),
    Convolution(3, 20, 45, 7, stride=2).workload(),
    Convolution(33, 18, 19, 1).workload(),
    Convolution(12, 12, 21, 3, groups=3, dilation=2, nhwc=True).workload(),
    Convolution(9, 9, 37, 5, groups=9).workload(),
    elementwise.broadcast_chain(301, 77, "tanh"),
    elementwise.chain(12, 1, size=101),
    elementwise.transpose((5, 67, 131), (2, 0, 1)),
    images.blur(75, 301),
    images.resize((45, 70), (19, 37)),
    reductions.layer_norm(37, 301),
    reductions.reduction((9, 70, 33), 1, "max"),
    reductions.reduction((2, 300001), 1, "sum"),
    reductions.softmax(301, 77, axis=0),
    reductions.softmax(77, 301, symbolic=True),
    reductions.softmax_without_blocks(41, 130),
]
TARGETS = ["cpu", *(["x86-64-v2"] if platform.machine() == "x86_64" else [])]


def build(workload, target):
    inputs = measure.random_inputs(workload)
    output = engines.aligned_empty(workload.output.shape, workload.output.dtype)
    engine = engines.Engine(workload, inputs, output)
    return tc.build(workload.script, target=target, constants=engine.constants), engine


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("workload", WORKLOADS, ids=lambda workload: workload.description)
def test_right_and_the_same_on_any_number_of_threads(workload, target):
    module, engine = build(workload, target)
    expected = engines.aligned_empty(workload.output.shape, "float64")
    workload.compute(*(array.astype("float64") for array in engine.inputs), expected)
    results = []
    for threads in (1, 3):
        tc.set_num_threads(threads)
        engine.output.view("uint8").fill(0xFF)
        module["main"](*engine.variables.values(), engine.output)
        results.append(engine.output.tobytes())
    tc.set_num_threads(0)
    assert measure.mismatch(engine.output, expected) is None
    assert results[0] == results[1]


def busiest_loop(assembly, multiply_add):
    """The instructions of the innermost loop that has the most multiply-adds."""
    blocks = re.split(r"^\.LBB\w+:", assembly, flags=re.MULTILINE)
    loops = [block for block in blocks if "Inner Loop Header" in block]
    bodies = [
        re.split(r"^\t(?:j\w+|b\.\w+|cbn?z)\t", loop, flags=re.MULTILINE)[0] for loop in loops
    ]
    body = max(bodies, key=lambda body: len(re.findall(multiply_add, body)))
    return [line for line in body.splitlines() if re.match(r"\t[a-z]", line)]


@pytest.mark.parametrize(
    ("target", "multiply_add", "least", "stack"),
    [
        ("x86-64-v3", r"vfmadd\d+ps.*%ymm", 12, r"%rsp|Spill|Reload"),
        ("x86-64-v4", r"vfmadd\d+ps.*%zmm", 24, r"%rsp|Spill|Reload"),
        ("aarch64", r"fmla\tv\d+\.4s", 16, r"\[sp|Spill|Reload"),
    ],
)
@pytest.mark.parametrize(
    "workload",
    [contractions.matmul(1024, 1024, 1024), contractions.dense(96, 192, 256, "gelu")],
    ids=lambda workload: workload.description,
)
def test_the_inner_loop_is_full_width_multiply_adds(workload, target, multiply_add, least, stack):
    loop = busiest_loop(build(workload, target)[0].get_source("asm"), multiply_add)
    multiply_adds = [line for line in loop if re.search(multiply_add, line)]
    assert len(multiply_adds) >= least and len(multiply_adds) > len(loop) / 2, "\n".join(loop)
    assert not [line for line in loop if re.search(stack, line)]


@pytest.mark.parametrize("workload", WORKLOADS[:10:3], ids=lambda workload: workload.description)
def test_the_rules_trace_replays_to_the_same_module(workload, tmp_path):
    module, engine = build(workload, "cpu")
    again = tc.build(workload.script, constants=engine.constants, trace=module.get_source("trace"))
    module.save(tmp_path / "a")
    again.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
