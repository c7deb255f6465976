"""Image pipelines."""

from __future__ import annotations

from typing import Any

import numpy as np

from .workload import Array, Buffer, Node, Script, Workload


def blur(height: int, width: int, taps: int = 3) -> Workload:
    """A box filter along the rows, then along the columns."""
    x, y = Buffer("X", (height + taps - 1, width + taps - 1)), Buffer("Y", (height, width))
    weight = 1 / taps
    offsets = ["", *(f" + {n}" for n in range(1, taps))]
    across = " + ".join(f"X[y, x{offset}]" for offset in offsets)
    down = " + ".join(f"Across[y{offset}, x]" for offset in offsets)
    script = Script([x, y])
    script.stage("Across", "y, x", f"({across}) * {weight}", (x.shape[0], width))
    script.stage("Y", "y, x", f"({down}) * {weight}")

    def average(parts: list[Array], out: Array | None) -> Array:
        total: Array = np.add(parts[0], parts[1], out=out)
        for part in parts[2:]:
            total += part
        total *= weight
        return total

    def compute(x: Array, out: Array) -> None:
        rows = average([x[:, n : n + width] for n in range(taps)], None)
        average([rows[n : n + height] for n in range(taps)], out)

    def halide(hl: Any, image: Any) -> Any:
        x, y, rows, result = hl.Var("x"), hl.Var("y"), hl.Func("rows"), hl.Func("result")
        rows[x, y] = sum((image[x + n, y] for n in range(1, taps)), image[x, y]) * hl.f32(weight)
        result[x, y] = sum((rows[x, y + n] for n in range(1, taps)), rows[x, y]) * hl.f32(weight)
        return result

    onnx = [
        Node("Unsqueeze", ["X", np.array([0, 1])]),
        Node("Conv", ["_", np.full((1, 1, 1, taps), weight, np.float32)]),
        Node("Conv", ["_", np.full((1, 1, taps, 1), weight, np.float32)]),
        Node("Squeeze", ["_", np.array([0, 1])]),
    ]
    description = f"two-stage blur, {taps} taps, {height} x {width}"
    return Workload(description, str(script), [x], y, compute, onnx, halide=halide)


def resize(source: tuple[int, int], target: tuple[int, int]) -> Workload:
    """Shrinks an interleaved uint8 image bilinearly, and normalises it into three planes."""
    inputs = [
        Buffer("X", (*source, 3), "uint8"),
        Buffer("Mean", (3, 1, 1), constant=True, scale=64),
        Buffer("Gain", (3, 1, 1), constant=True, scale=1 / 64),
    ]
    y = Buffer("Y", (3, *target))
    ratios = [old / new for old, new in zip(source, target)]
    # Then no sample falls before the first pixel or on the last, and none needs clamping.
    assert min(ratios) > 1

    place = [f'(T.Cast("float32", {v}) + 0.5) * {ratio} - 0.5' for v, ratio in zip("yx", ratios)]
    low = [f'T.Cast("int32", T.floor({p}))' for p in place]
    part = [f"({p} - T.floor({p}))" for p in place]

    def row_text(step: str) -> str:
        left, right = (
            f'T.Cast("float32", X[{low[0]}{step}, {low[1]}{n}, c])' for n in ("", " + 1")
        )
        return f"({left} * (1.0 - {part[1]}) + {right} * {part[1]})"

    script = Script([*inputs, y])
    mixed = f"{row_text('')} * (1.0 - {part[0]}) + {row_text(' + 1')} * {part[0]}"
    script.stage("Resized", "c, y, x", mixed, y.shape)
    script.stage("Y", "c, y, x", "(Resized[c, y, x] - Mean[c, 0, 0]) * Gain[c, 0, 0]")

    def compute(image: Array, mean: Array, gain: Array, out: Array) -> None:
        image = image.transpose(2, 0, 1)
        for axis in (0, 1):
            fraction, whole = np.modf((np.arange(target[axis]) + 0.5) * ratios[axis] - 0.5)
            weight = fraction.astype(out.dtype).reshape((-1, 1) if axis == 0 else -1)
            first, second = (image.take(whole.astype(int) + n, axis + 1) for n in (0, 1))
            image = first * (1 - weight) + second * weight
        np.multiply(image - mean, gain, out=out)

    def halide(hl: Any, image: Any, mean: Any, gain: Any) -> Any:
        x, y, c, result = hl.Var("x"), hl.Var("y"), hl.Var("c"), hl.Func("result")
        row, column = ((hl.f32(v) + 0.5) * hl.f32(r) - 0.5 for v, r in zip((y, x), ratios))
        top, left = hl.i32(hl.floor(row)), hl.i32(hl.floor(column))
        upper, lower = (
            hl.lerp(hl.f32(image[c, left, n]), hl.f32(image[c, left + 1, n]), column - left)
            for n in (top, top + 1)
        )
        result[x, y, c] = (hl.lerp(upper, lower, row - top) - mean[0, 0, c]) * gain[0, 0, c]
        return result

    onnx = [
        Node("Transpose", ["X"], {"perm": [2, 0, 1]}),
        Node("Cast", ["_"], {"to": 1}),  # To float32.
        Node("Resize", ["_", "", "", np.array(y.shape)], {"mode": "linear"}),
        Node("Sub", ["_", "Mean"]),
        Node("Mul", ["_", "Gain"]),
    ]
    description = f"uint8 resize {source[0]} x {source[1]} -> {target[0]} x {target[1]}, normalised"
    return Workload(description, str(script), inputs, y, compute, onnx, halide=halide)
