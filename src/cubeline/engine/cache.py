"""Where compiled kernels are kept between runs."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_SOURCES = Path(__file__).parent
_CAGE_RULES = _SOURCES.parent / "rules" / "cage"  # kernels hold constants from here
_IN_TREE = _SOURCES / "__pycache__"
_PREFIX = "cubeline-kernels-"


@cache
def digest() -> str:
    """A name for this very version of the engine."""
    sources = sorted([*_SOURCES.rglob("*.py"), *_CAGE_RULES.glob("*.py")])
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


@cache
def folder() -> Path | None:
    """The first place that can be written, or ``None`` if every run must compile.

    Numba notices an edit to a kernel's own file, but not to the files it calls into. So the
    folder is named after a digest of the whole engine.
    """
    for parent in _parents():
        path = parent / (_PREFIX + digest())
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError:
            continue
        if parent == _IN_TREE:  # any other folder may be shared with other versions
            for outdated in set(parent.glob(_PREFIX + "*")) - {path}:
                shutil.rmtree(outdated, ignore_errors=True)
        return path
    return None


def _parents() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _IN_TREE
    yield user_cache_path("cubeline", appauthor=False)
    if hasattr(os, "getuid"):
        # Cached code is run, so in a folder that everyone shares it must be ours alone.
        try:
            private = Path(tempfile.gettempdir(), f"cubeline-{os.getuid()}")
            private.mkdir(mode=0o700, exist_ok=True)
            status = private.lstat()
        except OSError:
            return
        if status.st_uid == os.getuid() and not status.st_mode & 0o077:
            yield private
