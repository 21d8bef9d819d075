"""The warnings for young players, against positions worked out on paper."""

import pytest

from cubeline import load


def warned(client, game, moves="", language="en", **more):
    body = {"game": game, "moves": moves.split(), **more}
    found = client.post("/api/threats", json=body, headers={"accept-language": language}).json()
    names = load(game).cell_names
    return [(each["text"], " ".join(sorted(names[n] for n in each["cells"]))) for each in found]


@pytest.mark.parametrize(
    ("game", "moves", "cells"),
    [
        ("cage", "r1 b3 r1", ["D1 E1 U1"]),
        ("cage", "r1 b3 r1 g5", []),  # the mover's own line is no danger
        ("cage", "r1 b3 r1 g5 r1", []),  # nor is there any once the game is over
        ("qubic", "Aa1 Dd4 Ab1 Dd3 Ac1", ["Aa1 Ab1 Ac1 Ad1"]),
        ("score-four", "c1 a1 a1 b1 b1 c3 c1", []),  # Bd1 cannot be reached yet
        ("score-four", "c1 a1 a1 b1 b1 d1 c1", ["Ba1 Bb1 Bc1 Bd1"]),
        ("cage:players=3", "r1 b3 y5 r7 b3 y5", ["D3 E3 U3", "D5 E5 U5"]),
    ],
)
def test_the_others_wins_at_once_are_marked(client, game, moves, cells):
    assert [marked for _, marked in warned(client, game, moves)] == cells


def test_twists_that_make_the_same_line_are_one_warning(client):
    [(text, cells)] = warned(client, "cage", position="r/-/br/-/-/r/r/- 2 -")
    assert cells == "D6 D7 E3"
    assert "twist" in text


def test_a_warning_names_the_player_in_each_language(client):
    seats = [{"name": "Ada"}, {"name": "Bo"}]
    [(english, _)] = warned(client, "cage", "r1 b3 r1", seats=seats)
    [(french, _)] = warned(client, "cage", "r1 b3 r1", "fr", seats=seats)
    assert english.startswith("Watch out: red in slot 1 gives Ada three")
    assert french.startswith("Attention")
    assert "Ada" in french
