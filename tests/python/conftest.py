import pytest

import tensorc as tc

ADD = """
@T.prim_func
def main(A: T.Buffer(("n",), "float32"), B: T.Buffer(("n",), "float32"),
         C: T.Buffer(("n",), "float32")):
    n = T.int32()
    for i in range(n):
        C[i] = A[i] + B[i]
"""


@pytest.fixture(scope="session")
def add_script():
    return ADD


@pytest.fixture(scope="session")
def add():
    return tc.build(ADD)["main"]
