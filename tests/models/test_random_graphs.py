"""Seeded graphs of views, broadcasts, reductions and products, against NumPy and the standard's
reference at several sizes. TENSORC_SEEDS sets how many.
"""

from __future__ import annotations

import os
import random
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import pytest
from small_models import assert_close, model, normal, reference, session

import tensorc as tc

# A step is kept only if it works at all of these, and so presumably at any size.
SIZES = [(3, 5), (7, 2), (1, 1)]

Step = tuple[str, Callable[..., np.ndarray]]


class RandomGraph:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.values = {"x": [normal(n, 4, m) for n, m in SIZES]}
        self.weights: dict[str, Any] = {}
        self.lines: list[str] = []
        while len(self.lines) < 12:
            self.try_step()
        names = list(self.values)
        self.outputs = sorted({names[-1], self.rng.choice(names[1:])})

    def model(self) -> onnx.ModelProto:
        outputs = ", ".join(f"float {name}" for name in self.outputs)
        text = f"(float[n, 4, m] x) => ({outputs}) {{ {' '.join(self.lines)} }}"
        return model(text, **self.weights)

    def weight(self, value: Any) -> str:
        self.weights[name := f"w{len(self.weights)}"] = value
        return name

    def try_step(self) -> None:
        names = list(self.values)
        a, b = self.rng.choice(names[-3:]), self.rng.choice(names)
        text, compute = self.draw(self.values[a][0])
        try:
            results = list(map(compute, self.values[a], self.values[b]))
        except ValueError:
            return
        if all(0 < result.size < 2000 and 0 < result.ndim < 6 for result in results):
            self.values[name := f"v{len(names)}"] = results
            self.lines.append(f"{name} = {text.format(a=a, b=b)}")

    def draw(self, like: np.ndarray) -> Step:
        rng, put = self.rng, self.weight
        axis, order = rng.randrange(like.ndim), rng.sample(range(like.ndim), like.ndim)
        step, keep = rng.choice([-1, 2]), rng.randrange(2)
        cut = (slice(None),) * axis + (slice(None, None, step),)
        ends = [-1, -(2**63)] if step < 0 else [0, 2**63 - 1]
        pads = [(1, 2) if i == axis else (0, 0) for i in range(like.ndim)]
        matrix = normal(like.shape[-1], 3) / np.float32(like.shape[-1])
        steps: list[Callable[[], Step]] = [
            lambda: ("Tanh({a})", lambda a, _: np.tanh(a)),
            lambda: ("Add({a}, {b})", np.add),
            lambda: ("Max({a}, {b})", np.maximum),
            lambda: ("MatMul({a}, {b})", np.matmul),
            lambda: (f"MatMul({{a}}, {put(matrix)})", lambda a, _: a @ matrix),
            lambda: (f"Transpose<perm={order}>({{a}})", lambda a, _: a.transpose(order)),
            lambda: (f"Unsqueeze({{a}}, {put([axis])})", lambda a, _: np.expand_dims(a, axis)),
            lambda: (f"Concat<axis={axis}>({{a}}, {{b}})", lambda *ab: np.concatenate(ab, axis)),
            lambda: (
                f"Reshape({{a}}, {put([0] * axis + [-1] + [2] * keep)})",
                lambda a, _: a.reshape(a.shape[:axis] + (-1,) + (2,) * keep),
            ),
            lambda: (
                f"Slice({{a}}, {put(ends[:1])}, {put(ends[1:])}, {put([axis])}, {put([step])})",
                lambda a, _: a[cut],
            ),
            lambda: (
                f"Pad({{a}}, {put(np.transpose(pads).ravel())})",
                lambda a, _: np.pad(a, pads),
            ),
            lambda: (
                f"Gather<axis={axis}>({{a}}, {put([-1, 0, 0])})",
                lambda a, _: a.take([-1, 0, 0], axis),
            ),
            lambda: (
                f"ReduceMean<keepdims={keep}>({{a}}, {put([axis])})",
                lambda a, _: a.mean(axis, keepdims=bool(keep)),
            ),
        ]
        return rng.choice(steps)()


def check_empty(made: onnx.ModelProto, module: tc.Module, x: np.ndarray) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            want = reference(made, {"x": x})
    except (ValueError, IndexError, TypeError, RuntimeError):
        return  # The graph has no meaning at this size.
    try:
        got = [each.numpy() for each in module.run(x)]
    except tc.Error:
        got = session(made).run(None, {"x": x})
    assert_close(got, want)


def results(made: onnx.ModelProto, module: tc.Module, x: np.ndarray) -> list[np.ndarray]:
    """A named dimension that is broadcast from 1 needs a session, which compiles for it."""
    try:
        return [each.numpy() for each in module.run(x)]
    except tc.Error as error:
        if not re.search(r"must be equal, but are (1 and \d+|\d+ and 1)$", str(error)):
            raise
    return session(made).run(None, {"x": x})


def check(seed: int, target: str, folder: Path) -> None:
    graph = RandomGraph(seed)
    made = graph.model()
    onnx.save(made, folder / "model.onnx")
    schedule = "none" if target == "interp" else None
    module = tc.build(folder / "model.onnx", target, schedule=schedule)
    for i, x in enumerate(graph.values["x"]):
        got = results(made, module, x)
        assert_close(got, [graph.values[name][i] for name in graph.outputs])
        assert_close(got, reference(made, {"x": x}))
    check_empty(made, module, normal(*[(0, 4, 3), (2, 4, 0)][seed % 2]))


SEEDS = int(os.environ.get("TENSORC_SEEDS", "100"))


@pytest.mark.parametrize("first", range(0, SEEDS, 20))
def test_random_graphs(first: int, tmp_path: Path) -> None:
    check(first, "cpu", tmp_path)
    for seed in range(first + 1, first + 20):
        check(seed, "interp", tmp_path)
