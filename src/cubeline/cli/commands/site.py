"""``cubeline site``: write the app as plain files, which need no server of ours."""

from pathlib import Path
from typing import Annotated

import typer

from cubeline.cli import terminal
from cubeline.cli.options import Data, Json
from cubeline.i18n import printable


def site(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="A new folder, or one that holds an earlier site.")
    ],
    json: Json = False,
    data: Data = None,
) -> None:
    """Write a static site, which installs on a phone and plays with no server or network."""
    from cubeline.site.build import build

    with terminal.progress("Building the site…") as progress:
        files = build(folder, progress)
    size = sum(map(len, files.values()))
    if json:
        terminal.write_json({"folder": str(folder), "files": len(files), "bytes": size})
    else:
        terminal.write(
            [
                f"The site is in {printable(str(folder))}, and takes {size / 1e6:.0f} MB.",
                "Copy it to any host with HTTPS. To try it, run this in that folder:",
                "  python3 -m http.server --bind 127.0.0.1",
            ]
        )
