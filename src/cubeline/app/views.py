"""The reply models that show games, and making them. Other subjects have their own.

Players count from 1. A cell is an index into ``cells``. Sentences are in the user's language.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache
from operator import not_
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from cubeline.app.pacing import in_slices
from cubeline.i18n import Text, sentence
from cubeline.links import codes
from cubeline.links.turns import LinkGame, Stage
from cubeline.rules import Game, GridRules, Move, Outcome, Position, Rules, load
from cubeline.rules.catalogue import preset_of
from cubeline.rules.move import MoveKind
from cubeline.rules.outcome import Leaving, Reason
from cubeline.rules.tactics import Threat, threats
from cubeline.rules.wording import Names, Wording, shown_name
from cubeline.session import GameSession, Player, Unrated
from cubeline.storage.games import GameSummary

Level = Literal[
    "random", "child", "casual", "strong", "expert",
    "level-1", "level-2", "level-3", "level-4", "level-5", "level-6",
    "level-7", "level-8", "level-9", "level-10", "level-11", "level-12",
]  # fmt: skip
Colour = Literal["r", "o", "y", "b", "g", "w"]

_LOCKED = "It is a copy of a room's game, and cannot be changed."
_BY_LINK = "Sent only for a game that is played by link."


class View(BaseModel):
    """A reply. A field that is itself a view may be given as any object with its attributes."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def of(cls, source: object, **given: object) -> Self:
        """The view of *source*. A field that is not *given* is its attribute of the same name."""
        copied = {name: getattr(source, name) for name in cls.model_fields if name not in given}
        return cls.model_validate(copied | given)


class Problem(BaseModel):
    """The body of every 4xx and 5xx response."""

    message: str
    rule: str | None = Field(description="The id of the rule that a move breaks.")


class PieceView(View):
    """One kind of piece in play."""

    key: str = Field(description="Its character in `cells`.")
    player: int
    colour: Colour


class BoardView(View):
    """What is needed to draw a game. It never changes during one."""

    game: str = Field(description="The game's name with its options, such as `cage:players=3`.")
    preset: str = Field(description="The name alone, such as `cage` or `tetrano`.")
    family: Literal["cage", "grid"]
    size: int = Field(description="The number of layers or levels.")
    line: int = Field(description="How many in a row win.")
    gravity: bool
    turning: bool
    cell_names: list[str]
    pieces: list[PieceView]


class DepartureView(View):
    """How a person left a game that went on. A field is null if the record does not say."""

    reason: Leaving | None
    ply: int | None = Field(description="How many moves had been played.")


class SeatView(View):
    """Who plays a seat. `left`, `helped` and `you` are sent only when they apply."""

    name: str = Field(description="Empty if none was given.")
    level: Level | None = Field(
        description="The computer that makes its moves now. Null while a person does."
    )
    left: DepartureView | None = Field(
        default=None,
        exclude_if=not_,
        description="The seat is a person's who has left, and `level` stands in for them.",
    )
    helped: bool = Field(
        default_factory=bool,
        exclude_if=not_,
        description="A computer made some of the person's moves while they were away from a room.",
    )
    you: bool = Field(
        default_factory=bool,
        exclude_if=not_,
        description="In a game by link, it is the visitor's own seat.",
    )


class RefusalView(View):
    """Why a move is not allowed."""

    reason: str = Field(description="A whole sentence, without the rule's id.")
    rule: str
    ours: bool = Field(description="Whether it rests on our own ruling, not on a published rule.")


class OutcomeView(View):
    """How a game ended. `stand_in` and `repeated` are sent only when they apply."""

    winner: int | None = Field(description="The winning seat.")
    reason: Reason
    lines: list[list[int]] = Field(description="Each finished line's cells, end to end.")
    rule: str | None
    ours: bool = Field(description="Whether it rests on our own ruling, not on a published rule.")
    stand_in: bool = Field(
        default_factory=bool,
        exclude_if=not_,
        description="The winning seat's person had left, so the computer won and they did not.",
    )
    repeated: list[int] = Field(
        default_factory=list,
        exclude_if=not_,
        description="For a repetition, how many moves had been played each time that it stood.",
    )


class PathView(View):
    """A piece's way through a twist, flip or turn. It falls if `carried` is not `end`."""

    start: int
    carried: int
    end: int


class StepView(View):
    """A move and what it does."""

    move: str
    kind: MoveKind
    player: int
    landing: int | None = Field(description="The cell that a drop or placement fills.")
    quarter_turns: list[int] = Field(
        description="For a twist or turn, each layer's, bottom up: 1 is clockwise from above."
    )
    paths: list[PathView] = Field(
        description="For a twist, flip or turn: every piece on the board."
    )
    cells: str = Field(description="The board afterwards.")
    left: dict[str, int] | None = Field(description="As in `StateView`, afterwards.")
    outcome: OutcomeView | None = Field(description="How the move ends the game, if it does.")


class OptionView(View):
    """A move that the player to move might try. It has a `step` or a `refusal`."""

    move: str
    kind: MoveKind
    target: int | None = Field(description="The slot, peg or cell of a drop or placement, from 0.")
    piece: str | None = Field(description="The key of the piece that it adds.")
    step: StepView | None
    refusal: RefusalView | None


class StateView(View):
    """A position."""

    position: str = Field(description="Its position text.")
    cells: str = Field(description="A character a cell, bottom layer first: `.` or a piece's key.")
    to_move: int
    left: dict[str, int] | None = Field(description="Pieces in hand by key; null if unlimited.")


class WarningView(View):
    """A move with which another player would win at once, if it were their turn."""

    text: str
    cells: list[int] = Field(description="The pieces of the line now, and where a new one lands.")


class LinkSummaryView(View):
    """How the visitor's copy of a game by link stands."""

    seat: int
    stage: Stage = Field(
        description="`play`: the visitor moves, after any computers. `send`: the others lack the "
        "latest link. `wait`: they have it. `over`: they have it, and the game has ended."
    )
    holder: int = Field(description="The next person to move.")


class LinkView(LinkSummaryView):
    """The same, with the link and the offers of a draw."""

    code: str | None = Field(description="What follows `#/link/`. Null on the visitor's turn.")
    offered_by: list[int] = Field(description="The others whose offers of a draw stand.")
    is_offering: bool
    can_offer: bool
    can_accept: bool


class GameRatingView(View):
    """How a game counts for the rating of the profile in use."""

    unrated: Unrated | None = Field(description="Why it does not, if it does not.")
    before: int | None = Field(description="Once it has been counted, the rating before it.")
    after: int | None


class GameView(View):
    """A game as it stands."""

    id: str | None = Field(description="Null for a game that is only being looked at.")
    revision: int = Field(description="Goes up with every change. A change must name it.")
    board: BoardView
    seats: list[SeatView]
    start: StateView
    steps: list[StepView]
    now: StateView
    options: list[OptionView] = Field(
        description="Every twist, flip and turn, and every drop or placement of the mover's own "
        "pieces, allowed or not. Empty once the game has ended."
    )
    outcome: OutcomeView | None
    can_undo: bool
    can_redo: bool
    locked: bool = Field(default_factory=bool, description=_LOCKED)
    link: LinkView | None = Field(default=None, exclude_if=not_, description=_BY_LINK)
    rating: GameRatingView | None = Field(
        default=None,
        exclude_if=not_,
        description="Sent only for a stored game between one person and one computer.",
    )


class SummaryView(View):
    """A game in the list of one's games."""

    id: str
    board: BoardView
    seats: list[SeatView]
    cells: str
    plies: int
    to_move: int
    outcome: OutcomeView | None
    updated: datetime
    locked: bool = Field(default_factory=bool, description=_LOCKED)
    link: LinkSummaryView | None = Field(default=None, exclude_if=not_, description=_BY_LINK)


class ScoreView(View):
    """Results of one person against computers of one level, which played all their own moves."""

    level: Level
    wins: int
    draws: int
    losses: int


class LibraryView(View):
    """A page of one's games, latest first, and the score over all of them."""

    games: list[SummaryView]
    total: int
    scores: list[ScoreView]


class ImportView(View):
    """The games that were read from a record, and what was wrong with any others."""

    games: list[SummaryView]
    known: int = Field(description="How many of `games` were there already, and were not added.")
    problems: list[str]


class EngineView(View):
    """Whether the computer can think about a game yet, or is being compiled."""

    ready: bool
    compiling: bool


class File(NamedTuple):
    """Something to save, and the words from which to make its name."""

    content: bytes
    media_type: str
    suffix: str
    words: tuple[str, ...]


# Making them.


def game(session: GameSession, language: str, game_id: str | None, revision: int) -> GameView:
    """A game with every move so far, and every move that might come next."""
    played, names = session.game, session.names
    shown = watched_game(session, revision, steps(played))
    if not shown.outcome:
        shown.options = [option(played.position, *each, language, names) for each in tries(played)]
    shown.id, shown.can_redo = game_id, bool(session.undone)
    shown.can_undo = game_id is not None and session.can_undo
    if game_id and (link := LinkGame.of(session)):
        shown.link = LinkView.of(link, code=None if link.stage == "play" else codes.write(link))
        shown.seats, shown.can_undo = seats(session.players, link.seat), link.can_undo
    return shown


def watched_game(session: GameSession, revision: int, made: list[StepView]) -> GameView:
    """A game with the steps *made*, and nothing that its reader might do next."""
    played = session.game
    return GameView(
        id=None,
        revision=revision,
        board=board(played.rules, session.colours),
        seats=seats(session.players),
        start=state(played.start),
        steps=made,
        now=state(played.position),
        options=[],
        outcome=ending(played.outcome()),
        can_undo=False,
        can_redo=False,
        locked=session.locked,
    )


def warnings(session: GameSession, language: str) -> list[WarningView]:
    """What the others threaten, the next player first. Moves that make one line count once."""
    position, words = session.game.position, Wording(session.names, session.game.taken_over)
    seats, mover = list(position.rules.seats), position.to_move
    found: dict[frozenset[int], Threat] = {}
    for player in seats[mover:] + seats[: mover - 1]:
        for threat in threats(position, player):
            found.setdefault(frozenset(threat.cells), threat)
    return [
        WarningView(
            text=sentence(Text("watch out: {threat}", threat=words.threat(threat)), language),
            cells=list(threat.cells),
        )
        for threat in found.values()
    ]


def summary(stored: GameSummary) -> SummaryView:
    """A game in a list."""
    drawn = board(load(stored.game), stored.colours)
    own = stored.link.seat if stored.link else None
    return SummaryView.of(stored, board=drawn, seats=seats(stored.players, own))


def seats(players: Iterable[Player], own: int | None = None) -> list[SeatView]:
    """Who played, who left and who was helped."""
    return [
        SeatView.of(each, name=shown_name(each.name), level=each.level_now, you=each.number == own)
        for each in players
    ]


def board(rules: Rules, colours: str) -> BoardView:
    """What is needed to draw a game. *colours* are a grid game's, by seat."""
    grid = rules if isinstance(rules, GridRules) else None
    return BoardView(
        game=rules.name,
        preset=preset_of(rules),
        family=rules.family,
        size=len(rules.cell_names) // rules.layer_size,
        line=len(rules.lines[0]),
        gravity=grid.gravity if grid else True,
        turning=grid.turning if grid else True,
        cell_names=list(rules.cell_names),
        pieces=[
            PieceView.model_validate(
                {"key": key, "player": player, "colour": colours[player - 1] if grid else key}
            )
            for key, player in rules.owners.items()
        ],
    )


def ending(outcome: Outcome | None) -> OutcomeView | None:
    """How a game ended, if it has."""
    return OutcomeView.of(outcome) if outcome else None


def state(position: Position) -> StateView:
    """A position."""
    return StateView(
        position=str(position), cells=position.cells, to_move=position.to_move, left=left(position)
    )


def left(position: Position) -> dict[str, int] | None:
    """Everyone's pieces in hand, unless they are unlimited."""
    held: dict[str, int] = {}
    for player in range(1, position.rules.players + 1):
        held |= position.pieces_left(player) or {}
    return held or None


def steps(played: Game, first: int = 0, end: int | None = None) -> list[StepView]:
    """Every move so far, or those from the index *first* up to *end*."""
    positions, made, outcome = played.positions, played.moves, played.outcome()
    last = played.ply - 1 if outcome and outcome.rule else None  # if it ended on the board
    return [
        step(positions[ply], made[ply], positions[ply + 1], outcome if ply == last else None)
        for ply in in_slices(range(played.ply)[first:end])
    ]


def candidates(rules: Rules, player: int) -> list[Move]:
    """Every twist, flip and turn, and every drop or placement of *player*'s own pieces."""
    return [m for m in rules.moves if not m.colour or rules.owners.get(m.colour) == player]


def tries(played: Game) -> Iterator[tuple[Move, Position | None, Outcome | None]]:
    """Each move that the mover might try, with the position and ending that follow if it is legal.

    A move that brings back an earlier board is tried in the game, so that a repetition shows.
    """
    before = played.position
    legal, earlier = set(before.legal_moves()), {position.cells for position in played.positions}
    trial = played.copy()
    for move in candidates(before.rules, before.to_move):
        if move not in legal:
            yield move, None, None
        elif (after := before.play_unchecked(move)).cells in earlier:
            trial.play(move)
            yield move, after, trial.outcome()
            trial.undo()
        else:
            yield move, after, after.outcome()


def option(
    before: Position,
    move: Move,
    after: Position | None,
    outcome: Outcome | None,
    language: str,
    names: Names | None = None,
) -> OptionView:
    """One of :func:`tries`."""
    refusal = None
    if after is None and (why := before.refusal(move)):
        reason = sentence((names or Names(before.rules)).reword(why.reason), language)
        refusal = RefusalView.of(why, reason=reason)
    return OptionView(
        move=move,
        kind=move.kind,
        target=move.target if move.adds_piece else None,
        piece=(move.colour or str(before.to_move)) if move.adds_piece else None,
        step=None if after is None else step(before, move, after, outcome),
        refusal=refusal,
    )


def step(before: Position, move: Move, after: Position, outcome: Outcome | None = None) -> StepView:
    """What *move* does."""
    return StepView(
        move=move,
        kind=move.kind,
        player=before.to_move,
        landing=before.landing(move),
        quarter_turns=quarter_turns(move, before.rules),
        paths=[] if move.adds_piece else [_path(*path) for path in before.paths(move)],
        cells=after.cells,
        left=left(after),
        outcome=ending(outcome),
    )


def quarter_turns(move: Move, rules: Rules) -> list[int]:
    """Told by where each layer's first cell goes: clockwise, slot 1 goes to 3, and a1 to a4."""
    if move.kind not in ("twist", "turn"):
        return []
    area = rules.layer_size
    clockwise = area - rules.size if isinstance(rules, GridRules) else 2
    return [{0: 0, clockwise: 1}.get(cell % area, -1) for cell in move.carries[::area]]


@cache
def _path(start: int, carried: int, end: int) -> PathView:
    """There are few different paths, and a long game repeats them endlessly."""
    return PathView(start=start, carried=carried, end=end)
