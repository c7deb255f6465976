"""The imaging programs as Halide algorithms, for its autoscheduler."""

from __future__ import annotations

from typing import Any

import halide as hl

from ..engines import Call, autoscheduled
from ..workloads.workload import Array

x, y, c = hl.Var("x"), hl.Var("y"), hl.Var("c")


def _func(value: Any, *axes: Any) -> Any:
    func = hl.Func()
    func[axes] = value
    return func


def blur(image: Any) -> Any:
    clamped = hl.BoundaryConditions.repeat_edge(image)
    rows = _func(sum(clamped[x + k, y] for k in range(-2, 3)) * hl.f32(0.2), x, y)
    return _func(sum(rows[x, y + k] for k in range(-2, 3)) * hl.f32(0.2), x, y)


def resize(image: Any) -> Any:
    width, height = image.dim(1).extent(), image.dim(2).extent()
    fy, fx = y * (hl.f32(height - 2) / 600), x * (hl.f32(width - 2) / 1000)
    top, left = hl.i32(fy), hl.i32(fx)
    v, u = fy - top, fx - left
    above = image[c, left, top] * (1 - u) + image[c, left + 1, top] * u
    below = image[c, left, top + 1] * (1 - u) + image[c, left + 1, top + 1] * u
    return _func(hl.u8(above * (1 - v) + below * v + hl.f32(0.5)), c, x, y)


def harris(image: Any) -> Any:
    rising, falling = image[x + 2, y] - image[x, y + 2], image[x + 2, y + 2] - image[x, y]
    dx = _func(rising + falling + 2 * (image[x + 2, y + 1] - image[x, y + 1]), x, y)
    dy = _func(falling - rising + 2 * (image[x + 1, y + 2] - image[x + 1, y]), x, y)
    products = [_func(p[x, y] * q[x, y], x, y) for p, q in ((dx, dx), (dx, dy), (dy, dy))]
    a, b, d = (sum(p[x + j, y + i] for i in range(3) for j in range(3)) for p in products)
    return _func(a * d - b * b - hl.f32(0.04) * (a + d) * (a + d), x, y)


def unsharp(image: Any) -> Any:
    wide = _func(hl.i16(image[c, x, y]), c, x, y)
    rows = _func(wide[c, x, y] + 2 * wide[c, x, y + 1] + wide[c, x, y + 2], c, x, y)
    soft = (2 * rows[c, x + 1, y] + rows[c, x, y] + rows[c, x + 2, y]) >> 4
    return _func(hl.u8(hl.clamp(2 * wide[c, x + 1, y + 1] - soft, 0, 255)), c, x, y)


ALGORITHMS = {each.__name__: each for each in (blur, resize, harris, unsharp)}


def compiled(name: str, image: Array, output: Array) -> Call:
    return autoscheduled(hl, ALGORITHMS[name](hl.Buffer(image)), output, threads=1)
