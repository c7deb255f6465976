"""Lets several sides take turns on one GPU."""

from __future__ import annotations

import statistics
import time

from .opencl import Call

# A call that starts the work, and one that waits for all that was started.
Side = tuple[Call, Call]


def alternate(sides: dict[str, Side], rounds: int = 5, seconds: float = 0.03) -> dict[str, float]:
    """The median time of a call, in batches that are timed to the end of the queue."""

    def batch(side: Side, calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            side[0]()
        side[1]()
        return (time.perf_counter() - start) / calls

    counts = {
        name: 1 + int(seconds / min(batch(side, 3), batch(side, 3))) for name, side in sides.items()
    }
    times = [
        {name: batch(side, counts[name]) for name, side in sides.items()} for _ in range(rounds)
    ]
    return {name: statistics.median(each[name] for each in times) for name in sides}


def waiting(side: Side) -> Side:
    """The side with a wait after each call, as when the next input depends on the result."""
    return (lambda: (side[0](), side[1]())), side[1]
