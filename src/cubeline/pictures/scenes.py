"""Whole pictures: a game with its players and how it stands, and a diagram for paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cubeline.i18n import Phrase, PlayerNumber, Text, listed, sentence
from cubeline.pictures import boards
from cubeline.pictures.canvas import CHARSET, Canvas, box
from cubeline.pictures.pieces import ACCENT, EDGE, GOLD, INK, PAGE, SOFT, TINT, WHITE, Painter
from cubeline.rules import Game, Position, rulebook
from cubeline.rules.base import EMPTY
from cubeline.rules.catalogue import preset_of
from cubeline.rules.wording import COLOURS, Names, describe_move

_WIDTH, _MARGIN = 780, 24
_INNER = _WIDTH - 2 * _MARGIN
_BOARDS_TOP = 58
_PLAYERS_TOP = _BOARDS_TOP + boards.SIDE + 12
_PLAYER_HEIGHT, _GAP = 36, 8
_LONGEST_NAME = 20


class _Seat(NamedTuple):
    name: str
    level: str | None


def scene(game: Game, names: Names | None, language: str, end: Position | None = None) -> Canvas:
    """The game as it stands, on its way to *end* if that is given."""
    rules, names = game.rules, _printable(names or Names(game.rules))
    across = 2 if rules.players in (2, 4) else 3
    foot = _PLAYERS_TOP + (_PLAYER_HEIGHT + _GAP) * -(-rules.players // across)
    title = Phrase(rulebook.read("catalogue")["games"][preset_of(rules)]["title"]).render(language)
    standing, detail = _standing(game, names, language), _last_move(game, language)
    canvas = Canvas(_WIDTH, foot + 62, f"{title}. {standing} {detail} {game.position}")
    canvas.draw(box(0, 0, canvas.width, canvas.height, 0), fill=PAGE)
    canvas.write(title, (_MARGIN, 38), 21, INK, bold=True, room=_INNER / 2)
    options = rules.name.partition(":")[2].replace(",", ", ")
    canvas.write(options or "cubeline", (_WIDTH - _MARGIN, 37), 13, SOFT, "end", room=_INNER / 2)

    before = game.positions[-2] if game.ply else game.position
    cells = zip(before.cells, game.position.cells, strict=True)
    fresh = frozenset(n for n, (was, now) in enumerate(cells) if now not in (was, EMPTY))
    if game.position.outcome() or game.position.last_twist == "flip":
        fresh = frozenset()  # which would hide the line, or ring nearly every cube
    painter = Painter(canvas, game.position, "".join(names.colours), fresh)
    with canvas.within((1, 0, 0, 1, _MARGIN, _BOARDS_TOP)):
        boards.draw_toy(painter, end or game.position, language)
    with canvas.within((1, 0, 0, 1, _WIDTH - boards.SIDE - 6, _BOARDS_TOP)):
        boards.draw_panels(painter, language)

    width = (_INNER + _GAP) / across - _GAP
    for player in rules.seats:
        row, column = divmod(player - 1, across)
        x, y = _MARGIN + (width + _GAP) * column, _PLAYERS_TOP + (_PLAYER_HEIGHT + _GAP) * row
        with canvas.within((1, 0, 0, 1, x, y)):
            _player(painter, game, player, _name(names, player, language), width)
    canvas.write(standing, (_MARGIN, foot + 20), 17, INK, bold=True, room=_INNER)
    canvas.write(detail, (_MARGIN, foot + 42), 14, SOFT, room=_INNER)
    return canvas


def each_scene(game: Game, names: Names | None, language: str) -> Iterator[Canvas]:
    """The start, and the game after each move. The last has any ending off the board."""
    so_far = Game(game.start)
    for move in game.moves:
        yield scene(so_far, names, language, game.position)
        so_far.play(move)
    yield scene(game, names, language)


def _printable(names: Names) -> Names:
    """A person whose name the font cannot spell goes by their number."""
    seats = []
    for seat in names.seats:
        name = seat.name if len(seat.name) <= _LONGEST_NAME else f"{seat.name[:_LONGEST_NAME]}…"
        is_spelt = name.isprintable() and name.encode(CHARSET, "replace").decode(CHARSET) == name
        seats.append(_Seat(name if is_spelt else "", seat.level))
    return replace(names, colours=names.colours or COLOURS, seats=seats, numbered=True)


def _name(names: Names, player: int, language: str) -> str:
    name = names.player(player)
    if isinstance(name, PlayerNumber):  # which has an article in French
        name = Text("Player {number}", number=player)
    said = name.render(language)
    return sentence(name, language)[: len(said)]  # with its capital, and no full stop


def _player(painter: Painter, game: Game, player: int, name: str, width: float) -> None:
    """A name, with each kind of piece that is theirs and how many of it they still hold."""
    canvas, outcome = painter.canvas, game.outcome()
    fill, edge = WHITE, EDGE
    if outcome and outcome.winner == player:
        fill, edge = "#fff4d1", GOLD
    elif not outcome and game.to_move == player:
        fill, edge = TINT, ACCENT
    canvas.draw(box(0, 0, width, _PLAYER_HEIGHT, 10), fill=fill, stroke=edge, width=1.5)
    held = game.position.pieces_left(player)
    kinds = [kind for kind, owner in game.rules.owners.items() if owner == player]
    pitch = 46 if held else 30
    first = width - pitch * len(kinds) + 6
    canvas.write(name, (12, 23), 14, INK, bold=True, room=max(first - 28, 30))
    for n, kind in enumerate(kinds):
        painter.piece(kind, first + pitch * n + 4, _PLAYER_HEIGHT / 2, 11)
        if held:
            canvas.write(str(held[kind]), (first + pitch * n + 19, 23), 13, SOFT)


def _standing(game: Game, names: Names, language: str) -> str:
    if not (outcome := game.outcome()):
        return sentence(Text("{player} is to move", player=names.player(game.to_move)), language)
    result = names.reword(outcome.text)
    return sentence(
        Text("{result} (our ruling)", result=result) if outcome.ours else result, language
    )


def _last_move(game: Game, language: str) -> str:
    said = []
    if game.ply:
        last = game.moves[-1]
        said.append(
            Text("move {ply}, {move}: {what}", ply=game.ply, move=last, what=describe_move(last))
        )
    if not game.outcome() and (barred := game.position.barred_moves()):
        said.append(Text("not allowed now: {moves}", moves=listed(barred)))
    return " ".join(sentence(text, language) for text in said)


def diagram(position: Position, language: str) -> Canvas:
    """The panels in one row, in black and white. The pieces of the player to move are black."""
    found = boards.panels(position.rules)
    canvas = Canvas(140 * len(found), 156, str(position))
    painter = Painter(canvas, position, COLOURS, mono=True)
    for n, panel in enumerate(found):
        with canvas.within((1, 0, 0, 1, 140 * n + 19, 20)):
            boards.draw_panel(painter, panel, 119, language)
    return canvas


def token(position: Position, kind: str) -> Canvas:
    """One piece as :func:`diagram` draws it, for a key."""
    canvas = Canvas(26, 26)
    Painter(canvas, position, COLOURS, mono=True).piece(kind, 13, 13, 12)
    return canvas
