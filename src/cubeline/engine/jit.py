"""How the engine's functions are written, and which module compiles them.

Kernels take NumPy records rather than many arrays, because a record is passed as one pointer.
They allocate nothing, so Numba's reference counting is off. None is recursive: each search keeps
its own stack, which lets it pause, and avoids a crash in cached recursion (numba#6061).

A browser has no Numba. There the same decorators give the code that ``cubeline site`` has built.
"""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

if sys.platform == "emscripten":
    from cubeline.engine import wasm as _backend
else:
    from cubeline.engine import native as _backend

F = TypeVar("F", bound=Callable[..., Any])

#: One element of a structured array. Compiled code reads its fields as attributes.
Record: TypeAlias = Any
Records: TypeAlias = NDArray[Any]

kernel, inline, routine, macro = _backend.kernel, _backend.inline, _backend.routine, _backend.macro
intrinsic, noinline, run_compiling = _backend.intrinsic, _backend.noinline, _backend.run_compiling


def layout(**fields: Any) -> np.dtype[Any]:
    """A record type. Each field is a NumPy type, or a type and a shape."""
    return np.dtype(list(fields.items()), align=True)


def blank(dtype: np.dtype[Any]) -> Record:
    """A zeroed record. Python code reads its fields by name, in brackets.

    It begins a cache line, as vectors that straddle two load at half the speed.
    """
    room = np.zeros(dtype.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: dtype.itemsize].view(dtype)[0]


def for_family(family: Any) -> Callable[[F], F]:
    """Name a closure after the family of boards that it was built for.

    Each family's copy then has its own cache file and linker symbol. The cache goes by this name,
    so the family must decide everything that the function closes over.
    """

    def rename(function: F) -> F:
        function.__qualname__ = f"{function.__name__}_{family.__name__.replace('.', '_')}"
        return function

    return rename
