"""The prover against exhaustive analysis, and its strategies against the checker."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice

import pytest

from cubeline import Position, load
from cubeline.engine.prover import Prover, prepare, serves
from cubeline.proofs import Proof, check
from tests.solver.retrograde import analyse, late_position

NO_TABLE, TINY, LARGE = 0, 2000, 8 << 20

#: Games, and numbers of pieces from which they can be analysed in a moment.
LATE = [
    ("qubic", 57),
    ("score-four", 54),
    ("score-four:markers=12", 21),
    ("qubic:markers=25", 48),
]


@pytest.fixture(scope="module", autouse=True)
def _compiled() -> None:
    prepare()


def solved(position: Position, attacker: int, memory=LARGE, threads=1, nodes=20_000) -> Prover:
    prover = Prover(position, attacker, memory_bytes=memory, threads=threads)

    def work(worker: int) -> None:
        while prover.status == "open":
            prover.run(worker, nodes)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, range(threads)))
    return prover


def assert_checks(position: Position, attacker: int, prover: Prover) -> None:
    strategy = prover.strategy(lambda: True)
    if prover.status == "proved":
        claim = {"claim": "win", "plies": prover.plies, "ours": strategy}
    else:
        claim = {"claim": "no-win", "theirs": strategy}
    verdict = check(Proof(position=position, player=attacker, **claim))
    assert verdict.valid, (str(position), verdict.reason)


def after(game: str, moves: str) -> Position:
    position = load(game).start()
    for move in moves.split():
        position = position.play(move)
    return position


@cache
def analysed(game: str, pieces: int, seed: int):
    return analyse(late_position(game, pieces, seed), 1)


def test_it_serves_two_players_on_four_by_four_by_four() -> None:
    assert all(serves(load(game)) for game in ("qubic", "q4", "score-four", "turning", "4tec"))
    assert not any(serves(load(g)) for g in ("cage", "ttt3d", "qubic:players=3", "qubic:line=3"))


@pytest.mark.parametrize("memory", [NO_TABLE, TINY, LARGE])
@pytest.mark.parametrize(("game", "pieces"), LATE)
def test_late_positions_have_their_exhaustive_values(game: str, pieces: int, memory: int) -> None:
    seen = set()
    for seed in range(3):
        values = analysed(game, pieces, seed)
        for position, (value, plies) in islice(values.items(), 0, 120, 4):
            for attacker, wins in ((1, "win"), (2, "loss")):
                prover = solved(position, attacker, memory)
                seen.add(prover.status)
                assert prover.status == ("proved" if value == wins else "disproved"), str(position)
                assert value != wins or prover.plies >= plies
                meets_aim = (value == wins) == (position.to_move == attacker)
                assert (prover.move is not None) == (meets_aim and not position.outcome())
                if prover.move:
                    assert (values[position.play(prover.move)].value == wins) == (value == wins)
                assert_checks(position, attacker, prover)
    assert seen == {"proved", "disproved"}
