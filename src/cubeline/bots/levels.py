"""What sets the levels apart: how deeply they search, how a child plays, and when to twist."""

import random
import re
from dataclasses import dataclass, replace
from itertools import takewhile

from cubeline.bots.ladder import LADDER, likeness, rung
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.rules import Game, Move, Position, Rules
from cubeline.rules.base import EMPTY
from cubeline.rules.cage import frame
from cubeline.rules.options import did_you_mean

#: The levels that have a name, weakest first.
LEVELS = ("random", "child", "casual", "strong", "expert")
#: Those, and then the numbered levels of the ladder.
ALL_LEVELS = LEVELS + LADDER
#: The opening lasts until the board has so many pieces.
OPENING_PIECES = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """How a level that searches plays. Depth sets it apart, so that it does at any time limit."""

    #: The most plies to look ahead, threats aside.
    depth: int
    #: The longest forcing sequence to look for, in threats.
    threats: int
    #: The most that chance adds to a move's score. An open line of two is worth about 20.
    noise: int
    #: The thinking time when no budget is given.
    time_ms: int = 0
    #: The positions to visit, for a level that takes no notice of the clock.
    nodes: int | None = None
    #: More *noise* on an empty board, which fades as the opening goes on. Openings come up game
    #: after game, so a level that always answered alike, or fell for one trap, would have a recipe.
    variety: int = 0
    #: In the opening it plays its second choice as often as its first, if that is at most so much
    #: worse. Noise seldom overturns even a small lead, unless it is enough to let in bad moves.
    leeway: int = 0
    #: Whether a lead comes off the *leeway*, so that it varies only where it has little to lose.
    keeps_lead: bool = False
    #: The plies, threats aside, to which a move is checked for a forced loss. That is always done
    #: until the board has *wary_until* pieces, and then less often: see :func:`fading`.
    wary: int = 0
    wary_until: int = OPENING_PIECES
    #: More plies for the positions that a recipe can count on: the first reply, and a parry.
    warier: int = 0
    #: Whether to search unpromising moves less deeply.
    reduce: bool = False
    #: Whether to play from a shipped proof wherever it has the position.
    proofs: bool = False
    #: Whether to play from the game's opening book, if it has one.
    book: bool = False
    #: Whether to judge positions with the game's network, if it has one.
    network: bool = False
    #: Whether to use Monte Carlo tree search, and not alpha-beta, with three or more players.
    monte_carlo: bool = False


STYLES = {
    "casual": Style(depth=1, threats=0, noise=30, time_ms=1000, leeway=30, wary=2),
    "strong": Style(depth=3, threats=4, noise=8, time_ms=1000, variety=30, leeway=15),
    "expert": Style(
        depth=64,
        threats=31,
        noise=3,
        time_ms=1500,
        variety=20,
        reduce=True,
        proofs=True,
        book=True,
        network=True,
        monte_carlo=True,
    ),
}

# The ladder's levels take the rest from their ``Rung``.
_NUMBERED = replace(STYLES["expert"], time_ms=0, wary=2)

# The cage has no forcing sequences, so takes more depth, and few unlike moves, so more chance.
# In Qubic, the first player's lead wins, and one second-best move can lose it.
# With Score Four's few cells in reach, traps are laid for longer. Its ``expert`` has the book.
_BY_GAME = {
    "cage": {
        "casual": replace(STYLES["casual"], wary=4, warier=6),
        "strong": replace(STYLES["strong"], depth=4, variety=60, leeway=40, wary=6, wary_until=3),
        "expert": replace(STYLES["expert"], variety=80, leeway=60),
        "numbered": replace(_NUMBERED, variety=80, leeway=60, wary=4, warier=6, wary_until=5),
    },
    "qubic": {
        **STYLES,
        "expert": replace(STYLES["expert"], leeway=50, keeps_lead=True),
        "numbered": replace(_NUMBERED, leeway=50, keeps_lead=True),
    },
    "score-four": {
        **STYLES,
        "casual": replace(STYLES["casual"], variety=50, wary_until=15),
        "numbered": replace(_NUMBERED, leeway=30),
    },
}

_QUICK_NODES = 50_000


def check_level(level: str, *also: str) -> str:
    """The level's name in lower case, or one of the words that are *also* allowed."""
    name = level.strip().lower()
    if name not in (*also, *ALL_LEVELS):
        hint = level_hint(name, *also)
        raise CubelineError(Text("there is no level {name}; {hint}", name=quoted(level), hint=hint))
    return name


def level_hint(word: str, *also: str) -> Text:
    """A pointer from a *word* that is no level to the nearest that is, or else to all of them."""
    word = word[:100].lower()
    if numbered := re.fullmatch(r"\D*([0-9]+)", word):
        if (meant := f"level-{int(numbered[1])}") in LADDER:
            return did_you_mean(meant, LADDER)
        return Text("the ladder goes from {first} to {last}", first=LADDER[0], last=LADDER[-1])
    return did_you_mean(word, (*also, *LEVELS, f"{LADDER[0]}…{LADDER[-1]}"))


def fading(pieces: int, until: int) -> float:
    """How much is left of the care taken in an opening, which lasts *until* so many *pieces*.

    If it stopped at once, a recipe would only have to wait for that move.

    >>> [fading(pieces, 10) for pieces in (0, 10, 15, 20, 25)]
    [1.0, 1.0, 0.5, 0.0, 0.0]
    """
    return min(max(2 - pieces / until, 0.0), 1.0)


def searches(level: str, rules: Rules) -> bool:
    """Whether *level* needs the engine for this game."""
    return rung(level, rules).care > 0 if level in LADDER else level in STYLES


def is_slow(level: str, rules: Rules) -> bool:
    """Whether a move of *level* may take more than a few hundredths of a second."""
    return rung(level, rules).nodes > _QUICK_NODES if level in LADDER else level == "expert"


def style(level: str, rules: Rules) -> Style:
    """How *level*, which :func:`searches`, does so in this game."""
    styles = _BY_GAME[likeness(rules)]
    if level not in LADDER:
        return styles[level]
    own, is_top = rung(level, rules), level == LADDER[-1]
    return replace(
        styles["numbered"],
        threats=own.threats,
        noise=own.noise,
        nodes=own.nodes,
        proofs=is_top,
        book=is_top,
        monte_carlo=is_top,
    )


# --- What keeps a game moving: a dislike of twisting for nothing, which no search would have
# These are biases to a move's estimate. They never outweigh a win or a loss that the search sees.

_TWIST = 10  # times the square of the positions since a piece was added
_IDLE = 60  # for a twist that changes nothing
_PATIENCE = 8  # plies without a piece added, after which a draw by repetition is welcome
_MOST = 2000


def quiet_positions(game: Game) -> list[Position]:
    """The positions since a piece was last added, latest first. Only these can stand again."""
    quiet = sum(1 for _ in takewhile(lambda move: not move.adds_piece, reversed(game.moves)))
    return list(reversed(game.positions[-1 - quiet :]))


def twist_biases(game: Game, moves: list[Move]) -> dict[Move, int]:
    """What to add to the estimate of each of *moves*."""
    position, quiet = game.position, len(quiet_positions(game))

    def bias(move: Move) -> int:
        if move.adds_piece:
            return 0
        cost = min(_TWIST * quiet * quiet, _MOST)
        if quiet > _PATIENCE:
            # Nobody is getting anywhere. The same twist four times is the shortest way round.
            seen = game.times_seen(position.play_unchecked(move))
            towards_draw = 2 * seen + (move == position.last_twist)
            return cost * towards_draw // 6 - cost
        return -cost - _IDLE * is_idle_twist(position, move)

    return {move: bias(move) for move in moves}


def is_idle_twist(before: Position, move: Move) -> bool:
    """Whether *move* changes nothing, except perhaps which way the cage faces."""
    after = before.play_unchecked(move)
    if before.rules.family == "cage":
        return after.cells in frame.facings(before.cells)
    return after.cells == before.cells


# --- The level ``child``: it builds its own lines, and often misses a win or a threat

_SEES_WIN, _SEES_THREAT, _BUILDS, _TWISTS = 0.6, 0.3, 0.35, 0.15


def child_move(game: Game, rng: random.Random) -> Move:
    """A move that a young child might make. It never hands another player a line if it can help."""
    position = game.position
    moves = position.legal_moves()
    moves = [move for move in moves if not _gives_game_away(position, move)] or moves
    adding = [move for move in moves if move.adds_piece]
    wins = position.winning_moves()
    if wins and rng.random() < _SEES_WIN:
        return rng.choice(wins)
    blocks = [move for move in adding if _blocks(position, move)]
    if blocks and rng.random() < _SEES_THREAT:
        return rng.choice(blocks)
    if not adding:
        biases = twist_biases(game, moves)
        return rng.choice([move for move in moves if biases[move] == max(biases.values())])
    twists = [move for move in moves if not (move.adds_piece or is_idle_twist(position, move))]
    if twists and not position.last_twist and rng.random() < _TWISTS:
        return rng.choice(twists)
    building = [move for move in adding if _builds(position, move)]
    return rng.choice(building if building and rng.random() < _BUILDS else adding)


def _gives_game_away(position: Position, move: Move) -> bool:
    outcome = position.play_unchecked(move).outcome()
    return outcome is not None and outcome.winner not in (None, position.to_move)


def _lines_joined(position: Position, move: Move) -> list[set[str]]:
    """For each line through the cell that *move* fills, what its other cells hold."""
    cell = position.landing(move)
    assert cell is not None
    return [
        {position.cells[other] for other in line if other != cell}
        for line in position.rules.lines_through[cell]
    ]


def _blocks(position: Position, move: Move) -> bool:
    theirs = [{p} for p, owner in position.rules.owners.items() if owner != position.to_move]
    return any(others in theirs for others in _lines_joined(position, move))


def _builds(position: Position, move: Move) -> bool:
    return {move.colour or str(position.to_move), EMPTY} in _lines_joined(position, move)
