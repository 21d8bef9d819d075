"""A script for Pyodide: replace each source in ``site-packages`` with its bytecode.

A phone would otherwise compile them at every start. The argument is the level of optimising. At 2,
docstrings are left out, but for those of Pyodide, which reads its own.
"""

import py_compile
import sys
import sysconfig
from pathlib import Path

if __name__ == "__main__":
    root = Path(sysconfig.get_path("purelib"))
    for source in root.rglob("*.py"):
        name = source.relative_to(root)
        py_compile.compile(
            str(source),
            f"{source}c",
            str(name),
            doraise=True,
            optimize=0 if "pyodide" in name.parts[0] else int(sys.argv[1]),
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
