"""How play might go on after a move, found by a short search of each position in turn."""

import threading

from cubeline.analysis.board import facts
from cubeline.analysis.board.facts import Facts
from cubeline.analysis.estimates import deepening
from cubeline.analysis.solving import solve
from cubeline.rules import Game, Move

_GUESSED_PLIES, _MOST_PLIES = 8, 64
_SOLVER_NODES, _ENGINE_NODES, _MEMORY_MB = 200_000, 40_000, 16


def best_line(game: Game, first: Move, known: Facts, stop: threading.Event) -> tuple[Move, ...]:
    """The line that begins with *first*, of which so much is *known*.

    A proved line never throws its value away, nor outlasts its plies. So it breaks off where the
    next move cannot be proved again quickly.
    """
    player, trial = game.to_move, game.copy()
    line = [trial.play(first)]
    length = min(known.plies or _GUESSED_PLIES, _MOST_PLIES)
    while len(line) < length and not trial.outcome() and not stop.is_set():
        if known.value == "unknown":
            move = _guess(trial, stop)
        else:
            move = _proved(trial, player, known, len(line), stop)
        if move is None:
            break
        line.append(trial.play(move))
    return tuple(line)


def _guess(game: Game, stop: threading.Event) -> Move | None:
    rounds = list(deepening(game.position, max_nodes=_ENGINE_NODES, stop=stop))
    return next(iter(rounds[-1].moves)) if rounds else None


def _proved(
    game: Game, player: int, known: Facts, played: int, stop: threading.Event
) -> Move | None:
    found = solve(
        game,
        player=player,
        max_nodes=_SOLVER_NODES,
        shortest=True,
        memory_mb=_MEMORY_MB,
        threads=1,
        stop=stop,
    )
    if known.value == "draw":
        return found.best if found.value == "draw" else None
    if (game.to_move == player) != (known.value == "win"):  # the loser has nothing to throw away
        return found.best or _guess(game, stop)
    offers = [(move, its.plies) for move, its in facts.of_shipped_proof(game, [], bool)]
    if found.value == known.value and found.best:
        offers.insert(0, (found.best, found.plies))
    left = (known.plies or _MOST_PLIES) - played
    return next((move for move, plies in offers if (plies or 0) <= left), None)
