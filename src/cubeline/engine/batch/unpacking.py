"""Bits to bytes, in a few vector instructions."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from cubeline.engine.bits import Word, u64
from cubeline.engine.jit import Records, step

#: The bytes that one ``unpack`` writes, however few are wanted. So an array is filled from its
#: start to its end, each write covering the excess of the last, and has this many bytes to spare.
WIDTH = 32


def _unpack(context: Any, word: Any, out: Any, at: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = target.make_array(out)(target, builder, args[1]).data
        low = builder.trunc(args[0], ir.IntType(WIDTH))
        bits = builder.bitcast(low, ir.VectorType(ir.IntType(1), WIDTH))
        wide = builder.zext(bits, ir.VectorType(ir.IntType(8), WIDTH))
        place = builder.bitcast(builder.gep(data, [args[2]]), wide.type.as_pointer())
        builder.store(wide, place, align=1)
        return target.get_dummy_value()

    return types.void(types.uint64, out, types.uint64), build


_intrinsic: Any = intrinsic
#: ``unpack(word, out, at)`` writes a word's low bits as 0s and 1s to a flat array of bytes.
unpack = _intrinsic(_unpack)


@step
def unpack_word(word: Word, out: Records, at: Word) -> None:
    """Like ``unpack``, for all 64 bits."""
    unpack(word, out, at)
    unpack(word >> WIDTH, out, at + u64(WIDTH))
