"""Games as the API shows them."""

import re
from functools import cache

from cubeline.bots import LEVELS
from cubeline.rules import Game, GridRules, Move, Outcome, Position, Rules, load
from cubeline.rules.base import EMPTY
from cubeline.rules.catalogue import preset_of
from cubeline.server import models
from cubeline.server.limits import MAX_NAME
from cubeline.storage.seats import Seat
from cubeline.storage.shelf import Shelf
from cubeline.storage.sitting import Sitting
from cubeline.storage.summary import Summary
from cubeline.text import sentence

_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # an imported name may hold these


def game(sitting: Sitting, language: str, game_id: str | None, revision: int) -> models.Game:
    """A game with every move so far, and every move that might come next."""
    played, outcome = sitting.game, sitting.game.outcome()
    positions = played.positions
    steps = [step(positions[ply], m, positions[ply + 1]) for ply, m in enumerate(played.moves)]
    if steps and outcome and outcome.rule:  # it ended on the board
        steps[-1].outcome = _outcome(outcome)
    return models.Game(
        id=game_id,
        revision=revision,
        board=board(played.rules, sitting.colours),
        seats=[_seat(seat) for seat in sitting.seats],
        start=_state(played.start),
        steps=steps,
        now=_state(played.position),
        options=[] if outcome else _options(played.copy(), language),
        outcome=_outcome(outcome),
        can_undo=game_id is not None and sitting.can_undo,
        can_redo=bool(sitting.undone),
    )


def summary(stored: Summary) -> models.Summary:
    """A game in a list."""
    return models.Summary(
        id=stored.id,
        board=board(load(stored.game), stored.colours),
        seats=[_seat(seat) for seat in stored.seats],
        cells=stored.cells,
        plies=stored.plies,
        to_move=stored.to_move,
        outcome=_outcome(stored.outcome),
        updated=stored.updated,
    )


def library(shelf: Shelf, offset: int, limit: int) -> models.Library:
    """A page of an owner's games, and their score against each level that they have played."""
    scores = shelf.scores()
    return models.Library(
        games=[summary(stored) for stored in shelf.summaries(offset, limit)],
        total=shelf.count(),
        scores=[
            models.Score.model_validate(
                {"level": level, "wins": n["win"], "draws": n["draw"], "losses": n["loss"]}
            )
            for level in LEVELS
            if (n := scores.get(level))
        ],
    )


def _seat(seat: Seat) -> models.Seat:
    name = seat.name if len(seat.name) <= MAX_NAME else seat.name[: MAX_NAME - 1] + "…"
    return models.Seat.model_validate({"name": _NOT_TEXT.sub("\ufffd", name), "level": seat.level})


def board(rules: Rules, colours: str) -> models.Board:
    """What is needed to draw a game. *colours* are a grid game's, by seat."""
    grid = rules if isinstance(rules, GridRules) else None
    return models.Board(
        game=rules.name,
        preset=preset_of(rules),
        family=rules.family,
        size=len(rules.cell_names) // rules.layer_size,
        line=len(rules.lines[0]),
        gravity=grid.gravity if grid else True,
        turning=grid.turning if grid else True,
        cell_names=list(rules.cell_names),
        pieces=[
            models.Piece.model_validate(
                {"key": key, "player": player, "colour": colours[player - 1] if grid else key}
            )
            for key, player in rules.owners.items()
        ],
    )


def _outcome(outcome: Outcome | None) -> models.Outcome | None:
    if outcome is None:
        return None
    return models.Outcome(
        winner=outcome.winner,
        reason=outcome.reason,
        lines=[list(line) for line in outcome.lines],
        rule=outcome.rule,
        ours=outcome.ours,
    )


def _state(position: Position) -> models.State:
    return models.State(
        position=str(position), cells=position.cells, to_move=position.to_move, left=left(position)
    )


def left(position: Position) -> dict[str, int] | None:
    """Everyone's pieces in hand, unless they are unlimited."""
    held: dict[str, int] = {}
    for player in range(1, position.rules.players + 1):
        held |= position.pieces_left(player) or {}
    return held or None


def _options(trial: Game, language: str) -> list[models.Option]:
    """Each move is tried in the game, not just the position, so that a repetition shows."""
    before, options = trial.position, []
    for move in trial.rules.moves:
        if move.colour and trial.rules.owners.get(move.colour) != before.to_move:
            continue
        option = models.Option(
            move=move,
            kind=move.kind,
            target=move.target if move.adds_piece else None,
            piece=(move.colour or str(before.to_move)) if move.adds_piece else None,
            step=None,
            refusal=None,
        )
        if refusal := before.refusal(move):
            reason = sentence(refusal.reason, language)
            option.refusal = models.Refusal(reason=reason, rule=refusal.rule, ours=refusal.ours)
        else:
            trial.play(move)
            option.step = step(before, move, trial.position, trial.outcome())
            trial.undo()
        options.append(option)
    return options


def step(
    before: Position, move: Move, after: Position, outcome: Outcome | None = None
) -> models.Step:
    """What *move* does."""
    return models.Step(
        move=move,
        kind=move.kind,
        player=before.to_move,
        landing=before.landing(move),
        quarter_turns=_quarter_turns(move, before.rules) if move.kind in ("twist", "turn") else [],
        paths=[] if move.adds_piece else _paths(before, move, after),
        cells=after.cells,
        left=left(after),
        outcome=_outcome(outcome),
    )


def _quarter_turns(move: Move, rules: Rules) -> list[int]:
    """Told by where each layer's first cell goes: clockwise, slot 1 goes to 3, and a1 to a4."""
    area = rules.layer_size
    clockwise = area - rules.size if isinstance(rules, GridRules) else 2
    return [{0: 0, clockwise: 1}.get(cell % area, -1) for cell in move.carries[::area]]


def _paths(before: Position, move: Move, after: Position) -> list[models.Path]:
    """Pieces that fall keep their column and their order in it, which tells where each ends."""
    area = before.rules.layer_size
    starts = [cell for cell, piece in enumerate(before.cells) if piece != EMPTY]
    ends = [cell for cell, piece in enumerate(after.cells) if piece != EMPTY]
    carried = [move.carries[cell] for cell in starts]

    def by_column(cells: list[int]) -> list[int]:
        return sorted(sorted(cells), key=area.__rmod__)

    end = dict(zip(by_column(carried), by_column(ends), strict=True))
    return [_path(start, to, end[to]) for start, to in zip(starts, carried, strict=True)]


@cache
def _path(start: int, carried: int, end: int) -> models.Path:
    """There are few different paths, and a long game repeats them endlessly."""
    return models.Path(start=start, carried=carried, end=end)
