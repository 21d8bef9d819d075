"""Pictures of a game, as files to save."""

from cubeline import pictures
from cubeline.app.user import User
from cubeline.app.views import File
from cubeline.rules.catalogue import preset_of
from cubeline.session import GameSession
from cubeline.steps import Slices

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif"}


def draw(user: User, session: GameSession, kind: pictures.PictureFormat) -> Slices[File]:
    """The game as it stands or, as a GIF, move by move."""
    game = session.game
    content = yield from pictures.making(kind, game, session.names, user.language)
    return File(content, MEDIA_TYPES[kind], kind, (preset_of(game.rules), str(game.ply)))
