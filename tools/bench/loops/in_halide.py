"""The imaging programs as Halide algorithms, for its autoscheduler."""

from __future__ import annotations

from typing import Any

import halide as hl

from ..engines import Call, autoscheduled
from ..workloads.workload import Array

x, y = hl.Var("x"), hl.Var("y")


def _func(value: Any) -> Any:
    func = hl.Func()
    func[x, y] = value
    return func


def blur(image: Any) -> Any:
    clamped = hl.BoundaryConditions.repeat_edge(image)
    rows = _func(sum(clamped[x + k, y] for k in range(-2, 3)) * hl.f32(0.2))
    return _func(sum(rows[x, y + k] for k in range(-2, 3)) * hl.f32(0.2))


def resize(image: Any) -> Any:
    width, height = image.width() // 3, image.height()
    fy, fx = y * (hl.f32(height - 2) / 600), (x // 3) * (hl.f32(width - 2) / 1000)
    top, left = hl.i32(fy), hl.i32(fx)
    v, u, at = fy - top, fx - left, 3 * left + x % 3
    above = image[at, top] * (1 - u) + image[at + 3, top] * u
    below = image[at, top + 1] * (1 - u) + image[at + 3, top + 1] * u
    return _func(hl.u8(above * (1 - v) + below * v + hl.f32(0.5)))


def harris(image: Any) -> Any:
    rising, falling = image[x + 2, y] - image[x, y + 2], image[x + 2, y + 2] - image[x, y]
    dx = _func(rising + falling + 2 * (image[x + 2, y + 1] - image[x, y + 1]))
    dy = _func(falling - rising + 2 * (image[x + 1, y + 2] - image[x + 1, y]))
    products = [_func(p[x, y] * q[x, y]) for p, q in ((dx, dx), (dx, dy), (dy, dy))]
    a, b, d = (sum(p[x + j, y + i] for i in range(3) for j in range(3)) for p in products)
    return _func(a * d - b * b - hl.f32(0.04) * (a + d) * (a + d))


def unsharp(image: Any) -> Any:
    wide = _func(hl.i16(image[x, y]))
    rows = _func(wide[x, y] + 2 * wide[x, y + 1] + wide[x, y + 2])
    soft = (2 * rows[x + 3, y] + rows[x, y] + rows[x + 6, y]) >> 4
    return _func(hl.u8(hl.clamp(2 * wide[x + 3, y + 1] - soft, 0, 255)))


ALGORITHMS = {each.__name__: each for each in (blur, resize, harris, unsharp)}


def compiled(name: str, image: Array, output: Array) -> Call:
    """Channels are folded into x, since the autoscheduler would put its vectors along them."""
    image, output = image.reshape(len(image), -1), output.reshape(len(output), -1)
    return autoscheduled(hl, ALGORITHMS[name](hl.Buffer(image)), output, threads=1)
