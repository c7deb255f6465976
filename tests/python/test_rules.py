"""The rules' kernels are right on each vector width, and their inner loops are as planned."""

import platform
import re

import numpy as np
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
    contractions.matmul(3, 701, 1101),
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
    reductions.reduction((2, 1101, 701), 1, "sum"),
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
    blocks = re.split(
        r"^(?=\.LBB\w+:|(?:#|//) %bb\.\d+:|\.Lfunc_end)", assembly, flags=re.MULTILINE
    )
    # A loop that prefetches now and then has several blocks.
    bodies = [
        head
        + "".join(block for block in blocks if f"Header={head[2:].partition(':')[0]} " in block)
        for head in blocks
        if "Inner Loop Header" in head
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
def test_the_rules_trace_replays_to_the_same_module(workload):
    module, engine = build(workload, "cpu")
    again = tc.build(workload.script, constants=engine.constants, trace=module.get_source("trace"))
    assert bytes(module) == bytes(again)


def joint_reduction(shape, axis, kind):
    """Two results over `axis` of a matrix, as plain loops."""
    element = "X[i, k]" if axis == 1 else "X[k, i]"
    update = {
        "first": f"if {element} > A[i]: A[i] = {element}; B[i] = k",
        "last": f"if {element} >= A[i]: A[i] = {element}; B[i] = k",
        "sums": f"A[i] += {element}; B[i] += T.int32({element}) * k",
    }[kind]
    results, depth = shape[1 - axis], shape[axis]
    return f"""
@T.prim_func
def main(X: T.Buffer(({shape[0]}, {shape[1]})), A: T.Buffer(({results},)),
         B: T.Buffer(({results},), "int32")):
    for i in range({results}):
        A[i] = 1.0
        B[i] = -1
        for k in range({depth}):
            {update}
"""


@pytest.mark.parametrize("kind", ["first", "last", "sums"])
@pytest.mark.parametrize(
    ("shape", "axis"), [((37, 1101), 1), ((1, 200003), 1), ((301, 9), 1), ((70, 333), 0)]
)
@pytest.mark.parametrize("symbolic", [False, True])
def test_several_results_are_reduced_in_vectors_with_the_same_ties(shape, axis, kind, symbolic):
    script = joint_reduction(("n", "m") if symbolic else shape, axis, kind)
    x = np.random.default_rng(0).integers(0, 4, shape).astype("float32")
    x[-1] = np.minimum(x[-1], 1 if shape[0] > 1 else 3)
    if kind != "sums":
        x.flat[::7] = np.nan
    results = []
    for module in tc.build(script), tc.build(script, schedule="none"):
        a, b = np.empty(shape[1 - axis], "float32"), np.empty(shape[1 - axis], "int32")
        module(x, a, b)
        results.append((a.tolist(), b.tolist()))
    assert results[0] == results[1]
    assert "vectorize" in tc.build(script).get_source("trace")


def test_repeated_elements_are_shuffled_and_not_gathered():
    script = """
@T.prim_func
def main(X: T.Buffer((3, 37)), Y: T.Buffer((3, 74))):
    for i, j in T.grid(3, 74):
        Y[i, j] = X[i, j // 2]
"""
    x, y = np.arange(111, dtype="float32").reshape(3, 37), np.empty((3, 74), "float32")
    tc.build(script)(x, y)
    assert (y == x.repeat(2, 1)).all()
    whole = tc.build(script.replace("37", "64").replace("74", "128"), "x86-64-v4")
    assert "gather" not in whole.get_source("asm")


@pytest.mark.parametrize("shape", [(1501, 2003), (3000, 700), (2048, 2048)])
def test_a_large_transpose_prefetches_both_sides(shape):
    trace = build(elementwise.transpose(shape, (1, 0)), "x86-64-v4")[0].get_source("trace")
    assert trace.count("spread_prefetch") == 2


@pytest.mark.parametrize("rows", [37, 32769])
def test_a_symbolic_contraction_on_a_gpu_has_narrow_indices_where_they_fit(rows):
    module = tc.build(contractions.matmul(1, 1, 1, symbolic=True).script, "opencl")
    narrow, wide = module.get_source("opencl").split("__kernel")[1:3]
    assert "long" not in narrow.split("{", 1)[1] and "long" in wide.split("{", 1)[1]
    assert narrow.count("group_x /") + narrow.count("group_x %") == 2
    a = np.random.default_rng(0).integers(0, 9, (rows, 11)).astype("float32")
    c = tc.zeros((rows, 3), "float32", "opencl")
    module(tc.array(a, "opencl"), tc.array(a[:3].T.copy(), "opencl"), c)
    assert (c.numpy() == a @ a[:3].T).all()
