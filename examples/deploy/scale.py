# The kernel that c/main.c calls:
#   tensorc build scale.py -o scale.tcmod

from tensorc.script import T


@T.prim_func
def scale(X: T.Buffer(("n",), "float32"), factor: T.float32, Y: T.Buffer(("n",), "float32")):
    n = T.int32()
    for i in range(n):
        Y[i] = X[i] * factor
