"""Python's library, the packages and cubeline, in packs that the browser loads in turn.

========== ================================================
core       What a game needs, but for a search
search     What the levels that search add to that
library    Every other module, and the small data
assistant  The assistant's models
pdf        PDFium, which reads booklets and paints pictures
========== ================================================

The first two are whatever :mod:`.rehearsal` reads. Each is a tar file of a part of Python's
``lib`` folder.
"""

import hashlib
import io
import json
import os
import re
import shutil
import tarfile
from collections import defaultdict
from pathlib import Path

import cubeline
from cubeline.engine import cache
from cubeline.site import kernels, tools

_HERE = Path(__file__).parent
_SOURCE = Path(cubeline.__file__).parent
# What never runs in a browser.
_NOT_OURS = shutil.ignore_patterns(
    *("__pycache__", "arena", "bench", "cli", "envs", "exam", "rooms", "server", "site"),
    *("samples", "training", "training.py", "examples-*.txt", "native.py", "ocr.py"),
    *("__main__.py", "cluster.py", "remote.py"),
)
_UNUSED = (
    *("bin", "**/tests", "**/*.pyi", "**/*.h", "**/*.a", "**/*.pxd", "numpy/f2py", "numpy/testing"),
    *("pydantic/v1", "pydantic/mypy.py", "pypdfium2_cli"),
)
_PACKAGES = "site-packages/"
# Where the rehearsal has Python's library, as sources, and the packages.
_READ = re.compile(r"^/lib/python314\.zip/(.*\.py)$|^/lib/python3\.14/(.*)")


def packages() -> Path:
    """The bytecode of the pinned packages, in ``packages``, and of Python's, in ``stdlib``."""

    def make(folder: Path) -> None:
        tools.install_packages(folder / "packages")
        for path in [path for each in _UNUSED for path in (folder / "packages").glob(each)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        shutil.unpack_archive(tools.pyodide() / "python_stdlib.zip", folder / "stdlib")
        for part in ("packages", "stdlib"):
            tools.run_in_pyodide(_HERE / "bytecode.py", folder / part, "2")

    sources = (tools.PACKAGES, _HERE / "bytecode.py", _HERE / "run_pyodide.mjs")
    key = repr((tools.PYODIDE, _UNUSED)).encode() + b"".join(map(Path.read_bytes, sources))
    return tools.cached("packages", key, make)


def built_kernels() -> Path:
    """The engine's library of WebAssembly, and its index."""
    key = cache.digest().encode() + Path(kernels.__file__).read_bytes()
    return tools.cached("kernels", key, kernels.build)


def installed() -> Path:
    """A ``site-packages`` in which Pyodide can run cubeline."""

    def make(folder: Path) -> None:
        shutil.copytree(_SOURCE, folder / "cubeline", ignore=_NOT_OURS)
        tools.run_in_pyodide(_HERE / "bytecode.py", folder, "0")
        shutil.copytree(built_kernels(), folder / "cubeline" / "engine", dirs_exist_ok=True)
        shutil.copytree(packages() / "packages", folder, dirs_exist_ok=True)

    return tools.cached("installed", source_digest(), make)


def source_digest() -> bytes:
    """Of all that decides the packs."""
    digest = hashlib.sha256()
    for folder, folders, names in os.walk(_SOURCE):
        unused = _NOT_OURS(folder, folders + names) - {_HERE.name}
        folders[:] = sorted(set(folders) - unused)
        for path in (Path(folder, name) for name in sorted(set(names) - unused)):
            digest.update(bytes(path.relative_to(_SOURCE)) + path.read_bytes())
    return digest.digest() + cache.digest().encode()


def split() -> dict[str, bytes]:
    """Each pack, not yet compressed."""
    program = installed()
    read = json.loads(tools.run_in_pyodide(_HERE / "rehearsal.py", program).splitlines()[-1])
    needs = {pack: {_packed_name(path) for path in paths} for pack, paths in read.items()}
    files: dict[str, dict[str, Path]] = defaultdict(dict)
    for root, prefix in ((packages() / "stdlib", ""), (program, _PACKAGES)):
        for path in sorted(filter(Path.is_file, root.rglob("*"))):
            name = prefix + path.relative_to(root).as_posix()
            if ".dist-info/" not in name:
                pack = next((each for each in needs if name in needs[each]), _later_pack(name))
                files[pack][name] = path
    return {pack: _tar(found) for pack, found in files.items()}


def _packed_name(read: str) -> str | None:
    found = _READ.match(read)
    return found and (f"{found[1]}c" if found[1] else found[2])


def _later_pack(name: str) -> str:
    if name.startswith(f"{_PACKAGES}pypdfium2"):
        return "pdf"
    is_model = "/cubeline/assistant/" in name and name.endswith(".npz")
    return "assistant" if is_model else "library"


def _tar(files: dict[str, Path]) -> bytes:
    """It holds no times, so a pack that has not changed is not downloaded again."""
    with tarfile.open(fileobj=(made := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for name, path in files.items():
            entry, data = tarfile.TarInfo(name), path.read_bytes()
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return made.getvalue()


def licences() -> str:
    """The licences of Pyodide and of the packages."""
    texts = [
        f"## {tools.PYODIDE} (MPL-2.0)\n\nIts source and licence, and those of the Python that it "
        "holds (PSF-2.0), are at https://github.com/pyodide/pyodide."
    ]
    for info in sorted((packages() / "packages").glob("*.dist-info")):
        found = {*info.glob("licenses/**/*"), *info.glob("LICEN*"), *info.glob("COPYING*")}
        texts.append(f"## {info.stem}")
        texts += (path.read_text("utf-8", "replace") for path in sorted(found) if path.is_file())
    return "\n\n".join(texts)
