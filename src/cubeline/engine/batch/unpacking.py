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


def _store(target: Any, builder: Any, bits: Any, kind: Any, out: Any, at: Any) -> Any:
    """Write a vector of bits as bytes to *out*, an array of type *kind*."""
    data = target.make_array(kind)(target, builder, out).data
    wide = builder.zext(bits, ir.VectorType(ir.IntType(8), WIDTH))
    builder.store(wide, builder.bitcast(builder.gep(data, [at]), wide.type.as_pointer()), align=1)
    return target.get_dummy_value()


def _unpack(context: Any, word: Any, out: Any, at: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        low = builder.trunc(args[0], ir.IntType(WIDTH))
        bits = builder.bitcast(low, ir.VectorType(ir.IntType(1), WIDTH))
        return _store(target, builder, bits, out, *args[1:])

    return types.void(types.uint64, out, types.uint64), build


def _unpack_bytes(context: Any, words: Any, shift: Any, out: Any, at: Any) -> Any:
    def constant(bits: int, values: list[int]) -> Any:
        return ir.Constant(ir.VectorType(ir.IntType(bits), len(values)), values)

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = shifts = constant(64, [0] * 4)
        for lane in range(4):
            index = ir.Constant(ir.IntType(32), lane)
            lanes = builder.insert_element(lanes, builder.extract_value(args[0], lane), index)
            shifts = builder.insert_element(shifts, args[1], index)
        singles = constant(8, [1 << n % 8 for n in range(WIDTH)])
        shifted = builder.bitcast(builder.lshr(lanes, shifts), singles.type)
        lowest = constant(32, [n - n % 8 for n in range(WIDTH)])
        copies = builder.shuffle_vector(shifted, shifted, lowest)
        bits = builder.icmp_unsigned("==", builder.and_(copies, singles), singles)
        return _store(target, builder, bits, out, *args[2:])

    return types.void(words, types.uint64, out, types.uint64), build


_intrinsic: Any = intrinsic
#: ``unpack(word, out, at)`` writes a word's low bits as 0s and 1s to a flat array of bytes.
unpack = _intrinsic(_unpack)
#: ``unpack_bytes(words, shift, out, at)`` writes 8 bits of each of four uint64, from bit *shift*.
unpack_bytes = _intrinsic(_unpack_bytes)


@step
def unpack_word(word: Word, out: Records, at: Word) -> None:
    """Like ``unpack``, for all 64 bits."""
    unpack(word, out, at)
    unpack(word >> WIDTH, out, at + u64(WIDTH))
