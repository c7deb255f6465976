"""Programs one step from a plain form get the schedule of that form, and stay right."""

import re

import numpy as np
import pytest

import tensorc as tc
from tensorc import te

TARGET = "x86-64-v3"
RNG = np.random.default_rng(0)


def random(*shape):
    return RNG.standard_normal(shape, np.float32)


def source(program, kind="script", target=TARGET, **options):
    return tc.build(program, target=target, **options).get_source(kind)


def test_weights_under_control_flow_are_packed_when_compiling():
    weights = random(48, 48) / 7
    module = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((12, 48)), W: T.Buffer((48, 48)), steps: T.int32):
    H = T.alloc_buffer((12, 48))
    for t in range(steps):
        for i, j in T.grid(12, 48):
            H[i, j] = 0.0
            for k in range(48):
                H[i, j] += X[i, k] * W[k, j]
        for i, j in T.grid(12, 48):
            X[i, j] = T.tanh(H[i, j])
""",
        constants={"W": weights},
    )
    assert "precompute" in module.get_source("trace")
    state = random(12, 48)
    expected = state
    for _ in range(3):
        expected = np.tanh(expected @ weights)
    module(state, 3)
    np.testing.assert_allclose(state, expected, atol=1e-4)


def test_a_product_with_a_symbolic_row_count_has_a_version_for_few_rows():
    rows, k = te.var("rows"), te.reduce_axis((0, 64))
    q, keys = te.placeholder((rows, 64), name="Q"), te.placeholder((200, 64), name="K")
    s = te.compute((rows, 200), lambda i, j: te.sum(q[i, k] * keys[j, k], axis=k))
    y = te.compute(s.shape, lambda i, j: s[i, j] * 0.125)
    program = te.create_prim_func([q, keys, y])
    module = tc.build(program)
    # With wider vectors, a transposition is cheap enough to pay for four rows too.
    many, few = tc.build(program, "x86-64-v3").get_source("script").split("\n    else:\n")
    assert "K_packed" in many
    assert "K_packed" not in few
    for count in (0, 1, 3, 4, 5, 31):
        a, b, out = random(count, 64), random(200, 64), random(count, 200)
        module(a, b, out)
        np.testing.assert_allclose(out, a @ b.T / 8, atol=1e-4)


@pytest.fixture(scope="module")
def product():
    m, n, k = te.var("m"), te.var("n"), te.reduce_axis((0, 300))
    a, b = te.placeholder((m, 300), name="A"), te.placeholder((300, n), name="B")
    c = te.compute((m, n), lambda i, j: te.sum(a[i, k] * b[k, j], axis=k))
    return tc.build(te.create_prim_func([a, b, c]))


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (40, 1), (40, 0), (3, 50), (40, 2), (40, 50)])
def test_each_version_of_a_product_is_right(product, shape):
    assert "condition=n > 1" in product.get_source("trace")
    a, b, out = random(shape[0], 300), random(300, shape[1]), random(*shape)
    product(a, b, out)
    np.testing.assert_allclose(out, a @ b, atol=1e-3)


def test_a_symbolic_batch_stays_out_of_the_register_tile():
    def tile(batch):
        x, w = (
            te.placeholder((batch, 32, 30, 30), name="X"),
            te.placeholder((32, 32, 3, 3), name="W"),
        )
        c, a, b = (te.reduce_axis((0, size)) for size in (32, 3, 3))
        y = te.compute(
            (batch, 32, 28, 28),
            lambda i, o, r, s: te.sum(x[i, c, r + a, s + b] * w[o, c, a, b], axis=[c, a, b]),
        )
        script = source(te.create_prim_func([x, w, y]), constants={"W": random(32, 32, 3, 3)})
        return re.findall(r"for (\w+) in T.(?:unroll|vectorized)\((\d+)\)", script)

    assert tile(te.var("batch")) == tile(1) != []


def test_two_outputs_of_a_batched_product_are_written_as_it_goes():
    x, w = te.placeholder((4, 48, 32), name="X"), te.placeholder((32, 96), name="W")
    k = te.reduce_axis((0, 32))
    p = te.compute((4, 48, 96), lambda b, t, j: te.sum(x[b, t, k] * w[k, j], axis=k))
    y = te.compute(p.shape, lambda b, t, j: te.max(p[b, t, j], 0.0))
    z = te.compute(p.shape, lambda b, t, j: p[b, t, j] * 2.0)
    module = tc.build(te.create_prim_func([x, w, y, z]))
    assert module.get_source("trace").count("reverse_compute_at") == 2
    arrays = [random(*shape) for shape in ((4, 48, 32), (32, 96), (4, 48, 96), (4, 48, 96))]
    module(*arrays)
    np.testing.assert_allclose(arrays[2], np.maximum(arrays[0] @ arrays[1], 0), atol=1e-4)
    np.testing.assert_allclose(arrays[3], arrays[0] @ arrays[1] * 2, atol=1e-4)


def test_a_contraction_is_not_computed_again_in_a_halo():
    x, w = te.placeholder((30, 30, 32), name="X"), te.placeholder((64, 32), name="W")
    k, a, b = (te.reduce_axis((0, size)) for size in (32, 3, 3))
    wide = te.compute((30, 30, 64), lambda r, s, c: te.sum(x[r, s, k] * w[c, k], axis=k), name="E")
    y = te.compute((28, 28, 64), lambda r, s, c: te.sum(wide[r + a, s + b, c], axis=[a, b]))
    assert "compute_at" not in source(te.create_prim_func([x, w, y]), "trace")


@pytest.mark.parametrize("kind", ["sum", "two sums", "product"])
def test_the_result_is_the_same_for_any_number_of_cores(kind):
    body = {
        "sum": "S[0] += A[i]",
        "two sums": "S[0] += A[i]; S[1] += A[i] * A[i]",
        "product": "for j in range(4): S[j] += A[i] * A[(i + j) % 400000]",
    }[kind]
    script = f"""
@T.prim_func
def main(A: T.Buffer((400000,)), S: T.Buffer((4,))):
    for i in range(400000):
        {body}
"""
    values, results = random(400000), set()
    for cores in (1, 64):
        sums = np.zeros(4, "float32")
        tc.build(script, target=f"cpu,cores={cores}")(values, sums)
        results.add(sums.tobytes())
    assert len(results) == 1


def test_inlining_a_chain_of_gathers_does_not_double_at_each_stage():
    def shuffled(tensor):
        return te.compute((64,), lambda i: tensor[(i * i + i) % 64])

    last = first = te.placeholder((64,), "int32", name="P")
    for _ in range(24):
        last = shuffled(last)
    assert len(source(te.create_prim_func([first, last]))) < 200_000


def test_a_stage_under_a_branch_is_precomputed_only_if_its_temporary_is_made_there():
    def schedule(outside, inside):
        return tc.Schedule(
            f"""
@T.prim_func
def main(W: T.Buffer((8,)), Y: T.Buffer((8,))):
    {outside}
    if Y[0] > 0.0:
        {inside}
        for i in range(8):
            with T.block("D"):
                vi = T.axis.spatial(8, i)
                D[vi] = W[vi] * 2.0
        for i in range(8):
            Y[i] = D[i]
""",
            constants={"W": np.ones(8, "float32")},
        )

    allocation = "D = T.alloc_buffer((8,))"
    schedule("pass", allocation).precompute("D")
    with pytest.raises(tc.ScheduleError, match="a temporary made there"):
        schedule(allocation, "pass").precompute("D")
