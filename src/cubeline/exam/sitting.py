"""Putting problems to a bot."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from cubeline.arena import Bot, Entrant, Forfeit, Limits
from cubeline.exam.model import Problem
from cubeline.rules import Game, Move, Position
from cubeline.workers import Crew

# A function or a program is started for each batch. The batches are the same for any number of
# workers, so a bot that remembers things answers alike too.
_BATCH, _LEVELS_BATCH = 20, 4


@dataclass(frozen=True, slots=True)
class Answer:
    """The bot's *move*, or if it gave no legal one, its *forfeit*."""

    problem: Problem
    move: Move | None
    forfeit: Forfeit | None = None

    @property
    def kept(self) -> bool:
        """Whether the move keeps the win, or where there is none, the draw."""
        return self.move in self.problem.good


def sit(
    bot: str | Entrant,
    problems: Sequence[Problem],
    *,
    limits: Limits | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
    echo: bool = False,
) -> list[Answer]:
    """The answers of *bot*, named as for a match, in the order of *problems*.

    A bot that cannot be loaded raises ``CubelineError``. *progress* is told how many are answered.
    With *echo*, the bot's prints are copied to standard error.
    """
    entrant = Entrant.parse(bot) if isinstance(bot, str) else bot
    size = _LEVELS_BATCH if entrant.kind == "level" else _BATCH
    batches = [problems[start : start + size] for start in range(0, len(problems), size)]
    ask = partial(_ask, entrant, limits or Limits(), seed, echo)
    replies: dict[int, list[Move | Forfeit]] = {}
    with Crew(workers, scheduler) as crew:
        list(crew.spread(partial(_load, echo), [entrant]))
        done = 0
        if progress:
            progress(done)
        for index, said in crew.spread(ask, ([each.position for each in b] for b in batches)):
            replies[index] = said
            done += len(said)
            if progress:
                progress(done)
    return [
        Answer(problem, None, reply) if isinstance(reply, Forfeit) else Answer(problem, reply)
        for index, batch in enumerate(batches)
        for problem, reply in zip(batch, replies[index], strict=True)
    ]


def _load(echo: bool, entrant: Entrant) -> None:
    with Bot(entrant, echo=echo) as bot:
        bot.load()


def _ask(
    entrant: Entrant, limits: Limits, seed: int, echo: bool, positions: list[Position]
) -> list[Move | Forfeit]:
    replies: list[Move | Forfeit] = []
    with Bot(entrant, echo=echo) as bot:
        for position in positions:
            luck = zlib.crc32(f"{seed} {position}".encode())
            try:
                replies.append(bot.move(Game(position), limits, seed=luck))
            except Forfeit as forfeit:
                replies.append(forfeit)
    return replies
