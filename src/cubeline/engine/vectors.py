"""Rows of a matrix as values, which compiled code keeps in vector registers.

A row has a fixed number of lanes, of ``float32`` or ``int16``. Floats are added in the order that
is written here, so the sums are the same on every processor. Integers wrap round.
"""

import sys
from typing import Any, TypeAlias

from cubeline.engine.jit import intrinsic

if sys.platform != "emscripten":  # only a compiler runs an intrinsic's body
    from llvmlite import ir  # type: ignore[import-untyped]
    from numba import types

    from cubeline.engine.native import VectorType

    _INT32 = ir.IntType(32)

Vector: TypeAlias = Any


def _address(target: Any, builder: Any, signature: Any, args: Any, row: "VectorType") -> Any:
    """The address of the row ``args[0][args[1]]``."""
    data = target.make_array(signature.args[0])(target, builder, args[0]).data
    return builder.gep(builder.bitcast(data, row.llvm.as_pointer()), args[1:2])


def _lanes(builder: Any, vector: Any, indexes: Any) -> Any:
    """The vector of these lanes of another."""
    chosen = list(indexes)
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(_INT32, len(chosen)), chosen)
    )


def _less(builder: Any, row: "VectorType", one: Any, other: Any) -> Any:
    return (builder.fcmp_ordered if row.is_float else builder.icmp_signed)("<", one, other)


@intrinsic
def zeros(context: Any, matrix: Any, lanes: Any) -> Any:
    """A row of zeros for *matrix*, whose width is the constant *lanes*."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    row = VectorType(matrix.dtype, lanes.literal_value)
    return row(matrix, lanes), lambda *_: ir.Constant(row.llvm, None)


@intrinsic
def load(context: Any, matrix: Any, index: Any, lanes: Any) -> Any:
    """A row of a contiguous matrix, whose width is the constant *lanes*."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    row = VectorType(matrix.dtype, lanes.literal_value)

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(target, builder, signature, args, row), align=2)

    return row(matrix, types.int64, lanes), build


@intrinsic
def store(context: Any, matrix: Any, index: Any, row: Any) -> Any:
    """Put a row into such a matrix."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(target, builder, signature, args, row), align=2)

    return types.void(matrix, types.int64, row), build


@intrinsic
def plus(context: Any, one: Any, other: Any) -> Any:
    """The sum of two rows."""
    return one(one, one), lambda _, b, __, args: (b.fadd if one.is_float else b.add)(*args)


@intrinsic
def times(context: Any, row: Any, factor: Any) -> Any:
    """A row times a number, or lane by lane times another row."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        other = args[1]
        if factor != row:
            first = builder.insert_element(ir.Constant(row.llvm, None), other, _INT32(0))
            other = _lanes(builder, first, [0] * row.lanes)
        return (builder.fmul if row.is_float else builder.mul)(args[0], other)

    return row(row, row if factor == row else row.element), build


@intrinsic
def high_bytes(context: Any, row: Any) -> Any:
    """A row of integers, taken as unsigned and divided by 256."""
    return row(row), lambda _, b, __, args: b.lshr(args[0], ir.Constant(row.llvm, 8))


@intrinsic
def rectified(context: Any, row: Any) -> Any:
    """The row with zero in place of each negative number."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = ir.Constant(row.llvm, None)
        return builder.select(_less(builder, row, zero, args[0]), args[0], zero)

    return row(row), build


@intrinsic
def where_less(context: Any, row: Any, limits: Any, otherwise: Any) -> Any:
    """The lanes of *row* that are under their *limits*, and elsewhere those of *otherwise*."""

    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(_less(builder, row, args[0], args[1]), args[0], args[2])

    return row(row, row, row), build


@intrinsic
def dot(context: Any, one: Any, other: Any) -> Any:
    """The sum of the products of two rows' lanes. Integers are summed in 32 bits."""

    def of_floats(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, half = builder.fmul(*args), one.lanes // 2
        while half:
            halves = (_lanes(builder, sums, range(at, at + half)) for at in (0, half))
            sums, half = builder.fadd(*halves), half // 2
        return builder.extract_element(sums, _INT32(0))

    def of_integers(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.VectorType(_INT32, one.lanes)
        name, kind = f"llvm.vector.reduce.add.v{one.lanes}i32", ir.FunctionType(_INT32, [wide])
        total = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
        return builder.call(total, [builder.mul(*(builder.sext(arg, wide) for arg in args))])

    if one.is_float:
        return types.float32(one, one), of_floats
    return types.int32(one, one), of_integers
