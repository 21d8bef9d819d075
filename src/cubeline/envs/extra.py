"""The optional extra ``envs``: asking for it, and registering our games with its libraries."""

from importlib.util import find_spec

from cubeline.errors import CubelineError, needs_extra
from cubeline.rules import CATALOGUE

#: Goes up whenever observations, actions or rewards change.
VERSION = 0


class MissingExtraError(CubelineError, ImportError):
    """A library of the extra is not installed."""


def require(library: str) -> None:
    """Refuse to go on without *library*, and say how to get it."""
    if not find_spec(library):
        raise MissingExtraError(needs_extra("envs", library))


def register() -> None:
    """Give each playable game an id such as ``cubeline/cage-v0``, in the libraries installed."""
    ids = {f"cubeline/{entry.name}-v{VERSION}": entry.name for entry in CATALOGUE if entry.playable}
    if find_spec("gymnasium"):
        import gymnasium

        for name, game in ids.items():
            gymnasium.register(name, "cubeline.envs.solo:SoloEnv", kwargs={"game": game})
    if find_spec("pettingzoo"):
        import pettingzoo

        # One installed for another purpose may be too old to have a registry.
        for name, game in ids.items() if hasattr(pettingzoo, "register") else ():
            pettingzoo.register("aec", name, "cubeline.envs:env", kwargs={"game": game})
