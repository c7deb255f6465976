import contextlib
import json
import pathlib
import sys

import pytest

import tensorc as tc

MATMUL = """
@T.prim_func
def main(a: T.handle, B: T.Buffer((32, 48), "float32"), c: T.handle):
    m = T.int32()
    A = T.match_buffer(a, (m, 32), "float32")
    C = T.match_buffer(c, (m, 48), "float32")
    for i, j, k in T.grid(m, 48, 32):
        with T.block("C"):
            vi, vj, vk = T.axis.remap("SSR", [i, j, k])
            with T.init():
                C[vi, vj] = 0
            C[vi, vj] += A[vi, vk] * B[vk, vj]
"""


class Enough(Exception):
    pass


class Session:
    """Tunes MATMUL into one file, stopping after a number of results and not by the clock."""

    script = MATMUL
    target = "x86-64-v2"

    def __init__(self, directory):
        self.directory = directory
        self.db = directory / "records.jsonl"
        self.runners = 0

    def fake_runner(self, *plan):
        self.runners += 1
        program = pathlib.Path(__file__).with_name("fake_runner.py")
        counter = self.directory / f"counter{self.runners}"
        return [sys.executable, "-S", str(program), str(counter), *map(str, plan)]

    def tune(self, results, **options):
        seen = []

        def count(progress):
            seen.append(progress)
            if len(seen) == results:
                raise Enough

        options = {"target": self.target, "sizes": {"m": 24}, **options}
        with contextlib.suppress(Enough):
            tc.tune(MATMUL, db=self.db, seconds=250, on_progress=count, **options)
        assert len(seen) == results
        return seen[-1]

    def records(self):
        return [json.loads(line) for line in self.db.read_text().splitlines()]

    def outcomes(self):
        """Of the candidates, without the rules' own schedule."""
        return [record["outcome"] for record in self.records() if record["decisions"]]


@pytest.fixture
def session(tmp_path):
    return Session(tmp_path)
