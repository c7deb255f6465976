"""Seeded graphs of views, broadcasts, reductions and products, against NumPy at several sizes."""

from __future__ import annotations

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import pytest
from small_models import assert_close, model, normal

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


def check(seed: int, target: str, folder: Path) -> None:
    graph = RandomGraph(seed)
    onnx.save(graph.model(), folder / "model.onnx")
    module = tc.build(
        folder / "model.onnx", target, schedule="none" if target == "interp" else None
    )
    for i, x in enumerate(graph.values["x"]):
        want = [graph.values[name][i] for name in graph.outputs]
        got = [np.empty(each.shape, each.dtype) for each in want]
        module(x, *got)
        assert_close(got, want)


def test_random_graphs_in_the_interpreter(tmp_path: Path) -> None:
    for seed in range(60):
        check(seed, "interp", tmp_path)


@pytest.mark.parametrize("seed", range(60, 64))
def test_random_graphs_compiled(seed: int, tmp_path: Path) -> None:
    check(seed, "cpu", tmp_path)
