"""A hint in three steps: that there is something, where to look, and the move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from cubeline import bots, engine
from cubeline.analysis.estimates import estimate_moves
from cubeline.analysis.position_table import (
    QUICK_NODES,
    PositionEntry,
    PositionTable,
    nodes_in_a_second,
)
from cubeline.bots.levels import twist_biases
from cubeline.i18n import Text
from cubeline.limit import Limit, Stop
from cubeline.proofs import follow, shipped
from cubeline.rules import Game, GridRules, Move, Position, tactics
from cubeline.rules.base import EMPTY, check_going_on
from cubeline.rules.cage import frame
from cubeline.rules.tactics import equivalent_moves, pieces_in
from cubeline.rules.wording import Names, Seated, Wording, a_win, number
from cubeline.steps import Slices, Steps, finish, quietly, then_result

HintKind: TypeAlias = Literal[
    "win", "fork", "forced-win", "threat", "trap", "draw", "lost", "quiet"
]
#: What a hint may use. Each includes those before it, and only the rules need no compiling.
Means: TypeAlias = Literal["rules", "engine", "solver"]
#: That a move forces a win, holds a draw where there is no win, or alone avoids losing at once.
HintProof: TypeAlias = Literal["win", "draw", "only-move"]

_SOLVER_SECONDS, _ENGINE_MS = 0.45, 350
_SOLVER_NODES, _POLISH_NODES = 5_000_000, 300_000
# Once the solver has spent so many seconds' worth of nodes on refuting one move after another, the
# game is probably lost.
_PATIENCE = 3
_MARKED = {"cage": Text("look at the marked cubes"), "grid": Text("look at the marked pieces")}


@dataclass(frozen=True, slots=True)
class HintStep:
    """One step of a hint, and the cells to mark. It is a guess unless *proved*."""

    text: Text
    cells: tuple[int, ...]
    proved: bool


@dataclass(frozen=True, slots=True)
class Hint:
    """*what* there is, *where* to look, and the *move*, which without a *proof* is a guess."""

    kind: HintKind
    what: HintStep
    where: HintStep
    move: Move
    proof: HintProof | None


class _Observation(NamedTuple):
    kind: HintKind
    text: Text
    #: The pieces that make the lines in question, if the finding is about lines.
    cells: tuple[int, ...] = ()
    proved: bool = True


def hint(
    game: Game,
    *,
    colours: Sequence[str] = "",
    seats: Sequence[Seated] = (),
    means: Means = "solver",
    stop: Stop | None = None,
) -> Hint:
    """A hint for the player to move, in a second or two. It does not repeat its way out of a win.

    With the solver, the move is proved, or has stood up to a second's worth of its nodes, or else
    the hint's kind is ``lost``.

    >>> import cubeline
    >>> found = hint(cubeline.Game("cage", "r1 b3 r1"), means="rules")
    >>> found.kind, str(found.what.text), found.where.cells
    ('threat', 'there is a threat to stop', (0, 8))
    """
    return finish(hinting(game, colours=colours, seats=seats, means=means, stop=stop))


def hinting(
    game: Game,
    *,
    colours: Sequence[str] = "",
    seats: Sequence[Seated] = (),
    means: Means = "solver",
    stop: Stop | None = None,
) -> Steps[Hint]:
    """:func:`hint`, a slice at a time. It yields ``None`` until the hint itself."""
    check_going_on(game.outcome())
    words = Wording(Names(game.rules, colours, seats), game.taken_over)
    return then_result(_find(game.copy(), words, means, stop))


def _find(game: Game, words: Wording, means: Means, stop: Stop | None) -> Slices[Hint]:
    """Look for a win first, then for a move that the solver cannot refute."""
    position = game.position
    if wins := tactics.threats_of(position, position.to_move):
        found = _Observation("win", Text("you can win right now"), wins[0].cells)
        return _hint(position, found, wins[0].move, "win")
    if not _may_repeat(game) and (fork := tactics.first_fork(position)):
        text = Text("you can open {n} lines at once, and win", n=number(fork.lines))
        return _hint(position, _Observation("fork", text, fork.cells), fork.move, "win")

    if means == "solver":
        engine.prepare(game.rules, "solver")
    table = PositionTable(Limit(seconds=_SOLVER_SECONDS, stop=stop))
    entry = yield from proving(game, table, may_search=means == "solver")
    if entry.winner == position.to_move and entry.best:
        text = Text("you can force {win}", win=a_win(entry.plies))
        if (entry.plies or 0) > 1:
            text = Text("{text}, counting every player’s", text=text)
        return _hint(position, _Observation("forced-win", text), entry.best, "win")

    safe = [move for move in position.legal_moves() if not _loses_at_once(game, move)]
    if means == "rules":
        move = _plain_guess(game, safe or position.legal_moves())
    else:
        steps = bots.thinking(game, "expert", time_ms=_ENGINE_MS, varied=False, stop=stop)
        move = (yield from quietly(steps)).move
    stands = entry.winner is None
    if means == "solver" and safe and stands:
        move, stands = yield from _verified(game, move, safe, table)
    holds = table[position.play_unchecked(move)].is_safe(position.to_move)
    is_drawn = holds and entry.is_drawn
    danger = _danger(position, move, words) if move in safe else None
    if not safe:
        found = _Observation("lost", Text("every move loses at once to the right answer"))
    elif not stands:
        found = _lost(entry, danger, words)
    elif is_drawn:
        found = danger or _Observation(
            "draw", Text("nobody can force a win, but you can hold the draw")
        )
        return _hint(position, found, move, "draw")
    else:
        found = danger or _Observation("quiet", Text("nothing forced was found"), proved=False)
    return _hint(position, found, move, "only-move" if safe == [move] else None)


def _hint(position: Position, found: _Observation, move: Move, proof: HintProof | None) -> Hint:
    what = HintStep(found.text, (), found.proved)
    if pieces := pieces_in(position, found.cells):
        where = HintStep(_MARKED[position.rules.family], pieces, True)
    else:
        where = HintStep(*_region(position, move), proof is not None)
    return Hint(found.kind, what, where, move, proof)


def _may_repeat(game: Game) -> bool:
    """A winning strategy meets no position twice, so only one that has stood twice can spoil it."""
    return any(past != game.position for past in game.drawing_positions())


def proving(game: Game, table: PositionTable, *, may_search: bool) -> Slices[PositionEntry]:
    """What a shipped proof or the solver proves of *game*, if no repetition can spoil it."""
    if _may_repeat(game):
        return PositionEntry(game.position)
    position, proof = game.position, shipped.proof_for(game.rules)
    if may_search:
        yield from table.examine(position, _SOLVER_NODES)
    if may_search and table[position].winner == position.to_move:
        yield from table.examine(position, _POLISH_NODES, shortest=True)
    if proof and (plan := follow.latest(proof, game)):
        table.follow(position, plan)
    return table[position]


def _verified(
    game: Game, choice: Move, safe: list[Move], table: PositionTable
) -> Slices[tuple[Move, bool]]:
    """The engine's *choice*, or the next best move that the solver fails to refute.

    Also whether there is such a move. If not, it is the one that was hardest to refute.
    """
    position, nodes = game.position, nodes_in_a_second(game.rules)
    entry, mover = table[position], position.to_move
    if entry.is_safe(mover) and entry.best:
        after = yield from table.examine(position.play_unchecked(choice), QUICK_NODES)
        return choice if after.is_safe(mover) else entry.best, True
    until, refuted = table.nodes + _PATIENCE * nodes, dict[Move, PositionEntry]()
    for move in _candidates(position, choice, safe, table):
        if _draws_by_repetition(game, move) or (yield from table.verify(position, move, nodes)):
            return move, True
        if table.stopped:
            return move, True
        refuted[move] = table[position.play_unchecked(move)]
        if table.nodes >= until:
            break
    else:
        winner, *others = {each.winner for each in refuted.values()}
        if winner and not others and game.rules.players == 2:
            table.won(position, winner, None)
    return max(refuted, key=lambda move: refuted[move].effort or 0), False


def _candidates(
    position: Position, choice: Move, safe: list[Move], table: PositionTable
) -> Iterator[Move]:
    """*choice*, then the *safe* moves that differ from it and from each other, best first."""
    yield choice
    alike = equivalent_moves(position)
    seen = {alike[choice]}
    for move in estimate_moves(position, stop=table.limit.stop) or alike:
        if move in safe and alike[move] not in seen:
            seen.add(alike[move])
            yield move


def _draws_by_repetition(game: Game, move: Move) -> bool:
    return game.rules.repetition and game.times_seen(game.position.play_unchecked(move)) > 1


def _loses_at_once(game: Game, move: Move) -> bool:
    return not _draws_by_repetition(game, move) and tactics.loses_at_once(game.position, move)


def _plain_guess(game: Game, moves: list[Move]) -> Move:
    """With the rules alone: the piece that adds most to lines which are still open to it."""
    position, biases = game.position, twist_biases(game, moves)

    def worth(move: Move) -> int:
        cell, piece = position.landing(move), move.colour or str(position.to_move)
        lines = () if cell is None else position.rules.lines_through[cell]
        held = ([position.cells[n] for n in line] for line in lines)
        open_ = (pieces for pieces in held if set(pieces) <= {piece, EMPTY})
        return biases[move] + sum(1 + 2 * pieces.count(piece) for pieces in open_)

    return max(moves, key=worth)


def _danger(position: Position, move: Move, words: Wording) -> _Observation | None:
    """What another player is about to do, if *move* prevents it."""
    after, players = position.play_unchecked(move), position.rules.players
    rivals = [(position.to_move + n) % players + 1 for n in range(players - 1)]
    for rival in rivals:
        threats = tactics.threats_of(position, rival)
        if threats and not tactics.threats_of(after, rival):
            cells = tuple(cell for threat in threats for cell in threat.cells)
            return _Observation("threat", Text("there is a threat to stop"), cells)
    fork = tactics.first_fork(position.with_turn(rivals[0]))
    if fork and not tactics.first_fork(after):
        name, n = words.player(rivals[0]), number(fork.lines)
        text = Text("{name} is ready to open {n} lines at once", name=name, n=n)
        return _Observation("trap", text, fork.cells)
    return None


def _lost(entry: PositionEntry, danger: _Observation | None, words: Wording) -> _Observation:
    """That the game is lost, or probably so, with any *danger* that is still worth preventing."""
    if entry.winner:
        text = Text("{name} can force a win, but may not find it", name=words.player(entry.winner))
    else:
        text = Text("the game is probably lost, as the most promising moves all lose")
    if danger:
        text = Text("{lost}. For now, {danger}", danger=danger.text, lost=text)
    return _Observation("lost", text, danger.cells if danger else (), entry.winner is not None)


# Saying where a move is, without giving it away.


def _region(position: Position, move: Move) -> tuple[Text, tuple[int, ...]]:
    """A side, a level or a row that holds *move*, with its cells; or the pieces that it moves."""
    rules = position.rules
    if not move.adds_piece:
        moved = tuple(cell for cell, to in enumerate(move.carries) if to != cell)
        return Text("think of a move that adds no piece"), pieces_in(position, moved)
    if not isinstance(rules, GridRules):
        side = frame.side_of((move.target,))
        text = Text("think of a drop on the {side} side", side=frame.SIDE_NAMES[side])
        return text, _landings(position, frame.SIDES[side])
    if rules.gravity:
        first = move.target - move.target % rules.size
        text = Text("look at the pegs of row {row}", row=move[1:])
        return text, _landings(position, tuple(range(first, first + rules.size)))
    first = move.target - move.target % rules.layer_size
    cells = range(first, first + rules.layer_size)
    free = tuple(cell for cell in cells if position.cells[cell] == EMPTY)
    return Text("look at level {level}", level=move[0]), free


def _landings(position: Position, targets: tuple[int, ...]) -> tuple[int, ...]:
    cells = (position.landing(move) for move in position.legal_moves() if move.target in targets)
    return tuple(sorted({cell for cell in cells if cell is not None}))
