"""Hints in steps. They think beside the games' computers, so no analysis holds them up."""

import asyncio
import threading
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request

from cubeline.rules import Rules
from cubeline.server.bodies import Change
from cubeline.server.coach_models import Clue, Clues, Said
from cubeline.server.computers import Job
from cubeline.server.engines import Engines, load_module
from cubeline.server.problems import documented
from cubeline.server.visits import Visiting

if TYPE_CHECKING:
    from cubeline.analysis import hints

# Compiled code is worth this wait while it loads. Code that is being compiled is not waited for.
_GLANCES, _GLANCE_SECONDS = 20, 0.05

router = APIRouter(prefix="/games/{id}", responses=documented(404, 409, 429))


@router.post("/clues")
async def clues(request: Request, visit: Visiting, id: str, body: Change) -> Clues:
    """A hint in three steps for the player to move. It never waits for anything to compile."""

    async def think() -> Clues:
        sitting = (await visit.load(id, body.revision)).sitting
        sitting.check_going_on()
        game = sitting.game
        means = await _means(game.rules, visit.computers.engines, request.app.state.lane.solvers)

        def work(stop: threading.Event) -> "hints.Hint":
            load_module("cubeline.analysis")
            from cubeline.analysis import hint

            return hint(game, colours=sitting.colours, means=means, stop=stop)

        found = await visit.computers.work("expert", work)
        return Clues(
            kind=found.kind,
            what=_clue(found.what),
            where=_clue(found.where),
            move=found.move,
            proof=found.proof,
            revision=body.revision,
        )

    return await visit.computers.share(Job(visit.shelf.owner, id, body.revision, "clues"), think)


async def _means(rules: Rules, engines: Engines, solvers: Engines) -> "hints.Means":
    for _ in range(_GLANCES):
        engine, solver = engines.status(rules), solvers.status(rules)
        if solver.ready:
            return "solver"
        if engine.compiling or solver.compiling:
            break
        await asyncio.sleep(_GLANCE_SECONDS)
    return "engine" if engine.ready else "rules"


def _clue(clue: "hints.Clue") -> Clue:
    return Clue(text=Said.of(clue.text), cells=list(clue.cells), proved=clue.proved)
