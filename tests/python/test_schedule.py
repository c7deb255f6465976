import copy

import numpy as np
import pytest

import tensorc as tc
from tensorc import te
from tensorc.script import T


def stages(name="main", size=14):
    a = te.placeholder((size,), name="A")
    b = te.compute((size,), lambda i: a[i] * 2, name="B")
    return te.create_prim_func([a, te.compute((size,), lambda i: b[i] + 1, name="C")], name)


def test_a_schedule_is_compiled_as_it_stands():
    sch = tc.Schedule(stages())
    outer, inner = sch.split(*sch.get_loops("C"), factors=[None, np.int64(4)])
    sch.compute_at(sch.get_sblock("B"), outer)
    sch.vectorize(inner)
    module = tc.build(sch)
    a, c = np.arange(14, dtype="float32"), np.empty(14, "float32")
    module(a, c)
    assert (c == a * 2 + 1).all()
    assert module.get_source("script") == sch.mod.script()
    assert (sch.get(outer).name, sch.get(outer).extent) == ("i_0", 4)
    with pytest.raises(tc.Error, match="as it stands"):
        tc.build(sch, schedule="auto")


def test_its_trace_builds_the_same_code():
    sch = tc.Schedule(stages())
    sch.compute_inline("B")
    sch.parallel(*sch.get_loops("C"))
    assert tc.build(stages(), trace=sch.trace).get_source("asm") == tc.build(sch).get_source("asm")
    again = tc.Schedule(stages())
    sch.trace.apply_to_schedule(again)
    assert (again.mod, again.trace) == (sch.mod, sch.trace)


def test_a_refusal_shows_the_place_and_changes_nothing():
    sch = tc.Schedule(stages())
    with pytest.raises(tc.ScheduleError, match=r"(?s)cannot inline block 'C'.*output.*\^\^\^"):
        sch.compute_inline("C")
    assert sch.mod == stages()


def test_handles_work_in_copies_and_nowhere_else():
    sch = tc.Schedule(stages())
    (loop,) = sch.get_loops("B")
    assert sch.get_loops("B") == [loop]
    other = copy.copy(sch)
    outer, _ = other.split(loop, [2, 7])
    sch.unroll(loop)
    for schedule, handle, words in [
        (other, loop, "stale"),
        (sch, outer, "another schedule"),
        (tc.Schedule(stages()), loop, "another schedule"),
        (sch, sch.get_block("B"), "expected a loop"),
        (sch, object(), "cannot take"),
    ]:
        with pytest.raises(tc.ScheduleError, match=words):
            schedule.parallel(handle)


def test_a_program_of_several_functions():
    sch = tc.Schedule([stages("f"), stages("g")])
    with pytest.raises(tc.ScheduleError, match="work_on"):
        sch.get_block("B")
    sch.compute_inline(sch.get_block("B", "g"))
    sch.work_on("f")
    sch.unroll(*sch.get_loops("B"))
    assert (
        tc.build([stages("f"), stages("g")], trace=sch.trace).get_source("script")
        == sch.mod.script()
    )


def test_a_long_list_of_results():
    sch = tc.Schedule(stages(size=100))
    assert len(set(sch.loop_partition(*sch.get_loops("B"), [1] * 70))) == 71


def test_constants_reach_the_build():
    a, c = np.arange(14, dtype="float32"), np.empty(14, "float32")
    sch = tc.Schedule(stages(), constants={"A": a})
    sch.precompute("B")
    tc.build(sch)(c)
    assert (c == a * 2 + 1).all()


@pytest.mark.parametrize(
    ("pad_value", "padding"),
    [
        (7.0, [7, 7]),
        (T.float32(-1), [-1, -1]),
        (np.float32(3), [3, 3]),
        (lambda i, j: j * 0.5, [1, 1.5]),
    ],
)
def test_a_layout_takes_functions_and_constants(pad_value, padding):
    sch = tc.Schedule(stages())
    sch.transform_layout("C", ("write", 0), lambda i: (i // 4, i % 4), pad_value=pad_value)
    a, c = np.arange(14, dtype="float32"), np.empty((4, 4), "float32")
    tc.build(sch)(a, c)
    assert c.ravel().tolist() == [*(a * 2 + 1), *padding]


@pytest.mark.parametrize("pad_value", [None, 0, np.float64(0), T.float16(0), te.const(0, "int32")])
def test_padding_needs_a_value_of_the_buffers_type(pad_value):
    with pytest.raises(tc.ScheduleError):
        tc.Schedule(stages()).transform_layout("C", "C", lambda i: (i // 4, i % 4), pad_value)
