"""Python's library, the packages and cubeline, in packs that the browser loads in turn.

========== ==========================================================================
stdlib     The part of Python's library that ``core`` needs, as the zip that it boots from
core       All else that a game needs, but for a search
search     What the levels that search add to that
library    Every other module, and the small data
assistant  The assistant's models
pdf        PDFium
========== ==========================================================================

The first three are whatever :mod:`.rehearsal` reads. All but ``stdlib`` are tar files of a part of
``site-packages``.
"""

import io
import json
import shutil
import tarfile
import zipfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

import cubeline
from cubeline.engine import cache
from cubeline.site import kernels, tools

_HERE = Path(__file__).parent
_SOURCE = Path(cubeline.__file__).parent
# What never runs in a browser.
_NOT_OURS = shutil.ignore_patterns(
    *("__pycache__", "arena", "bench", "cli", "envs", "exam", "rooms", "server", "site"),
    *("samples", "training", "training.py", "examples-*.txt", "native.py"),
)
_UNUSED = (
    *("bin", "**/tests", "**/*.pyi", "**/*.h", "**/*.a", "**/*.pxd", "numpy/f2py", "numpy/testing"),
    *("pydantic/v1", "pydantic/mypy.py", "pypdfium2_cli"),
)
_ZIP, _PACKAGES = "/lib/python314.zip/", "/lib/python3.14/site-packages/"


def packages() -> Path:
    """The bytecode of the pinned packages, in ``packages``, and of Python's, in ``stdlib``."""

    def make(folder: Path) -> None:
        tools.install_packages(folder / "packages")
        for path in [path for each in _UNUSED for path in (folder / "packages").glob(each)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        shutil.unpack_archive(tools.pyodide() / "python_stdlib.zip", folder / "stdlib")
        for part in ("packages", "stdlib"):
            tools.run_in_pyodide(_HERE / "bytecode.py", folder / part, "2")

    sources = (tools.PACKAGES, _HERE / "bytecode.py")
    key = repr((tools.PYODIDE, _UNUSED)).encode() + b"".join(map(Path.read_bytes, sources))
    return tools.cached("packages", key, make)


def built_kernels() -> Path:
    """The engine's library of WebAssembly, and its index."""
    key = cache.digest().encode() + Path(kernels.__file__).read_bytes()
    return tools.cached("kernels", key, kernels.build)


def install(folder: Path) -> None:
    """Make *folder* a ``site-packages`` in which Pyodide can run cubeline."""
    shutil.copytree(_SOURCE, folder / "cubeline", ignore=_NOT_OURS)
    tools.run_in_pyodide(_HERE / "bytecode.py", folder, "0")
    shutil.copytree(built_kernels(), folder / "cubeline" / "engine", dirs_exist_ok=True)
    shutil.copytree(packages() / "packages", folder, dirs_exist_ok=True)


def split(installed: Path) -> dict[str, bytes]:
    """Each pack of what :func:`install` has put in a folder, not yet compressed."""
    read = json.loads(tools.run_in_pyodide(_HERE / "rehearsal.py", installed).splitlines()[-1])
    needs = {pack: set(map(_unit, paths)) for pack, paths in read.items()}
    files: dict[str, dict[str, Path]] = defaultdict(dict)
    for root, prefix in ((packages() / "stdlib", _ZIP), (installed, _PACKAGES)):
        for path in sorted(filter(Path.is_file, root.rglob("*"))):
            name = path.relative_to(root).as_posix()
            if ".dist-info/" in name:
                continue
            pack = next((each for each in needs if _unit(prefix + name) in needs[each]), None)
            pack = "stdlib" if (pack, prefix) == ("core", _ZIP) else pack or _later_pack(name)
            files[pack][name] = path
    return {pack: (_zip if pack == "stdlib" else _tar)(found) for pack, found in files.items()}


def _unit(path: str) -> str:
    """What a file is packed with. A package of Python's library cannot be in two places."""
    if path.startswith(_ZIP):
        return _ZIP + PurePosixPath(path.removeprefix(_ZIP)).parts[0].partition(".")[0]
    return path


def _later_pack(name: str) -> str:
    if name.startswith("pypdfium2"):
        return "pdf"
    is_model = name.startswith("cubeline/assistant/") and name.endswith(".npz")
    return "assistant" if is_model else "library"


def _zip(files: dict[str, Path]) -> bytes:
    with zipfile.ZipFile(made := io.BytesIO(), "w") as archive:
        for name, path in files.items():
            archive.writestr(zipfile.ZipInfo(name), path.read_bytes())
    return made.getvalue()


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
