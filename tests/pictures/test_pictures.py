"""Pictures, read back by Pillow, resvg and an XML parser, none of which helps to write them."""

import io
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageSequence

from cubeline import CubelineError, Game, pictures
from cubeline.pictures import boards, raster
from cubeline.pictures.pieces import LOOKS
from cubeline.rules import CATALOGUE, load
from cubeline.rules.wording import Names
from cubeline.session import Seat

GAMES = [f"{entry.name}:players={n}" for entry in CATALOGUE if entry.playable for n in range(2, 7)]
RED, BLUE = (0xDC, 0x34, 0x40), (0x24, 0x68, 0xE0)


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def words(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall("{*}text")]


@pytest.mark.parametrize("name", GAMES)
def test_every_cell_is_on_a_panel_under_its_own_name(name):
    rules, seen = load(name), set()
    for n, panel in enumerate(boards.panels(rules)):
        for row, cells in zip(panel.rows, panel.cells, strict=True):
            for column, cell in zip(panel.columns, cells, strict=True):
                marked = row + column if rules.gravity else "ABCDE"[n] + column + row
                assert rules.cell_names[cell] == marked
                seen.add(cell)
    assert len(seen) == len(rules.cell_names)
    game, rng = Game(rules), random.Random(name)
    for _ in range(rules.players):
        game.play(rng.choice([move for move in game.legal_moves() if move.adds_piece]))
    assert f"Player {rules.players}" in words(pictures.svg(game))


def test_the_colours_are_those_of_the_page():
    page = (Path(__file__).parents[2] / "web/src/ui/pieces.tsx").read_text("utf-8")
    found = re.findall(r"(\w): \{\s+fill: '(#\w+)',\s+ink: '(#\w+)'", page)
    assert {key: (fill, ink) for key, fill, ink in found} == {k: v[:2] for k, v in LOOKS.items()}


def test_the_png_is_the_svg_in_pixels():
    game = Game("cage", "r1 b5 y3 E")
    png = pixels(pictures.png(game)).astype(int)
    svg = pixels(resvg_py.svg_to_bytes(svg_string=pictures.svg(game), zoom=2))
    assert png.shape == svg.shape == (1072, 1560, 3)
    assert (abs(png - svg).max(axis=2) > 60).mean() < 0.02  # the letters, whose fonts differ


def test_a_gif_shows_each_move_in_turn():
    game = Game("qubic", "Aa1 Dd4")
    file = Image.open(io.BytesIO(pictures.gif(game)))
    frames = [
        (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.all_frames(file)
    ]
    assert [duration for _, duration in frames] == [1000, 1000, 4000]
    assert file.info["loop"] == 0
    shown = [[(f[:420] == c).all(axis=2).sum() > 100 for c in (RED, BLUE)] for f, _ in frames]
    assert shown == [[False, False], [True, False], [True, True]]


@pytest.mark.parametrize("seed", range(4))
def test_a_gif_of_few_colours_is_exact(seed):
    rng = np.random.default_rng(seed)
    palette = rng.integers(0, 256, (255, 3), np.uint8)
    first = palette[rng.integers(0, [255, 2, 9, 1][seed], (97, 131))]
    second = np.where(rng.random((97, 131, 1)) < 0.02, palette[5], first)
    frames = [first, second, second]
    data = b"".join(raster.gif((frame, 100) for frame in frames))
    found = ImageSequence.all_frames(Image.open(io.BytesIO(data)), lambda f: f.convert("RGB"))
    assert np.array_equal(np.array(found), np.array(frames))


def test_names_stay_text_and_the_result_is_said():
    game = Game("cage", "r1 b3 r1 g5 r1")
    names = Names(game.rules, seats=[Seat("<b>zoé & (co)"), Seat("小明")])
    said = words(pictures.svg(game, names))
    assert {"<b>zoé & (co)", "Player 2", "<b>zoé & (co) wins with a line."} <= set(said)
    assert "Move 5, r1: red in slot 1." in said
    assert "Joueur 2" in " ".join(words(pictures.svg(game, names, "fr"))).title()


def test_positions_and_games_draw_themselves_in_a_notebook():
    game = Game("cage", "r1 U")
    assert "Not allowed now: U' and Dw'." in words(game.position._repr_svg_())
    assert any(line.startswith("Move 2, U: a twist") for line in words(game._repr_svg_()))


def test_a_game_too_long_for_a_gif_is_refused():
    with pytest.raises(CubelineError, match="at most 500 moves, and this game has 504"):
        pictures.gif(Game("cage:repetition=off", ["U", "E"] * 252))
