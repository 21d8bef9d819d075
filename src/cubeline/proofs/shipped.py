"""The proofs that come with cubeline."""

import lzma
from functools import cache, lru_cache
from pathlib import Path

from cubeline.proofs.files import read
from cubeline.proofs.model import Proof
from cubeline.rules import Rules, load

FOLDER = Path(__file__).with_name("data")


def paths() -> list[Path]:
    """Every shipped proof's file."""
    return sorted(FOLDER.glob("*.proof"))


@lru_cache(maxsize=64)
def proof_for(rules: Rules) -> Proof | None:
    """The shipped proof of this game's start, whatever name the game goes by."""
    candidates = (read(path) for path in paths() if _game_of(path) == rules)
    return next((proof for proof in candidates if proof.position == rules.start()), None)


@cache
def _game_of(path: Path) -> Rules:
    """The game on a file's second line, found without unpacking the rest."""
    with lzma.open(path, "rt", encoding="ascii") as lines:
        next(lines)
        return load(next(lines).split()[1])
