"""Work with no reduction: activations, broadcasts, transposes and long chains."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from .workload import Array, Buffer, Node, Script, Workload, dimensions

AXES = "ijkl"


def gelu_text(x: str) -> str:
    return f"{x} * 0.5 * (1.0 + T.erf({x} * {math.sqrt(0.5)}))"


def gelu_in_place(x: Array) -> None:
    """Slow, because NumPy has no erf."""
    erf = np.fromiter(map(math.erf, (x * math.sqrt(0.5)).ravel().tolist()), x.dtype, x.size)
    x *= 0.5 * (1 + erf.reshape(x.shape))


def gelu(*shape: int) -> Workload:
    x, y = Buffer("X", shape), Buffer("Y", shape)
    axes = ", ".join(AXES[: len(shape)])
    script = Script([x, y])
    script.stage("Y", axes, gelu_text(f"X[{axes}]"))

    def compute(x: Array, out: Array) -> None:
        out[...] = x
        gelu_in_place(out)

    onnx = [Node("Gelu", ["X"])]
    return Workload(f"GELU {dimensions(shape)}", str(script), [x], y, compute, onnx, False)


def broadcast_chain(rows: int, columns: int, activation: str) -> Workload:
    """activation(X * a scale for each row + a bias for each column) + Z."""
    shape = (rows, columns)
    inputs = [
        Buffer("X", shape),
        Buffer("S", (rows, 1)),
        Buffer("B", (columns,)),
        Buffer("Z", shape),
    ]
    y = Buffer("Y", shape)
    script = Script([*inputs, y])
    script.stage("Scaled", "i, j", "X[i, j] * S[i, 0]", shape)
    script.stage("Biased", "i, j", "Scaled[i, j] + B[j]", shape)
    active = "T.max(Biased[i, j], 0.0)" if activation == "relu" else "T.tanh(Biased[i, j])"
    script.stage("Active", "i, j", active, shape)
    script.stage("Y", "i, j", "Active[i, j] + Z[i, j]")

    def compute(x: Array, scale: Array, bias: Array, z: Array, out: Array) -> None:
        np.multiply(x, scale, out=out)
        out += bias
        if activation == "relu":
            np.maximum(out, 0, out=out)
        else:
            np.tanh(out, out=out)
        out += z

    onnx = [
        Node("Mul", ["X", "S"]),
        Node("Add", ["_", "B"]),
        Node(activation.capitalize(), ["_"]),
        Node("Add", ["_", "Z"]),
    ]
    description = f"scale, bias, {activation}, add; {dimensions(shape)}"
    return Workload(description, str(script), inputs, y, compute, onnx)


def transpose(shape: Sequence[int], order: Sequence[int]) -> Workload:
    x, y = Buffer("X", tuple(shape)), Buffer("Y", tuple(shape[axis] for axis in order))
    script = Script([x, y])
    source = ", ".join(AXES[: len(shape)])
    script.stage("Y", ", ".join(AXES[axis] for axis in order), f"X[{source}]")
    return Workload(
        f"transpose {dimensions(shape)} by {tuple(order)}",
        str(script),
        [x],
        y,
        lambda x, out: np.copyto(out, x.transpose(order)),
        [Node("Transpose", ["X"], {"perm": list(order)})],
    )


def chain(stages: int, reach: int, size: int = 512) -> Workload:
    """Stages that each mix two elements of the one before, `reach` apart along alternate axes."""
    shifts = [(reach, 0) if n % 2 else (0, reach) for n in range(stages)]
    shape = (size + sum(i for i, _ in shifts), size + sum(j for _, j in shifts))
    x, y = Buffer("X", shape), Buffer("Y", (size, size))
    script, source = Script([x, y]), "X"
    for n, (i, j) in enumerate(shifts):
        target, shape = "Y" if n == stages - 1 else f"S{n}", (shape[0] - i, shape[1] - j)
        other = f"{source}[i + {i}, j + {j}]".replace(" + 0", "")
        script.stage(target, "i, j", f"{source}[i, j] * 0.75 + T.abs({other}) * 0.25", shape)
        source = target

    def compute(x: Array, out: Array) -> None:
        for i, j in shifts:
            x = x[: x.shape[0] - i, : x.shape[1] - j] * 0.75 + np.abs(x[i:, j:]) * 0.25
        out[...] = x

    kind = "stencil" if reach else "elementwise"
    return Workload(f"{stages} {kind} stages, {size} x {size}", str(script), [x], y, compute)
