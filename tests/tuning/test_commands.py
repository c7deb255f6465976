import json
import shlex
import signal
import subprocess

import pytest

import tensorc as tc


def tensorc(*words):
    return subprocess.run(["tensorc", *map(str, words)], capture_output=True, text=True)


@pytest.fixture
def script(session):
    path = session.directory / "matmul.py"
    path.write_text(session.script)
    return path


def test_ctrl_c_keeps_the_trials_and_build_uses_the_best(session, script):
    runner = shlex.join(session.fake_runner(1, "crash", 0.5, 0.5, "hang"))
    words = ["tune", script, "m=24", "--db", session.db, "--seconds", "250", "--runner", runner]
    words += ["--target", session.target]
    with subprocess.Popen(["tensorc", *words], stdout=subprocess.PIPE, text=True) as tuner:
        lines = [tuner.stdout.readline() for _ in range(4)]
        tuner.send_signal(signal.SIGINT)
    assert tuner.returncode == -signal.SIGINT
    assert lines[-1].endswith(" s: 2 trials, 1 failed; best 500 us, 2.00x the rules\n")
    assert session.outcomes() == ["failed", "measured", "confirmed"]
    build = tensorc("build", script, "--target", session.target, "--db", session.db, "--emit=trace")
    steps = [line.strip() for line in build.stdout.splitlines() if "sch." in line]
    assert steps == session.records()[-1]["trace"]


def test_a_runner_that_hangs_is_killed(session, script):
    runner = shlex.join(session.fake_runner(1, "hang", 1))
    words = ["tune", script, "m=24", "--db", session.db, "--seconds", "250", "--runner", runner]
    with subprocess.Popen(["tensorc", *words], stdout=subprocess.PIPE, text=True) as tuner:
        lines = [tuner.stdout.readline() for _ in range(3)]
        tuner.terminate()
    assert "2 trials, 1 failed" in lines[-1]
    assert "no answer within" in session.records()[1]["error"]


def test_tuning_ends_when_nothing_is_left_to_try(session, script):
    script.write_text("@T.prim_func\ndef f(x: T.int32) -> T.int32:\n    return x + 1\n")
    tuned = tensorc("tune", script, "--db", session.db, "--seconds", 250)
    assert tuned.returncode == 0, tuned.stderr
    assert "0 trials" in tuned.stdout and "1.00x the rules" in tuned.stdout


def test_wrong_use(session, script):
    budget = ["--db", session.db, "--seconds", 5]
    assert tensorc("tune", script, "--seconds", 5).returncode == 2
    assert tensorc("tune", script, "m=many", *budget).returncode == 2
    assert tensorc("tune", script, "--target", "interp", *budget).returncode == 1
    absent = tensorc("build", script, "--db", session.directory / "absent", "--emit", "trace")
    assert absent.returncode == 1 and "absent: cannot read" in absent.stderr
    broken = tensorc("tune", script, "m=2", "--runner", "echo no route >&2; false", *budget)
    assert broken.returncode == 1 and "exit status 1: no route" in broken.stderr


def measure(tmp_path, dtype, *bodies, cut=0):
    modules = []
    for body in bodies:
        script = f"""
@T.prim_func
def f(X: T.Buffer((99,), "{dtype}"), Y: T.Buffer((99,), "{dtype}")):
    for i in range(99):
        Y[i] = {body}
"""
        tc.build(script, schedule="none").save(tmp_path / "module")
        modules.append((tmp_path / "module").read_bytes())
    header = {"protocol": 1, "function": "f", "device": "cpu", "threads": 1, "sizes": {}}
    header |= {"seconds": 0, "rounds": 2, "time_limit": 100, "modules": list(map(len, modules))}
    request = json.dumps(header).encode() + b"\n" + b"".join(modules)
    command = ["tensorc-run", "measure"]
    return subprocess.run(command, input=request[: len(request) - cut], capture_output=True)


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float32", "float64", "int32"])
def test_the_runner_times_only_a_candidate_with_the_same_output(tmp_path, dtype):
    same = measure(tmp_path, dtype, "X[i] * 3", "X[i] * 7 - X[i] * 4")
    assert [len(rounds) for rounds in json.loads(same.stdout)["seconds"]] == [2, 2]
    wrong = measure(tmp_path, dtype, "X[i] * 3", "X[i] * 3 + T.if_then_else(i == 98, 1, 0)")
    assert (wrong.returncode, wrong.stdout) == (1, b"")
    assert b"'Y' is not what the rules' schedule gives: element 98" in wrong.stderr


def test_the_runner_refuses_a_request_that_was_cut_short(tmp_path):
    assert b"ends early" in measure(tmp_path, "int32", "X[i]", cut=1).stderr
