"""The message ``turn`` is put together from kept pieces, which must never be another game's."""

import json
import random

import pytest

from cubeline.rules import Game
from cubeline.server.rooms import offers
from cubeline.server.rooms.news import TurnNews

GAMES = [
    "cage",
    "cage:undo=layer,cubes=2+6",
    "cage:players=6,all-out=continue",
    "qubic:opening=restricted",
    "qubic:players=3,markers=4",
    "score-four",
    "turning",
    "ttt3d",
]


def positions(name):
    chance = random.Random(name)
    for _ in range(8):
        game = Game(name)
        while not game.outcome() and game.ply < 40:
            yield game.position
            game.play(chance.choice(game.legal_moves()))


@pytest.mark.parametrize("name", GAMES)
def test_it_offers_the_legal_moves_and_each_leads_where_the_rules_say(name):
    for position in positions(name):
        text = offers.turn(position, 7, "fr")
        turn = TurnNews.model_validate_json(text, strict=True)
        assert turn.model_dump(mode="json") == json.loads(text) and turn.revision == 7
        boards = {}
        for move, _, _, piece, landing in turn.drops:
            if landing is not None:
                boards[move] = position.cells[:landing] + piece + position.cells[landing + 1 :]
        for move, _, _, ways in turn.twists:
            ends = {end: position.cells[start] for start, _, end in ways}
            assert len(ends) == len(ways) == len(position.cells.replace(".", ""))
            boards[move] = "".join(ends.get(cell, ".") for cell in range(len(position.cells)))
        assert boards == {move: position.play(move).cells for move in position.legal_moves()}
        assert [option.move for option in turn.barred] == list(position.barred_moves())


def test_what_is_kept_for_the_cage_is_bounded():
    for name in GAMES[:3]:
        for position in positions(name):
            offers.turn(position, 1, "en")
    assert 50 < len(offers._halves) <= 2 * 4**4
