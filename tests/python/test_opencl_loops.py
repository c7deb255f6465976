"""Scans, scatters and very large calls on an OpenCL device."""

import textwrap

import numpy as np
import pytest

import tensorc as tc

RNG = np.random.default_rng(0)


def script(params, body):
    return f"@T.prim_func\ndef main({params}):\n{textwrap.indent(textwrap.dedent(body), '    ')}\n"


def assert_like_cpu(module, text, *args):
    """Gives the arrays after the call."""
    on_device = [tc.array(a, device="opencl") if isinstance(a, np.ndarray) else a for a in args]
    module(*on_device)
    tc.build(text, schedule="none")(*args)
    for got, want in zip(on_device, args, strict=True):
        if isinstance(want, np.ndarray):
            np.testing.assert_array_equal(got.numpy(), want)


SCANS = {
    "a variable": "s = 0\nfor i in range(n):\n    s += X[i]\n    Y[i] = s\nY[0] = s",
    "in place": "for i in range(1, n):\n    X[i] += X[i - 1]",
    "backwards": "for i in range(n - 2, -1, -1):\n    Y[i] = max(Y[i + 1], X[i])",
    "read first": "s = 7\nfor i in range(n):\n    Y[i] = s\n    if X[i] > 0:\n        s += 1",
}


@pytest.mark.parametrize("name", SCANS)
def test_a_scan_is_shared_out(name):
    text = script('X: T.Buffer((n,), "int32"), Y: T.Buffer((n,), "int32")', SCANS[name])
    module = tc.build(text, target="opencl")
    assert "totals" in module.get_source("opencl")
    for n in (1, 700, 40_001):
        assert_like_cpu(module, text, *RNG.integers(-99, 99, (2, n), "int32"))


@pytest.mark.parametrize(
    "body",
    [
        "for i in range(1, n):\n    X[i] = X[i - 1] + X[i // 2]",
        "s = 0\nfor i in range(n):\n    X[i] = s % 5\n    s += X[i] + 1",
        "s = 0\nfor i in range(n):\n    if s < 50:\n        s += X[i]\n    X[i] = s",
    ],
)
def test_what_only_looks_like_a_scan_keeps_its_order(body):
    text = script('X: T.Buffer((n,), "int32")', body)
    assert_like_cpu(tc.build(text, target="opencl"), text, RNG.integers(0, 9, 700, "int32"))


SCATTERS = {
    "a histogram": ("H[I[i], 0] += 1\nH[I[i] // 2, 1] += I[i]", "atomic_add"),
    "the last wins": ("Y[I[i], 1] = X[i]", "keys"),
    "rows": ("for j in range(3):\n    Y[I[i], j] += X[i] + j", "keys"),
    "two places": ("if X[i] > 0:\n    Y[I[i], 0] += X[i]\nY[63 - I[i], 0] += 0.1", "keys"),
    "both kinds": ("H[I[i], 0] = max(H[I[i], 0], T.int32(i))\nY[I[i], 2] += X[i]", "atomic_max"),
}


@pytest.mark.parametrize("name", SCATTERS)
def test_a_scatter_is_shared_out_and_keeps_its_bits(name):
    params = 'I: T.Buffer((n,), "int32"), X: T.Buffer((n,)), '
    params += 'Y: T.Buffer((64, 3)), H: T.Buffer((64, 2), "int32")'
    body, word = SCATTERS[name]
    text = script(params, "for i in range(n):\n" + textwrap.indent(body, "    "))
    module = tc.build(text, target="opencl")
    assert word in module.get_source("opencl")
    for n in (0, 9, 1237):
        inputs = RNG.integers(0, 64, n, "int32"), RNG.standard_normal(n, "float32")
        assert_like_cpu(module, text, *inputs, np.ones((64, 3), "f4"), np.ones((64, 2), "i4"))
    inputs[0][1000] = 64
    arrays = [*inputs, np.ones((64, 3), "f4"), np.ones((64, 2), "i4")]
    with pytest.raises(tc.Error, match="outside"):
        module(*(tc.array(a, device="opencl") for a in arrays))


def test_indices_past_32_bits_take_the_wide_kernel():
    text = script('Y: T.Buffer((n,), "int64")', "for i in range(n):\n    Y[i] = i * n * n // 7")
    module = tc.build(text, target="opencl")
    narrow, wide = module.get_source("opencl").split("#else")
    assert "const int n" in narrow
    assert "const int n" not in wide
    for n in (100, 1290, 1291, 5000):
        assert_like_cpu(module, text, np.zeros(n, "int64"))


def test_a_group_sums_a_row_together_even_if_a_check_fails():
    text = script(
        'I: T.Buffer((3, 2000), "int32"), X: T.Buffer((50,)), Y: T.Buffer((3,))',
        "for i in range(3):\n    Y[i] = 0\n    for j in range(2000):\n        Y[i] += X[I[i, j]]",
    )
    module, rows = tc.build(text, target="opencl"), RNG.integers(0, 50, (3, 2000), "int32")
    assert "sub_group_reduce_add" in module.get_source("opencl")
    arrays = rows, np.arange(50, dtype="float32"), np.zeros(3, "float32")
    assert_like_cpu(module, text, *arrays)
    rows[1, 700] = 50
    with pytest.raises(tc.Error, match="outside"):
        module(*(tc.array(a, device="opencl") for a in arrays))


def test_a_kernel_that_updates_memory_restricts_no_pointer():
    body = "for i in range(n):\n    Y[i] = X[i] if X[i] > 0 else Y[i]"
    module = tc.build(script("X: T.Buffer((n + 1,)), Y: T.Buffer((n,))", body), target="opencl")
    assert "restrict" not in module.get_source("opencl")


def test_no_kernel_has_more_arguments_than_every_device_takes():
    names = range(140)
    params = ", ".join(f'A{k}: T.Buffer((n{k},), "int32"), s{k}: T.int8' for k in names)
    total = " + ".join(f"A{k}[i] * s{k}" for k in names[1:-1])
    text = script(params, f"for i in range(5):\n    A0[i] = {total}\n    A139[i] += A0[i]")
    module = tc.build(text, target="opencl")
    heads = [part.split("{")[0] for part in module.get_source("opencl").split("__kernel")[1:]]
    assert max(head.count(",") - 1 for head in heads) <= 128
    assert_like_cpu(
        module, text, *(v for k in names for v in (RNG.integers(0, 9, 5 + k % 7, "int32"), k % 5))
    )


def test_a_large_constant_is_stored_in_pieces():
    text = script(
        'W: T.Buffer((300, 16)), I: T.Buffer((40,), "int32"), Y: T.Buffer((40, 16))',
        "for i, j in T.grid(40, 16):\n    Y[i, j] = W[I[i], j]",
    )
    weights, rows = RNG.standard_normal((300, 16), "float32"), RNG.integers(0, 300, 40, "int32")
    module = tc.build(text, target="opencl,largest_buffer=8192", constants={"W": weights})
    assert module.get_source("opencl").count("const float* restrict W") == 3
    y = tc.zeros((40, 16), device="opencl")
    module(tc.array(rows, device="opencl"), y)
    np.testing.assert_array_equal(y.numpy(), weights[rows])


@pytest.mark.parametrize("target", ["cpu", "opencl"])
def test_ldexp_rounds_once_without_float64(target):
    text = script(
        'X: T.Buffer((n,)), E: T.Buffer((n,), "int32")',
        "for i in range(n):\n    X[i] = T.ldexp(X[i], E[i])",
    )
    x = RNG.integers(0, 1 << 32, 50_000, "uint32").view("float32")
    powers = RNG.integers(-300, 300, x.size, "int32")
    powers[:2] = np.iinfo("int32").min, np.iinfo("int32").max
    module = tc.build(text, target=target)
    assert target == "cpu" or "double" not in module.get_source("opencl")
    got = tc.array(x.copy(), device=target)
    module(got, tc.array(powers, device=target))
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(got.numpy(), np.ldexp(x, powers))
