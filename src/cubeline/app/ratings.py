"""A person's Glicko-2 rating in each game, which games count for it, and the level that suits it.

Only results are stored. The rating is worked out from them, with each game as one rating period,
so the results of two devices join without any being counted twice.
"""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate

from pydantic import Field

from cubeline import glicko
from cubeline.app.pacing import in_slices
from cubeline.app.user import User
from cubeline.app.views import GameRatingView, Level, View
from cubeline.bots.ladder import LADDER
from cubeline.bots.ratings import RATINGS, measured_game
from cubeline.rules import Game, Rules, load
from cubeline.rules.catalogue import recolouring
from cubeline.session import GameSession, Unrated
from cubeline.storage.database import StorageError
from cubeline.storage.games import SavedGame
from cubeline.storage.owners import moment
from cubeline.storage.results import Result

#: The rating of ``level-1``, from which the others are measured.
_BASE = 1000
#: How unsure a level's own rating is.
_LEVEL_DEVIATION = 60
#: The games in a chart.
_CHARTED = 100


class RatingPointView(View):
    """A rating after a game."""

    played: datetime
    level: str
    score: float = Field(description="1 for a win, 0.5 for a draw and 0 for a loss.")
    rating: int
    deviation: int


class RatingView(View):
    """A rating in one game, and how it came about."""

    game: str
    rating: int
    deviation: int
    provisional: bool
    games: int
    level: Level = Field(description="The numbered level that gives the most even game.")
    ladder: list[int] = Field(description="The rating of each numbered level, from `level-1`.")
    history: list[RatingPointView] = Field(description="The last 100 games, the earliest first.")


def list_ratings(user: User, rules: Rules | None = None) -> list[RatingView]:
    """The user's rating in each game in which they have one, or only in that of *rules*."""
    names = [name for name in RATINGS if rules is None or name == measured_game(rules)]
    return [_view(name, results) for name in names if (results := user.results.all(name))]


def _ratings(results: Sequence[Result]) -> list[glicko.Rating]:
    """The rating before the first of *results*, and after each."""

    def after(rating: glicko.Rating, result: Result) -> glicko.Rating:
        opponent = glicko.Rating(_BASE + result.strength, _LEVEL_DEVIATION)
        return glicko.updated(rating, [(opponent, result.score)])

    return list(accumulate(in_slices(results), after, initial=glicko.Rating()))


def _view(name: str, results: Sequence[Result]) -> RatingView:
    ratings = _ratings(results)[1:]
    now, ladder = ratings[-1], {level: _BASE + RATINGS[name][level] for level in LADDER}
    return RatingView.model_validate(
        {
            "game": name,
            "rating": round(now.rating),
            "deviation": round(now.deviation),
            "provisional": now.is_provisional,
            "games": len(results),
            "level": min(LADDER, key=lambda level: abs(ladder[level] - now.rating)),
            "ladder": list(ladder.values()),
            "history": [
                RatingPointView.of(
                    result,
                    played=moment(result.played),
                    rating=round(rating.rating),
                    deviation=round(rating.deviation),
                )
                for result, rating in zip(results[-_CHARTED:], ratings[-_CHARTED:], strict=True)
            ],
        }
    )


def why_unrated(user: User, session: GameSession) -> Unrated | None:
    """What keeps a new game of the user's from being rated, if anything does."""
    game, levels = session.game, [seat.level for seat in session.seats if seat.level]
    if not measured_game(game.rules) or len(levels) != 1:
        return "rules"
    (person,) = session.people
    name, seated = session.seats[person - 1].name, session.profiles[person - 1]
    own = next((each for each in user.profiles.all() if each.owner == user.owner), None)
    if own and (name or seated) and seated not in own.ids:
        return "guest"  # before the next two, since the explorer leaves these games out
    if levels == ["expert"]:  # it was measured by nodes, and plays by the clock
        return "level"
    if session.given or game.outcome() or game.start != game.rules.start():
        return "position"
    return None


def of_game(user: User, saved: SavedGame) -> GameRatingView | None:
    """How a game counts, if it is one between a person and a computer on this device."""
    session = saved.session
    if len(session.seats) != 2 or len(session.people) != 1 or session.locked:
        return None
    outcome, unrated = session.game.outcome(), session.unrated
    if (outcome or unrated) and (result := user.results.of_game(saved.id)):
        results = user.results.all(result.game)
        before, after = _ratings(results[: results.index(result) + 1])[-2:]
        return GameRatingView(unrated=None, before=round(before.rating), after=round(after.rating))
    if outcome and not unrated:
        unrated = "agreed" if outcome.reason == "agreed" else "unplayed"
    return GameRatingView(unrated=unrated, before=None, after=None)


def note_help(user: User, game: Game, why: Unrated) -> None:
    """The user is being helped with *game*, which need not be a stored one.

    Any rated game of theirs that now stands at one of its positions is no longer rated. The empty
    board is not such a position. The last one counts in every mirror, rotation and recolouring,
    since the explorer shows one move for all that are alike.
    """
    if not measured_game(game.rules):
        return
    boards = {position.cells for position in game.positions}
    with suppress(StorageError):  # help needs no database, and without one no game is rated
        if begun := [each for each in user.games.being_rated() if each.plies]:
            boards.update(symmetry.pieces(game.position) for symmetry in game.rules.symmetries)
        for each in begun:
            colours = recolouring(load(each.game), game.rules)
            if colours is not None and each.cells.translate(colours) in boards:
                user.games.unrate(each.id, why)
