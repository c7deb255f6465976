"""Results as Markdown tables and as a chart."""

from __future__ import annotations

import importlib.metadata
import importlib.util
import os
import pathlib
import platform
import re
import statistics
from collections.abc import Sequence

from .measure import OURS, Result


def describe_machine() -> str:
    """With the versions of those peers that are installed."""
    model = re.search(r"model name\s*: (.*)", pathlib.Path("/proc/cpuinfo").read_text())
    versions = [
        f"{name} {package.version}"
        for name in ("onnxruntime", "openvino", "numpy", "apache-tvm", "halide")
        for package in importlib.metadata.distributions(name=name)
    ]
    if importlib.util.find_spec("threadpoolctl"):
        import threadpoolctl

        versions += [
            f"OpenBLAS {library['version']} ({library['architecture']})"
            for library in threadpoolctl.threadpool_info()
            if library["internal_api"] == "openblas"
        ]
    cpus = len(os.sched_getaffinity(0))
    return f"{model[1] if model else platform.machine()}, {cpus} CPUs; {', '.join(versions)}"


def _figure(value: float | None, scale: float = 1) -> str:
    """Three digits, with no exponent."""
    if not value:
        return ""
    return f"{value * scale:.0f}" if value * scale >= 99.95 else f"{value * scale:#.3g}"


def progress(result: Result) -> str:
    times = ", ".join(f"{side} {_figure(s, 1e3)} ms" for side, s in result.seconds.items())
    faults = "".join(f"\n  {side} FAILED: {fault}" for side, fault in result.faults.items())
    return f"{result.name} on {result.threads}: {_figure(result.speed) or '?'}x; {times}{faults}"


def table(results: Sequence[Result]) -> str:
    """Of rows on one number of threads. Speed is the fastest other side's time over ours."""
    sides = list(dict.fromkeys(side for r in results for side in [OURS, *r.seconds, *r.faults]))
    compiled = [side for side in sides if any(side in r.compile_seconds for r in results)]
    has_rate = any(r.flops for r in results)
    head = ["row", "work", *(f"{side}, ms" for side in sides), "speed", *["GFLOP/s"] * has_rate]
    head += [f"compile {side}, s" if len(compiled) > 1 else "compile, s" for side in compiled]
    lines = [head, ["---"] * 2 + ["--:"] * (len(head) - 2)]
    for r in results:
        times = ["failed" if s in r.faults else _figure(r.seconds.get(s), 1e3) for s in sides]
        rate = r.flops / r.seconds[OURS] if OURS in r.seconds else None
        compiles = [_figure(r.compile_seconds.get(side)) for side in compiled]
        speed = f"**{r.speed:.2f}**" if r.speed else ""
        lines.append(
            [r.name, r.description, *times, speed, *[_figure(rate, 1e-9)] * has_rate, *compiles]
        )
    text = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    speeds = {r.name: r.speed for r in results if r.speed}
    if speeds:
        mean, lowest = (
            statistics.geometric_mean(speeds.values()),
            min(speeds, key=speeds.__getitem__),
        )
        text += f"\n\nGeometric mean of {len(speeds)} rows {mean:.2f}; "
        text += f"lowest {speeds[lowest]:.2f} ({lowest})."
    return text


def chart(results: Sequence[Result], path: pathlib.Path) -> None:
    """Bars of speed from the line where both sides are equal, one for each number of threads."""
    import matplotlib
    from matplotlib.figure import Figure

    names = list(dict.fromkeys(r.name for r in results))
    counts = sorted({r.threads for r in results})
    figure = Figure(figsize=(8, 1.2 + 0.18 * len(names) * len(counts)), layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(counts)
    for n, threads in enumerate(counts):
        speeds = {r.name: r.speed for r in results if r.threads == threads and r.speed}
        bars = axes.barh(
            [names.index(name) - 0.4 + (n + 0.5) * height for name in speeds],
            [speed - 1 for speed in speeds.values()],
            height,
            left=1,
            label=f"{threads} thread{'s' * (threads > 1)}",
        )
        axes.bar_label(bars, [f"{speed:.2f}" for speed in speeds.values()], padding=2, fontsize=7)
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter(lambda value, _: f"{value:g}x")
    axes.use_sticky_edges = False
    axes.margins(0.1, 0.01)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xlabel("speed of tensorc over the fastest peer (further right is better)")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper right", ncols=len(counts), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(path)
