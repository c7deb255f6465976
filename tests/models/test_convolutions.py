"""Each way in which a convolution is computed, and the layers around it."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import onnx
import pytest
from small_models import assert_agrees_with_peer, built, model, normal, session


def convolution(image: str, weights: tuple[int, ...], options: str = "") -> onnx.ModelProto:
    options = f"<{options}>" if options else ""
    text = f"(float[{image}] x) => (float y) {{ a = Conv{options}(x, w, b)  y = Relu(a) }}"
    return model(text, w=normal(*weights), b=normal(weights[0]))


def test_winograd_is_about_as_accurate_as_a_plain_sum(tmp_path: Path) -> None:
    x, w = normal(1, 64, 30, 30), normal(64, 64, 3, 3)
    made = model("(float[1, 64, 30, 30] x) => (float y) { y = Conv(x, w) }", w=w)
    module = built(made, tmp_path)
    assert "(6, 6, " in module.get_source("script")
    windows = np.lib.stride_tricks.sliding_window_view(x.astype("d"), (3, 3), (2, 3))
    want = np.einsum("nchwij,ocij->nohw", windows, w.astype("d"), optimize=True)
    assert np.linalg.norm(np.asarray(module.run(x)[0]) - want) < 2e-6 * np.linalg.norm(want)


@pytest.mark.parametrize(
    ("weights", "options"),
    [
        ((48, 48, 3, 3), "pads=[1, 0, 1, 2]"),
        ((48, 48, 5, 3), "pads=[2, 1, 2, 1]"),
        ((48, 48, 3, 3), "pads=[1, 1, 1, 1], strides=[2, 2]"),
        ((48, 4, 3, 3), "pads=[1, 1, 1, 1], group=12"),
        ((32, 24, 3, 3), "pads=[2, 2, 2, 2], group=2, dilations=[2, 2]"),
        ((96, 1, 3, 3), "pads=[1, 1, 1, 1], group=48"),
        ((48, 1, 5, 5), "pads=[2, 2, 2, 2], group=48, strides=[2, 2]"),
        ((48, 1, 9, 9), "pads=[4, 4, 4, 4], group=48"),
    ],
)
def test_a_convolution_takes_any_image(weights: tuple[int, ...], options: str) -> None:
    shapes = [(1, 48, 1, 1), (2, 48, 7, 18), (1, 48, 33, 31)]
    made = convolution("n, 48, h, w", weights, options)
    assert_agrees_with_peer(made, *({"x": normal(*shape)} for shape in shapes))


def test_a_long_window_along_one_axis_takes_any_length() -> None:
    made = convolution("1, 64, n", (64, 64, 5), "pads=[2, 2]")
    assert_agrees_with_peer(made, *({"x": normal(1, 64, n)} for n in (1, 6, 301)))


@pytest.mark.parametrize("stride", [1, 2])
def test_an_expansion_runs_in_the_kernel_of_its_stencil(stride: int, tmp_path: Path) -> None:
    made = model(
        f"""(float[1, 16, 57, 59] x) => (float y) {{
          a = Conv(x, expand)  b = HardSwish(a)
          y = Conv<pads=[1, 1, 1, 1], group=96, strides=[{stride}, {stride}]>(b, depthwise)
        }}""",
        expand=normal(96, 16, 1, 1),
        depthwise=normal(96, 1, 3, 3),
    )
    assert built(made, tmp_path).get_source("script").count("def kernel") <= 2
    assert_agrees_with_peer(made, {"x": normal(1, 16, 57, 59)})


def test_groups_of_channels_are_normalised_and_shuffled_between_convolutions() -> None:
    made = model(
        """(float[n, 8, 9, 7] x) => (float y) {
          a = Conv(x, first)
          b = Reshape(a, flat)  c = InstanceNormalization(b, scale, scale)  d = Reshape(c, grouped)
          e = Transpose<perm=[0, 2, 1, 3, 4]>(d)  f = Reshape(e, whole)
          y = Conv(f, second)
        }""",
        first=normal(24, 8, 1, 1),
        flat=[0, 4, -1],
        scale=normal(4),
        grouped=[0, 4, 6, 9, 7],
        whole=[0, 24, 9, 7],
        second=normal(5, 24, 3, 3),
    )
    assert_agrees_with_peer(made, {"x": normal(1, 8, 9, 7)}, {"x": normal(3, 8, 9, 7)})


def test_weights_beyond_the_cache_are_prefetched(tmp_path: Path) -> None:
    made = convolution("1, 1024, 7, 7", (1024, 1024, 1, 1))
    assert "prefetch" in built(made, tmp_path, "x86-64-v3").get_source("asm")
    assert_agrees_with_peer(made, {"x": normal(1, 1024, 7, 7)})


def test_an_infinite_pixel_reaches_no_further_than_its_tiles() -> None:
    x = normal(1, 64, 30, 30)
    x[0, 0, 0, 0] = np.inf
    (y,) = session(convolution("1, 64, 30, 30", (64, 64, 3, 3))).run(None, {"x": x})
    assert np.isfinite(y[:, :, 4:]).all() and np.isfinite(y[:, :, :, 4:]).all()
