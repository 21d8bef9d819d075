"""Playing by link: starting such a game, sending it, and opening a link that has arrived.

Its moves, undo, resignation and rematch are those of :mod:`cubeline.app.games`.
"""

from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, Field

from cubeline.app import games, pacing, views
from cubeline.app.requests import ChangeRequest, Name, NewGameRequest, RequestModel
from cubeline.app.user import User
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.links import codes
from cubeline.links.turns import FIRST_MOVE, LinkGame
from cubeline.rules.base import MAX_PLAYERS
from cubeline.storage.games import SavedGame
from cubeline.storage.owners import new_id

#: The characters of a pasted message. The longest game's link has about half as many.
MAX_MESSAGE = 100_000

#: What a link is to the person who opens it. Of several copies, the earliest verdict here holds.
Verdict = Literal["own", "repeated", "old", "moved", "ahead", "conflict", "rematch", "new"]


class NewLinkGameRequest(NewGameRequest):
    """A game to play by link, and the seat of the person who starts it."""

    seat: int = Field(ge=1, le=MAX_PLAYERS)


class OpenLinkRequest(RequestModel):
    """A link that has arrived."""

    text: str = Field(max_length=MAX_MESSAGE, description="The link, its code, or a message.")


class KeepLinkRequest(OpenLinkRequest):
    """A link, and who the person is in its game."""

    seat: int = Field(ge=1, le=MAX_PLAYERS)
    name: Name = ""


class SentRequest(ChangeRequest):
    """Whether the game's link has left the device."""

    sent: bool


class OfferRequest(ChangeRequest):
    """Whether a draw is offered with the person's move."""

    offering: bool


class OpenedLinkView(BaseModel):
    """What a link holds, and how that compares with the visitor's games."""

    verdict: Verdict = Field(
        description="`moved`: the stored game has been brought up to date, and only then has "
        "anything changed. `own`: the visitor made the link. `repeated`: it was opened before. "
        "`old`: the stored game has gone further. `ahead`: it has turns of the visitor's that were "
        "not played here. `conflict`: it has other moves. `rematch`, `new`: it is not stored."
    )
    code: str
    game: views.GameView = Field(description="The game as the link has it, only to look at.")
    sender: int
    seat: int = Field(description="The visitor's seat, or for a `new` game the likeliest.")
    stored: views.SummaryView | None = Field(description="The visitor's copy.")
    shared: int = Field(description="How many moves the link and that copy both begin with.")


class _Match(NamedTuple):
    """A stored copy, and what a link is to it."""

    verdict: Verdict
    saved: SavedGame
    copy: LinkGame
    shared: int


def start(user: User, request: NewLinkGameRequest) -> views.GameView:
    """Start a game by link, and keep it."""
    if request.departures:
        raise CubelineError(Text("a game by link cannot start with someone who has left"))
    link = LinkGame.begin(request.session(), new_id()[:8], request.seat)
    return games.show(user, user.games.add(link.session))


def open_link(user: User, request: OpenLinkRequest) -> OpenedLinkView:
    """Read a link. If it only adds the others' turns to a stored game, that game moves on."""
    sent = _read(request.text)
    code, shown = codes.write(sent), views.game(sent.session, user.language, None, 0)
    stored, shared = None, 0
    if match := _best_match(user, sent):
        verdict, seat, shared = match.verdict, match.copy.seat, match.shared
        if verdict == "moved":
            match.copy.catch_up(sent)
            user.games.save(match.saved)
        stored = views.summary(user.games.summary(match.saved.id))
    else:
        verdict, seat = _unstored(user, sent)
    return OpenedLinkView(
        verdict=verdict,
        code=code,
        game=shown,
        sender=sent.seat,
        seat=seat,
        stored=stored,
        shared=shared,
    )


def keep(user: User, request: KeepLinkRequest) -> views.GameView:
    """Take a link's game: join it, catch up with it, or keep it beside one that it conflicts with.

    No stored move is ever replaced, and a game that is there already is only opened.
    """
    sent = _read(request.text)
    count = len(user.games.linked(sent.series))
    match = _best_match(user, sent, request.seat)
    if not match or match.verdict == "conflict":
        sent.sit(request.seat, request.name.strip())
        return games.show(user, user.games.add_linked(sent.session, sent.series, count))
    if match.verdict in ("moved", "ahead"):
        match.copy.catch_up(sent)
        return games.show(user, user.games.save(match.saved))
    return games.show(user, match.saved)


def mark_sent(user: User, game_id: str, request: SentRequest) -> views.GameView:
    """Note that a game's link has been sent, after which its moves cannot be taken back."""
    saved, link = _load(user, game_id, request)
    link.mark_sent(request.sent)
    return games.show(user, user.games.save(saved))


def offer_draw(user: User, game_id: str, request: OfferRequest) -> views.GameView:
    """Offer a draw with the move that is about to be played or sent, or withdraw that offer."""
    saved, link = _load(user, game_id, request)
    link.offer_draw(request.offering)
    return games.show(user, user.games.save(saved))


def _load(user: User, game_id: str, request: ChangeRequest) -> tuple[SavedGame, LinkGame]:
    saved = user.load_game(game_id, request.revision)
    if not (link := LinkGame.of(saved.session)):
        raise CubelineError(Text("this game is not played by link"))
    return saved, link


def _read(text: str) -> LinkGame:
    if len(text) > 3 * pacing.LONG_GAME:
        pacing.expect_long_work()
    return codes.read(text)


def _best_match(user: User, sent: LinkGame, seat: int | None = None) -> _Match | None:
    """The copy that *sent* fits best. There are several after a conflict, or for several seats."""
    matches = []
    for game_id, link in pacing.in_slices(user.games.linked(sent.series)):
        if link.round == sent.round and seat in (None, link.seat):
            saved = user.load_game(game_id)
            if copy := LinkGame.of(saved.session):
                matches.append(_compare(saved, copy, sent))
    # Two people may share a device, and the link of one is then news for the other.
    for_others = [match for match in matches if match.copy.seat != sent.seat]
    return min(
        for_others or matches, key=lambda m: get_args(Verdict).index(m.verdict), default=None
    )


def _compare(saved: SavedGame, copy: LinkGame, sent: LinkGame) -> _Match:
    own, theirs, shared = copy.events(), sent.events(), copy.shared_events(sent)
    is_own = sent.seat == copy.seat
    verdict: Verdict
    if shared is None or shared < min(len(own), len(theirs)):
        verdict = "conflict"
    elif len(theirs) > len(own):
        played_for_us = is_own or any(event.person == copy.seat for event in theirs[shared:])
        verdict = "ahead" if played_for_us else "moved"
    elif is_own:
        verdict = "own"
    elif len(theirs) == len(own) and copy.known is None:  # both have started the same rematch
        verdict = "moved"
    else:
        verdict = "repeated" if len(theirs) >= copy.fixed else "old"
    moves = sum(event.code >= FIRST_MOVE for event in own[: shared or 0])
    return _Match(verdict, saved, copy, moves)


def _unstored(user: User, sent: LinkGame) -> tuple[Verdict, int]:
    """Whether *sent* is another round of a stored game, and the seat to offer in it."""
    seats = sent.session.seats
    people = [player for player, seat in enumerate(seats, start=1) if not seat.level]
    for _, link in user.games.linked(sent.series):
        seat = link.seat_in(sent.round, len(seats))
        if link.round < sent.round and seat in people and seat != sent.seat:
            return "rematch", seat
    others = [player for player in people if player != sent.seat]
    return "new", sent.holder if sent.holder in others else others[0]
