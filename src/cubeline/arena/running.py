"""Running a match on workers, from where its checkpoint left off."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from cubeline.arena import journal, referee
from cubeline.arena.bot import Bot
from cubeline.arena.entrants import Entrant
from cubeline.arena.matches import Match
from cubeline.arena.results import Results
from cubeline.workers import Crew


def run(
    match: Match,
    *,
    checkpoint: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
    echo: bool = False,
) -> Results:
    """Play *match* on this machine's cores, or on the Dask cluster at *scheduler*.

    A bot that cannot be loaded raises ``CubelineError`` before any game. Games are added to the
    *checkpoint* file as they end, and those that it holds are not played again. *progress* is
    told how many are done, first before any is played. With *echo*, the bots' prints are copied
    to standard error.
    """
    batches = match.batches()
    with ExitStack() as stack:
        crew = stack.enter_context(Crew(workers, scheduler))
        # By the workers, which may be on other machines.
        outsiders = [bot for bot in match.bots if bot.kind != "level"]
        list(crew.spread(partial(_try_loading, echo=echo), outsiders))
        kept = None
        if checkpoint is not None:
            kept = stack.enter_context(journal.opened(Path(checkpoint), match))
        played = dict(kept.played) if kept else {}
        waiting = [number for number in range(len(batches)) if number not in played]
        done = resumed = sum(map(len, played.values()))
        if progress:
            progress(done)
        play = partial(referee.play, match, echo=echo)
        for index, games in crew.spread(play, (batches[number] for number in waiting)):
            if kept:
                kept.add(waiting[index], games)
            played[waiting[index]] = games
            done += len(games)
            if progress:
                progress(done)
    return Results(match, [game for number in sorted(played) for game in played[number]], resumed)


def _try_loading(entrant: Entrant, *, echo: bool) -> None:
    with Bot(entrant, echo=echo) as bot:
        bot.load()
