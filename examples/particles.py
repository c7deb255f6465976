"""A disc of dust that two stars stir into arms, as a picture: particles.py [OUT.pgm]"""

import math
import sys

import numpy as np

import tensorc as tc
from tensorc.script import T

SIDE, STEPS, DT = 512, 400, 0.02
STARS = ((0.9, 0.05), (0.1, -0.45))  # The mass of each, and the radius of its circle.


def pull(x, y, time):
    ax, ay = 0.0, 0.0
    for mass, radius in STARS:
        dx, dy = radius * math.cos(2.8 * time) - x, radius * math.sin(2.8 * time) - y
        strength = mass * T.rsqrt(dx * dx + dy * dy + 0.002) ** 3
        ax, ay = ax + strength * dx, ay + strength * dy
    return ax, ay


@T.prim_func
def simulate(P: T.Buffer(("n", 2))):
    for i in range(len(P)):
        radius, angle = 0.7 + T.random_uniform(1, i), math.tau * T.random_uniform(2, i)
        x, y = radius * math.cos(angle), radius * math.sin(angle)
        vx, vy = -y / radius**1.5, x / radius**1.5
        for step in range(STEPS):
            ax, ay = pull(x, y, step * DT)
            vx, vy = vx + DT * ax, vy + DT * ay
            x, y = x + DT * vx, y + DT * vy
            if x * x + y * y > 16:  # Thrown out for good.
                break
        P[i, 0], P[i, 1] = x, y


@T.prim_func
def draw(P: T.Buffer(("n", 2)), picture: T.Buffer((SIDE, SIDE), "uint8")):
    counts = T.alloc_buffer((SIDE, SIDE), "int32")
    for i in T.parallel(len(P)):
        column, row = [math.floor((place + 2) * (SIDE / 4)) for place in P[i]]
        if 0 <= row < SIDE and 0 <= column < SIDE:
            T.atomic_add(counts[row, column], 1)
    for row, column in T.grid(SIDE, SIDE):
        picture[row, column] = 70 * math.log1p(counts[row, column])


if __name__ == "__main__":
    module = tc.build([simulate, draw])
    places, result = np.empty((500_000, 2), "float32"), np.empty((SIDE, SIDE), "uint8")
    module["simulate"](places)
    module["draw"](places, result)
    with open(sys.argv[1] if sys.argv[1:] else "particles.pgm", "wb") as file:
        file.write(f"P5 {SIDE} {SIDE} 255\n".encode() + result.tobytes())
