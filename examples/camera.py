"""A camera's pipeline, from a sensor's mosaic to a picture: camera.py [OUT.ppm]

The mosaic is that of a made-up scene, with noise and a few dead pixels.
"""

import math
import sys

import numpy as np

import tensorc as tc
from tensorc.script import T

H, W = 480, 640
WHITE = 1023
SENSITIVITY = (0.5, 1.0, 0.625)  # Of red, green and blue.
SATURATION = ((1.3, -0.2, -0.1), (-0.15, 1.3, -0.15), (-0.1, -0.2, 1.3))
GAMMA = np.rint(255 * np.linspace(0, 1, 256) ** (1 / 2.2)).astype(int)


def channel_at(y, x):
    """Rows of red and green alternate with rows of green and blue."""
    return y % 2 + x % 2


def at(image, y, x):
    """Mirrors at the borders, which keeps each pixel's colour."""
    return image[min(abs(y), 2 * H - 2 - y), min(abs(x), 2 * W - 2 - x)]


def mean_at(image, y, x, places):
    return sum(at(image, y + dy, x + dx) for dy, dx in places) * (1 / len(places))


@T.prim_func
def expose(raw: T.Buffer((H, W), "uint16")):
    for y, x in T.grid(H, W):
        colour = channel_at(y, x)
        radius = math.hypot(y - H / 2, x - W / 2)
        light = 0.4 + 0.35 * math.cos(radius / 25 + math.tau * colour / 3)
        level = light * SENSITIVITY[colour] + 0.004 * T.random_normal(1, y * W + x)
        raw[y, x] = WHITE if T.random_uniform(2, y * W + x) < 1e-4 else level * WHITE


@T.prim_func
def develop(raw: T.Buffer((H, W), "uint16"), picture: T.Buffer((H, W, 3), "uint8")):
    clean = T.alloc_buffer((H, W), "float32")
    for y, x in T.grid(H, W):
        brightest = max(at(raw, y + dy, x + dx) for dy, dx in ((-2, 0), (2, 0), (0, -2), (0, 2)))
        clean[y, x] = min(raw[y, x], brightest) / (WHITE * SENSITIVITY[channel_at(y, x)])
    for y, x in T.grid(H, W):
        across = mean_at(clean, y, x, ((0, -1), (0, 1)))
        down = mean_at(clean, y, x, ((-1, 0), (1, 0)))
        if channel_at(y, x) == 1:
            own, green, other = across, clean[y, x], down
        else:
            own, green = clean[y, x], (across + down) / 2
            other = mean_at(clean, y, x, ((-1, -1), (-1, 1), (1, -1), (1, 1)))
        rgb = (own, green, other) if y % 2 == 0 else (other, green, own)
        for c, weights in enumerate(SATURATION):
            value = sum(weight * part for weight, part in zip(weights, rgb))
            picture[y, x, c] = GAMMA[T.uint8(value * 255 + 0.5)]


if __name__ == "__main__":
    module = tc.build([expose, develop])
    mosaic, result = np.empty((H, W), "uint16"), np.empty((H, W, 3), "uint8")
    module["expose"](mosaic)
    module["develop"](mosaic, result)
    with open(sys.argv[1] if sys.argv[1:] else "camera.ppm", "wb") as file:
        file.write(f"P6 {W} {H} 255\n".encode() + result.tobytes())
