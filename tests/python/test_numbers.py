"""The language's numbers have one meaning, in the interpreter and on both back ends."""

import math
import textwrap
from fractions import Fraction

import numpy as np
import pytest

import tensorc as tc
from tensorc import te

WAYS = {
    "interp": {"target": "interp"},
    "none": {"schedule": "none"},
    "rules": {},
    "opencl": {"target": "opencl"},
}


@pytest.fixture(params=WAYS)
def way(request):
    return WAYS[request.param]


def script(parameters, body, before=""):
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return f"{before}\n@T.prim_func\ndef f({parameters}):\n{lines}\n"


def call(module, *args):
    """Calls on the module's device, and leaves the results in `args`."""
    moved = [tc.array(a, device=module.device) if isinstance(a, np.ndarray) else a for a in args]
    result = module(*moved)
    for arg, tensor in zip(args, moved, strict=True):
        if isinstance(arg, np.ndarray):
            arg[...] = tensor.numpy()
    return result


def outputs(way, body, x, y, before=""):
    """Y after `body`, for arrays X and Y of length n."""
    parameters = f'X: T.Buffer((n,), "{x.dtype}"), Y: T.Buffer((n,), "{y}")'
    result = np.zeros(len(x), y)
    call(tc.build(script(parameters, body, before), **way), x, result)
    return result


def test_division_is_the_ieee_quotient(way):
    x = np.arange(1024, dtype="float32") * 41
    body = "for i in range(n): Y[i] = X[i] / 41.0 + X[i] / X[1]"
    assert (outputs(way, body, x, "float32") == np.arange(1024) * 2).all()


@pytest.mark.parametrize(
    "body",
    [
        "for i in range(n):\n    p = X[i] * 10.0\n    Y[i] = p - T.floor(p)",
        "for i in range(n):\n    p = X[i] * 10.0\n    q = p\n    Y[i] = q - T.floor(q)",
        "for i in range(n):\n    Y[i] = X[i] * 10.0 - T.floor(X[i] * 10.0)",
        "P = T.alloc_buffer((n,))\nfor i in range(n): P[i] = X[i] * 10.0\n"
        "for i in range(n): Y[i] = P[i] - T.floor(P[i])",
    ],
)
def test_a_named_product_has_one_value(way, body):
    x = (np.arange(1, 1001) / 10).astype("float32")
    product = x * np.float32(10)
    assert (outputs(way, body, x, "float32") == product - np.floor(product)).all()


def test_a_product_with_one_use_still_fuses():
    body = "for i in range(64):\n    p = X[i] * X[i]\n    Y[i] = p + 1.0"
    text = script("X: T.Buffer((64,)), Y: T.Buffer((64,))", body)
    assert "vfmadd" in tc.build(text, "x86-64-v3").get_source("asm")


@pytest.mark.parametrize("options", [*WAYS.values(), {"target": "x86-64"}])
def test_fma_rounds_once(options):
    x = np.full(9, 1 + 2**-12, "float32")
    body = "for i in range(n): Y[i] = T.fma(X[i], X[i], T.float32(-1.00048828125))"
    assert (outputs(options, body, x, "float32") == 2**-24).all()
    # The product is halfway between two bfloat16 numbers, and the tiny term decides.
    body = """
    for i in range(n):
        Y[i] = T.fma(T.bfloat16(1.5), T.bfloat16(1.0078125), T.Cast("bfloat16", X[i]))
    """
    tiny = np.float32([1e-30, -1e-30])
    assert outputs(options, body, tiny, "float32").tolist() == [1.515625, 1.5078125]


@pytest.mark.parametrize(
    "update",
    [
        "at = T.Select(X[j] > best, j, at); best = T.max(best, X[j])",
        "at = T.Select(best >= X[j], at, j); best = T.Select(best >= X[j], best, X[j])",
        "at = T.Select(X[j] < best, at, j); best = T.Select(X[j] < best, best, X[j])",
        "at = T.Select(X[j] > best, j, at); best = T.Select(X[j] > best, X[j], best)",
    ],
)
def test_an_argmax_keeps_its_result_for_nan(update):
    body = f"""
    best = T.float32("-inf")
    at = 0
    for j in range(100):
        {update}
    Y[0] = best
    Y[1] = at
    """
    text = script("X: T.Buffer((100,)), Y: T.Buffer((2,))", body)
    compiled, interpreted = tc.build(text), tc.build(text, target="interp")
    for hole in range(100):
        x = np.random.default_rng(hole).permutation(100).astype("float32")
        x[hole] = np.nan
        got, wanted = np.zeros((2, 2), "float32")
        compiled(x, got)
        interpreted(x, wanted)
        np.testing.assert_array_equal(got, wanted)


@pytest.mark.parametrize(
    "body",
    [
        "for i in range(4):\n    Y[i] = 0\n    for k in range(n): Y[i] += X[k]",
        "for k, i in T.grid(n, 4): Y[i] += X[k] * X[k]",
        "for k, i in T.grid(n, 4): Y[i] += X[k] * 1.0",
        "for i in range(4):\n    s = T.float16(0)\n    for k in range(n): s += X[k]\n    Y[i] = s",
        "for i, k in T.grid(4, n):\n    if X[k] > 0: Y[i] += X[k]",
        "for i, k in T.grid(4, n):\n    t = Y[i] + X[k]\n    Y[i] = t",
        "for k in range(4 * n): Y[T.int32(X[k // 4]) * k % 4] += X[k // 4]",
        "for i in range(4):\n    k = 0\n    while k < n:\n        Y[i] += X[k]\n        k += 1",
    ],
)
def test_a_float16_sum_accumulates_in_float32(way, body):
    # In float16, a sum of ones stops at 2,048.
    assert outputs(way, body, np.ones(5000, "float16"), "float16")[:5].tolist() == [5000] * 4 + [0]


def test_a_float16_running_sum_is_rounded_where_it_is_read(way):
    body = "s = T.float16(0)\nfor i in range(n):\n    s += X[i]\n    Y[i] = s"
    x = np.ones(3000, "float16")
    assert (outputs(way, body, x, "float16") == np.cumsum(x)).all()


def test_a_bfloat16_contraction_is_rounded_once(way):
    body = """
    A = T.alloc_buffer((8, 768), "bfloat16")
    C = T.alloc_buffer((8, 8), "bfloat16")
    for i, k in T.grid(8, 768): A[i, k] = X[k]
    for i, j in T.grid(8, 8):
        C[i, j] = 0
        for k in range(768): C[i, j] += A[i, k] * A[j, k]
    for i in range(64): Y[i] = C[i // 8, i % 8]
    """
    assert (outputs(way, body, np.ones(768, "float32"), "float32")[:64] == 768).all()


def test_a_hand_schedule_keeps_a_float16_sum_wide():
    x = te.placeholder((8, 4096), "float16", name="X")
    k = te.reduce_axis((0, 4096))
    total = te.compute((8,), lambda i: te.sum(x[i, k], axis=k), name="S")
    sch = tc.Schedule(te.create_prim_func([x, total]))
    rows, depth = sch.get_loops("S")
    outer, inner = sch.split(depth, factors=[None, 3])
    sch.reorder(outer, rows, inner)
    sch.decompose_reduction("S", outer)
    result = np.zeros(8, "float16")
    tc.build(sch)(np.ones((8, 4096), "float16"), result)
    assert (result == 4096).all()


N = 40_000
LAST = N - 1


@pytest.mark.parametrize(
    ("types", "body", "x", "wanted"),
    [
        ("int64", "Y[n - 1] = 1 << 40", 0, 1 << 40),
        ("int64", "Y[n - 1] = X[0] & ((1 << 32) - 1)", (1 << 40) + 5, 5),
        ("uint64", "Y[n - 1] = X[0] ^ ((1 << 64) - 1)", 5, 2**64 - 6),
        ("int64", "Y[n - 1] = 10**18 // 7 + (-(1 << 70) >> 68)", 0, 10**18 // 7 - 4),
        ("float64", "K = 65536\nY[n - 1] = X[0] / (K * K * K * K * K)", 1, 2.0**-80),
        ("int64", f"for i in range({N}): Y[i] = i * 65536", 0, LAST * 65536),
        ("int32 int64", f"for i in range({N}): Y[i] = X[i] + i * i * i", 1, LAST**3 + 1),
        ("int64", f"for i in range({N}):\n    j = i << 20\n    Y[i] = j", 0, LAST << 20),
        ("int64", f"for i in range({N}): Y[i] = (65536 if X[i] else 1) * 65536", 1, 2**32),
        ("int32", f"for i in range({N}): Y[i] = X[i] < i * 65536", 5, 1),
        ("int64", "s = 0\nfor i in range(n): s += X[i]\nY[n - 1] = s", 10**9, N * 10**9),
        ("int64", f"s = 0\nfor i in range({N}): s += i * 9\nY[n - 1] = s", 0, N * LAST * 9 // 2),
        ("int64", "p = 1\nfor i in range(40): p *= 2\nY[n - 1] = p", 0, 2**40),
        (
            "int64",
            "a, b = 0, 0\nfor i in range(2):\n    a = b\n    b = X[0]\nY[n - 1] = a",
            2**40,
            2**40,
        ),
        ("uint32 int64", "h = 0\nfor i in range(2): h = h * 31 + X[i]\nY[n - 1] = h", 2**31, 0),
        ("float32", "s = 0\nfor i in range(4): s += X[i]\nY[n - 1] = s", 0.25, 1),
        ("float64", "s = 0.0\nfor i in range(8): s += X[i]\nY[n - 1] = s", 0.1, 0.8),
        ("float64", "t = 0.0\nfor i in range(8): t += 0.1\nY[n - 1] = t", 0, 0.8),
        ("float64", "for i in range(n): Y[i] = X[i] * (1.0 / n)", 1, 1 / N),
        ("float64", "for i in range(n): Y[i] = X[i] * T.sqrt(2.0)", 1, math.sqrt(2)),
        ("float64", "for i in range(n): Y[i] = X[i] + 0.1 * i % 7.0", 0, 0.1 * LAST % 7),
        ("float64", "c = 0.1\nfor i in range(n):\n    t = c * i\n    Y[i] = t", 0, 0.1 * LAST),
        ("int32 float64", "for i in range(n): Y[i] = X[i] * 0.1", 2**30 + 1, (2**30 + 1) * 0.1),
        ("int64", "Y[n - 1] = X[0] * 0.5", 2**40 + 2, 2**39 + 1),
        ("float16", "Y[n - 1] = X[0] / (n * 2)", 20000, 0.25),
        ("int32", "Y[n - 1] = T.uint8(X[0]) * T.int8(X[0] - 5)", 3, -6),
        ("int64", "Y[n - 1] = T.uint32(X[0]) * T.int32(X[0] - 5)", 3, -6),
        ("int64", "Y[n - 1] = T.uint64(X[0]) > X[0] - 5", 3, 1),
        ("int64", "Y[n - 1] = T.uint64(X[0]) == X[0] + 1", 2**62, 0),
        # The user wrote these types.
        ("int64", f"for i in range({N}): Y[i] = T.int32(i) * 65536", 0, LAST * 65536 - 2**32),
        (
            "int64",
            f"for i in range({N}):\n    j: T.int32 = i << 16\n    Y[i] = j",
            0,
            (LAST << 16) - 2**32,
        ),
        ("uint8 int64", "b = X[0]\nb = b + 1\nY[n - 1] = b", 255, 0),
    ],
)
def test_nothing_is_narrowed_unless_the_user_wrote_the_type(types, body, x, wanted):
    given, taken = types.split()[0], types.split()[-1]
    for way in WAYS["interp"], WAYS["rules"]:
        got = outputs(way, body, np.full(N, x, given), taken)[-1].item()
        assert got == (pytest.approx(wanted, rel=1e-14) if isinstance(wanted, float) else wanted)


def test_a_size_of_type_int32_has_one_value():
    x = np.zeros(N, "int64")
    for declaration in "n = T.int32()\n", "":
        body = declaration + "for i in range(n): Y[i] = i * n * 4"
        assert outputs({}, body, x, "int64")[-1] == LAST * N * 4
    body = "Y[0] = n * n * 4"
    tc.build(script('n: T.int32, Y: T.Buffer((n,), "int64")', body))(N, x)
    assert x[0] == N * N * 4


def test_an_untyped_float_needs_no_float64_on_a_device():
    body = "for i in range(64):\n    t = 0.1 * i\n    Y[i] = Y[i] * T.sqrt(t)"
    assert "double" not in tc.build(script("Y: T.Buffer((64,))", body), "opencl").get_source()


def test_a_tensor_of_index_arithmetic_is_wide_enough():
    assert te.compute((N,), lambda i: i * 65536).dtype == "int64"
    assert te.compute((N,), lambda i: i * 4).dtype == "int32"
    assert te.compute((te.var("n"),), lambda i: i * 4).dtype == "int32"


def test_a_result_holds_all_that_is_returned():
    body = "if X[0] < 0:\n    return 0\nreturn X[0]"
    assert tc.build(script("X: T.Buffer((1,))", body))(np.float32([0.75])) == 0.75
    assert tc.build(script('X: T.Buffer((1,), "int64")', body))(np.int64([2**40])) == 2**40


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("s = X[0]\ns = s * 0.5", "'s' is given both int32 and float32; declare its type"),
        ("if X[0]:\n    return X[0]\nreturn 0.5", "returns both int32 and float32"),
        ("X[0] = X[0] + (1 << 64)", "needs more than 64 bits"),
        ("X[0] = 1 << 200", "too large"),
    ],
)
def test_what_no_type_holds_is_refused(body, message):
    with pytest.raises(tc.Error, match=message):
        tc.build(script('X: T.Buffer((1,), "int32")', body))


@pytest.mark.parametrize("dtype", ["int8", "int32", "int64", "uint32"])
def test_ceildiv_is_right_for_all_signs_and_at_the_ends(way, dtype):
    info = np.iinfo(dtype)
    values = [v for v in (info.min, -7, -2, 0, 1, 2, 7, info.max - 1, info.max) if v >= info.min]
    x = np.array([v for a in values for b in values for v in (a, b)], dtype)
    body = "for i in range(n // 2): Y[i] = T.ceildiv(X[2 * i], X[2 * i + 1])"
    wanted = [math.ceil(Fraction(a, b)) if b else 0 for a in values for b in values]
    assert outputs(way, body, x, dtype)[: len(wanted)].tolist() == wanted


def test_logaddexp_is_accurate_where_its_parts_cancel():
    first = np.log(np.linspace(0.01, 0.99, 500))
    x = np.stack([first, np.log(1.001 - np.exp(first))], 1).astype("float32").ravel()
    body = "for i in range(n // 2): Y[i] = T.logaddexp(X[2 * i], X[2 * i + 1])"
    wanted = np.logaddexp(x[::2].astype("float64"), x[1::2]).astype("float32")
    for way in WAYS["interp"], WAYS["rules"]:
        np.testing.assert_array_max_ulp(outputs(way, body, x, "float32")[:500], wanted, 4)


@pytest.mark.parametrize(
    ("dtype", "implementation"),
    [
        ("float32", "T.min(X[i], 1e30)"),
        ("float32", "T.Select(T.abs(X[i]) < 1e-30, 0.0, X[i])"),
        ("float32", "T.Select(T.isnan(X[i]), 0.0, X[i])"),
        ("int32", "T.Select(X[i] == 0, 1, X[i])"),
        ("int64", "T.max(X[i], -9223372036854775807)"),
    ],
)
def test_tensorize_tries_the_whole_range(dtype, implementation):
    parameters = f'X: T.Buffer((4,), "{dtype}"), Y: T.Buffer((4,), "{dtype}")'
    copy = script(parameters, "for i in range(4): Y[i] = X[i]")
    other = script(parameters, f"for i in range(4): Y[i] = {implementation}")
    sch = tc.Schedule(copy)
    (block,) = sch.lift_blocks()
    with pytest.raises(tc.ScheduleError, match="does not compute what the description does"):
        sch.tensorize(sch.get_loops(block)[0], copy + other.replace("def f", "def g"))


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("B = T.alloc_buffer((n,))\nfor i in range(n): Y[i] = B[i]", lambda i: 0 * i),
        (
            "B = T.alloc_buffer((n,))\nfor i in range(n // 2): B[2 * i] = X[i]\n"
            "for i in range(n): Y[i] = B[i]",
            lambda i: 1 - i % 2,
        ),
        (
            "for i in range(n):\n    B = T.alloc_buffer((4,))\n    B[i % 4] += X[i]\n"
            "    Y[i] = B[0] + B[1] * 2",
            lambda i: np.choose(i % 4, [1, 2, 0, 0]),
        ),
        (
            "B = T.alloc_buffer((n,))\nfor i, k in T.grid(n, 3): B[i] += X[i]\n"
            "for i in T.parallel(n): Y[i] = B[i]",
            lambda i: 0 * i + 3,
        ),
    ],
)
def test_a_temporary_reads_as_zero_until_it_is_written(way, body, wanted):
    x = np.ones(4096, "float32")
    dirty = "B = T.alloc_buffer((n,))\nfor i in range(n): B[i] = 7\nY[0] = B[T.int32(X[0])]"
    outputs(way, dirty, x, "float32")
    assert (outputs(way, body, x, "float32") == wanted(np.arange(4096))).all()


def test_a_temporary_that_is_written_first_is_not_cleared():
    body = """
    B = T.alloc_buffer((n, 9))
    for i, j in T.grid(n, 9):
        B[i, j] = 1.0
        for k in range(n): B[i, j] += X[k]
    for i in range(n): X[i] = B[n - 1 - i, i % 9]
    """
    text = script("X: T.Buffer((n,))", body)
    assert "%zero_" not in tc.build(text, schedule="none").get_source("llvm")
    unset = text.replace("= 1.0", "+= 1.0")
    assert "%zero_" in tc.build(unset, schedule="none").get_source("llvm")
