"""``cubeline solve``."""

from pathlib import Path

import pytest

from cubeline.bench import reach

DRAWN = "cage:colours=1,all-out=continue,undo=layer,cubes=3+2"


def test_a_win_and_its_proof(cli):
    done = cli("solve ttt3d --proof a.proof --json")
    expected = {"value": "win", "plies": 7, "shortest": True, "best": "Bb2", "no_win_within": 6}
    assert (done.status, done.err) == (0, "")
    assert done.json.items() >= (expected | {"proof": "a.proof", "claim": "win"}).items()
    assert done.json.keys() >= {"no_loss_within", "nodes", "seconds"}
    assert cli("check-proof a.proof --json").json["valid"]
    assert "Player 1: win in 7 plies.\nBest move: Bb2\n" in cli("solve ttt3d").out


def test_a_loss_and_a_draw(cli):
    assert "Player 2: loss in 6 plies." in cli("solve ttt3d --moves Bb2").out
    assert "Player 1: draw." in cli(f"solve {DRAWN} --proof a.proof").out
    assert cli("check-proof a.proof --json").json["claim"] == "draw"


def test_out_of_budget_it_is_unknown_and_nothing_is_certified(cli):
    done = cli("solve cage --max-plies 7 --proof a.proof --json")
    expected = {"value": "unknown", "plies": None, "no_win_within": 8, "no_loss_within": 7}
    assert done.json.items() >= (expected | {"best": None, "proof": None}).items()
    said = cli("solve cage --nodes 5000 --proof a.proof").out
    assert "unknown" in said and "unchecked" in said and "draw" not in said
    assert not Path("a.proof").exists()


@pytest.mark.parametrize(
    ("limit", "game"),
    [
        ("driver.MAX_POSITIONS", "ttt3d"),
        ("qubic.driver.MOST_POSITIONS", "qubic --moves 'Aa1 Ab1 Ad4 Ac2'"),
        ("score_four.driver.MOST_POSITIONS", f"score-four --position '{reach.games()[5][30]}'"),
    ],
    ids=["ttt3d", "qubic", "score-four"],
)
def test_a_proof_that_is_too_large_is_explained_and_the_value_kept(cli, monkeypatch, limit, game):
    command = f"solve {game} --any-win --nodes 50000000"
    value = cli(f"{command} --json").json["value"]
    monkeypatch.setattr(f"cubeline.engine.solver.{limit}", 1)
    said = " ".join(cli(f"{command} --proof a.proof").out.split())
    assert "No proof was written: the proof has over 1 positions, too many" in said
    done = cli(f"{command} --proof a.proof --json")
    assert (done.status, done.json["proof"]) == (0, None)
    assert done.json["value"] == value != "unknown"
    assert "too many to write" in done.err
    assert not Path("a.proof").exists()


def test_a_node_budget_gives_the_same_result_every_time(cli):
    first, again = (cli("solve cage --nodes 300000 --json").json for _ in range(2))
    assert first | {"seconds": 0} == again | {"seconds": 0}


def test_three_players(cli):
    done = cli("solve ttt3d:players=3 --moves 'Aa1 Bb2 Cc3 Ab1 Ba1 Cc1'")
    assert "Player 1, against all the others: win in 1 ply." in done.out
    assert "Player 2 cannot force a win" in cli("solve ttt3d:players=3 --player 2").out


def test_each_move(cli):
    found = {row["move"]: row["value"] for row in cli("solve ttt3d --each-move --json").json}
    assert len(found) == 27
    assert found == dict.fromkeys(found, "loss") | {"Bb2": "win"}  # the centre wins for its taker
    assert "Win in 7 plies\n  Bb2\n" in cli("solve ttt3d --each-move").out


@pytest.mark.parametrize("more", ["", "--each-move"])
def test_a_finished_game(cli, more):
    assert "The game is over" in cli(f"solve cage --moves 'r1 b3 r1 g5 r1' {more}").out


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("--seconds nan", "time in seconds"),
        ("--seconds -1", "time in seconds"),
        ("--nodes 0", "node budget"),
        ("--max-plies 9999", "number of plies"),
        ("--threads 0", "number of threads"),
        ("--memory-mb 999999999", "memory in MB"),
        ("--player 3", "players 1 to 2, not 3"),
        ("--each-move --proof a", "--each-move takes no"),
        ("--proof no/a", "folder does not exist"),
        ("--proof .", "a folder"),
        ("--checkpoint no/a", "folder does not exist"),
        ("--proof a --checkpoint ./a", "a file each"),
    ],
)
def test_bad_options_are_refused_before_the_search(cli, options, why):
    done = cli(f"solve cage {options}")
    assert (done.status, done.out) == (2, "")
    assert why in done.err
