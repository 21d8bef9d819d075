"""A hint in three steps: that there is something, where to look, and the move."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cubeline import bots
from cubeline.analysis import pointers, tactics
from cubeline.analysis.ledger import GLANCE, Facts, Ledger
from cubeline.analysis.solving import prepare
from cubeline.analysis.threats import turn_of
from cubeline.analysis.wording import Names, number
from cubeline.bots.manners import nudges, quiet_positions
from cubeline.errors import RulesError
from cubeline.proofs import follow, shipped
from cubeline.rules import Game, Move, Position
from cubeline.rules.base import EMPTY, game_over
from cubeline.text import Text

Kind: TypeAlias = Literal["win", "fork", "forced-win", "threat", "trap", "draw", "lost", "quiet"]
#: What a hint may use. Each includes those before it, and only the rules need no compiling.
Means: TypeAlias = Literal["rules", "engine", "solver"]
#: That a move forces a win, holds a draw where there is no win, or alone avoids losing at once.
Proof: TypeAlias = Literal["win", "draw", "only-move"]

_SOLVER_SECONDS, _ENGINE_MS = 0.45, 350
_SOLVER_NODES, _POLISH_NODES = 5_000_000, 300_000
# If the solver refutes so many of the engine's choices, it is time to answer all the same.
_SECOND_THOUGHTS = 8


@dataclass(frozen=True, slots=True)
class Clue:
    """One step of a hint, and the cells to mark. It is a guess unless *proved*."""

    text: Text
    cells: tuple[int, ...]
    proved: bool


@dataclass(frozen=True, slots=True)
class Hint:
    """*what* there is, *where* to look, and the *move*, which without a *proof* is a guess."""

    kind: Kind
    what: Clue
    where: Clue
    move: Move
    proof: Proof | None


class _Finding(NamedTuple):
    kind: Kind
    text: Text
    #: The pieces that make the lines in question, if the finding is about lines.
    cells: tuple[int, ...] = ()


def hint(
    game: Game,
    *,
    colours: Sequence[str] = "",
    means: Means = "solver",
    stop: threading.Event | None = None,
) -> Hint:
    """A hint for the player to move, in about a second. It does not repeat its way out of a win.

    >>> import cubeline
    >>> found = hint(cubeline.Game("cage", "r1 b3 r1"), means="rules")
    >>> found.kind, str(found.what.text), found.where.cells
    ('threat', 'there is a threat to stop', (0, 8))
    """
    if outcome := game.outcome():
        raise RulesError(game_over(outcome).reason)
    position, names = game.position, Names(game.rules, colours)
    # A winning strategy meets no position twice, so only one that has stood twice can spoil it.
    may_repeat = game.rules.repetition and any(
        game.times_seen(seen) > 1 for seen in quiet_positions(game) if seen != position
    )
    if wins := tactics.threats_of(position, position.to_move):
        found = _Finding("win", Text("you can win right now"), wins[0].cells)
        return _hint(position, found, wins[0].move, "win")
    if not may_repeat and (fork := tactics.first_fork(position)):
        text = Text("you can open {n} lines at once, and win", n=number(fork.lines))
        return _hint(position, _Finding("fork", text, fork.cells), fork.move, "win")

    if means == "solver":
        prepare(game.rules)
    ledger, is_exact = Ledger(_SOLVER_SECONDS, stop=stop), means == "solver" and not may_repeat
    facts = _solved(game, ledger) if is_exact else Facts()
    if facts.winner == position.to_move and facts.best:
        text = Text("you can force {win}", win=names.a_win(facts.plies))
        return _hint(position, _Finding("forced-win", text), facts.best, "win")

    safe = [move for move in position.legal_moves() if not _loses_at_once(game, move)]
    if means == "rules":
        move = _plain_guess(game, safe or position.legal_moves())
    else:
        move = bots.choose(game, "expert", time_ms=_ENGINE_MS, stop=stop)
    if is_exact and facts.winner is None:
        move = _checked(position, move, safe, ledger)
    holds = position.to_move in ledger[position.play_unchecked(move)].safe
    is_drawn = holds and len(facts.safe) == game.rules.players
    danger = _danger(position, move, names) if move in safe else None
    found = danger or _outlook(position, facts, names, is_drawn=is_drawn, is_hopeless=not safe)
    if is_drawn:
        return _hint(position, found, move, "draw")
    return _hint(position, found, move, "only-move" if safe == [move] else None)


def _hint(position: Position, found: _Finding, move: Move, proof: Proof | None) -> Hint:
    what = Clue(found.text, (), found.kind != "quiet")
    if pieces := tactics.pieces_in(position, found.cells):
        where = Clue(pointers.marked(position), pieces, True)
    else:
        where = Clue(*pointers.region(position, move), proof is not None)
    return Hint(found.kind, what, where, move, proof)


def _solved(game: Game, ledger: Ledger) -> Facts:
    position, proof = game.position, shipped.proof_for(game.rules)
    facts = ledger.examine(position, _SOLVER_NODES)
    if facts.winner == position.to_move:
        ledger.examine(position, _POLISH_NODES, shortest=True)
    elif proof and (move := follow.winning_move(proof, game)):
        ledger.won(position, position.to_move, None, move)
    return facts


def _checked(position: Position, move: Move, safe: list[Move], ledger: Ledger) -> Move:
    """The engine's *move*, unless the solver knows better."""
    facts, mover = ledger[position], position.to_move
    if mover in facts.safe and facts.best:
        after = ledger.examine(position.play_unchecked(move), GLANCE)
        return move if mover in after.safe else facts.best
    return ledger.survivor(position, [move, *safe[:_SECOND_THOUGHTS]]) or move


def _loses_at_once(game: Game, move: Move) -> bool:
    after = game.position.play_unchecked(move)
    draws = game.rules.repetition and game.times_seen(after) > 1
    return not draws and tactics.loses_at_once(game.position, move)


def _plain_guess(game: Game, moves: list[Move]) -> Move:
    """With the rules alone: the piece that adds most to lines which are still open to it."""
    position, manners = game.position, nudges(game, moves)

    def worth(move: Move) -> int:
        cell, piece = position.landing(move), move.colour or str(position.to_move)
        lines = () if cell is None else position.rules.lines_through[cell]
        held = ([position.cells[n] for n in line] for line in lines)
        open_ = (pieces for pieces in held if set(pieces) <= {piece, EMPTY})
        return manners[move] + sum(1 + 2 * pieces.count(piece) for pieces in open_)

    return max(moves, key=worth)


def _danger(position: Position, move: Move, names: Names) -> _Finding | None:
    """What another player is about to do, if *move* prevents it."""
    after, players = position.play_unchecked(move), position.rules.players
    rivals = [(position.to_move + n) % players + 1 for n in range(players - 1)]
    for rival in rivals:
        threats = tactics.threats_of(position, rival)
        if threats and not tactics.threats_of(after, rival):
            cells = tuple(cell for threat in threats for cell in threat.cells)
            return _Finding("threat", Text("there is a threat to stop"), cells)
    fork = tactics.first_fork(turn_of(position, rivals[0]))
    if fork and not tactics.first_fork(after):
        name, n = names.player(rivals[0]), number(fork.lines)
        text = Text("{name} is ready to open {n} lines at once", name=name, n=n)
        return _Finding("trap", text, fork.cells)
    return None


def _outlook(
    position: Position, facts: Facts, names: Names, *, is_drawn: bool, is_hopeless: bool
) -> _Finding:
    if is_drawn:
        return _Finding("draw", Text("nobody can force a win, but you can hold the draw"))
    if is_hopeless:
        return _Finding("lost", Text("every move loses at once to the right answer"))
    if facts.winner and facts.winner != position.to_move:
        name = names.player(facts.winner)
        return _Finding("lost", Text("{name} can force a win, but may not find it", name=name))
    return _Finding("quiet", Text("nothing forced was found"))
