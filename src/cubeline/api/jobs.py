"""What a route may ask of its host, which decides where and when the work runs."""

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from pydantic import BaseModel, Field

from cubeline.app.views import EngineView, Problem
from cubeline.limit import Stop
from cubeline.rules import Game, Move, Rules
from cubeline.steps import Steps

if TYPE_CHECKING:
    from cubeline.analysis.hints import Means

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

#: ``request`` is for whatever takes a few milliseconds, and ``bulk`` for long games and files.
#: ``expert`` is for that level, the top of the ladder and hints, and ``computer`` for the rest.
#: ``recognition`` is for reading scans, which takes seconds a page. A generator may use the
#: database only if it is ``bulk``.
JobKind = Literal["request", "bulk", "computer", "expert", "analysis", "recognition"]

#: Makes a generator, given the signal to stop that it should pass to any search.
StepsFactory: TypeAlias = Callable[[Stop], Steps[T]]


class StreamLine(BaseModel, Generic[Model]):
    """One line of a stream (`application/x-ndjson`). It has one of these fields."""

    news: Model | None = None
    compiling: bool | None = Field(None, description="The work waits for the solver to compile.")
    problem: Problem | None = Field(None, description="Why the stream ends here, unfinished.")


def stream_line(field: str, value: str) -> bytes:
    """A :class:`StreamLine` whose *field* has a *value* that is JSON already."""
    return f'{{"{field}":{value}}}\n'.encode()


class JobKey(NamedTuple):
    """What tells one search in a game from another."""

    owner: str
    game_id: str
    revision: int
    purpose: str


class Jobs(Protocol):
    """Runs the work of one request."""

    async def run(self, work: Callable[[], T], kind: JobKind = "request") -> T:
        """The result of *work*, which needs no signal to stop. What it stores is kept by then."""

    async def finish(self, steps: StepsFactory[T], kind: JobKind) -> T:
        """The result of a generator, which is closed at its next step if the caller leaves."""

    def stream(
        self,
        steps: StepsFactory[Model],
        kind: JobKind,
        *,
        solving: Rules | None = None,
        status: int = 200,
    ) -> object:
        """A reply with a line for each model that a generator yields, while the caller stays.

        The job first waits for the solver of the game that it is *solving*.
        """

    async def choose(self, game: Game, level: str) -> Move:
        """The move that a computer of this *level* chooses."""

    async def means(self, rules: Rules) -> "Means":
        """What a hint or a piece of advice may use, without waiting for anything to compile."""

    def engine(self, rules: Rules) -> EngineView:
        """Start loading the engine for *rules* if need be, and say how far that has got."""

    async def wait_for_assistant(self) -> None:
        """Return once the assistant can answer."""

    async def share(self, key: JobKey, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The result of *work*, which a host may do once for all who ask with *key* meanwhile."""

    def cancel(self, game_id: str, *, before: int | None = None) -> None:
        """Stop the shared work in a game: all of it, or what was for *before* a revision."""
