"""How play might go on after a move, found by a short search of each position in turn."""

import threading
from functools import partial

from cubeline.analysis.board import facts
from cubeline.analysis.board.facts import Facts
from cubeline.analysis.estimates import deepening
from cubeline.analysis.solving import solve
from cubeline.analysis.solving.solution import Solution, Value
from cubeline.rules import Game, Move

_GUESSED_PLIES, _MOST_PLIES = 8, 64
_SOLVER_NODES, _ENGINE_NODES, _MEMORY_MB = 200_000, 40_000, 16
# So many moves of a line may have a longer search, of so many nodes.
_RETRIES, _RETRY_NODES = 2, 6_000_000


def best_line(
    game: Game, first: Move, known: Facts, stop: threading.Event, deadline: threading.Event
) -> tuple[Move, ...]:
    """The line that begins with *first*, of which so much is *known*.

    A proved line never throws its value away, nor outlasts its plies. So it breaks off where the
    next move cannot be proved again quickly. The *deadline* ends only the longer tries at that.
    """
    player, trial = game.to_move, game.copy()
    search = partial(solve, trial, player=player, memory_mb=_MEMORY_MB, threads=1)
    line, retries = [trial.play(first)], _RETRIES
    length = min(known.plies or _GUESSED_PLIES, _MOST_PLIES)
    while len(line) < length and not trial.outcome() and not stop.is_set():
        if known.value == "unknown":
            move = _guess(trial, stop)
        else:
            left = known.plies and known.plies - len(line)
            found = search(max_nodes=_SOLVER_NODES, shortest=True, stop=stop)
            move = _keeping(known.value, left, trial, found, stop)
            if move is None and retries:
                retries -= 1
                found = search(
                    max_nodes=_RETRY_NODES, max_plies=left, shortest=False, stop=deadline
                )
                move = _keeping(known.value, left, trial, found, stop)
        if move is None:
            break
        line.append(trial.play(move))
    return tuple(line)


def _guess(game: Game, stop: threading.Event) -> Move | None:
    rounds = list(deepening(game.position, max_nodes=_ENGINE_NODES, stop=stop))
    return next(iter(rounds[-1].moves)) if rounds else None


def _keeping(
    value: Value, left: int | None, game: Game, found: Solution, stop: threading.Event
) -> Move | None:
    """A move that keeps *value* for the player of *found*, within the plies that are *left*."""
    if value == "draw":
        return found.best if found.value == "draw" else None
    if (game.to_move == found.player) != (value == "win"):  # the loser has nothing to throw away
        return found.best or _guess(game, stop)
    offers = [(move, its.plies) for move, its in facts.of_shipped_proof(game, [], bool)]
    if found.value == value and found.best:
        offers.insert(0, (found.best, found.plies))
    return next((move for move, plies in offers if (plies or 0) <= (left or _MOST_PLIES)), None)
