# The source of format_1.tcmod, which is never made again. It uses each service of the runtime.
#   tensorc build format_1.py -o format_1.tcmod --schedule none --const W=w.npy \
#       --target x86-64-v2 --target aarch64                 # w.npy: float32 [10, 20]

from tensorc.script import T


@T.prim_func
def smooth(a: T.handle, W: T.Buffer((2,), "float32"), b: T.handle):
    n = T.int64()
    stride = T.int64()
    A = T.match_buffer(a, (n + 1,), "float32", strides=(stride,))
    B = T.match_buffer(b, (n,), "float32")
    Doubled = T.alloc_buffer((n + 1,), "float32")
    for i in T.parallel(n + 1):
        Doubled[i] = A[i] * T.float32(2)
    for i in T.parallel(n):
        B[i] = Doubled[i] * W[0] + Doubled[i + 1] * W[1]


@T.prim_func
def pick(A: T.Buffer((3,), "float64"), index: T.int32, power: T.float64) -> T.float64:
    return T.pow(A[index], power)


@T.prim_func
def ask(x: T.int32) -> T.int32:
    return T.call_packed("twice", x) + 1
