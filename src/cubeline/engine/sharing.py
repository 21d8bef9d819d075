"""Memory that several threads use: locks that never wait, and fetching ahead."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_cgutils: Any = cgutils


def _address(target: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The address of ``args[0][args[1]]``, in a contiguous array of words."""
    return builder.gep(
        target.make_array(signature.args[0])(target, builder, args[0]).data, args[1:2]
    )


def _set_bits(context: Any, words: Any, index: Any, bits: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.atomic_rmw(
            "or", _address(target, builder, signature, args), args[2], "acquire"
        )

    return types.uint64(words, types.uint64, types.uint64), build


def _publish(context: Any, words: Any, index: Any, word: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store_atomic(args[2], _address(target, builder, signature, args), "release", 8)

    return types.void(words, types.uint64, types.uint64), build


def _prefetch(context: Any, words: Any, index: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        pointer = builder.bitcast(_address(target, builder, signature, args), cgutils.voidptr_t)
        ir, number = _cgutils.ir, cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = _cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [pointer, number(0), number(3), number(1)])

    return types.void(words, types.uint64), build


_intrinsic: Any = intrinsic
#: ``set_bits(words, index, bits)`` sets bits of a word atomically, and returns what it held before.
set_bits = _intrinsic(_set_bits)
#: ``publish(words, index, word)`` stores a word after all that this thread has written so far.
publish = _intrinsic(_publish)
#: ``prefetch(words, index)`` begins to bring a word into the processor's cache.
prefetch = _intrinsic(_prefetch)
