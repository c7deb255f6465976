"""Two-dimensional convolutions with constant weights, a bias and ReLU."""

from __future__ import annotations

import dataclasses
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .workload import Array, Buffer, Node, Script, Workload


@dataclasses.dataclass(frozen=True)
class Convolution:
    """Square images, padded so that a stride of 1 keeps their size. Weights are OIHW."""

    channels: int
    filters: int
    size: int
    kernel: int
    stride: int = 1
    dilation: int = 1
    groups: int = 1
    nhwc: bool = False
    batch: int = 1

    @property
    def pad(self) -> int:
        return self.kernel // 2 * self.dilation

    @property
    def out_size(self) -> int:
        return (self.size - 1) // self.stride + 1

    @property
    def depth(self) -> int:
        """The input channels that one filter reads."""
        return self.channels // self.groups

    def workload(self) -> Workload:
        taps = self.depth * self.kernel**2
        weights = (self.filters, self.depth, self.kernel, self.kernel)
        inputs = [
            Buffer("X", self._shape(self.channels, self.size)),
            Buffer("W", weights, constant=True, scale=taps**-0.5),
            Buffer("B", (self.filters,), constant=True),
        ]
        y = Buffer("Y", self._shape(self.filters, self.out_size))
        options = {"stride": self.stride, "dilation": self.dilation, "groups": self.groups}
        options["batch"] = self.batch
        notes = "".join(f", {name} {value}" for name, value in options.items() if value > 1)
        return Workload(
            f"conv {self.kernel} x {self.kernel}, {self.channels} -> {self.filters}, "
            f"{self.size} x {self.size}{notes}{', NHWC' if self.nhwc else ''}",
            self._script(inputs, y),
            inputs,
            y,
            self._compute,
            self._onnx(),
            halide=None if self.nhwc or self.groups > 1 else self._halide,
            flops=2 * self.batch * self.filters * self.out_size**2 * taps,
        )

    def _shape(self, channels: int, size: int) -> tuple[int, ...]:
        return (self.batch, *((size, size, channels) if self.nhwc else (channels, size, size)))

    def _index(self, channel: str, y: str = "y", x: str = "x") -> str:
        return f"n, {y}, {x}, {channel}" if self.nhwc else f"n, {channel}, {y}, {x}"

    def _script(self, inputs: list[Buffer], output: Buffer) -> str:
        script, source, pad = Script([*inputs, output]), "X", self.pad
        if pad:
            inside = " and ".join(f"{pad} <= {v} and {v} < {self.size + pad}" for v in "yx")
            load = f"X[{self._index('c', f'y - {pad}', f'x - {pad}')}]"
            shape = self._shape(self.channels, self.size + 2 * pad)
            script.stage(
                "Padded", self._index("c"), f"T.if_then_else({inside}, {load}, 0.0)", shape
            )
            source = "Padded"

        def times(name: str, factor: int) -> str:
            return name if factor == 1 else f"{name} * {factor}"

        over = {"c": self.depth, "r": self.kernel, "s": self.kernel}
        channel, tap = "c", "W[f, c, r, s]"
        if self.groups == self.channels == self.filters:
            channel, tap = "f", "W[f, 0, r, s]"
            del over["c"]
        elif self.groups > 1:
            channel = f"f // {self.filters // self.groups} * {self.depth} + c"
        y, x = (f"{times(v, self.stride)} + {times(r, self.dilation)}" for v, r in ("yr", "xs"))
        axes, product = self._index("f"), f"{source}[{self._index(channel, y, x)}] * {tap}"
        script.stage("Conv", axes, f"@ + {product}", output.shape, over)
        script.stage("Biased", axes, f"Conv[{axes}] + B[f]", output.shape)
        script.stage("Y", axes, f"T.max(Biased[{axes}], 0.0)")
        return str(script)

    def _compute(self, x: Array, w: Array, bias: Array, out: Array) -> None:
        for image, result in zip(x, out):
            self._compute_one(image, w, bias, result)

    def _compute_one(self, x: Array, w: Array, bias: Array, out: Array) -> None:
        """Gathers the windows into a matrix, and multiplies."""
        image = x.transpose(2, 0, 1) if self.nhwc else x
        if self.pad:
            image = np.pad(image, [(0, 0), (self.pad,) * 2, (self.pad,) * 2])
        windows = sliding_window_view(image, (2 * self.pad + 1,) * 2, (1, 2))
        windows = windows[:, :: self.stride, :: self.stride, :: self.dilation, :: self.dilation]
        pixels = self.out_size**2
        columns = windows.transpose(0, 3, 4, 1, 2).reshape(self.groups, -1, pixels)
        planes = out.reshape(pixels, -1).T if self.nhwc else out.reshape(-1, pixels)
        rows = w.reshape(self.groups, self.filters // self.groups, -1)
        np.matmul(rows, columns, out=planes.reshape(self.groups, -1, pixels, copy=False))
        planes += bias[:, None]
        np.maximum(out, 0, out=out)

    def _onnx(self) -> list[Node]:
        attributes = {
            "pads": [self.pad] * 4,
            "strides": [self.stride] * 2,
            "dilations": [self.dilation] * 2,
            "group": self.groups,
        }
        nodes = [
            Node("Conv", ["_" if self.nhwc else "X", "W", "B"], attributes),
            Node("Relu", ["_"]),
        ]
        if not self.nhwc:
            return nodes
        # ONNX Runtime folds these two into the reordering that it does in any case.
        before = Node("Transpose", ["X"], {"perm": [0, 3, 1, 2]})
        return [before, *nodes, Node("Transpose", ["_"], {"perm": [0, 2, 3, 1]})]

    def _halide(self, hl: Any, image: Any, w: Any, bias: Any) -> Any:
        x, y, f, n = (hl.Var(name) for name in "xyfn")
        r = hl.RDom([(0, self.kernel), (0, self.kernel), (0, self.channels)])
        padded = hl.BoundaryConditions.constant_exterior(image, 0)
        column = x * self.stride + r.x * self.dilation - self.pad
        row = y * self.stride + r.y * self.dilation - self.pad
        conv, result = hl.Func("conv"), hl.Func("result")
        conv[x, y, f, n] = bias[f]
        conv[x, y, f, n] += padded[column, row, r.z, n] * w[r.x, r.y, r.z, f]
        result[x, y, f, n] = hl.max(conv[x, y, f, n], 0)
        return result
