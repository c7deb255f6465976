"""Signals end calls and compiles, and the interpreter's exit survives them."""

import contextlib
import signal
import subprocess
import sys

import numpy as np
import pytest

import tensorc as tc

# None of these ends within an hour.
ENDLESS = """
@T.prim_func
def never_converges(X: T.Buffer((n,))):
    while X[0] > 0.001:
        X[0] = X[0] * 0.5 + 0.25

@T.prim_func
def one_long_loop(X: T.Buffer((n,))):
    for t in range(T.int64(1) << 50):
        X[t % n] = X[t % n] * 0.5 + 0.25

@T.prim_func
def short_loops(X: T.Buffer((n,))):
    for a, b, c, d, e, f, g, i in T.grid(n, n, n, n, n, n, n, n):
        X[i] = X[i] * 0.5 + 0.25

@T.prim_func
def last_task_hangs(X: T.Buffer((n,))):
    for i in T.parallel(n):
        while i == n - 1 and X[i] > 0.001:
            X[i] = X[i] * 0.5 + 0.25

@T.prim_func
def time_steps(X: T.Buffer((n,))):
    for t in range(T.int64(1) << 50):
        for i in T.parallel(n):
            X[i] = X[i] * 0.5 + 0.25
"""


class Alarm(Exception):
    pass


@contextlib.contextmanager
def alarms(handler):
    before = signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def ring(*_):
    signal.setitimer(signal.ITIMER_REAL, 0)
    raise Alarm


@pytest.mark.parametrize("target", ["cpu", "interp"])
def test_a_signal_handlers_exception_ends_a_call(target):
    module = tc.build(ENDLESS, target, schedule="none")
    for name in module:
        x = np.ones(256, "float32")
        with pytest.raises(Alarm), alarms(ring):
            module[name](x)
    x = np.zeros(1, "float32")
    module["short_loops"](x)
    assert x[0] == 0.25


def test_it_ends_a_call_between_launches():
    module = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((64,)), Y: T.Buffer((64,))):
    for t in range(T.int64(1) << 50):
        for i in T.thread_binding(64, thread="threadIdx.x"):
            Y[i] = X[63 - i]
        for i in T.thread_binding(64, thread="threadIdx.x"):
            X[i] = Y[63 - i] + 1.0
""",
        "opencl",
    )
    x, y = tc.zeros(64, device="opencl"), tc.zeros(64, device="opencl")
    with pytest.raises(Alarm), alarms(ring):
        module(x, y)


def test_a_handler_that_raises_nothing_lets_the_call_go_on():
    wait = tc.build(
        """
@T.prim_func
def main(Flag: T.Buffer((1,)), Done: T.Buffer((1,))):
    while Flag[0] == 0.0:
        Done[0] = 0.0
    Done[0] = 1.0
""",
        "interp",
    )
    flag, done = np.zeros(1, "float32"), np.zeros(1, "float32")
    with alarms(lambda *_: flag.fill(1)):
        wait(flag, done)
    assert done[0] == 1


def test_a_signal_ends_a_compile(add_script):
    many = tc.parse("".join(add_script.replace("main", f"f{i}") for i in range(300)))
    with pytest.raises(Alarm), alarms(ring):
        tc.build(many)


def test_a_failure_on_one_thread_ends_the_others():
    module = tc.build(
        """
@T.prim_func
def main(X: T.Buffer((2,))):
    for i in T.parallel(2):
        assert X[i] > 0.0, "not positive"
        while X[i] > 0.001:
            X[i] = X[i] * 0.5 + 0.25
""",
        schedule="none",
    )
    with pytest.raises(tc.Error, match="not positive"):
        module(np.float32([0, 1]))


DAEMONS = f'''
import threading, time
import numpy as np
import tensorc as tc

tc.register_global_func("nap", lambda x: time.sleep(0.001))
module = tc.build("""{ENDLESS}
@T.prim_func
def naps(X: T.Buffer((n,))):
    T.call_packed("nap", X)
""", schedule="none")
works = [
    lambda: module["short_loops"](np.ones(2, "float32")),
    lambda: module["never_converges"](np.ones(2, "float32")),
    lambda: module["naps"](np.ones(2, "float32")),
    lambda: tc.build("""{ENDLESS}"""),
]
def repeat(work):
    while True:
        work()
for work in works:
    threading.Thread(target=repeat, args=[work], daemon=True).start()
time.sleep(0.2)
'''


def test_python_exits_while_daemon_threads_are_inside():
    command = [sys.executable, "-W", "ignore::UserWarning", "-c", DAEMONS]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
