"""Asking a level for its move."""

import math
import random
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import replace
from numbers import Integral
from typing import TypedDict, Unpack

from cubeline.bots import levels
from cubeline.bots.book import book_variation
from cubeline.bots.choice import Choice, Score, Variation, ending
from cubeline.bots.glance import glance_move
from cubeline.bots.ladder import LADDER, rung
from cubeline.errors import CubelineError, check_range
from cubeline.i18n import Text, quoted
from cubeline.limit import Limit, Stop
from cubeline.proofs import Proof, follow, shipped
from cubeline.proofs.values import ProvedValue
from cubeline.rules import Game, Move, Position, Rules
from cubeline.rules.base import EMPTY, check_going_on
from cubeline.rules.tactics import equivalent_moves

_MOST_TIME_MS, _MOST_NODES = 86_400_000, 10**15
_MOST_LINES, _MOST_THREADS = 200, 64
_PLIES_OF_A_PROOF = 5  # that a line shows: each costs a millisecond or two
# A clock is shared among at most so many moves. A new depth takes about as long as all before it,
# so none is usually begun after this part of a move's share.
_MOVES_AHEAD, _USUAL = 16, 0.5


class ThinkOptions(TypedDict, total=False):
    """The keywords of :func:`thinking`."""

    time_ms: float | None
    max_nodes: int | None
    clock_ms: float | None
    increment_ms: float
    lines: int
    threads: int
    seed: int | None
    stop: Stop | None
    proofs: bool
    book: bool
    varied: bool


def prepare(rules: Rules, level: str, *, on_compile: Callable[[], None] | None = None) -> None:
    """Load what *level* needs for this game, and call *on_compile* if it must be compiled first.

    :func:`think` does this by itself, without counting the time.
    """
    level = levels.check_level(level)
    if levels.searches(level, rules):
        from cubeline import engine  # Numba takes a while to import

        engine.prepare(rules, "search", on_compile=on_compile)
        _proof_for(rules, level)


def has_proof(game: Game | Position, level: str) -> bool:
    """Whether *level* would take its move from a shipped proof, and so needs no engine for it."""
    proof = _proof_for(game.rules, levels.check_level(level))
    return bool(proof and follow.winning_move(proof, game))


def thinking(
    game: Game | Position,
    level: str = "strong",
    *,
    time_ms: float | None = None,
    max_nodes: int | None = None,
    clock_ms: float | None = None,
    increment_ms: float = 0,
    lines: int = 1,
    threads: int = 1,
    seed: int | None = None,
    stop: Stop | None = None,
    proofs: bool = True,
    book: bool = True,
    varied: bool = True,
    whole_lines: bool = True,
) -> Generator[Choice, None, Choice]:
    """Find the move that *level* makes, a slice at a time. Given a game, it sees the history.

    About every millisecond, it yields the best choice so far. The last that it yields is the
    final one, which it also returns. The clock keeps running between slices.

    It stops at *time_ms* or *max_nodes*, whichever comes first, or when *stop* is set. Given the
    time left for the whole game, *clock_ms*, and what each move adds, it takes a share of that.
    With no budget, it takes the level's own time at most.

    It scores the best so many *lines*, in so many *threads*. With a *seed*, *max_nodes* alone and
    one thread, the same game gives the same move. One seed serves for a whole game. Without
    *proofs* or the *book*, ``expert`` searches even where those have the position. Unless it is
    *varied*, it gives nothing away to vary its opening. Without *whole_lines*, it saves the time of
    finding the play that follows each move.

    A level of the ladder has its own number of nodes, which *max_nodes* can only lower. It takes no
    notice of times or *threads*, so that it plays alike on every device.
    """
    level = levels.check_level(level)
    for ms in (time_ms, clock_ms, increment_ms):
        check_budget(ms, max_nodes)
    check_counts(lines=lines, threads=threads)
    game = game if isinstance(game, Game) else Game(game)
    check_going_on(game.outcome())
    rng = random.Random(None if seed is None else f"{seed} {game.ply} {game.position}")
    proof = _proof_for(game.rules, level) if proofs else None
    started = time.perf_counter()
    known = _without_search(game, level, proof, rng, lines, whole_lines)
    if not known and book and lines == 1 and levels.style(level, game.rules).book:
        known = book_variation(game.position, rng)
    if known and (lines == 1 or not levels.searches(level, game.rules)):
        choice = Choice(known.move, 0, time.perf_counter() - started, 0, (known,))
    else:
        from cubeline.bots.multiplayer import MonteCarloSearch  # Numba takes a while to import
        from cubeline.bots.search import MoveSearch

        prepare(game.rules, level)
        style = levels.style(level, game.rules)
        style = style if varied else replace(style, variety=0, leeway=0)
        most, usual = _seconds(game, style, time_ms, max_nodes, clock_ms, increment_ms)
        is_monte_carlo = style.monte_carlo and game.rules.players > 2
        threads = 1 if style.nodes or is_monte_carlo else min(threads, int(max_nodes or threads))
        allowed = max_nodes and int(max_nodes) // threads  # people write 1e6
        nodes = min(filter(None, (allowed, style.nodes)), default=None)
        limit = Limit(seconds=most, nodes=nodes, stop=stop)
        search = (
            MonteCarloSearch(game, limit, rng, lines=lines, usual=usual)
            if is_monte_carlo
            else MoveSearch(
                game,
                style,
                limit,
                rng,
                lines=lines,
                usual=usual,
                threads=threads,
                most_nodes=allowed,
            )
        )

        def so_far(whole: bool) -> Choice:
            found = search.variations(whole=whole)
            if known:
                found = (known, *_unlike(game, known, found))[:lines]
            if whole and game.rules.twists:
                found = tuple(_until_the_end(game, each) for each in found)
            return Choice(found[0].move, search.nodes, limit.elapsed, search.depth, found)

        with closing(search.run()) as slices:
            for _ in slices:
                yield so_far(whole=False)
        choice = so_far(whole=whole_lines)
    yield choice
    return choice


def think(game: Game | Position, level: str = "strong", **options: Unpack[ThinkOptions]) -> Choice:
    """The move that *level* makes, and what it took to find. See :func:`thinking`."""
    return deque(thinking(game, level, **options), maxlen=1)[0]


def choose(game: Game | Position, level: str = "strong", **options: Unpack[ThinkOptions]) -> Move:
    """The move alone of :func:`think`."""
    return deque(thinking(game, level, whole_lines=False, **options), maxlen=1)[0].move


def _without_search(
    game: Game, level: str, proof: Proof | None, rng: random.Random, lines: int, whole: bool
) -> Variation | None:
    if move := _unsearched_move(game, level, rng, lines):
        return ending(game, move) or Variation((move,))
    plan = proof and follow.winning_plan(proof, game)
    if plan and (first := plan.move(game.position, rng if lines == 1 else None)):
        line = plan.line(game.position, first, _PLIES_OF_A_PROOF if whole else 1)
        return ending(game, first) or Variation(line, Score(ProvedValue.win(plan.plies)))
    return None


def _unsearched_move(game: Game, level: str, rng: random.Random, lines: int) -> Move | None:
    """The move of a level that never searches, or that does not this time."""
    if level == "random":
        return rng.choice(game.legal_moves())
    if level == "child":
        return levels.child_move(game, rng)
    if level in LADDER:
        own = rung(level, game.rules)
        until = levels.style(level, game.rules).wary_until
        opening = levels.fading(game.position.piece_count, until)
        care = own.care + opening * (own.opening_care - own.care)
        if not care or (lines == 1 and rng.random() >= care):
            return glance_move(game, rng, sight=own.sight, aim=own.aim)
    return None


def _unlike(game: Game, known: Variation, found: tuple[Variation, ...]) -> list[Variation]:
    alike = equivalent_moves(game.position)
    return [each for each in found if alike[each.move] != alike[known.move]]


def _until_the_end(game: Game, variation: Variation) -> Variation:
    """Cut the line at a draw by repetition, which a search's table or tree can run past."""
    ahead = game.copy()
    for plies, move in enumerate(variation.line):
        if ahead.outcome():
            return replace(variation, line=variation.line[:plies])
        ahead.play(move)
    return variation


def _seconds(
    game: Game,
    style: levels.Style,
    time_ms: float | None,
    max_nodes: int | None,
    clock_ms: float | None,
    increment_ms: float,
) -> tuple[float | None, float | None]:
    """The most time for this move, and the usual time if what it leaves is of any use."""
    if style.nodes:
        return None, None
    if clock_ms is not None:
        moves_left = min(game.position.cells.count(EMPTY) / game.rules.players + 2, _MOVES_AHEAD)
        share = clock_ms / moves_left + increment_ms
        most = min(2 * share, clock_ms / 2, math.inf if time_ms is None else time_ms)
        return most / 1000, _USUAL * share / 1000
    if time_ms is None and max_nodes is None:
        return style.time_ms / 1000, _USUAL * style.time_ms / 1000
    return time_ms and time_ms / 1000, None


def _proof_for(rules: Rules, level: str) -> Proof | None:
    has_proofs = levels.searches(level, rules) and levels.style(level, rules).proofs
    return shipped.proof_for(rules) if has_proofs else None


def check_counts(*, lines: int = 1, threads: int = 1) -> None:
    """Refuse a number of lines or of threads that is not whole, or is out of range."""
    for name, count, most in (
        (Text("the number of lines"), lines, _MOST_LINES),
        (Text("the number of threads"), threads, _MOST_THREADS),
    ):
        if not issubclass(type(count), Integral):
            raise CubelineError(
                Text("{name} is a whole number, not {text}", name=name, text=quoted(str(count)))
            )
        check_range(name, count, 1, most)


def check_budget(time_ms: float | None, max_nodes: int | None) -> None:
    """Refuse a budget that is out of range."""
    if time_ms is not None and not 0 <= time_ms <= _MOST_TIME_MS:
        raise CubelineError(
            Text("the thinking time is from 0 ms to one day, not {time} ms", time=time_ms)
        )
    if max_nodes is not None and not 1 <= max_nodes <= _MOST_NODES:
        raise CubelineError(Text("the node budget is from 1 to 10^15, not {n}", n=max_nodes))
