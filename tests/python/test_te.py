"""Tensor expressions and the IR builder."""

import math

import numpy as np
import pytest

import tensorc as tc
from tensorc import te

RNG = np.random.default_rng(0)


def evaluate(params, *args, target="interp"):
    """Runs the function and returns its last argument."""
    tc.build(te.create_prim_func(params), target)(*args)
    return args[-1]


def elementwise(function, x, dtype=None):
    a = te.placeholder(x.shape, x.dtype)
    b = te.compute(a.shape, lambda *i: function(a(*i)))
    return evaluate([a, b], x, np.zeros(x.shape, dtype or b.dtype))


def test_matmul_of_symbolic_sizes():
    m, n, k = te.var("m"), te.size_var("n"), te.var("k")
    a, b = te.placeholder((m, k), name="A"), te.placeholder((k, n), name="B")
    r = te.reduce_axis((0, k), name="r")
    c = te.compute((m, n), lambda i, j: te.sum(a[i, r] * b[r][j], axis=r), name="C")
    x, y = RNG.random((5, 7), "float32"), RNG.random((7, 3), "float32")
    out = evaluate([a, b, c], x, y, np.zeros((5, 3), "float32"), target="cpu")
    np.testing.assert_allclose(out, x @ y, rtol=1e-5)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: 3 - x * 2 + (7 + x) - 2 * -x,
        lambda x: x // 2 + 9 // (abs(x) + 1) + x % 3 + 9 % (abs(x) + 1),
        lambda x: (x << 1 ^ x >> 1) | (~x & 6) | 1 << abs(x),
        lambda x: (x < 0) | (x >= 2) & ~(x == 3),
        lambda x: (1 <= x) ^ (x != 2) ^ (x > 3),
        lambda x: np.int32(2) * x + x.astype("int8").astype(np.int32),
    ],
)
def test_operators_agree_with_numpy(function):
    x = np.arange(-4, 6, dtype="int32")
    np.testing.assert_array_equal(elementwise(function, x), function(x), strict=True)


UNARY = {
    **{name: getattr(np, name) for name in "exp exp2 log log2 log10 log1p sqrt abs".split()},
    **{name: getattr(np, name) for name in "sin cos tan sinh cosh tanh floor ceil trunc".split()},
    **{name: getattr(np, name) for name in "round isnan isinf isfinite".split()},
    **{name: getattr(np, "arc" + name[1:]) for name in "asin acos atan asinh atanh".split()},
    "erf": np.vectorize(math.erf),
    "exp10": lambda x: 10**x,
    "nearbyint": np.rint,
    "rsqrt": lambda x: x**-0.5,
    "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
}
BINARY = {
    **{
        name: getattr(np, name)
        for name in "power hypot copysign fmod add subtract multiply".split()
    },
    "atan2": np.arctan2,
    "div": np.divide,
    "max": np.maximum,
    "min": np.minimum,
}


@pytest.mark.parametrize("name", [*UNARY, *BINARY])
def test_math_functions(name):
    x, more = np.array([0.25, 0.5, 0.75]), [0.4] * (name in BINARY)
    got = elementwise(lambda value: getattr(te, name)(value, *more), x)
    np.testing.assert_allclose(got, (UNARY | BINARY)[name](x, *more), rtol=1e-12)


@pytest.mark.parametrize(
    "name, expected",
    [("floordiv", -4), ("floormod", 1), ("truncdiv", -3), ("truncmod", -1), ("ceildiv", -3)],
)
def test_integer_division(name, expected):
    assert elementwise(lambda x: getattr(te, name)(x, 2), np.array([-7], "int32")) == expected


def test_padding_loads_nothing_outside():
    a = te.placeholder(3, "int32")
    b = te.compute(5, lambda i: te.if_then_else(te.all(i >= 1, i < 4), a[i - 1], -1))
    out = evaluate([a, b], np.arange(3, dtype="int32"), np.zeros(5, "int32"))
    assert out.tolist() == [-1, 0, 1, 2, -1]


def test_several_axes_a_condition_rank_zero_and_a_scalar():
    a, scale = te.placeholder((2, 3), "int32"), te.var("scale")
    r, s = te.reduce_axis((0, 2)), te.reduce_axis((1, 3))
    top = te.compute((), lambda: te.max(a[r, s], axis=[r, s], where=te.any(r == 0, s == 1)))
    b = te.compute((), lambda: top * scale)
    x = np.arange(6, dtype="int32").reshape(2, 3)
    assert evaluate([a, scale, b], x, 10, np.zeros((), "int32")) == 40


def test_argmax_by_a_reducer_of_two_values():
    def combine(x, y):
        return tuple(te.if_then_else(x[1] >= y[1], old, new) for old, new in zip(x, y))

    argmax = te.comm_reducer(combine, lambda t0, t1: (te.const(-1, t0), te.min_value(t1)))
    a, k = te.placeholder((4, 9)), te.reduce_axis((0, 9), "k")
    index, value = te.compute((4,), lambda i: argmax((k, a[i, k]), axis=k))
    x, values = RNG.random((4, 9), "float32"), np.zeros(4, "float32")
    indices = evaluate([a, value, index], x, values, np.zeros(4, "int32"), target="cpu")
    assert (indices == x.argmax(1)).all() and (values == x.max(1)).all()


def test_variables_and_tensors_work_in_containers():
    n, m, a, b = te.var("n"), te.var("m"), te.placeholder(2), te.placeholder(2)
    assert [n, a, m].index(m) == 2 and b not in [a, n] and {n: 1, a: 2}[a] == 2


@pytest.mark.parametrize(
    "body, words",
    [
        (lambda a: lambda i: a[i, 0] if a[i, 0] > 0 else 0, "te.if_then_else"),
        (lambda a: lambda i: 1 if a[i, 0] == 0 else 0, "te.if_then_else"),
        (lambda a: lambda i, j: a[i, j], "1 dimensions.*2 indices"),
        (lambda a: lambda i: a[i], "2 dimensions"),
        (lambda a: lambda i: a[i, 0:2], "got slice"),
        (lambda a: lambda i: te.sum(a[i, (k := te.reduce_axis((0, 2)))], k) + 1, "reduction"),
    ],
)
def test_mistakes_are_explained(body, words):
    with pytest.raises(tc.Error, match=words):
        te.compute((2,), body(te.placeholder((2, 2))))


@pytest.mark.parametrize("target", ["interp", "cpu"])
def test_ir_builder(target):
    ib = tc.IRBuilder()
    a = ib.buffer_param([None], "int32", "A")
    limit = ib.scalar_param("int32", "limit")
    ib.assert_(limit > 0, "the limit must be positive")
    total = ib.local("total", 0)
    with ib.for_range(0, a.shape[0]) as i:
        value = ib.allocate("int32", 1)
        value[0] = ib.let("first", a[i])
        a[i] = 0
        with ib.while_loop(value[0] > 1):
            with ib.if_scope(value[0] % 2 == 0):
                value[0] //= 2
            with ib.else_scope():
                value[0] = value[0] * 3 + 1
            a[i] += 1
        with ib.if_scope(a[i] < limit):
            total[()] = total + a[i]
    ib.call_packed("test.report", "steps", a)
    ib.ret(total)
    collatz, seen = tc.build(ib.get("collatz"), target)["collatz"], []

    tc.register_global_func("test.report", lambda text, a: seen.extend([text, *a.numpy()]))
    assert collatz(np.array([1, 6, 27], "int32"), 100) == 8
    assert seen == ["steps", 0, 8, 111]
    with pytest.raises(tc.Error, match="the limit must be positive"):
        collatz(np.ones(1, "int32"), 0)


@pytest.mark.parametrize(
    "step", [lambda e, x: e * e * 0.5, lambda e, x: te.if_then_else(x > 0, e, -e)]
)
def test_a_value_that_is_used_twice_is_computed_once(step):
    a = te.placeholder((8,), name="A")

    def chain(i):
        value = a[i] * 2.0
        for _ in range(100):
            value = step(value, a[i])
        return value

    func = te.create_prim_func([a, te.compute((8,), chain)])
    result = np.zeros(8, "float32")
    tc.build(func)(np.ones(8, "float32"), result)
    assert (result == 2).all()
