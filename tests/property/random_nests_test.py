"""Random loop programs go through the automatic rules, and give what the interpreter does.

Their extents come from sizes, scalars and data, and are often empty or out of range. The
environment makes a longer or a different run, as for schedules_test.cc: TENSORC_SEEDS,
TENSORC_FIRST_SEED and TENSORC_TARGET.
"""

from __future__ import annotations

import os
import random
import re

import numpy as np
import pytest

import tensorc as tc

SIDE = 40
HEAD = f"""
@T.prim_func
def main(A: T.Buffer((n, {SIDE})), B: T.Buffer(({SIDE}, {SIDE})), P: T.Buffer(({SIDE},), "int32"),
         V: T.Buffer((p,), "int8"), C: T.Buffer(({SIDE}, {SIDE})), D: T.Buffer(({SIDE}, m)),
         lo: T.int32, hi: T.int32, end: T.int64):
    total = 0.0
    step = 0
"""
# Many would be empty, or negative, if all unknowns were equal.
RANGES = [
    *(f"{SIDE}", "17", "1, 34", "n", "m", "1, n - 1"),
    *("hi - lo", "lo, hi", "end", "end - 2", "T.min(end, n)", "P[0]", "P[1], P[2]"),
    *("p % 16", "p // 2048", "p - 2000"),
]
# Over the variable of an outer loop.
MOVING_RANGES = [
    *("{0}", "{0} + 1", f"{{0}}, {SIDE}", "{0} + 1, n", "{0}, end", "T.min({0} + 1, hi)"),
    *("P[{0}]", "P[{0} // 2 + 1] - P[{0} // 2]", "P[{0} // 2], P[{0} // 2 + 1]"),
]
INDICES = ["{0}"] * 8 + ["P[{0}]", "{0} // 2 + lo", f"{SIDE - 1} - {{0}}"]
GUARDS = ["{0} < end", "{0} >= lo", "{0} <= {1}", "{1} < {0} + lo", "P[{0}] > 9", "hi > 20"]
HEADS = [
    ["if P[3] > 4:"],
    ["for t in range(2):"],
    ["for t in range(P[4] % 3):", "    P[0] = P[t + 5]"],
    ["while step < 2:", "    step += 1"],
]


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]


class Writer:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        # Nests mostly share their ranges, as the stages of a real program do.
        self.usual = {name: self.rng.choice(RANGES) for name in "ijk"}

    def loop(self, name: str, outer: str, body: list[str]) -> list[str]:
        bounds = self.usual[name] if self.rng.random() < 0.8 else self.rng.choice(RANGES)
        if outer and self.rng.random() < 0.25:
            bounds = self.rng.choice(MOVING_RANGES).format(self.rng.choice(outer))
        if outer and self.rng.random() < 0.15:
            body = [f"if {self.rng.choice(GUARDS).format(name, outer[0])}:", *indented(body)]
        return [f"for {name} in range({bounds}):", *indented(body)]

    def load(self, buffer: str, names: str) -> str:
        indices = (self.rng.choice(INDICES).format(name) for name in self.rng.sample(names, 2))
        return f"{buffer}[{', '.join(indices)}]"

    def reduction(self, element: str, outer: str, source: str) -> list[str]:
        term = f"{self.load(source, outer[0] + 'k')} * {self.load('B', outer[-1] + 'k')}"
        term = self.rng.choice(["", "", "", "lo * ", "B[0, 1] * "]) + term
        total = self.rng.choice([element, element, "total", "own"])
        start = self.rng.choice(["0.0", "0.0", f"{element} * 2.0", f"B[{outer[-1]}, 0]"])
        update = self.rng.choice(["{0} += {1}"] * 3 + ["{0} = T.max({0}, {1})"])
        steps = self.loop("k", outer, [update.format(total, term)])
        if total == element:
            return [f"{total} = {start}"][: self.rng.randrange(4)] + steps
        return [f"{total} = {start}", *steps, f"{element} = {total}"]

    def nest(self, target: str, source: str) -> list[str]:
        kind = self.rng.choice(["product", "product", "rows", "normalised", "map"])
        if kind == "rows":
            return self.loop("i", "", self.reduction(f"{target}[i, 0]", "i", source))
        if kind == "product":
            body = self.loop("j", "i", self.reduction(f"{target}[i, j]", "ij", source))
        elif kind == "map":
            body = self.loop("j", "i", [f"{target}[i, j] = {self.load(source, 'ij')} + 1.0"])
        else:
            body = self.reduction(f"{target}[i, 0]", "i", source)
            body += self.loop("j", "i", [f"{target}[i, j] -= {self.load('B', 'ij')} * total"])
        return self.loop("i", "", body)

    def script(self) -> str:
        lines = self.nest("C", "A")
        if self.rng.random() < 0.4:
            lines += self.nest("D", "C")
        if self.rng.random() < 0.4:
            lines = self.rng.choice(HEADS) + indented(lines)
        return HEAD + "\n".join(indented(lines)) + "\n"


def arguments(seed: int, trial: int) -> list:
    """Small whole numbers, whose sums are exact in any order. The last trials overrun."""
    rng = np.random.default_rng([seed, trial])
    n, m = (SIDE, SIDE) if trial < 2 else rng.integers(0, SIDE + 1, 2)
    shapes = [(n, SIDE), (SIDE, SIDE), (SIDE, SIDE), (SIDE, m)]
    a, b, c, d = (rng.integers(-1, 2, shape).astype("float32") for shape in shapes)
    spread = 4 * (trial == 3)
    positions = rng.integers(-spread, SIDE + spread, SIDE).astype("int32")
    lo, hi, end = rng.integers([-spread, 10, -2], [12, SIDE + spread, SIDE + spread]).tolist()
    sized = np.zeros(rng.choice([7, 2000 + SIDE - 1, 2023]), "int8")
    if trial == 0:
        lo, hi, end = 0, SIDE, SIDE
    return [a, b, positions, sized, c, d, lo, hi, end]


def outcome(module: tc.Module, values: list, device: str) -> object:
    given = [tc.array(v, device) if isinstance(v, np.ndarray) else v for v in values]
    try:
        module(*given)
    except tc.Error as error:
        assert re.search(r"index -?\d+ is (out of bounds|outside)", str(error))
        return "out of bounds"
    return [tensor.numpy().tolist() for tensor in given[4:6]]


FIRST = int(os.environ.get("TENSORC_FIRST_SEED", 0))


@pytest.mark.parametrize("seed", range(FIRST, FIRST + int(os.environ.get("TENSORC_SEEDS", 24))))
def test_the_rules_keep_the_result(seed: int) -> None:
    target = os.environ.get("TENSORC_TARGET", "cpu")
    script = Writer(seed).script()
    try:
        reference = tc.build(script, "interp")
    except tc.Error as error:
        assert "out of bounds" in str(error)
        pytest.skip("it has an access that is outside whenever it runs")
    scheduled = tc.build(script, target)
    for trial in range(4):
        values = arguments(seed, trial)
        got = outcome(scheduled, values, "opencl" if target == "opencl" else "cpu")
        is_right = got == outcome(reference, values, "cpu")
        assert is_right, f"trial {trial} of{script}"
