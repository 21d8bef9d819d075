"""Playing by link. Such a game's moves go through the routes of any other."""

from cubeline.api.problems import documented
from cubeline.api.routing import Router
from cubeline.app import links, views
from cubeline.app.user import User

router = Router()


@router.post("/links", status=201, responses=documented(507))
def create_link_game(user: User, body: links.NewLinkGameRequest) -> views.GameView:
    """Start a game by link, and keep it."""
    return links.start(user, body)


@router.post("/links/open", responses=documented(409, 507))
def open_link(user: User, body: links.OpenLinkRequest) -> links.OpenedLinkView:
    """Read a link. If it only adds the others' turns to a stored game, that game moves on."""
    return links.open_link(user, body)


@router.post("/links/keep", status=201, responses=documented(409, 507))
def keep_link(user: User, body: links.KeepLinkRequest) -> views.GameView:
    """Join a link's game, catch up with it, or keep it beside one that it conflicts with."""
    return links.keep(user, body)


@router.post("/games/{id}/sent", responses=documented(404, 409, 507))
def mark_sent(user: User, id: str, body: links.SentRequest) -> views.GameView:
    """Note that a game's link has been sent, after which its moves cannot be taken back."""
    return links.mark_sent(user, id, body)


@router.post("/games/{id}/offer", responses=documented(404, 409, 507))
def offer_draw(user: User, id: str, body: links.OfferRequest) -> views.GameView:
    """In a game by link, offer a draw with the move that is about to be played or sent."""
    return links.offer_draw(user, id, body)
