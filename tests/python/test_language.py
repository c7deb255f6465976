"""Helpers, jumps, tables, atomics, views and what Python evaluates, on every kind of target."""

import math
import runpy
import sys
import textwrap
from math import sqrt
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import tensorc as tc
from tensorc.script import T

pytestmark = pytest.mark.filterwarnings("ignore:.*source order")
on_each_target = pytest.mark.parametrize("target", ["interp", "cpu", "opencl"])
X = np.linspace(-3, 4, 40, dtype="float32")


def script(body, before=""):
    head = "@T.prim_func\ndef main(X: T.Buffer((n,)), Y: T.Buffer((n,))):\n"
    return textwrap.dedent(before) + head + textwrap.indent(textwrap.dedent(body), "    ") + "\n"


def run(program, target="cpu", x=X):
    y = np.zeros_like(x)
    module = tc.build(program, target=target)
    on_device = target == "opencl"
    arrays = [tc.array(a, device="opencl") for a in (x, y)] if on_device else [x, y]
    module[next(iter(module))](*arrays)
    return arrays[1].numpy() if on_device else y


def each(line):
    return "for i in range(n):\n" + textwrap.indent(line, "    ")


CASES = {
    "break": (each("if X[i] > 1:\n    break\nY[i] = 1"), X <= 1),
    "continue": (each("if X[i] > 1:\n    continue\nY[i] = 1"), X <= 1),
    "a break ends an endless loop": (
        "for k in range(1 << 60):\n    Y[0] += 1\n    if Y[0] > 4:\n        break",
        np.eye(40)[0] * 5,
    ),
    "both branches": (
        each("if X[i] > 0:\n    v = 1\nelse:\n    v = 2.5\nY[i] = v"),
        2.5 - 1.5 * (X > 0),
    ),
    "a table": (each("Y[i] = (0.5, 2.0, 4.0)[i % 3]"), np.resize([0.5, 2, 4], 40)),
    "a step": ("for k in range(n - 1, -1, -(n // 20)):\n    Y[k] = 1", np.arange(40) % 2),
    "reversed": (
        "s = 0.0\nfor k in reversed(range(n)):\n    s += X[k]\n    Y[k] = s",
        X[::-1].cumsum()[::-1],
    ),
    "conversions": (
        each("Y[i] = int(X[i]) + round(X[i]) + float(i) / len(X)"),
        np.trunc(X) + np.rint(X) + np.arange(40) / 40,
    ),
    "math": (
        each("Y[i] = math.log(abs(X[i]), 2) * math.pi + math.ceil(X[i])"),
        np.log2(abs(X)) * np.pi + np.ceil(X),
    ),
    "powers": (
        each("Y[i] = i**2 + 2 ** (i % 5) + (i % 3 - 1) ** -(i % 1) + 3 ** (i % 4)"),
        [i**2 + 2 ** (i % 5) + 1 + 3 ** (i % 4) for i in range(40)],
    ),
    "int of a byte": (each("Y[i] = int(T.uint8(i)) - int(T.uint8(i + 1))"), np.full(40, -1)),
    "clamp": (each("Y[i] = T.clamp(X[i], -1, 2)"), X.clip(-1, 2)),
    "lanes that leave early": (
        each(
            "v = abs(X[i])\nwhile v < 50:\n    v = v * 2 + 1\nfor k in range(i):\n    v += 1\n"
            "Y[i] = v"
        ),
        [
            (abs(x) + 1) * 2 ** math.ceil(math.log2(51 / (abs(x) + 1))) - 1 + i
            for i, x in enumerate(X)
        ],
    ),
    "a histogram": (
        "for i in T.parallel(n):\n    Y[int(X[i] + 3)] += 1",
        np.bincount((X + 3).astype(int), minlength=40),
    ),
    "a parallel sum": (
        "s = 0.0\nfor i in T.parallel(n):\n    s += X[i]\nY[0] = s",
        np.eye(40)[0] * X.sum(),
    ),
    "an atomic counter": (
        'c = T.alloc_buffer((1,), "int32")\nfor i in T.parallel(n):\n    if X[i] > 0:\n'
        "        Y[T.atomic_add(c[0], 1)] = X[i]",
        np.pad(X[X > 0], (0, (X <= 0).sum())),
    ),
    "views": (
        "M = T.decl_buffer((4, 10), data=X.data)\nfor r in range(4):\n"
        "    R = T.match_buffer(M[r, 2:6], (4,))\n"
        "    for c, v in enumerate(R):\n        Y[r * 10:][c] = v",
        np.pad(X.reshape(4, 10)[:, 2:6], ((0, 0), (0, 6))).ravel(),
    ),
    "a barrier among work-items": (
        """
        for g in T.thread_binding(5, thread="blockIdx.x"):
            S = T.alloc_buffer((8,), scope="shared.dyn")
            for t in T.thread_binding(8, thread="threadIdx.x"):
                own = X[g * 8 + t]
                S[t] = own
                for step in range(3):
                    T.tvm_storage_sync("shared")
                    other = S[t ^ (1 << step)]
                    T.tvm_storage_sync("shared")
                    S[t] += other
                Y[g * 8 + t] = S[t] - own
        """,
        X.reshape(5, 8).sum(1).repeat(8) - X,
    ),
    "work that the items share out": (
        """
        def scratch(scope):
            return T.alloc_buffer((8,), scope=scope)
        own, S = scratch("local"), scratch("shared")
        for t in T.thread_binding(8, thread="threadIdx.x"):
            own[0] = X[t]
            for u in T.thread_binding(8, thread="threadIdx.x"):
                S[u] = own[0] * 2
            T.tvm_storage_sync("shared")
            Y[t] = S[7 - t] + own[0]
        """,
        np.pad(2 * X[7::-1] + X[:8], (0, 32)),
    ),
    "a reduction on work-items": (
        """
        for g in T.thread_binding(5, thread="blockIdx.x"):
            for t in T.thread_binding(8, thread="threadIdx.x"):
                with T.block("Y"):
                    r, k = T.axis.remap("SR", [g, t])
                    with T.init():
                        Y[r] = 0
                    Y[r] += X[r * 8 + k]
        """,
        np.pad(X.reshape(5, 8).sum(1), (0, 35)),
    ),
    "a scatter on work-items": (
        't = T.launch_thread("threadIdx.x", 40)\nY[int(X[t] + 3)] = t',
        np.pad([5, 11, 16, 22, 27, 33, 38, 39], (0, 32)),
    ),
    "spellings of TVM": (
        each(
            "j = T.meta_var(i)\nif T.tvm_thread_invariant(n > 0):\n"
            '    Y[j] = tvm.tir.const(3, "float32") + T.IntImm("int32", 1)'
        ),
        np.full(40, 4),
    ),
}


@on_each_target
@pytest.mark.parametrize("name", CASES)
def test_a_construct(name, target):
    body, want = CASES[name]
    program = tc.parse(script(body))
    assert tc.parse(program.script()) == program
    np.testing.assert_allclose(run(program, target), want, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize(
    "expression",
    [
        'len(f"{2 * 3}_{0.1}_{None}_{(1, 2)}_{{}}_{7:03d}_{1e22}_{2.5:.2f}")',
        "sum(i * j for i in range(4) for j in (1, 2, 3) if i != j)",
        '{"a": 1, "b": 2}["b"] + sum(v for k, v in {1: 5}.items())',
        "(None is None) + (len is not None) + (2 in (1, 2)) + ('a' not in 'abc')",
        "((1, 2) + (3,) * 2)[::-2][1] + max([1, 5, 2]) + divmod(-7, 2)[1] + pow(2, 5)",
        "(lambda *all, scale=2: len(all) * scale)(1, *range(3), scale=3)",
        "(lambda a, **rest: a + rest['c'])(b=1, **{'a': 2, 'c': 5}) + 7 / 2",
        "math.prod((2, 3)) + math.floor(-2.5) + round(2.5) + int(-2.7) + round(1.256, 2)",
        "[x for _, x in enumerate(reversed(range(1, 9, 3)))][0] + (0 or 5) + all([1, 0])",
    ],
)
def test_what_is_known_while_parsing_is_as_in_python(expression):
    got = run(script("Y[0] = VALUE", f"VALUE = {expression}\n"), "interp")[0]
    assert got == np.float32(eval(expression))


def test_the_side_that_is_not_taken_may_be_anything():
    body = (
        "if BIAS is not None:\n    v = BIAS[0]\nelse:\n    v = 2\nif RANK == 2:\n"
        "    Y[0, 0] = v\nelse:\n    Y[0] = v"
    )
    assert run(tc.parse(script(body), {"BIAS": None, "RANK": 1}))[0] == 2


def test_a_formula_leaves_no_statements():
    helpers = "def lerp(a, b, t):\n    d = b - a\n    return a + d * t\n"
    by_hand = script(each("Y[i] = X[i] + (2.0 - X[i]) * 0.5"))
    assert tc.parse(script(each("Y[i] = lerp(X[i], 2.0, t=0.5)"), helpers)) == tc.parse(by_hand)


def test_a_helper_runs_only_where_python_would_run_it():
    helpers = "def at(A, i):\n    v = A[i]\n    v += 0\n    assert i < 40\n    return v\n"
    body = each("Y[i] = at(X, i + 1) if i + 1 < n and at(X, i + 1) > 0 else -1")
    np.testing.assert_array_equal(run(script(body, helpers)), [*np.where(X[1:] > 0, X[1:], -1), -1])


def softer(x, by):
    return x / sqrt(by)


def test_the_decorator_takes_helpers_and_values_from_python():
    taps, settings = np.hanning(5), {"gain": 2, "bias": None}
    first, second = (lambda v: v + 1), (lambda v: v * settings["gain"])

    @T.macro
    def put(array, at, value):
        array[at] = value

    @T.prim_func
    def negate(V: T.Buffer(("m",))):
        for i in range(len(V)):
            V[i] = -V[i]

    @T.prim_func
    def main(A: T.Buffer((X.size,)), B: T.Buffer((int(np.prod(X.shape)),))):
        T.func_attr({"label": f"layer_{settings['gain']}"})
        for i in range(40):
            bias = 0 if settings["bias"] is None else settings["bias"][i]
            put(B, i, softer(second(first(A[i])), 4) + taps[i % 5] + np.tanh(A[i]) + bias)
        negate(B[20:])

    assert main.names == ["main"]
    assert "layer_2" in main.script()
    want = (X + 1 + np.resize(taps, 40) + np.tanh(X)) * np.repeat([1, -1], 20)
    np.testing.assert_allclose(run(main), want, rtol=1e-5, atol=1e-6)


def test_an_error_in_a_helper_names_its_own_line():
    def kernel(A: T.Buffer((4,))):
        A[0] = softer(A, 2)

    line = softer.__code__.co_firstlineno + 1
    with pytest.raises(tc.Error, match=rf"(?s)test_language.py:{line}:.*whole buffer.*called from"):
        T.prim_func(kernel)


@on_each_target
@pytest.mark.parametrize("line", ["Y[i] = X[int(X[i]) + 38]", 'assert X[i] < 3, f"item {i}"'])
def test_a_failure_at_run_time_gives_its_line(line, target):
    with pytest.raises(tc.Error, match=r"kernel\.py:4:\d+: "):
        run(tc.parse(script(each(line)), filename="kernel.py"), target)


@pytest.mark.parametrize(
    ("refused", "message", "remedy"),
    [
        (
            each("v = 1") + "\nY[0] = v",
            "give it a value before",
            "v = 0\n" + each("v = 1") + "\nY[0] = v",
        ),
        ("for i in T.parallel(n):\n    break", "use range", "for i in range(n):\n    break"),
        ("Y[0] = sum(X[i] for i in range(n))", "'for' statement", each("Y[0] += X[i]")),
        ("Y[0:4] = 0", "write a loop", "for i in range(4):\n    Y[i] = 0"),
        ("t = (1, 2)\nt[0] = 3", "T.alloc_buffer", "t = T.alloc_buffer((2,))\nt[0] = 3"),
        (
            "t = (1, 2)\nif n > 1:\n    t = (3, 4)",
            "a name for each",
            "a, b = 1, 2\nif n > 1:\n    a, b = 3, 4",
        ),
        (
            "def f(k):\n    return f(k - 1) if k else 0\nY[0] = f(n)",
            "known while parsing",
            "def f(k):\n    return f(k - 1) if k else 0\nY[0] = f(9)",
        ),
        (
            "def f():\n    if n > 1:\n        Y[1] = 1\n        return 1\nY[0] = f()",
            "end it with",
            "def f():\n    if n > 1:\n        Y[1] = 1\n        return 1\n    return 0\nY[0] = f()",
        ),
        (
            "for i in T.parallel(1, n):\n    Y[i] = Y[i - 1]",
            "cannot parallelize",
            "for i in range(1, n):\n    Y[i] = Y[i - 1]",
        ),
        (
            'for t in T.thread_binding(8, thread="threadIdx.x"):\n    if t < 4:\n'
            '        T.tvm_storage_sync("shared")',
            "move it out",
            'for t in T.thread_binding(8, thread="threadIdx.x"):\n    T.tvm_storage_sync("shared")',
        ),
    ],
)
def test_a_refusal_names_a_remedy_that_works(refused, message, remedy):
    with pytest.raises(tc.Error, match=message):
        tc.build(script(refused))
    run(script(remedy))


@pytest.mark.parametrize(
    "before",
    [
        "def f(k):\n    return 1 if k == 0 else f(k - 1) + f(k - 1)\nV = f(60)\n",
        "V = [0 for i in range(1 << 40)]\n",
        "V = (1, 2)\n" + "V = (V, V)\n" * 40,
        "V = (1,) * (1 << 40)\n",
    ],
)
def test_what_would_be_written_out_for_ever_is_refused(before):
    with pytest.raises(tc.Error, match="the limit is"):
        tc.parse(script("pass", before))


@pytest.mark.parametrize("kind", ["e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz"])
def test_float8_is_that_of_numpy(kind):
    name = f"float8_{kind}"
    text = f"""
@T.prim_func
def main(X: T.Buffer((n,)), S: T.Buffer((n,), "{name}"), Y: T.Buffer((n,)), Z: T.Buffer((n,))):
    for i in range(n):
        S[i] = X[i]
        Y[i], Z[i] = S[i], T.Cast("{name}", X[i])
"""
    x = np.arange(1 << 16, dtype="uint16").view("float16").astype("float32")
    bits, y, z = np.zeros(x.size, "uint8"), np.zeros_like(x), np.zeros_like(x)
    tc.build(text)(x, bits, y, z)
    with np.errstate(invalid="ignore"):
        want = x.astype(getattr(ml_dtypes, name))
    for got in (bits.view(want.dtype).astype("float32"), y, z):
        np.testing.assert_array_equal(got, want.astype("float32"))


def test_random_numbers_are_splitmix_and_the_same_everywhere():
    def mixed(state, step):
        z = (state + (step + 1) * 0x9E3779B97F4A7C15) % 2**64
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            z = (z ^ z >> shift) * factor % 2**64
        return z ^ z >> 31

    assert mixed(0, 0) == 0xE220A8397B1DCDAF
    want = [(mixed(mixed(0, 7), i) >> 40) / 2**24 for i in range(40)]
    for target in ("interp", "cpu", "opencl"):
        assert run(script(each("Y[i] = T.random_uniform(7, i)")), target).tolist() == want
    normal = run(script(each("Y[i] = T.random_normal(7, i)")), x=np.zeros(200_000, "float32"))
    assert abs(normal.mean()) < 0.01
    assert abs(normal.std() - 1) < 0.01


def test_a_large_scatter_takes_threads_and_keeps_its_bits():
    module = tc.build(
        script(each("Y[0:8][int(X[i] * 8)] += X[i]")).replace(
            "Y: T.Buffer((n,))", "Y: T.Buffer((8,))"
        )
    )
    assert "privatize" in module.get_source("trace")
    x, results, threads = (
        np.random.default_rng(0).random(300_001, "float32"),
        [],
        tc.get_num_threads(),
    )
    for count in (1, 3, threads):
        tc.set_num_threads(count)
        results.append(np.ones(8, "float32"))
        module(x, results[-1])
    np.testing.assert_array_equal(results[0], results[1])
    np.testing.assert_allclose(results[0], 1 + np.bincount((x * 8).astype(int), x), rtol=1e-4)


@pytest.mark.parametrize(("name", "size"), [("camera", 480 * 640 * 3), ("particles", 512 * 512)])
def test_an_example_draws_its_picture(name, size, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", [name, str(tmp_path / "picture")])
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"), run_name="__main__")
    pixels = np.frombuffer((tmp_path / "picture").read_bytes().split(b"\n", 1)[1], "uint8")
    assert pixels.size == size
    if name == "camera":  # Red follows the rings that the scene has, whatever the mosaic's place.
        rings = np.cos(np.hypot(*(np.indices((480, 640)) - [[[240]], [[320]]])) / 25)
        assert np.corrcoef(rings.ravel(), pixels[::3])[0, 1] > 0.9
    else:  # The dust stays in a ring.
        radius = np.hypot(*(np.indices((512, 512)) - 256)).ravel() / 128
        assert pixels[(radius > 1.2) & (radius < 1.6)].mean() > 10 * pixels[radius > 1.9].mean()


def test_the_builder_has_the_same():
    builder = tc.IRBuilder()
    x, y = builder.buffer_param([None], name="X"), builder.buffer_param([None], name="Y")
    builder.call(tc.parse(script(each("Y[i] = X[i]"))), x, y)
    with builder.for_range(0, 40, step=x.shape[0] // 20) as i:
        with builder.if_scope(i < 4):
            builder.continue_loop()
        with builder.if_scope(i > 8):
            builder.break_loop()
        y[i + 1] = builder.atomic("exchange", y[i], builder.lookup([0.5, 1.5, 2.5], i // 2 - 2))
    want = X.copy()
    want[4:10] = [0.5, X[4], 1.5, X[6], 2.5, X[8]]
    np.testing.assert_array_equal(run(builder.get()), want)
