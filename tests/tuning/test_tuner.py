import concurrent.futures
import json
import os
import platform
import shutil
import warnings

import numpy as np
import pytest

import tensorc as tc


def steps(module):
    return [line.strip() for line in module.get_source("trace").splitlines() if "sch." in line]


def built(session, note, script=None, **options):
    options = {"target": session.target, **options}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        trace = steps(tc.build(script or session.script, db=session.db, **options))
    assert any(note in str(warning.message) for warning in caught), caught
    return trace


def test_a_real_runner_measures_candidates_that_differ(session):
    progress = session.tune(4, target="cpu", threads=1)
    records = session.records()
    assert progress.failures == 0 and progress.rules_seconds > 0
    assert len({tuple(record["trace"]) for record in records}) == progress.trials + 1
    for record in records:
        assert (record["format"], record["sizes"], record["threads"]) == (1, {"m": 24}, 1)
        assert record["device"] and record["seconds"] > 0
    a, b = np.ones((5, 32), "float32"), np.full((32, 48), 2, "float32")
    c = np.zeros((5, 48), "float32")
    tc.build(session.script, trace="\n".join(records[-1]["trace"]))["main"](a, b, c)
    assert (c == 64).all()


def test_a_winner_is_measured_again_and_then_used(session):
    progress = session.tune(4, runner=session.fake_runner(1, 1.2, 0.7, 0.8))
    assert session.outcomes() == ["measured", "measured", "confirmed"]
    assert progress.trials == 2 and progress.gain == pytest.approx(1.25)
    winner = session.records()[-1]["trace"]
    assert built(session, "tuned on board with 4 threads at m=24") == winner
    assert winner != steps(tc.build(session.script, session.target))

    renamed = session.script.replace("vi", "row").replace("main", "dense").replace("A", "Left")
    assert built(session, "tuned on board", "# A comment.\n" + renamed) == winner


@pytest.mark.parametrize("second_look", [1.0, 0.995, "noisy"])
def test_a_gain_that_does_not_repeat_is_not_kept(session, second_look):
    assert session.tune(3, runner=session.fake_runner(1, 0.7, second_look)).gain == 1
    assert session.outcomes() == ["measured", "rejected"]
    assert built(session, "nothing faster") == steps(tc.build(session.script, session.target))


def test_a_record_is_only_for_its_own_key(session):
    session.tune(3, runner=session.fake_runner(1, 0.5))
    built(session, "no tuning record", session.script.replace("+=", "-="))
    built(session, "no tuning record", session.script.replace("32", "33").replace("t33", "t32"))
    built(session, "no tuning record", target="aarch64")
    built(session, "no tuning record", constants={"B": np.ones((32, 48), "float32")})
    assert session.tune(1, runner=session.fake_runner(1), sizes={"m": 25}).earlier_trials == 0


def test_a_record_for_cpu_is_only_for_the_machine_that_made_it(session):
    session.tune(3, runner=session.fake_runner(1, 0.5), target="cpu")
    built(session, "no tuning record", target="cpu")


def test_a_record_that_no_longer_replays_gives_way_to_the_rules(session):
    session.tune(3, runner=session.fake_runner(1, 0.5))
    session.db.write_text(session.db.read_text().replace("sch.split", "sch.splat"))
    assert built(session, "does not apply") == steps(tc.build(session.script, session.target))


def test_a_crash_a_hang_or_nonsense_costs_one_trial(session):
    progress = session.tune(5, runner=session.fake_runner(1, "crash", "hang", "babble", 1.1))
    assert (progress.trials, progress.failures) == (4, 3)
    errors = [record["error"] for record in session.records() if "error" in record]
    assert ["-9" in errors[0], "no answer" in errors[1], "Welcome" in errors[2]] == [True] * 3


def test_a_runner_that_cannot_run_the_rules_is_an_error(session):
    with pytest.raises(tc.Error, match="cannot start the runner"):
        session.tune(1, runner=[str(session.directory / "absent")])
    with pytest.raises(tc.Error, match="m=512"):
        session.tune(1, target="cpu", sizes={})


def test_tuning_resumes_past_a_torn_line(session):
    session.tune(3, runner=session.fake_runner(1, 1.1, 0.6))
    whole = session.db.read_bytes()
    newer = json.dumps({"format": 2}).encode()
    session.db.write_bytes(
        b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n") + newer + b"\n" + whole[:90]
    )
    with pytest.warns(UserWarning) as caught:
        progress = session.tune(3, runner=session.fake_runner(1, 0.6, 1.1))
    assert [str(warning.message).split("jsonl:")[1] for warning in caught] == [
        "4: skipping this line: its format is 2, and this release reads 1",
        "5: skipping this line: it is not a whole record",
    ]
    assert (progress.earlier_trials, progress.trials) == (2, 1)
    assert progress.gain == pytest.approx(1 / 0.6)
    before = [json.loads(line)["decisions"] for line in whole.splitlines()]
    assert json.loads(session.db.read_bytes().splitlines()[-1])["decisions"] not in before


def test_another_kind_of_file_is_left_alone(session):
    session.db.write_text(session.script)
    with pytest.raises(tc.Error, match="not a file of tuning records"):
        session.tune(1)
    assert session.db.read_text() == session.script


def test_two_tuners_share_a_file(session):
    runners = [session.fake_runner(1.1), session.fake_runner(1.1)]
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda runner: session.tune(3, runner=runner), runners))
    assert session.outcomes() == ["measured"] * 4


@pytest.mark.skipif(not shutil.which("qemu-x86_64"), reason="qemu-user is not installed")
@pytest.mark.skipif(platform.machine() != "x86_64", reason="the runner is not for x86-64")
def test_a_runner_under_qemu(session):
    runner = f"qemu-x86_64 -cpu Nehalem '{shutil.which('tensorc-run')}'"
    assert session.tune(2, runner=runner).failures == 0
    assert "Nehalem" in session.records()[-1]["device"]


def test_dask_goes_on_after_a_worker_dies(session):
    from distributed import Client, LocalCluster

    # The second trial kills the worker that started it.
    count = session.directory / "count"
    runner = (
        f"echo >> '{count}'; if [ $(wc -l < '{count}') = 2 ] && [ $PPID != {os.getpid()} ];"
        " then kill -9 $PPID; exit 1; fi; tensorc-run"
    )
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=session.directory,
        scheduler_kwargs={"allowed_failures": 0, "dashboard": False},
    )
    with cluster, Client(cluster) as client, pytest.warns(UserWarning, match="KilledWorker"):
        executor = client.get_executor(pure=False)
        progress = session.tune(5, target="cpu", runner=runner, executor=executor, parallel=2)
    assert progress.trials >= 2 and progress.failures == 0


@pytest.mark.parametrize("constants", [{}, {"B": np.ones((32, 48), "float32")}])
def test_records_outlive_a_change_of_the_hash(session, constants):
    session.tune(3, runner=session.fake_runner(1, 0.5), constants=constants)
    winner = session.records()[-1]
    session.db.write_text(session.db.read_text().replace(winner["structure"], "an older hash"))
    assert built(session, "tuned on board", constants=constants) == winner["trace"]
    assert session.tune(1, runner=session.fake_runner(1), constants=constants).earlier_trials == 1
