"""Solving by parts, against retrograde analysis. Real workers are in ``tests/workers``."""

import pickle
import random
import threading
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice

import pytest

from cubeline import CubelineError, Game, load, proofs
from cubeline.analysis import solve, solve_moves
from cubeline.solver import split_graph, splitting
from tests.solver.test_search import CASES, assert_sound, sample, truth

SOME = [CASES[n] for n in (0, 1, 2, 6, 7, 8, 10, 11, 12)]
each_case = pytest.mark.parametrize("case", SOME, ids=[case[0] for case in SOME])
SMALL = {"memory_mb": 16, "max_nodes": 50_000_000}


class Shuffling:
    """A crew in this process, whose workers finish in a random order."""

    def __init__(self, workers):
        self._workers, self._rng = workers, random.Random(workers)

    def spread(self, function, tasks, *, stop):
        tasks, flying = enumerate(tasks), []
        while not (stop and stop.is_set()):
            flying += islice(tasks, self._workers - len(flying))
            if not flying:
                return
            index, task = flying.pop(self._rng.randrange(len(flying)))
            yield index, pickle.loads(pickle.dumps(function(task)))


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(
        splitting, "WorkerPool", lambda workers, _: nullcontext(Shuffling(workers or 3))
    )
    # So that these small games take several rounds, and needless tasks are dropped at once.
    monkeypatch.setattr(splitting, "_FIRST_NODES", 200)
    monkeypatch.setattr(splitting, "_NODES_AN_EDGE", 1)


def assert_valid(proof):
    verdict = proofs.check(proofs.loads(proofs.dumps(proof)))
    assert verdict.valid, verdict.reason


@each_case
def test_values_lengths_moves_and_proofs_are_those_of_retrograde_analysis(case):
    player, values = truth(case)
    for number, position in enumerate(sample(case, 7)):
        split, true = 1 + number % 3, values[position]
        found = solve(position, player=player, split=split, shortest=True, proof=True, **SMALL)
        assert (found.value, found.plies, found.shortest) == (*true, true.plies is not None)
        assert_sound(found, true)
        if not position.outcome():
            assert values[position.play(found.best)] == (true.value, true.plies and true.plies - 1)
        assert (found.proof.position, found.proof.claim) == (position, true.value)
        assert_valid(found.proof)


@each_case
def test_out_of_nodes_or_plies_it_claims_only_what_is_true(case):
    player, values = truth(case)
    for number, position in enumerate(sample(case, 5)):
        true, plies = values[position], 2 + number
        short = solve(position, player=player, split=2, max_nodes=3000, memory_mb=16, proof=True)
        assert_sound(short, true)
        assert (short.proof is None) == (short.can_win is short.can_lose is None)
        if short.proof:
            assert_valid(short.proof)
        near = solve(position, player=player, split=2, max_plies=plies, **SMALL)
        assert_sound(near, true)
        if true.plies is not None and true.plies <= plies:
            assert (near.value, near.plies) == true
        elif near.value == "unknown":
            assert min(near.no_win_within, near.no_loss_within) >= plies


def test_a_cycle_within_the_split_wins_for_nobody():
    """Split to the very end, there is no leaf: the value rests on the graph's cycles alone."""
    start = load("cage:colours=1,cubes=1").start().play("r1").play("D")
    whole = split_graph.SplitGraph([start], 1, 8)
    assert not whole.leaves
    assert any(edge.node == 0 for edges in whole.edges.values() for edge in edges)
    found = solve(start, split=8, proof=True, **SMALL)
    assert (found.value, found.nodes) == ("draw", 0)  # nobody has three cubes
    assert_valid(found.proof)


@pytest.mark.parametrize("case", SOME[:5], ids=[case[0] for case in SOME[:5]])
@pytest.mark.parametrize("split", [1, 2])
def test_each_move(case, split):
    player, values = truth(case)
    ours = [p for p in sample(case, 8) if p.to_move == player and not p.outcome()]
    for position in ours[:2]:
        found = solve_moves(position, split=split, shortest=True, **SMALL)
        assert list(found) == position.legal_moves()
        for move, solution in found.items():
            true = values[after := position.play(move)]
            assert solution.value == true.value
            assert solution.plies == (None if true.plies is None else true.plies + 1)
            if not after.outcome():
                assert values[after.play(solution.best)].value == true.value


@pytest.mark.parametrize("nodes", [20_000, 50_000_000])
def test_the_workers_change_nothing(nodes):
    start = load("cage:colours=1,cubes=3+1").start()
    one, *others = (
        replace(solve(start, workers=n, max_nodes=nodes, memory_mb=16, proof=True), seconds=0)
        for n in (1, 2, 50)
    )
    assert others == [one, one]
    assert 0 < one.nodes <= 1.1 * nodes


def test_the_provers_strategies_are_grafted_too():
    game = Game("qubic", ["Aa1", "Ab2", "Ad1", "Cb1", "Bb2", "Dc1"])
    found = solve(game, split=1, shortest=False, proof=True, **SMALL)
    assert found.value == "win"
    assert_valid(found.proof)


@pytest.mark.parametrize("limit", ["proofs.files.MAX_LINES", "engine.solver.driver.MAX_POSITIONS"])
def test_a_proof_that_is_too_large_as_a_whole_or_in_a_part_says_so(limit, monkeypatch):
    monkeypatch.setattr(f"cubeline.{limit}", 2)
    found = solve(load("ttt3d").start(), split=1, proof=True, **SMALL)
    assert (found.value, found.proof) == ("win", None)
    assert "over 2 positions" in str(found.too_large)


def test_a_stopped_search_resumes_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr("cubeline.solver.api._REPORT_SECONDS", 0)
    start, stop = load("cage:colours=1,cubes=3+1").start(), threading.Event()
    options = {"split": 3, "shortest": False, "checkpoint": tmp_path / "saved", **SMALL}

    def part_way(so_far):
        if so_far.nodes > 2000:
            stop.set()

    first = solve(start, stop=stop, progress=part_way, **options)
    assert first.value == "unknown"
    second = solve(start, **options)
    third = solve(start, proof=True, workers=7, **options)
    assert first.nodes < second.nodes == third.nodes
    assert third.proof.claim == "win"
    assert_valid(third.proof)
    for other in ({"split": 2}, {"split": None}):
        with pytest.raises(CubelineError, match="another search"):
            solve(start, **options | other)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"workers": 0}, "number of workers is from 1"),
        ({"split": 9}, "from 1 to 8"),
        ({"workers": 2, "threads": 2}, "choose one"),
        ({"split": 3}, "over 100 positions"),
    ],
)
def test_bad_options(options, why, monkeypatch):
    monkeypatch.setattr(split_graph, "MOST_NODES", 100)
    with pytest.raises(CubelineError, match=why):
        solve(load("cage").start(), **options)
