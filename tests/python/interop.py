"""The package beside PyTorch and TVM. They are large, so this is no part of the default run:

pip install . torch apache-tvm ml_dtypes pytest && pytest tests/python/interop.py
"""

import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest
import torch

import tensorc as tc

BOTH_COMPILE = """
import numpy, {}

def doubled(te):
    a = te.placeholder((4,), "float32")
    return te.create_prim_func([a, te.compute((4,), lambda i: a[i] * 2)])

x, y = torch.ones(4), numpy.zeros(4, "float32")
tensorc.build(doubled(tensorc.te))(x, x)
middle = tvm.runtime.tensor(y)
tvm.compile(doubled(tvm.te), "llvm")["main"](tvm.runtime.tensor(x.numpy()), middle)
tensorc.build(doubled(tensorc.te))(middle, y)
assert y.tolist() == [8] * 4
"""


@pytest.mark.parametrize("order", ["tensorc, torch, tvm", "tvm, torch, tensorc"])
def test_one_process_in_either_order(order):
    subprocess.run([sys.executable, "-c", BOTH_COMPILE.format(order)], check=True)


def test_bfloat16_is_shared_both_ways(add_script):
    a, out = torch.tensor([1, 2.5], dtype=torch.bfloat16), tc.zeros(2, "bfloat16")
    view = torch.from_dlpack(out)
    b = tc.from_dlpack(np.array([1, 1], ml_dtypes.bfloat16))
    tc.build(add_script.replace("float32", "bfloat16"))(a, b, out)
    assert view.tolist() == out.numpy().tolist() == [2, 3.5]


def test_a_tensor_that_requires_a_gradient_gets_the_remedy(add):
    with pytest.raises(tc.Error, match=r"argument 1 'A'.*detach"):
        add(torch.ones(2, requires_grad=True), torch.ones(2), torch.ones(2))
