"""The rows of each table."""

from __future__ import annotations

import dataclasses
import itertools
import math
import random
from collections.abc import Callable

from .respellings import Respeller
from .workloads.contractions import attention, dense, matmul, matmul_without_blocks
from .workloads.convolutions import Convolution
from .workloads.elementwise import broadcast_chain, chain, gelu, transpose
from .workloads.images import blur, resize
from .workloads.reductions import layer_norm, reduction, softmax, softmax_without_blocks
from .workloads.workload import Workload

LIBRARIES = ("ONNX Runtime", "NumPy")
COMPILERS = ("TVM", "Halide")


@dataclasses.dataclass(frozen=True)
class Row:
    """Our time on `workload`, against `peers` on the same work or our own time on `baseline`."""

    name: str
    workload: Workload
    peers: tuple[str, ...] = LIBRARIES
    baseline: Workload | None = None


def _samples() -> dict[str, Workload]:
    return {
        "matmul_1024": matmul(1024, 1024, 1024),
        "matmul_odd": matmul(509, 1021, 773),
        "matmul_64": matmul(64, 64, 64),
        "gemv": matmul(1, 4096, 4096, transpose_b=True),
        "batch_matmul": matmul(128, 128, 64, batch=12),
        "dense_gelu": dense(128, 3072, 768, "gelu"),
        "conv3x3": Convolution(64, 64, 56, 3).workload(),
        "conv1x1": Convolution(256, 64, 56, 1).workload(),
        "conv7x7": Convolution(3, 64, 224, 7, stride=2).workload(),
        "depthwise": Convolution(32, 32, 112, 3, groups=32).workload(),
        "softmax": softmax(2048, 1024),
        "layer_norm": layer_norm(2048, 768),
        "gelu": gelu(2**21),
        "transpose": transpose((2048, 2048), (1, 0)),
        "attention": attention(12, 384, 64),
    }


def suite() -> list[Row]:
    return [Row(name, workload) for name, workload in _samples().items()]


def variants() -> list[Row]:
    """Other ways to write a row of the suite, each against that row."""
    orders = map("".join, itertools.permutations("ijk"))
    forms = {
        "matmul_1024": {
            "matmul_symbolic": matmul(1024, 1024, 1024, symbolic=True),
            **{f"matmul_{order}": matmul_without_blocks(1024, order) for order in orders},
            "matmul_int8": matmul(1024, 1024, 1024, int8=True),
        },
        "softmax": {
            "softmax_symbolic": softmax(2048, 1024, symbolic=True),
            "softmax_no_blocks": softmax_without_blocks(2048, 1024),
        },
        "conv3x3": {"conv3x3_nhwc": Convolution(64, 64, 56, 3, nhwc=True).workload()},
    }
    samples = _samples()
    return [
        Row(name, workload, (), samples[base])
        for base, workloads in forms.items()
        for name, workload in workloads.items()
    ]


def respelled(name: str, workload: Workload, seed: int) -> list[Row]:
    """A workload in other spellings and at other sizes, each against its fixed, plain form."""
    respeller = Respeller(workload, random.Random(f"{seed} {name}"))
    rows = [Row(f"{name}.{way}", other, (), workload) for way, other in respeller.spellings()]
    return rows + [Row(f"{name}.n{n}", free, (), fixed) for n, free, fixed in respeller.sizes()]


def respelling(seed: int) -> list[Row]:
    return [row for name, work in _samples().items() for row in respelled(name, work, seed)]


def chains() -> list[Row]:
    """A hundred stages against ten, for how the time to compile grows."""
    return [
        Row("chain_elementwise", chain(100, 0), (), chain(10, 0)),
        Row("chain_stencil", chain(100, 1), (), chain(10, 1)),
    ]


def compilers() -> list[Row]:
    samples = _samples()
    workloads = {name: samples[name] for name in ("matmul_1024", "conv3x3", "softmax")}
    workloads |= {"blur": blur(1536, 2560), "resize": resize((720, 1280), (384, 512))}
    return [Row(name, workload, LIBRARIES + COMPILERS) for name, workload in workloads.items()]


def drawn(seed: int, count: int) -> list[Row]:
    """Goes round the kinds of work, drawing sizes and layouts from `seed`."""
    rng = random.Random(seed)

    def size(low: int, high: int) -> int:
        """Even on a logarithmic scale, and round half of the time, as sizes in use are."""
        value = round(math.exp(rng.uniform(math.log(low), math.log(high))))
        return value // 16 * 16 if value >= 32 and flip() else value

    def flip() -> bool:
        return rng.random() < 0.5

    def plane(low: int, high: int) -> tuple[int, int]:
        """Rows of a length between the two bounds, and 2^18 to 2^22 elements in all."""
        columns = size(low, high)
        return max(2, size(2**18, 2**22) // columns), columns

    def conv(kernel: int, **options: int) -> Workload:
        base = Convolution(size(16, 160), size(16, 160), size(14, 72), kernel)
        return dataclasses.replace(base, **options).workload()  # type: ignore[arg-type]

    def grouped(groups: int, depth: int) -> Workload:
        channels, kernel = groups * depth, 3 if depth > 1 else rng.choice([3, 5])
        shape = (channels, channels, size(14, 112), kernel, rng.choice([1, 2]))
        return Convolution(*shape, groups=groups, nhwc=flip()).workload()

    def matvec() -> Workload:
        m, n = rng.sample([1, size(256, 4096)], 2)
        return matmul(m, n, size(256, 4096), transpose_b=flip())

    def cube() -> tuple[int, int, int]:
        return size(16, 160), size(16, 160), size(64, 256)

    kinds: dict[str, Callable[[], Workload]] = {
        "matmul": lambda: matmul(size(64, 1024), size(64, 1024), size(64, 1024)),
        "transposed": lambda: matmul(
            size(64, 768),
            size(64, 768),
            size(64, 768),
            transpose_a=(a := flip()),
            transpose_b=not a or flip(),
        ),
        "matvec": matvec,
        "tall": lambda: matmul(size(2048, 16384), size(4, 64), size(16, 256), transpose_b=flip()),
        "deep": lambda: matmul(size(4, 64), size(4, 64), size(4096, 32768), transpose_b=flip()),
        "batched": lambda: matmul(
            size(16, 192), size(16, 192), size(16, 192), batch=size(4, 48), transpose_b=flip()
        ),
        "int8": lambda: matmul(size(64, 768), size(64, 768), size(64, 768), int8=True),
        "dense": lambda: dense(
            size(4, 256), size(256, 2048), size(256, 1024), rng.choice(["relu", "gelu"])
        ),
        "conv": lambda: conv(rng.choice([1, 3, 3, 5])),
        "nhwc": lambda: conv(rng.choice([1, 3, 3, 5]), nhwc=True),
        "strided": lambda: conv(rng.choice([1, 3, 5]), stride=2, nhwc=flip()),
        "dilated": lambda: conv(3, dilation=rng.choice([2, 3]), nhwc=flip()),
        "grouped": lambda: grouped(rng.choice([2, 4, 8]), rng.choice([4, 8, 16, 24])),
        "depthwise": lambda: grouped(size(16, 256), 1),
        "reduce": lambda: reduction(cube(), rng.randrange(3), rng.choice(["sum", "max"])),
        "few_rows": lambda: reduction(
            (size(2, 6), size(2**17, 2**20)), 1, rng.choice(["sum", "max"])
        ),
        "softmax": lambda: softmax(*plane(8, 32768), axis=rng.choice([0, 1, 1])),
        "layer_norm": lambda: layer_norm(*plane(32, 8192)),
        "attention": lambda: attention(size(2, 16), size(64, 512), rng.choice([32, 64, 80, 128])),
        "broadcast": lambda: broadcast_chain(*plane(8, 8192), rng.choice(["relu", "tanh"])),
        "transpose": lambda: transpose(plane(16, 8192), (1, 0)),
        "permute": lambda: transpose(
            cube(), rng.choice([(0, 2, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0)])
        ),
        "blur": lambda: blur(*plane(256, 4096), rng.choice([3, 5])),
        "long_softmax": lambda: softmax(size(1, 8), size(2**17, 2**20)),
        "short_softmax": lambda: softmax(*plane(3, 32)),
    }
    rounds = zip(range(count), itertools.cycle(kinds.items()))
    return [Row(f"{kind}_{n // len(kinds) + 1}", draw()) for n, (kind, draw) in rounds]
