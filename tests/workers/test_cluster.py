"""On a real Dask cluster, with a worker killed part-way, nothing is lost or counted twice."""

import shutil
import socket
from pathlib import Path

import psutil
import pytest

from cubeline import puzzles
from cubeline.bench import reach
from cubeline.engine.search import baseline
from cubeline.workers import WorkerPool, WorkersError, cluster, spread
from tests.workers import jobs
from tests.workers.conftest import ROOT


def test_the_cluster_listens_only_on_the_loopback_address(dask):
    parents = [psutil.Process(process.pid) for process in dask.processes]
    everyone = [each for parent in parents for each in (parent, *parent.children(recursive=True))]
    sockets = [each for process in everyone for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_equal_tasks_are_each_run_and_may_start_processes(dask, tmp_path):
    with WorkerPool(scheduler=dask.address) as crew:
        results = sorted(crew.spread(jobs.counted, [tmp_path / "runs"] * 12))
        assert list(crew.spread(jobs.with_children, [7])) == [(0, (-7, b"7\n"))]
        with pytest.raises(ValueError, match="seven"):
            list(crew.spread(int, ["seven"]))
        assert list(crew.spread(jobs.die_once, [(3, tmp_path / "died")])) == [(0, 3)]
        children = {pid for _, (pid, _) in crew.spread(jobs.identity, range(8))}
    assert results == [(n, None) for n in range(12)]
    assert (tmp_path / "runs").read_text() == "." * 12
    jobs.until(lambda: not any(map(jobs.running, children)))


def test_stop_ends_the_tasks_on_the_workers(dask, tmp_path):
    stop = jobs.stop_at(tmp_path, 4)
    assert list(spread(jobs.forever, [tmp_path] * 9, scheduler=dask.address, stop=stop)) == []
    jobs.until(lambda: not any(map(jobs.running, jobs.noted(tmp_path))))
    jobs.until(lambda: not any(dask.client.processing().values()))


def test_a_match(cli, dask, casualty):
    command = "match cage child random --games 200 --seed 3 --json"
    alone = cli(f"{command} --workers 1 --save alone.txt").json
    with casualty(6):
        assert cli(f"{command} --scheduler {dask.address} --save spread.txt").json == alone
    assert Path("spread.txt").read_text() == Path("alone.txt").read_text()
    assert Path("spread.txt").read_text().count("[Game ") == 200


def test_a_bot_that_follows_hash_order_plays_the_same_games(cli, dask, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "77")  # and Dask gives its workers 6640
    Path("hashed.py").write_text("def play(game):\n    return next(iter(set(game.legal_moves())))")
    command = "match qubic hashed:play random --games 2 --timeout 60"
    cli(f"{command} --workers 1 --save alone.txt")
    cli(f"{command} --scheduler {dask.address} --save spread.txt")
    assert Path("spread.txt").read_text() == Path("alone.txt").read_text()
    assert "forfeit" not in Path("alone.txt").read_text()
    assert list(spread(hash, ["a"], scheduler=dask.address)) == list(spread(hash, ["a"], workers=1))


@pytest.mark.thorough
def test_puzzles(cli, dask, casualty):
    with casualty(5):
        cli(f"puzzles qubic --seeds 7 --scheduler {dask.address} --output made.json")
    cli("puzzles qubic --seeds 7 --workers 1 --output alone.json")
    wanted = puzzles.read("alone.json")
    assert wanted and puzzles.read("made.json") == wanted


def test_a_proof(cli, dask, casualty):
    command = "solve cage:colours=1,cubes=3+1 --split 3 --nodes 50000000 --json"
    alone = cli(f"{command} --workers 1 --proof alone.proof").json
    with casualty(5):
        found = cli(f"{command} --scheduler {dask.address} --proof spread.proof").json
    assert found | {"seconds": 0, "proof": ""} == alone | {"seconds": 0, "proof": ""}
    assert (found["value"], found["plies"], found["shortest"]) == ("win", 9, True)  # retrograde.py
    assert Path("spread.proof").read_bytes() == Path("alone.proof").read_bytes()
    assert cli("check-proof spread.proof --json").json["valid"]


@pytest.mark.thorough
def test_score_four_resumes_from_its_checkpoint(cli, dask):
    position = reach.games()[1][26]
    plies, _ = baseline.solve(position, 10**7)
    command = f"solve score-four --position '{position}' --any-win --split 2 --memory-mb 32 --json"
    job = f"{command} --checkpoint saved --scheduler {dask.address}"
    first = cli(f"{job} --nodes 200").json
    second = cli(f"{job} --nodes 50000000").json
    third = cli(f"{job} --nodes 1 --proof found.proof").json  # too few to solve it afresh
    assert first["value"] == "unknown"
    assert second["value"] == third["value"] == ("win" if plies > 0 else "loss")
    assert 0 < first["nodes"] < second["nodes"] == third["nodes"]
    assert cli("check-proof found.proof --json").json["valid"]


def test_a_scheduler_that_does_not_answer_is_refused(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{ours.getsockname()[1]}"
        for _ in ("refusing", "silent"):
            result = cli(f"puzzles --scheduler {address}")
            assert result.status == 2
            assert f'cannot use the scheduler at "{address}": nothing answers' in result.err
            ours.listen()


@pytest.mark.parametrize("address", ["", "pigeon://127.0.0.1:0", "tcp://127.0.0.1:port"])
def test_a_bad_address_is_refused(address, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with pytest.raises(WorkersError, match="cannot use the scheduler"):
        WorkerPool(scheduler=address)


@pytest.mark.thorough
def test_a_cluster_that_is_empty_or_out_of_date_or_gone(empty, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "EMPTY_SECONDS", 0.1)
        with pytest.raises(WorkersError, match="has had no worker"):
            list(spread(abs, [1], scheduler=empty.address))

    other = tmp_path / "other" / "cubeline"
    shutil.copytree(ROOT / "src" / "cubeline", other, ignore=shutil.ignore_patterns("static"))
    with WorkerPool(scheduler=empty.address) as crew:  # its check comes before the workers do
        for file, why in (("extra.py", "install the same"), ("__init__.py", "cannot import")):
            (other / file).write_text("raise ImportError")
            worker = empty.start_worker("--no-nanny", path=[other.parent])
            empty.workers(1)
            with pytest.raises(WorkersError, match=why):
                WorkerPool(scheduler=empty.address)
            with pytest.raises(WorkersError, match=why):
                list(crew.spread(abs, [1]))
            empty.stop(worker)
            empty.workers(0)

        def tasks():
            yield 1
            empty.client.close()
            empty.stop(empty.scheduler)

        with pytest.raises(WorkersError, match="lost the scheduler"):
            list(crew.spread(abs, tasks()))
