"""The numbered levels: in order, alike on every device, and named wherever a level is."""

import os
import subprocess
import sys
from dataclasses import astuple
from itertools import islice, pairwise
from typing import get_args

import pytest

from cubeline import CubelineError, Game, bots, load
from cubeline.app.views import Level
from cubeline.arena import Entrant
from cubeline.bots.ladder import SKILLS, rung
from cubeline.bots.ratings import RATINGS
from cubeline.rules.tactics import equivalent_moves
from cubeline.rules.wording import Names
from cubeline.session import Seat, read_seats, write_seats


def test_the_app_offers_every_level():
    assert tuple(f"level-{n}" for n in range(1, 13)) == bots.LADDER
    assert get_args(Level) == bots.LEVELS + bots.LADDER


def test_each_level_has_more_of_something_and_less_of_nothing(rules):
    for lower, higher in pairwise(rung(level, rules) for level in bots.LADDER):
        *gifts, noises = zip(astuple(lower), astuple(higher), strict=True)
        assert lower != higher
        assert all(less <= more for less, more in gifts)
        assert noises[0] >= noises[1]


def test_every_level_plays_a_legal_move_within_a_lower_budget(rules, walk):
    for level, position in zip(bots.LADDER, islice(walk(rules), 0, None, 3), strict=False):
        choice = bots.think(position, level, max_nodes=300, seed=1, proofs=False)
        assert choice.move in position.legal_moves()
        assert choice.nodes <= 300


@pytest.mark.parametrize("name", ["cage", "qubic", "score-four"])
def test_neither_the_clock_nor_threads_change_a_move(name, walk):
    position = next(islice(walk(load(name)), 5, None))
    devices = [{}, {"time_ms": 0}, {"clock_ms": 1}, {"threads": 4}, {"max_nodes": 10**12}]
    choices = [bots.think(position, "level-9", seed=3, **device) for device in devices]
    assert len({(choice.move, choice.nodes) for choice in choices}) == 1
    assert choices[0].nodes > 0


def test_the_order_of_hashes_changes_no_game():
    script = """
from cubeline import Game, bots
for name in ("cage", "qubic", "score-four"):
    game = Game(name)
    while not game.outcome():
        print(game.play(bots.choose(game, bots.LADDER[game.ply % 10], seed=1)))
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert one == other
    assert len(one.split()) > 20


@pytest.mark.parametrize("name", SKILLS)
def test_every_level_has_a_rating_in_its_order(name):
    assert RATINGS[name].keys() == {*bots.LEVELS, *bots.LADDER}
    for levels in (bots.LEVELS, bots.LADDER, ("level-1", "child")):
        assert all(RATINGS[name][a] < RATINGS[name][b] for a, b in pairwise(levels))


def test_an_opening_is_varied_only_if_that_is_wanted():
    def replies(**options):
        game = Game("qubic", "Aa1 Bb2 Ad4")
        alike = equivalent_moves(game.position)
        moves = (bots.choose(game, "strong", max_nodes=10**6, seed=n, **options) for n in range(16))
        return {alike[move] for move in moves}

    assert len(replies()) > len(replies(varied=False))


def test_the_top_level_keeps_to_its_nodes_with_three_players():
    game = Game("score-four:players=3")
    assert 0 < bots.think(game, "level-12", seed=1).nodes <= rung("level-12", game.rules).nodes


def test_only_the_top_level_follows_a_proof():
    assert [level for level in bots.LADDER if bots.has_proof(Game("cage"), level)] == ["level-12"]


@pytest.mark.parametrize("level", ["strong", "level-10"])
def test_a_corner_drop_is_not_stacked_on(level):
    """That loses in 7, as ``cubeline solve cage --moves "r1 b1"`` proves."""
    replies = {bots.choose(Game("cage", "r1"), level, max_nodes=60_000, seed=n) for n in range(12)}
    assert len(replies) > 3
    assert not replies & {"b1", "g1", "w1"}


@pytest.mark.parametrize(
    ("word", "hint"),
    [
        ("level 7", "did you mean level-7"),
        ("7", "did you mean level-7"),
        ("level-07", "did you mean level-7"),
        ("level-13", "from level-1 to level-12"),
        ("level-0", "from level-1 to level-12"),
        ("zzz", "expert, level-1…level-12"),
    ],
)
def test_a_near_miss_is_pointed_to_the_ladder(word, hint):
    with pytest.raises(CubelineError, match=hint):
        bots.choose(Game("cage"), word)


def test_a_match_and_a_record_take_a_numbered_level():
    assert Entrant.parse("Level-10:nodes=50").words == ("level-10",)
    seats, tags = [Seat("Ada"), Seat(level="level-10")], {}
    write_seats(tags, seats)
    assert read_seats(tags, Game("cage")) == seats
    assert read_seats({"Player2": "cubeline level-10"}, Game("cage"))[1] == seats[1]


def test_a_sentence_names_a_numbered_level():
    names = Names(load("cage"), seats=(Seat(), Seat(level="level-4")))
    assert str(names.player(2)) == "the Level 4 computer"
    assert names.player(2).render("fr") == "l’ordi niveau 4"
