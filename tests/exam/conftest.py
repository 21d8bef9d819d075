"""The command line, and a folder of bots."""

from tests.arena.conftest import folder  # noqa: F401
from tests.cli.conftest import cli  # noqa: F401
