"""Matrix products of every layout, and attention."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np

from .elementwise import gelu_in_place, gelu_text
from .reductions import add_softmax, softmax_into
from .workload import Array, Buffer, Node, Script, Workload


def matmul(
    m: int,
    n: int,
    k: int,
    *,
    batch: int = 0,
    transpose_a: bool = False,
    transpose_b: bool = False,
    int8: bool = False,
    symbolic: bool = False,
) -> Workload:
    sizes = {"b": batch, "i": m, "j": n, "k": k}
    lead = "b" if batch else ""
    axes = {
        "A": lead + ("ki" if transpose_a else "ik"),
        "B": lead + ("jk" if transpose_b else "kj"),
        "C": lead + "ij",
    }
    dtypes = ("int8", "int8", "int32") if int8 else ("float32",) * 3
    a, b, c = (
        Buffer(name, tuple(sizes[axis] for axis in axes[name]), dtype)
        for name, dtype in zip("ABC", dtypes)
    )
    names = {"b": "L", "i": "M", "j": "N", "k": "K"}
    symbols = {buffer: [names[axis] for axis in axes[buffer]] for buffer in "ABC"}
    script = Script([a, b, c], symbols if symbolic else None)
    factors = [f"{name}[{', '.join(axes[name])}]" for name in "AB"]
    if int8:
        factors = [f'T.Cast("int32", {factor})' for factor in factors]
    script.stage(
        "C",
        ", ".join(axes["C"]),
        f"@ + {factors[0]} * {factors[1]}",
        over={"k": "K" if symbolic else k},
        init=f"T.{c.dtype}(0)",
    )

    def compute(a: Array, b: Array, out: Array) -> None:
        np.matmul(a.mT if transpose_a else a, b.mT if transpose_b else b, out=out)

    def halide(hl: Any, a: Any, b: Any) -> Any:
        i, j, r, product = hl.Var("i"), hl.Var("j"), hl.RDom([(0, k)]), hl.Func("product")
        product[j, i] = hl.f32(0)
        product[j, i] += a[r.x, i] * b[j, r.x]
        return product

    notes = {"A as [K, M]": transpose_a, "B as [N, K]": transpose_b, "int8": int8}
    return Workload(
        (f"{batch} x " if batch else "")
        + ", ".join([f"M {m}, N {n}, K {k}", *(note for note in notes if notes[note])]),
        str(script),
        [a, b],
        c,
        compute,
        _onnx_matmul(bool(batch), transpose_a, transpose_b, int8),
        numpy_is_peer=not int8,
        halide=None if batch or any(notes.values()) else halide,
        flops=2 * max(batch, 1) * m * n * k,
    )


def _onnx_matmul(batched: bool, transpose_a: bool, transpose_b: bool, int8: bool) -> list[Node]:
    if not batched and not int8:
        return [Node("Gemm", ["A", "B"], {"transA": transpose_a, "transB": transpose_b})]
    assert not (transpose_a and transpose_b)
    order = {"perm": [0, 2, 1] if batched else [1, 0]}
    flips = [Node("Transpose", ["A" if transpose_a else "B"], order)] * (transpose_a or transpose_b)
    operands = ["_" if transpose_a else "A", "_" if transpose_b else "B"]
    return [*flips, Node("MatMulInteger" if int8 else "MatMul", operands)]


def matmul_without_blocks(size: int, order: str) -> Workload:
    """`order` lists the loops i, j and k from the outermost."""
    base = matmul(size, size, size)
    script = Script([*base.inputs, base.output])
    if order.endswith("k"):
        script.lines(
            f"for {order[0]}, {order[1]} in T.grid({size}, {size}):",
            "    C[i, j] = 0.0",
            f"    for k in range({size}):",
            "        C[i, j] += A[i, k] * B[k, j]",
        )
    else:
        script.lines(
            f"for i, j in T.grid({size}, {size}):",
            "    C[i, j] = 0.0",
            f"for {', '.join(order)} in T.grid({size}, {size}, {size}):",
            "    C[i, j] += A[i, k] * B[k, j]",
        )
    return dataclasses.replace(base, script=str(script))


def dense(m: int, n: int, k: int, activation: str) -> Workload:
    """activation(X W^T + B) with constant W and B; the activation is "gelu" or "relu"."""
    inputs = [
        Buffer("X", (m, k)),
        Buffer("W", (n, k), constant=True, scale=k**-0.5),
        Buffer("B", (n,), constant=True),
    ]
    y = Buffer("Y", (m, n))
    is_gelu = activation == "gelu"
    script = Script([*inputs, y])
    script.stage("Product", "i, j", "@ + X[i, k] * W[j, k]", y.shape, over={"k": k})
    script.stage("Biased", "i, j", "Product[i, j] + B[j]", y.shape)
    script.stage("Y", "i, j", gelu_text("Biased[i, j]") if is_gelu else "T.max(Biased[i, j], 0.0)")

    def compute(x: Array, w: Array, bias: Array, out: Array) -> None:
        np.matmul(x, w.T, out=out)
        out += bias
        if is_gelu:
            gelu_in_place(out)
        else:
            np.maximum(out, 0, out=out)

    onnx = [Node("Gemm", ["X", "W", "B"], {"transB": 1}), Node(activation.capitalize(), ["_"])]
    description = f"dense M {m}, N {n}, K {k}, {activation}"
    return Workload(
        description, str(script), inputs, y, compute, onnx, not is_gelu, flops=2 * m * n * k
    )


def attention(heads: int, length: int, depth: int) -> Workload:
    shape, score_shape = (heads, length, depth), (heads, length, length)
    # The scale in Q stands for the usual division by the root of the depth.
    inputs = [Buffer("Q", shape, scale=depth**-0.5), Buffer("K", shape), Buffer("V", shape)]
    y = Buffer("Y", shape)
    script = Script([*inputs, y])
    script.stage("Score", "h, i, j", "@ + Q[h, i, d] * K[h, j, d]", score_shape, over={"d": depth})
    add_softmax(script, "Score", "Weight", "hij", score_shape, 2)
    script.stage("Y", "h, i, d", "@ + Weight[h, i, j] * V[h, j, d]", over={"j": length})

    def compute(q: Array, k: Array, v: Array, out: Array) -> None:
        scores = q @ k.mT
        softmax_into(scores, scores, -1)
        np.matmul(scores, v, out=out)

    onnx = [
        Node("Transpose", ["K"], {"perm": [0, 2, 1]}),
        Node("MatMul", ["Q", "_"]),
        Node("Softmax", ["_"], {"axis": -1}),
        Node("MatMul", ["_", "V"]),
    ]
    description = f"attention, {heads} heads, {length} x {depth}"
    flops = 4 * heads * length * length * depth
    return Workload(description, str(script), inputs, y, compute, onnx, flops=flops)
