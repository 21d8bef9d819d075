"""Calling the kernels in a browser, where ``cubeline site`` has built them as WebAssembly.

They are a shared library beside this file, and so work on NumPy's own memory. Each takes one block
of 64-bit words: a word for a number or a record's address, and an array's address and then its
shape. It leaves its result at the start of the block. An index gives each kernel's symbol and the
``struct`` format of its result, under the name that :func:`entry_name` makes.
"""

import ctypes
import json
import struct
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

LIBRARY, INDEX = "kernels.wasm", "kernels.json"

_FOLDER = Path(__file__).parent
_WORD = (1 << 64) - 1
BLOCK = (ctypes.c_uint64 * 64)()


def entry_name(function: Callable[..., Any], kinds: Iterable[str]) -> str:
    """The name of a kernel for some kinds of argument.

    A kind is ``int``, ``float``, ``record`` and its bytes, or ``array``, its dimensions and the
    bytes of an item. So code is never given memory that is laid out for another.
    """
    return f"{function.__module__}.{function.__qualname__}({', '.join(kinds)})"


def kernel(function: F) -> F:
    """The built code of a function that Python calls."""

    def call(*arguments: Any) -> Any:
        kinds, words = list[str](), list[int]()
        for each in arguments:
            if isinstance(each, np.ndarray):
                kinds.append(f"array {each.ndim} {each.itemsize}")
                words += _address(each), *each.shape
            elif isinstance(each, np.void):
                kinds.append(f"record {each.itemsize}")
                words.append(_address(each))
            elif isinstance(each, float):
                kinds.append("float")
                words.append(int.from_bytes(struct.pack("<d", each), "little"))
            else:
                kinds.append("int")
                words.append(int(each) & _WORD)
        code, result = _entry(function, *kinds)
        struct.pack_into(f"{len(words)}Q", BLOCK, 0, *words)
        if code(BLOCK):
            raise RuntimeError(f"{entry_name(function, kinds)} has failed")
        values = result.unpack_from(BLOCK)
        return values if len(values) > 1 else values[0] if values else None

    return cast(F, call)


def _address(data: Any) -> int:
    """Unlike ``data.ctypes``, this never describes a record's fields, which takes far longer."""
    return int(np.frombuffer(data, np.uint8).__array_interface__["data"][0])


@cache
def _entry(function: Callable[..., Any], *kinds: str) -> tuple[Any, struct.Struct]:
    library, index = _library()
    symbol, result = index[entry_name(function, kinds)]
    return library[symbol], struct.Struct(result)


@cache
def _library() -> tuple[ctypes.CDLL, dict[str, list[str]]]:
    return ctypes.CDLL(str(_FOLDER / LIBRARY)), json.loads((_FOLDER / INDEX).read_bytes())


def _part(function: F) -> F:
    """A function that only compiled code calls is in the library already."""
    return function


inline = routine = macro = intrinsic = _part
noinline = None


def run_compiling(work: Callable[[], None], on_compile: Callable[[], None]) -> None:
    """Do *work*, for which there is never anything to compile."""
    work()
