"""Operations on 64-bit words: bit sets, hashes, random numbers, atomics and unpacking.

Every word is ``uint64``: a signed operand would change its type.
"""

import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from cubeline.engine.jit import Records, inline, intrinsic

if sys.platform != "emscripten":  # only a compiler runs an intrinsic's body
    from llvmlite import ir  # type: ignore[import-untyped]
    from numba import types
    from numba.core import cgutils

    _cgutils: Any = cgutils

#: A ``uint64``. To the type checker, NumPy's scalars don't mix with the indexes made from them.
Word: TypeAlias = Any

u64: Any = np.uint64
i64: Any = np.int64
ZERO, ONE = u64(0), u64(1)


@intrinsic
def popcount(context: Any, word: Any) -> Any:
    """How many bits of a word are set."""
    return types.int64(types.uint64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic
def lowest(context: Any, word: Any) -> Any:
    """The index of a word's lowest set bit, or 64."""

    def build(target: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], target.get_constant(types.boolean, False))

    return types.int64(types.uint64), build


def mask(indexes: Iterable[int]) -> int:
    """The number with these bits set."""
    return sum(1 << index for index in set(indexes))


def words(indexes: Iterable[int], count: int) -> list[int]:
    """A set of *indexes* as *count* words, lowest first."""
    whole = mask(indexes)
    return [whole >> 64 * word & (1 << 64) - 1 for word in range(count)]


@inline
def when(condition: bool) -> Word:
    """Every bit or none, for choosing without a branch."""
    return ZERO - u64(condition)


@inline
def list_bits(word: Word, out: Any, count: int, first: int) -> int:
    """Append *first* plus the index of each set bit to ``out[:count]``; return the new count."""
    while word:
        out[count] = first + lowest(word)
        count += 1
        word &= word - ONE
    return count


@inline
def scramble(word: Word) -> Word:
    """A bijection in which every bit of the result depends on every bit of *word*.

    The shifts and multipliers are those of SplitMix64 (Steele, Lea and Flood, 2014).
    """
    word = (word ^ word >> 30) * u64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> 27) * u64(0x94D049BB133111EB)
    return word ^ word >> 31


@inline
def advance(state: Word) -> Word:
    """The next state of Knuth's 64-bit linear congruential generator."""
    return state * u64(6364136223846793005) + u64(1442695040888963407)


@inline
def below(state: Word, limit: int) -> Word:
    """A random number under *limit*, from the high half of *state*: its low bits are poor."""
    return (state >> 32) * u64(limit) >> 32


@inline
def uniform(generator: Any) -> float:
    """A random number between 0 and 1, from the state in the record's field ``random``."""
    generator.random = advance(generator.random)
    return (float(below(generator.random, 1 << 30)) + 0.5) / (1 << 30)


# --- Memory that several threads use


def _word_address(target: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The address of ``args[0][args[1]]``, in a contiguous array of words."""
    return builder.gep(
        target.make_array(signature.args[0])(target, builder, args[0]).data, args[1:2]
    )


@intrinsic
def set_bits(context: Any, words: Any, index: Any, bits: Any) -> Any:
    """Set bits of a word atomically, and return what it held before."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw(
            "or", _word_address(target, builder, signature, args), args[2], "acquire"
        )

    return types.uint64(words, types.uint64, types.uint64), build


@intrinsic
def publish(context: Any, words: Any, index: Any, word: Any) -> Any:
    """Store a word after all that this thread has written so far."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _word_address(target, builder, signature, args), "release", 8)

    return types.void(words, types.uint64, types.uint64), build


@intrinsic
def prefetch(context: Any, words: Any, index: Any) -> Any:
    """Begin to bring a word into the processor's cache."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = builder.bitcast(
            _word_address(target, builder, signature, args), cgutils.voidptr_t
        )
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = _cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, number(0), number(3), number(1)])

    return types.void(words, types.uint64), build


# --- Bits to bytes, in a few vector instructions


#: The bytes that one ``unpack`` writes, however few are wanted. So an array is filled from its
#: start to its end, each write covering the excess of the last, and has this many bytes to spare.
UNPACK_BYTES = 32


def _store_bytes(target: Any, builder: Any, bits: Any, kind: Any, out: Any, at: Any) -> Any:
    """Write a vector of bits as bytes to *out*, an array of type *kind*."""
    data = target.make_array(kind)(target, builder, out).data
    wide = builder.zext(bits, ir.VectorType(ir.IntType(8), UNPACK_BYTES))
    builder.store(wide, builder.bitcast(builder.gep(data, [at]), wide.type.as_pointer()), align=1)
    return target.get_dummy_value()


@intrinsic
def unpack(context: Any, word: Any, out: Any, at: Any) -> Any:
    """Write a word's low bits as 0s and 1s to a flat array of bytes."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        low = builder.trunc(args[0], ir.IntType(UNPACK_BYTES))
        bits = builder.bitcast(low, ir.VectorType(ir.IntType(1), UNPACK_BYTES))
        return _store_bytes(target, builder, bits, out, *args[1:])

    return types.void(types.uint64, out, types.uint64), build


@intrinsic
def unpack_bytes(context: Any, words: Any, shift: Any, out: Any, at: Any) -> Any:
    """Like :func:`unpack`, for 8 bits of each of four *words*, from bit *shift*."""

    def constant(bits: int, values: list[int]) -> Any:
        return ir.Constant(ir.VectorType(ir.IntType(bits), len(values)), values)

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = shifts = constant(64, [0] * 4)
        for lane in range(4):
            index = ir.Constant(ir.IntType(32), lane)
            lanes = builder.insert_element(lanes, builder.extract_value(args[0], lane), index)
            shifts = builder.insert_element(shifts, args[1], index)
        singles = constant(8, [1 << n % 8 for n in range(UNPACK_BYTES)])
        shifted = builder.bitcast(builder.lshr(lanes, shifts), singles.type)
        lowest = constant(32, [n - n % 8 for n in range(UNPACK_BYTES)])
        copies = builder.shuffle_vector(shifted, shifted, lowest)
        bits = builder.icmp_unsigned("==", builder.and_(copies, singles), singles)
        return _store_bytes(target, builder, bits, out, *args[2:])

    return types.void(words, types.uint64, out, types.uint64), build


@inline
def unpack_word(word: Word, out: Records, at: Word) -> None:
    """Like ``unpack``, for all 64 bits."""
    unpack(word, out, at)
    unpack(word >> UNPACK_BYTES, out, at + u64(UNPACK_BYTES))
