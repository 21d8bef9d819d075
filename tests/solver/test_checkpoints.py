"""Checkpoints, stopping, progress, and real threads."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
import zipfile

import pytest

from cubeline import CubelineError, Game, disk, engine, load, proofs
from cubeline.analysis import solve, solve_moves
from cubeline.solver import search

ONE_COLOUR = load("cage:colours=1,all-out=continue,undo=layer,cubes=12").start()
#: Two wins, as the checker confirms. The second is for the 4×4×4 prover.
WINS = [ONE_COLOUR, Game("qubic", "Aa1 Ab1 Dd4 Ac2").position]
CAGE = load("cage").start()


def state_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("state.json"))


def rewrite(path, **changes):
    state = state_of(path) | changes
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("state.json", json.dumps(state))


@pytest.mark.parametrize("start", WINS, ids=["cage", "qubic"])
def test_runs_too_short_alone_add_up_to_a_proof(start, tmp_path):
    options = {"memory_mb": 16, "shortest": False, "proof": True}
    whole = solve(start, max_nodes=10**8, **options)
    options |= {"max_nodes": whole.nodes // 4, "checkpoint": tmp_path / "saved"}
    runs = [solve(start, **options)]
    while runs[-1].value == "unknown" and len(runs) < 60:  # a resumed search may go another way
        runs.append(solve(start, **options))
    assert (runs[0].value, runs[-1].value) == ("unknown", "win")
    assert [run.nodes for run in runs] == sorted(run.nodes for run in runs)
    assert proofs.check(runs[-1].proof).valid


def test_each_moves_search_resumes_too(tmp_path):
    options = {"memory_mb": 16, "checkpoint": tmp_path / "saved"}
    done = solve_moves(ONE_COLOUR, max_nodes=10**8, **options)
    again = solve_moves(ONE_COLOUR, max_nodes=1, **options)
    assert {(m, s.value, s.plies) for m, s in again.items()} == {
        (m, s.value, s.plies) for m, s in done.items()
    }


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
@pytest.mark.thorough(but_first=True)
def test_a_run_that_was_killed_goes_on(tmp_path, name):
    path = tmp_path / "saved"
    engine.prepare(CAGE.rules, "solver")
    options = ["--max-plies", "41", "--memory-mb", "64", "--checkpoint", str(path), "--json"]
    command = [sys.executable, "-m", "cubeline", "solve", "cage", "--threads", "1", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            while not (path.exists() and state_of(path)["seconds"]):
                assert process.poll() is None
                time.sleep(0.05)
            process.send_signal(getattr(signal, name))
            said = process.communicate(timeout=60)[0]
        finally:
            process.kill()
    resumed = solve(CAGE, max_plies=41, memory_mb=64, checkpoint=path, max_nodes=1)
    assert resumed.no_win_within >= 7 and resumed.seconds >= 1
    assert list(tmp_path.iterdir()) == [path]
    if name == "SIGTERM":
        assert process.returncode == 143
        assert json.loads(said)["no_win_within"] == resumed.no_win_within


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "saved"
    solve(CAGE, max_plies=8, memory_mb=1, checkpoint=path)
    return path


def resume(path, position=CAGE, memory_mb=1):
    return solve(position, max_nodes=1, memory_mb=memory_mb, checkpoint=path)


def test_another_engine_keeps_what_was_proved(saved):
    rewrite(saved, layout="another")
    assert resume(saved).no_win_within == 8


def test_a_save_that_was_killed_leaves_nothing_behind(saved):
    script = f"import os, cubeline.disk as d; d.save_with({str(saved)!r}, lambda _: os._exit(0))"
    subprocess.run([sys.executable, "-c", script], check=True)
    disk.remove_leftovers(saved.with_name("another"))
    assert len(list(saved.parent.iterdir())) == 2
    assert resume(saved).no_win_within == 8
    assert list(saved.parent.iterdir()) == [saved]


def test_another_searchs_checkpoint_is_refused_and_kept(saved):
    before = saved.read_bytes()
    with pytest.raises(CubelineError, match="another search, whose position is -/-"):
        resume(saved, CAGE.play("r1"))
    with pytest.raises(CubelineError, match="whose memory-mb is 1"):
        resume(saved, memory_mb=2)
    assert saved.read_bytes() == before
    rewrite(saved, format=2)
    with pytest.raises(CubelineError, match="newer cubeline"):
        resume(saved)


def test_a_damaged_checkpoint_is_refused_and_kept(saved):
    whole, rng = saved.read_bytes(), random.Random(0)
    spots = [100, *rng.sample(range(2000, len(whole) - 2000), 10)]
    flipped = [whole[:n] + bytes([whole[n] ^ 4]) + whole[n + 1 :] for n in spots]
    for data in (b"my notes", whole[:-30], whole[:500], *flipped):
        saved.write_bytes(data)
        with pytest.raises(CubelineError, match="damaged, or is no checkpoint"):
            resume(saved)
        assert saved.read_bytes() == data


def test_progress_tells_what_is_proved_so_far_and_an_event_stops_it():
    stop, told = threading.Event(), []

    def progress(so_far):
        told.append(so_far.no_win_within)
        if len(told) == 3:
            stop.set()

    solution = solve(CAGE, max_plies=41, seconds=600, stop=stop, progress=progress)
    assert (solution.value, len(told)) == ("unknown", 3)
    assert told == sorted(told) and told[-1] <= solution.no_win_within


@pytest.mark.parametrize("start", [ONE_COLOUR, ONE_COLOUR.play("r2"), WINS[1]], ids=str)
def test_real_threads_find_a_valid_proof(start):
    solution = solve(start, seconds=600, threads=3, shortest=False, proof=True)
    assert solution.value == ("draw" if start.to_move == 2 else "win")
    assert proofs.check(solution.proof).valid


def test_two_threads_work_on_different_queries_and_keep_to_the_budget(monkeypatch):
    workers, run = set(), search._QubicMethod.run

    def noting(self, worker, nodes):
        workers.add((worker, threading.current_thread() is threading.main_thread()))
        run(self, worker, nodes)

    monkeypatch.setattr(search._QubicMethod, "run", noting)
    solution = solve(load("qubic").start(), max_nodes=3_000_000, threads=2, memory_mb=64)
    assert 3_000_000 <= solution.nodes < 3_100_000
    assert (0, False) in workers  # the other thread has led a search, and not just helped
