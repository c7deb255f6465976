"""Random programs with helpers, jumps, tables and overlapping updates give what Python does.

All values are int64 or small, so Python's integers are the reference. The environment makes a
longer or a different run: TENSORC_SEEDS, TENSORC_FIRST_SEED and TENSORC_TARGET.
"""

from __future__ import annotations

import itertools
import math
import os
import random
import types

import numpy as np
import pytest

import tensorc as tc

FIRST = int(os.environ.get("TENSORC_FIRST_SEED", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("TENSORC_SEEDS", "30")))
TARGETS = os.environ.get("TENSORC_TARGET", "cpu x86-64-v2").split()
SIZE = 300
HEAD = """
TAPS = (3, -1, 4, 1, -5, 9, 2, 6)
GRID = [[(i * j) % 7 for j in range(8)] for i in range(8)]
twice = lambda x, by=2: x * by

def sign(x):
    if x > 0:
        return 1
    return -1 if x < 0 else 0

def order(a, b):
    if b < a:
        a, b = b, a
    return a, b

def digits(x):
    count = 0
    while x > 0:
        x, count = x // 3, count + 1
    return count

def find(row, key):
    for at, value in enumerate(row):
        if value % 16 == key % 16:
            return at
    return -1

@T.macro
def bump(array, at):
    array[at % 64] += 1
    return array[at % 64]

@T.prim_func
def total(V: T.Buffer((m,), "int32"), stop: T.int64) -> T.int64:
    s = 0
    for j in range(len(V)):
        if V[j] == stop:
            return s
        s += V[j]
    return s

@T.prim_func
def main(A: T.Buffer((n,), "int32"), B: T.Buffer((n,), "int32"), C: T.Buffer((64,), "int32"),
         D: T.Buffer((600,), "int32"), P: T.Buffer((100, 3), "uint8"), a: T.int32, b: T.int64):
    s, t = 0, 1
"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.count = 0

    def fresh(self):
        self.count += 1
        return f"v{self.count}"

    def value(self, names, depth=2):
        name = self.pick(names)
        if depth == 0:
            return self.pick([name, name, "a", "7", f"A[{name} % n]", f"C[{name} & 63]"])
        x, y, z = (self.value(names, depth - 1) for _ in range(3))
        return self.pick(
            [
                *(f"({x} + {y})", f"({x} - {y})", f"twice({x})", f"sign({x})", x),
                *(f"TAPS[{x} % 8]", f"GRID[{x} % 8][{y} & 7]", f"order({x}, {y})[1]"),
                *(f"digits({x})", f"find(A[3:40], {x})", f"bump(C, {x})", f"total(B[:9], {x})"),
                *(f"({x} if {self.test(names, depth - 1)} else {y})", f"({x} % 9) ** ({y} % 4)"),
                *(f"T.clamp({x}, -5, 50)", f"int(float({x} % 99) * 0.5)", f"round({x} % 9 * 0.5)"),
                *(f"math.floor({x} % 9 * -0.25)", f"sum(w * {x} for w in TAPS[:2])"),
                *(f"T.atomic_add(C[5], {x} % 3)", f"max(({x}, {y}, {z}))", f"({x}, {y})[{z} & 1]"),
            ]
        )

    def test(self, names, depth=1):
        x, y = self.value(names, depth), self.value(names, depth)
        return self.pick(
            [
                f"{x} < {y}",
                f"{x} % 3 == 0 and {y} > 2",
                f"{x} > 9 or {y} % 2 == 0",
                f"{x} in (1, 2)",
            ]
        )

    def sweep(self):
        """A loop whose accesses may overlap, by amounts that only the call knows."""
        i = self.fresh()
        places = [i, f"{i} + 1", f"{i} + a", f"{i} + b", f"2 * {i} + 1", f"150 - {i}", "b", "70"]
        x, y, z = (f"{self.pick('AAB')}[{self.pick(places)}]" for _ in range(3))
        bodies = [
            [f"{x} = ({y} + {z}) % 1000"],
            [f"{x}, {y} = {y}, {z}"],
            [f"s += {x}", f"{y} = s % 1000"],
            [f"{y} = t % 1000", f"t = max(t, {x})"],
            [f"A[{i} + 1] = A[{i}] + B[{i}] % 3"],
            [f"{x} += {y} % 5", f"t ^= {z}"],
            [f"if {x} % 61 == 0:", f"    s, {y} = {i}, 0", f"    {self.pick(['break', 'pass'])}"],
            [f"C[{x} & 63] += int(math.sqrt(abs({y})))"],
            [f"B[{i}] = digits(A[{i}]) + find(C[:5], A[{i}])"],
            [
                f"P[{i}, {c}] = (P[{i}, {self.pick('012')}] + {x}) & 255"
                for c in self.pick(["012", "201", "11"])
            ],
        ]
        if self.random.random() < 0.25:
            return self.rows(i)
        bounds = self.pick(["100", "a", "3, b + 40", "1, 97"])
        return [f"for {i} in range({bounds}):", *indented(self.pick(bodies))]

    def rows(self, i):
        """A recurrence along rows, which may also read the rows around, near and far."""
        j, pitch = self.fresh(), self.pick([20, 36, 36, 41])
        own = f"{pitch} * {i} + {j}"
        x, y = (f"D[{own} + {self.pick([-41, -36, -33, -30, -20, -2, 1, 5, 36])}]" for _ in "xy")
        first = self.pick([[], [f"D[{pitch} * {i} + {self.pick([0, -9])}] = {i}"]])
        inner = [
            f"for {j} in range(1, 36):",
            f"    D[{own}] = (D[{own} - 1] * 3 + {x} - {y}) % 997",
        ]
        return [f"for {i} in range(3, 12):", *indented(first + inner * self.pick([1, 1, 2]))]

    def loop(self, names, depth):
        i, j = self.fresh(), self.fresh()
        head, new = self.pick(
            [
                (
                    f"for {i} in range({self.pick(['20', 'a', '1, 9, b % 3 + 1', 'b, 0, -a'])}):",
                    [i],
                ),
                (f"for {i} in reversed(range(2, a, 3)):", [i]),
                (f"for {i}, {j} in T.grid(3, 4):", [i, j]),
                (f"for {i}, {j} in ((1, 2), (3, 5)):", [i, j]),
                (f"for {i}, {j} in zip(range(5), B):", [i, j]),
                ("while bump(C, 9) % 5 != 0:", []),
            ]
        )
        if not new:  # Its body leaves the counter alone, so that it ends.
            return [
                head,
                "    t += 1",
                "    if t % 7 == 0:",
                f"        {self.pick(['break', 'continue'])}",
            ]
        return [head, *indented(self.block(names + new, depth - 1, in_loop=True))]

    def block(self, names, depth, *, in_loop=False):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            kind = self.pick(["store", "local", "sweep", *["loop", "branch", "jump"] * (depth > 0)])
            if kind == "store":
                lines += [
                    f"{self.pick('AB')}[{self.value(names, 1)} % n] = {self.value(names)} % 999"
                ]
            elif kind == "local":
                lines += [f"s = (s + {self.value(names)}) % 9999"]
            elif kind == "sweep":
                lines += self.sweep()
            elif kind == "loop":
                lines += self.loop(names, depth)
            elif kind == "jump" and in_loop:
                lines += [f"if {self.test(names)}:", f"    {self.pick(['break', 'continue'])}"]
            else:
                both = self.fresh()
                for head in (f"if {self.test(names)}:", "else:"):
                    side = self.block(names, depth - 1, in_loop=in_loop)
                    lines += [head, *indented([f"{both} = {self.value(names, 1)}", *side])]
                names = [*names, both]
        return lines

    def program(self):
        lines = [*self.block(["b"], 2), *self.sweep(), *self.block(["s", "b"], 2), "return s + t"]
        return HEAD + "\n".join(indented(lines)) + "\n"


def indented(lines):
    return [f"    {line}" for line in lines]


class Table(dict):
    """`P[i, c]` in Python's integers."""

    def tolist(self):
        return [[self[i, c] for c in range(3)] for i in range(100)]


def in_python(text, arrays, scalars):
    def atomic_add(array, at, value):
        array[at] += value
        return array[at] - value

    same = lambda function: function  # noqa: E731
    shim = types.SimpleNamespace(
        prim_func=same, macro=same, clamp=lambda x, low, high: min(max(x, low), high)
    )
    shim.grid = lambda *extents: itertools.product(*map(range, extents))
    scope = {"T": shim, "math": math, "n": SIZE, "atomic_add": atomic_add}
    source = text.replace("T.atomic_add(C[5],", "atomic_add(C, 5,")
    exec("from __future__ import annotations" + source, scope)
    lists = [array.tolist() for array in arrays[:4]]
    table = Table({place: int(value) for place, value in np.ndenumerate(arrays[4])})
    return scope["main"](*lists, table, *scalars), [*lists, table.tolist()]


@pytest.mark.filterwarnings("ignore:.*source order")
@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_program(seed):
    text = Writer(seed).program()
    program = tc.parse(text)
    assert tc.parse(program.script()) == program
    functions = [tc.build(program, target=target)["main"] for target in ["interp", *TARGETS]]
    rng = np.random.default_rng(seed)
    for scalars in [(1, 0), (5, 17), (int(rng.integers(1, 100)), int(rng.integers(0, 60)))]:
        arrays = [rng.integers(0, 999, size, "int32") for size in (SIZE, SIZE, 64, 600)]
        arrays.append(rng.integers(0, 256, (100, 3), "uint8"))
        want = in_python(text, arrays, scalars)
        for function in functions:
            copies = [array.copy() for array in arrays]
            assert (function(*copies, *scalars), [c.tolist() for c in copies]) == want, text
