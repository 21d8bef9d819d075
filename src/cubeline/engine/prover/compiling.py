"""Keeping the prover quick to compile.

Numba optimises a function again within each of its callers, with all that was inlined into it.
So large functions are kept from being inlined, and those with one caller are pasted into it.
"""

from typing import Any, cast

import numba
from numba import types
from numba.extending import intrinsic

from cubeline.engine.jit import F

_numba: Any = numba
_intrinsic: Any = intrinsic


def _keep_apart(context: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.function.attributes.discard("alwaysinline")  # inherited from a step that calls it
        builder.function.attributes.add("noinline")

    return types.void(), build


#: ``keep_apart()`` stops the routine that calls it from being inlined.
keep_apart = _intrinsic(_keep_apart)


def part(function: F) -> F:
    """Like ``step``, for a function that is compiled only as part of its caller."""
    return cast(F, _numba.njit(inline="always")(function))
