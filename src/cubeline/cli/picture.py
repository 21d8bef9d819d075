"""``--picture``: saving what a command shows as SVG, PNG or GIF."""

from pathlib import Path
from typing import TYPE_CHECKING, cast

from cubeline import disk
from cubeline.cli import terminal
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable, quoted
from cubeline.rules import Game
from cubeline.rules.wording import Names
from cubeline.steps import finish

if TYPE_CHECKING:
    from cubeline.pictures import PictureFormat


def save_picture(file: str, game: Game, names: Names | None = None) -> None:
    """Draw *game* in the format that the name of *file* ends with."""
    from cubeline import pictures

    kind = Path(file).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "gif"):
        raise CubelineError(
            Text("a picture's name ends in .svg, .png or .gif, unlike {name}", name=quoted(file))
        )
    disk.check_savable(file)
    with terminal.progress(f"Drawing {printable(file)}…"):
        content = finish(pictures.making(cast("PictureFormat", kind), game, names, "en"))
    disk.save(file, content)
