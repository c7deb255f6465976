"""Reductions over an axis, and the pipelines that are built on them."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np

from .elementwise import AXES
from .workload import Array, Buffer, Extent, Node, Script, Workload, dimensions

_LOWEST = 'T.min_value("float32")'


def _without(items: Sequence[Any], index: int) -> tuple[Any, ...]:
    return (*items[:index], *items[index + 1 :])


def reduction(shape: Sequence[int], axis: int, kind: str) -> Workload:
    """`kind` is "sum" or "max"."""
    x, y = Buffer("X", tuple(shape)), Buffer("Y", _without(shape, axis))
    axes = AXES[: len(shape)]
    element = f"X[{', '.join(axes)}]"
    value, init = (f"@ + {element}", "0.0") if kind == "sum" else (f"T.max(@, {element})", _LOWEST)
    script = Script([x, y])
    kept = ", ".join(_without(axes, axis))
    script.stage("Y", kept, value, over={axes[axis]: shape[axis]}, init=init)
    return Workload(
        f"{kind} of {dimensions(shape)} over axis {axis}",
        str(script),
        [x],
        y,
        lambda x, out: getattr(x, kind)(axis, out=out),
        [Node(f"Reduce{kind.capitalize()}", ["X", np.array([axis])], {"keepdims": 0})],
    )


def add_softmax(
    script: Script, source: str, target: str, axes: str, shape: Sequence[Extent], axis: int
) -> None:
    every, kept = ", ".join(axes), ", ".join(_without(axes, axis))
    small, over = _without(shape, axis), {axes[axis]: shape[axis]}
    script.stage("Max", kept, f"T.max(@, {source}[{every}])", small, over, _LOWEST)
    script.stage("Exp", every, f"T.exp({source}[{every}] - Max[{kept}])", shape)
    script.stage("Sum", kept, f"@ + Exp[{every}]", small, over)
    script.stage(target, every, f"Exp[{every}] / Sum[{kept}]", shape)


def softmax_into(x: Array, out: Array, axis: int) -> None:
    np.subtract(x, x.max(axis, keepdims=True), out=out)
    np.exp(out, out=out)
    out /= out.sum(axis, keepdims=True)


def softmax(rows: int, columns: int, axis: int = 1, symbolic: bool = False) -> Workload:
    x, y = Buffer("X", (rows, columns)), Buffer("Y", (rows, columns))
    script = Script([x, y], {"X": ("M", "N"), "Y": ("M", "N")} if symbolic else None)
    add_softmax(script, "X", "Y", "ij", ("M", "N") if symbolic else x.shape, axis)

    def halide(hl: Any, x: Any) -> Any:
        i, j, r = hl.Var("i"), hl.Var("j"), hl.RDom([(0, columns)])
        top, exp, total, result = (hl.Func(name) for name in ("top", "exps", "total", "result"))
        top[i] = hl.Float(32).min()
        top[i] = hl.max(top[i], x[r.x, i])
        exp[j, i] = hl.exp(x[j, i] - top[i])
        total[i] = hl.f32(0)
        total[i] += exp[r.x, i]
        result[j, i] = exp[j, i] / total[i]
        return result

    return Workload(
        f"softmax {rows} x {columns} over axis {axis}",
        str(script),
        [x],
        y,
        lambda x, out: softmax_into(x, out, axis),
        [Node("Softmax", ["X"], {"axis": axis})],
        halide=halide if axis == 1 else None,
    )


def softmax_without_blocks(rows: int, columns: int) -> Workload:
    base = softmax(rows, columns)
    script = Script([*base.inputs, base.output])
    script.temporary("Max", [rows])
    script.temporary("Sum", [rows])
    script.lines(
        f"for i in range({rows}):",
        f"    Max[i] = {_LOWEST}",
        f"    for j in range({columns}):",
        "        Max[i] = T.max(Max[i], X[i, j])",
        "    Sum[i] = 0.0",
        f"    for j in range({columns}):",
        "        Y[i, j] = T.exp(X[i, j] - Max[i])",
        "        Sum[i] += Y[i, j]",
        f"    for j in range({columns}):",
        "        Y[i, j] = Y[i, j] / Sum[i]",
    )
    return dataclasses.replace(base, script=str(script))


def layer_norm(rows: int, columns: int) -> Workload:
    epsilon = 1e-5
    inputs = [
        Buffer("X", (rows, columns)),
        Buffer("G", (columns,), constant=True),
        Buffer("B", (columns,), constant=True),
    ]
    y = Buffer("Y", (rows, columns))
    script, over = Script([*inputs, y]), {"j": columns}
    script.stage("Sum", "i", "@ + X[i, j]", [rows], over)
    script.stage("Centred", "i, j", f"X[i, j] - Sum[i] / {columns}.0", y.shape)
    script.stage("Squares", "i", "@ + Centred[i, j] * Centred[i, j]", [rows], over)
    deviation = f"T.sqrt(Squares[i] / {columns}.0 + {epsilon})"
    script.stage("Y", "i, j", f"Centred[i, j] / {deviation} * G[j] + B[j]")

    def compute(x: Array, gain: Array, bias: Array, out: Array) -> None:
        np.subtract(x, x.mean(1, keepdims=True), out=out)
        out /= np.sqrt(np.vecdot(out, out) / columns + epsilon)[:, None]
        out *= gain
        out += bias

    onnx = [Node("LayerNormalization", ["X", "G", "B"], {"epsilon": epsilon})]
    return Workload(f"layer norm {rows} x {columns}", str(script), inputs, y, compute, onnx)
