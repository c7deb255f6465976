"""Takes a matmul from naive to fast by hand, and times each step.

./bazelw run //c_api/python -- examples/schedule_matmul.py
"""

import timeit
from collections.abc import Iterator

import numpy as np

import tensorc as tc
from tensorc import te

# Twelve accumulators of eight lanes, which leaves AVX2 four registers for the operands.
ROWS, COLUMNS = 6, 16


def steps(m: int, n: int, depth: int) -> Iterator[tuple[str, tc.Schedule]]:
    a, b = te.placeholder((m, depth), name="A"), te.placeholder((depth, n), name="B")
    r = te.reduce_axis((0, depth), "k")
    c = te.compute((m, n), lambda i, j: te.sum(a[i, r] * b[r, j], axis=r), name="C")
    naive = tc.Schedule(te.create_prim_func([a, b, c]))
    i, j, k = naive.get_loops("C")
    yield "naive", naive

    # Walk along the rows of B and C, and not down the columns of B.
    sch = naive.copy()
    sch.reorder(k, j)
    yield "reorder", sch

    # Work on a small tile of C at a time, in vectors.
    sch = naive.copy()
    i0, i1 = sch.split(i, [None, ROWS])
    j0, j1 = sch.split(j, [None, COLUMNS])
    sch.reorder(j0, i0, k, i1, j1)
    sch.unroll(i1)
    sch.vectorize(j1)
    yield "tile", sch

    # Keep that tile in registers until its sums are complete.
    write_back = sch.cache_write("C", 0, "local")
    sch.reverse_compute_at(write_back, i0, preserve_unit_loops=True)
    *_, row, column = sch.get_loops(write_back)
    sch.unroll(row)
    sch.vectorize(column)
    sch.decompose_reduction("C", k)
    yield "accumulate", sch

    # Copy the panel of B that all rows use to consecutive addresses.
    panel = sch.cache_read("C_update", "B", "local")
    sch.compute_at(panel, j0, preserve_unit_loops=True)
    sch.vectorize(sch.get_loops(panel)[-1])
    yield "pack", sch

    sch.parallel(j0)
    yield "parallel", sch


def main(size: int = 1024) -> None:
    a, b, c = np.random.default_rng(1).random((3, size, size), "float32")
    expected = a @ b
    for name, sch in steps(size, size, size):
        matmul = tc.build(sch)["main"]
        seconds = min(timeit.repeat(lambda f=matmul: f(a, b, c), number=1, repeat=3))
        np.testing.assert_allclose(c, expected, rtol=1e-4)
        print(f"{name:12}{2 * size**3 / seconds / 1e9:8.1f} GFLOP/s")


if __name__ == "__main__":
    main()
