"""Building, saving and loading."""

import os
import pickle
import re

import numpy as np
import pytest

import tensorc as tc

A = np.arange(5, dtype="float32")


def run(function, *inputs):
    out = np.zeros(5, "float32")
    function(*inputs, out)
    return out.tolist()


@pytest.mark.parametrize("options", [{}, {"target": "interp"}, {"schedule": "none"}])
def test_build(add_script, options):
    assert run(tc.build(add_script, **options), A, A) == [0, 2, 4, 6, 8]


def test_save_and_load(add_script, tmp_path):
    module, path = tc.build(add_script), tmp_path / "naïve name.tcmod"
    module.save(path)
    assert path.read_bytes() == bytes(module)
    copies = [tc.load(bytearray(bytes(module))), pickle.loads(pickle.dumps(module))]
    for loaded in (tc.load(path), tc.load(str(path), "cpu"), *copies):
        assert (list(loaded), loaded.device) == (["main"], "cpu")
        assert run(loaded["main"], A, A) == [0, 2, 4, 6, 8]


def test_constants_are_copied_and_leave_the_signature(add_script):
    weights = np.arange(10, dtype="float32")
    function = tc.build(add_script, constants={"B": weights[::2]})["main"]
    weights[:] = 0
    assert [(param.name, param.is_written) for param in function.params] == [
        ("A", False),
        ("C", True),
    ]
    assert run(function, A) == [0, 3, 6, 9, 12]


def test_several_programs_make_one_module(add_script):
    module = tc.build([add_script.replace("main", "first"), tc.parse(add_script)], "interp")
    assert repr(module) == "<tensorc.Module of first, main>"
    assert "first" in module and "third" not in module
    with pytest.raises(tc.Error, match="third.*first") as caught:
        module["third"]
    assert caught.value.code == tc.ErrorCode.NOT_FOUND


def test_a_module_for_another_machine_says_why_it_cannot_run(add_script):
    with pytest.raises(tc.Error, match="aarch64"):
        run(tc.build(add_script, "aarch64"), A, A)


def test_sources(add_script):
    module = tc.build(add_script)
    assert "fadd" in module.get_source("llvm")
    assert run(tc.build(add_script, trace=module.get_source("trace")), A, A) == [0, 2, 4, 6, 8]
    with pytest.raises(tc.Error, match="llvm"):
        tc.load(bytes(module)).get_source("llvm")


def test_opencl_and_a_queue(add_script):
    module = tc.build(add_script, "opencl")
    assert "kernel" in module.get_source("opencl")
    a, out, queue = tc.array(A, "opencl"), tc.zeros(5, device="opencl"), tc.Queue(module.device)
    module(a, a, out)
    queue.enqueue(module["main"], a, out, out)
    queue.finish()
    assert out.numpy().tolist() == [0, 3, 6, 9, 12]


def test_a_program_prints_compares_and_pickles(add_script):
    program = tc.parse(add_script)
    assert tc.parse(program.script()) == program == pickle.loads(pickle.dumps(program))
    assert program != tc.parse(add_script.replace("+", "-"))


def test_function_repr(add):
    assert repr(add) == "<tensorc.Function main(A: float32[n], B: float32[n], C: float32[n])>"


@pytest.mark.parametrize(
    "action, code, words",
    [
        (lambda: tc.build("@T.prim_func\ndef f(:"), "PROGRAM", "<script>:2:"),
        (lambda: tc.build(print), "ARGUMENT", "T.prim_func"),
        (lambda: tc.load("absent.tcmod"), "IO", "absent.tcmod"),
        (lambda: tc.load("a\0b"), "ARGUMENT", "NUL"),
        (lambda: tc.load(b"not a module" * 9), "INVALID_MODULE", "module"),
        (lambda: tc.set_num_threads(-1), "ARGUMENT", "-1"),
        (lambda: tc.get_global_func("absent"), "NOT_FOUND", "absent"),
    ],
)
def test_errors_have_a_code_and_survive_pickling(action, code, words):
    with pytest.raises(tc.Error, match=words) as caught:
        action()
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.code.name, str(copy)) == (code, str(caught.value))


def test_thread_count():
    tc.set_num_threads(3)
    assert tc.get_num_threads() == 3
    tc.set_num_threads(0)
    assert tc.get_num_threads() == len(os.sched_getaffinity(0))


def test_dropped_modules_leave_no_descriptor_and_no_code(add_script):
    def held():
        with open("/proc/self/maps") as maps:
            return len(os.listdir("/proc/self/fd")), sum(" r-xp " in line for line in maps)

    run(tc.build(add_script), A, A)
    before = held()
    for _ in range(3):
        run(tc.build(add_script), A, A)
    assert held() == before


def test_a_nul_does_not_cut_a_name_short(tmp_path):
    script = "@T.prim_func\ndef f() -> T.int32:\n    return 1\n"
    module = tc.build(script)
    for use in (
        lambda: module.save(f"{tmp_path}/kept\0.tcmod"),
        lambda: module["f\0g"],
        lambda: tc.build(script, target="cpu\0x"),
        lambda: tc.te.var("n\0"),
        lambda: tc.Schedule(script).replay("pass\0sch.nothing()"),
    ):
        with pytest.raises(tc.Error, match="NUL"):
            use()
    assert not list(tmp_path.iterdir())


def test_an_empty_trace_is_refused(add_script):
    with pytest.raises(tc.Error, match="the trace is empty"):
        tc.build(add_script, trace=" \n")


def test_a_saved_module_has_its_rules_and_a_profile(add_script):
    module = tc.load(bytes(tc.build(add_script, profile=True)))
    (row,) = module.rules
    assert (row.function, row.target, row.stage) == ("main", "cpu", "C")
    (stage,) = module.profile(A, A, np.empty_like(A), calls=3)
    assert (stage.name, stage.rules, stage.flops, stage.bytes) == ("C", [row.rule], 5, 60)
    assert stage.seconds > 0
    plain = tc.build(add_script, schedule="none")
    assert plain.rules == []
    with pytest.raises(tc.Error, match="not compiled for profiling"):
        plain.profile(A, A, np.empty_like(A))


@pytest.mark.parametrize("arguments", [r'"a\0b"', r'"a", "b\x00c"'])
def test_a_nul_does_not_cut_a_host_call_short(arguments):
    with pytest.raises(tc.Error, match="NUL"):
        tc.build(f"@T.prim_func\ndef f():\n    T.call_packed({arguments})")


@pytest.mark.parametrize(
    ("target", "is_exposed"),
    [
        ("aarch64", False),
        ("aarch64,cpu=cortex-a53", False),
        ("aarch64,cpu=cortex-a72", False),  # It is paired with an A53 in many chips.
        ("aarch64,cpu=cortex-a55", True),
    ],
)
def test_code_that_a_cortex_a53_can_run_avoids_erratum_835769(target, is_exposed):
    text = """
@T.prim_func
def main(A: T.Buffer((n,), "int64"), B: T.Buffer((n,), "int64"), s: T.int64):
    for i in range(1, n):
        A[i] = A[i - 1] * B[i] + s
"""
    code = tc.build(text, target, schedule="none").get_source("asm")
    access_then_multiply = r"^\s+(ld|st)[rpu]\w*\s.*\n\s+[su]?m(add|sub)l?\s+x"
    assert bool(re.search(access_then_multiply, code, re.M)) == is_exposed
