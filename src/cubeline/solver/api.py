"""Solving a position, or each of its moves.

:func:`solving` and :func:`solving_moves` work a slice at a time. :func:`solve` and
:func:`solve_moves` run them to the end.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from operator import itemgetter
from typing import TypeVar, Unpack

from cubeline import engine
from cubeline.engine.solver.driver import ProofTooLargeError, SolverContext
from cubeline.proofs import Proof
from cubeline.rules import Game, Move, Position
from cubeline.rules.base import check_seat
from cubeline.solver.checkpoints import Checkpoint
from cubeline.solver.search import SharedSearch
from cubeline.solver.settings import Options, Settings
from cubeline.solver.solution import Solution
from cubeline.solver.splitting import split_search
from cubeline.steps import Steps, finish, then_result

_REPORT_SECONDS = 0.1

_Shown = TypeVar("_Shown")
_ByMove = dict[Move, Solution]
_OnWin = Callable[[Proof], None] | None


def solve(
    position: Position | Game,
    *,
    player: int | None = None,
    proof: bool = False,
    progress: Callable[[Solution], None] | None = None,
    on_win: _OnWin = None,
    **options: Unpack[Options],
) -> Solution:
    """The value of *position* for *player*, by default the one to move. History is ignored.

    Out of budget, the value is ``unknown``, and the rest says what was proved. *progress* is given
    that much, up to ten times a second. With *proof*, the solution has its certificate, which is
    drawn up after the budget and outside it. The *options* are ``seconds``, ``max_nodes``,
    ``max_plies``, ``shortest``, ``memory_mb``, ``threads``, ``checkpoint`` and ``stop``; and to
    split the search among processes, ``workers``, ``scheduler`` and ``split``.

    Unless the search is split, *on_win* is given the certificate of a win by one player alone, as
    soon as it is found, and again whenever it is shortened. In Score Four, large ones are left out.
    """
    return finish(
        _solve(_position_of(position), player, Settings(**options), on_win, proof), progress
    )


def solve_moves(
    position: Position | Game,
    *,
    progress: Callable[[dict[Move, Solution]], None] | None = None,
    on_win: _OnWin = None,
    **options: Unpack[Options],
) -> dict[Move, Solution]:
    """Solve each legal move for the player who makes it, within one budget. See :func:`solve`.

    A solution is of the position after its move, except that its plies count that move too. A
    certificate for *on_win* is of the position after a move, but for a symmetry.
    """
    return finish(_solve_moves(_position_of(position), Settings(**options), on_win), progress)


def solving(
    position: Position | Game,
    *,
    player: int | None = None,
    proof: bool = False,
    on_win: _OnWin = None,
    **options: Unpack[Options],
) -> Steps[Solution]:
    """:func:`solve`, a slice at a time. With ``threads=1``, it starts no thread."""
    return then_result(_solve(_position_of(position), player, Settings(**options), on_win, proof))


def solving_moves(
    position: Position | Game,
    *,
    on_win: _OnWin = None,
    **options: Unpack[Options],
) -> Steps[dict[Move, Solution]]:
    """:func:`solve_moves`, a slice at a time. Moves that are alike by symmetry share a search."""
    return then_result(_solve_moves(_position_of(position), Settings(**options), on_win))


def _solve(
    position: Position, player: int | None, settings: Settings, on_win: _OnWin, proof: bool
) -> Generator[Solution | None, None, Solution]:
    player = position.to_move if player is None else player
    check_seat(player, position.rules.players)
    engine.prepare(position.rules, "solver")
    return _search(position, player, None, settings, itemgetter(0), on_win, proof)


def _solve_moves(
    position: Position, settings: Settings, on_win: _OnWin
) -> Generator[_ByMove | None, None, _ByMove]:
    rules, player = position.rules, position.to_move
    engine.prepare(rules, "solver")
    context = SolverContext(rules, player, 0)
    children = {
        rules.moves[node["move"]]: (node["key"].tobytes(), context.symmetry(int(node["symmetry"])))
        for node in context.survey(position, True)[1:]
    }
    firsts = {key: move for move, (key, _) in reversed(children.items())}
    starts = {
        key: rules.symmetries[children[move][1]].position(position.play(move))
        for key, move in sorted(firsts.items(), key=lambda item: item[1].action)
    }

    def by_move(solved: Iterable[Solution]) -> dict[Move, Solution]:
        found = dict(zip(starts, solved, strict=True))
        return {
            move: _of_move(found[key], position.play_unchecked(move), symmetry)
            for move, (key, symmetry) in children.items()
        }

    return _search(position, player, list(starts.values()), settings, by_move, on_win)


def _search(
    position: Position,
    player: int,
    children: Sequence[Position] | None,
    settings: Settings,
    present: Callable[[list[Solution]], _Shown],
    on_win: _OnWin,
    proof: bool = False,
) -> Generator[_Shown | None, None, _Shown]:
    """Solve *position*, or else its *children*, with reports and checkpoints along the way."""
    roots, ahead = ([position], 0) if children is None else (children, 1)
    is_split = settings.by_parts and bool(roots)
    with (
        split_search(roots, player, settings, ahead)
        if is_split
        else nullcontext(SharedSearch(position.rules, roots, player, settings, ahead, on_win))
    ) as search:
        checkpoint, earlier, reported = None, 0.0, 0.0
        if settings.checkpoint is not None:
            identity = {
                "game": position.rules.name,
                "position": str(position),
                "player": player,
                "subject": ("each move" if ahead else "position") + ", by parts" * is_split,
                "memory-mb": settings.memory_mb,
                **({"split": settings.split} if settings.by_parts else {}),
            }
            checkpoint = Checkpoint(settings.checkpoint, identity, search)
            checkpoint.open()
            earlier = checkpoint.seconds
        limit = settings.limit(ahead)
        try:
            with closing(search.run(limit)) as turns:
                for _ in turns:
                    if limit.elapsed < reported + _REPORT_SECONDS:
                        yield None
                    else:
                        yield present(search.solutions(earlier + limit.elapsed))
                        reported = limit.elapsed
                    if checkpoint:
                        checkpoint.save_if_due(limit.elapsed)
            solutions = search.solutions(earlier + limit.elapsed)
        finally:
            if checkpoint:
                checkpoint.save(limit.elapsed)
        if proof:
            try:
                solutions = [solutions[0].certified(search.strategies())]
            except ProofTooLargeError as error:
                solutions = [replace(solutions[0], too_large=error.text)]
    return present(solutions)


def _of_move(solution: Solution, child: Position, symmetry: int) -> Solution:
    """The solution of the move to *child*, from that of the child's image under *symmetry*."""
    image, best = child.rules.symmetries[symmetry], solution.best
    best = best and next(move for move in child.rules.moves if image.move(move) == best)
    return replace(solution.one_ply_earlier(), position=child, best=best)


def _position_of(position: Position | Game) -> Position:
    if not isinstance(position, Position | Game):
        raise TypeError(f"a Position or a Game is needed, not {type(position).__name__}")
    return position.position if isinstance(position, Game) else position
