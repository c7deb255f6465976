import json
import os
import pathlib

import numpy as np
import pytest

MATMUL = """
@T.prim_func
def matmul(A: T.Buffer(("m", "k"), "float32"), B: T.Buffer(("k", 8), "float32"),
           C: T.Buffer(("m", 8), "float32")):
    m = T.int32()
    k = T.int32()
    for i, j, r in T.grid(m, 8, k):
        with T.block("C"):
            vi, vj, vr = T.axis.remap("SSR", [i, j, r])
            with T.init():
                C[vi, vj] = 0
            C[vi, vj] += A[vi, vr] * B[vr, vj]
"""

SEVERAL = """
@T.prim_func
def add(x: T.int8, y: T.float32) -> T.float32:
    return x + y

@T.prim_func
def bump(a: T.handle):
    A = T.match_buffer(a, (2, 3), "int32", strides=(5, 1))
    for i, j in T.grid(2, 3):
        A[i, j] += 1

@T.prim_func
def gather(X: T.Buffer((7,), "float32"), I: T.Buffer((500,), "int32"),
           Y: T.Buffer((500,), "float32")):
    for i in range(500):
        Y[i] = X[I[i]]
"""

A = np.arange(15, dtype="f").reshape(3, 5)
B = np.arange(40, dtype="f").reshape(5, 8)
INPUTS = ["A=a.npy", "B=b.npy", "--out", "out"]


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    pathlib.Path("matmul.py").write_text(MATMUL)
    pathlib.Path("several.py").write_text(SEVERAL)
    np.save("a.npy", A)
    np.save("b.npy", B)


@pytest.fixture
def module(tensorc):
    tensorc("build", "matmul.py", "-o", "m.tcmod", "--schedule", "none")
    return pathlib.Path("m.tcmod")


def test_the_runtime_alone_runs_what_was_built(tensorc_run, module):
    tensorc_run("run", module, "A=a.npy", "--out", "deep/out", "B=b.npy")
    np.testing.assert_array_equal(np.load("deep/out/C.npy"), A @ B, strict=True)
    assert os.listdir("deep/out") == ["C.npy"]
    assert "  C: float32[m, 8], written\n" in tensorc_run("inspect", "-", input=module.read_bytes())


@pytest.mark.parametrize("device", ["cpu", "opencl"])
def test_data_is_moved_to_the_device(tensorc, device):
    tensorc("run", "matmul.py", *INPUTS, "--device", device)
    np.testing.assert_array_equal(np.load("out/C.npy"), A @ B)
    assert "C" in tensorc("check", "matmul.py", "m=9", "k=33", "--device", device)


def test_a_constant_leaves_the_signature(tensorc):
    tensorc("build", "--const", "B=b.npy", "matmul.py", "-o", "m.tcmod")
    tensorc("run", "m.tcmod", "A=a.npy", "--out", ".")
    np.testing.assert_array_equal(np.load("C.npy"), A @ B)


def test_scalars_go_in_and_come_out(tensorc):
    add = ["run", "several.py", "--func", "add"]
    assert tensorc(*add, "x=-3", "y=0.1") == "-2.9\n"
    assert "300 is out of range for int8" in tensorc(*add, "x=300", "y=0", status=1)
    assert "'y' takes a number" in tensorc(*add, "x=3", "y=one", status=1)
    assert "needs the scalar 'y'" in tensorc(*add, "x=3", status=1)
    assert "--func" in tensorc("run", "several.py", status=1)


def test_a_given_output_keeps_its_values_and_gets_the_declared_strides(tensorc):
    np.save("a.npy", np.arange(6, dtype="i").reshape(2, 3))
    tensorc("run", "several.py", "--func", "bump", "A=a.npy", "--out", ".")
    assert np.load("A.npy").tolist() == [[1, 2, 3], [4, 5, 6]]


def test_random_integers_can_be_indices(tensorc):
    assert "Y" in tensorc("check", "several.py", "--func", "gather")


def test_bench_counts_the_work(tensorc_run, module):
    bench = ["bench", module, "m=30", "k=20", "--seconds", "0", "--threads", "3"]
    result = json.loads(tensorc_run(*bench, "--json"))
    assert result["flops"] == 2 * 30 * 20 * 8
    assert result["bytes"] == 4 * (30 * 20 + 20 * 8 + 30 * 8)
    assert result["threads"] == 3
    assert 0 < result["min_seconds"] <= result["median_seconds"]
    assert "GFLOP/s" in tensorc_run(*bench)
    assert "build it with --profile" in tensorc_run(*bench, "--profile", status=1)
    assert "like this: k=512" in tensorc_run("bench", module, "m=30", status=1)


def test_a_profile_shares_the_work_among_stages(tensorc):
    options = ["m=30", "k=20", "--seconds", "0", "--json", "--profile"]
    stages = json.loads(tensorc("bench", "matmul.py", *options))["stages"]
    assert sum(stage["flops"] for stage in stages) == 2 * 30 * 20 * 8
    assert sum(stage["median_seconds"] for stage in stages) > 0


def test_inspect_and_a_profile_name_the_rules(tensorc, tensorc_run):
    rows = json.loads(tensorc("build", "matmul.py", "--emit", "rules"))
    (rule,) = [row["rule"] for row in rows if row["stage"] == "C"]
    tensorc("build", "matmul.py", "--profile", "-o", "m.tcmod")
    assert f": {rule}\n" in tensorc_run("inspect", "m.tcmod")
    bench = ["bench", "m.tcmod", "m=30", "k=20", "--seconds", "0", "--profile"]
    assert f"[{rule}]" in tensorc_run(*bench)
    assert any(
        rule in each["rules"] for each in json.loads(tensorc_run(*bench, "--json"))["stages"]
    )


def test_check_tries_edge_values_and_passes_over_those_beyond_the_program(tensorc):
    report = tensorc("check", "several.py", "--func", "gather")
    assert "with the ends of each type: not compared: " in report
    assert "with NaN: they agree" in report
    pathlib.Path("halve.py").write_text(
        "@T.prim_func\ndef f(X: T.Buffer((1,))):\n    while X[0] * X[0] > 1:\n        X[0] *= 0.5"
    )
    assert "with infinities: not compared: it takes far longer" in tensorc("check", "halve.py")


def test_an_object_replaces_only_a_generated_header(tensorc):
    build = ["build", "matmul.py", "--schedule", "none", "--emit", "object", "-o", "m.o"]
    tensorc(*build)
    tensorc(*build)
    os.remove("m.o")
    pathlib.Path("m.h").write_text("/* mine */")
    assert "m.h was not written by tensorc" in tensorc(*build, status=1)
    assert pathlib.Path("m.h").read_text() == "/* mine */" and not os.path.exists("m.o")


def test_run_replaces_all_its_files_or_none(tensorc):
    pathlib.Path("two.py").write_text(
        "@T.prim_func\ndef f(X: T.Buffer((1,)), Y: T.Buffer((1,))):\n    X[0] = 1.0\n    Y[0] = 2.0"
    )
    os.makedirs("out/Y.npy")
    pathlib.Path("out/X.npy").write_text("old")
    assert "Y.npy: cannot write" in tensorc("run", "two.py", "--out", "out", status=1)
    assert pathlib.Path("out/X.npy").read_text() == "old"
    os.rmdir("out/Y.npy")
    tensorc("run", "two.py", "--out", "out")
    assert [np.load(f"out/{name}").item() for name in sorted(os.listdir("out"))] == [1, 2]


@pytest.mark.parametrize(("text", "message"), [("", "is empty"), ("trace_version = 1\0", "NUL")])
def test_a_damaged_trace_is_refused(tensorc, text, message):
    pathlib.Path("trace").write_text(text)
    assert message in tensorc("inspect", "matmul.py", "--schedule", "trace", status=1)


def test_a_trace_replays_to_the_same_module(tensorc):
    pathlib.Path("trace").write_text(tensorc("build", "matmul.py", "--emit", "trace"))
    tensorc("build", "matmul.py", "-o", "auto")
    tensorc("build", "matmul.py", "-o", "replayed", "--schedule", "trace")
    assert pathlib.Path("auto").read_bytes() == pathlib.Path("replayed").read_bytes()


def test_a_module_for_another_machine_is_inspected_but_not_run(tensorc):
    tensorc("build", "matmul.py", "-o", "arm", "--target", "aarch64", "--schedule", "none")
    assert "here: cannot run target aarch64" in tensorc("inspect", "arm")
    assert "it is for aarch64" in tensorc("run", "arm", *INPUTS, status=1)


def test_a_failed_build_shows_the_place_and_keeps_the_old_output(tensorc, module):
    before = module.read_bytes()
    pathlib.Path("matmul.py").write_text(MATMUL.replace("+= A", "+= +* A"))
    assert tensorc("build", "matmul.py", "-o", module, status=1).startswith("matmul.py:12:")
    assert module.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.tcmod"], "absent.tcmod: cannot read the file: No such file"),
        (["matmul.py"], "not a tensorc module"),
        (["cut.tcmod"], "cut.tcmod: the module is truncated"),
        (["m.tcmod", "A=a.npy"], "needs the input 'B' of float32[k, 8]"),
        (["m.tcmod", "A=a.npy", "B=a.npy"], "argument 2 'B': dimension"),
        (["m.tcmod", "A=double.npy", "B=b.npy"], "its dtype is float64, expected float32"),
        (["m.tcmod", "A=a.npy", "B=b.npy", "m=4"], "dimension 0 is 3, expected m = 4"),
        (["m.tcmod", "X=a.npy"], "no parameter or size 'X'; it has A, B, C, m, k"),
        (["m.tcmod", "--device", "opencl"], "no variant for OpenCL"),
    ],
)
def test_wrong_input_gives_one_line_and_no_output(tensorc_run, module, arguments, message):
    pathlib.Path("cut.tcmod").write_bytes(module.read_bytes()[:-1])
    np.save("double.npy", A.astype("d"))
    (line,) = tensorc_run("run", *arguments, "--out", "out", status=1).splitlines()
    assert message in line
    assert not list(pathlib.Path().glob("out/*"))


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["compile", "matmul.py"],
        ["build", "matmul.py"],
        ["build", "matmul.py", "-o", "matmul.py"],
        ["build", "matmul.py", "--emit", "wasm"],
        ["run", "m.tcmod", "a.npy"],
        ["run", "m.tcmod", "A=a.npy", "A=b.npy"],
        ["run", "m.tcmod", "A=a.npy", "B=b.npy"],
        ["bench", "m.tcmod", "--threads", "0"],
        ["bench", "m.tcmod", "--device", "gpu"],
        ["bench", "m.tcmod", "--target", "cpu"],
    ],
)
def test_wrong_usage_has_status_2(tensorc, module, arguments):
    assert "--help" in tensorc(*arguments, status=2)


def test_devices_says_why_there_is_no_opencl(tensorc_run):
    assert "\nopencl:0 " in tensorc_run("devices")
    os.mkdir("vendors")
    listing = tensorc_run("devices", env={"OCL_ICD_VENDORS": "vendors"})
    assert "no OpenCL device: no OpenCL platform" in listing


def test_paths_are_the_users_under_bazel_run(tensorc_run, module):
    os.makedirs("tensorc.runfiles/tensorc")
    here = {"BUILD_WORKING_DIRECTORY": os.getcwd()}
    assert "matmul" in tensorc_run("inspect", module, cwd="tensorc.runfiles/tensorc", env=here)
    assert "matmul" in tensorc_run("inspect", module, env={"BUILD_WORKING_DIRECTORY": "/"})


def test_random_indices_fit_a_constant_table(tensorc):
    np.save("x.npy", np.ones(7, "f"))
    gather = ["several.py", "--func", "gather", "--const", "X=x.npy"]
    assert "gather: " in tensorc("bench", *gather, "--seconds", "0")


@pytest.mark.parametrize("target", ["cpu", "opencl"])
def test_lowering_is_shown_pass_by_pass(tensorc, target):
    steps = tensorc("build", "matmul.py", "--target", target, "--emit", "lowered").split("# after ")
    assert len(steps) > 5 and "def matmul(" in steps[1]
    assert not any("T.block(" in step for step in steps[-3:])
