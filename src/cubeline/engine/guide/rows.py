"""Rows of 32 floats as values, which compiled code keeps in the processor's vector registers.

Each lane is added in the order written, so the sums are the same on every processor.
"""

from typing import Any

from numba import extending, types
from numba.core import cgutils

WIDTH = 32

_extending: Any = extending
_ir: Any = vars(cgutils)["ir"]
_VECTOR = _ir.VectorType(_ir.FloatType(), WIDTH)


class _Row(types.Type):
    pass


_ROW = _Row(name="row")
_extending.register_model(_Row)(
    lambda manager, row: _extending.models.PrimitiveModel(manager, row, _VECTOR)
)


def _address(target: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The address of the row ``args[0][args[1]]``, in a contiguous matrix."""
    data = target.make_array(signature.args[0])(target, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), args[1:2])


def _zeros(context: Any) -> Any:
    return _ROW(), lambda *_: _ir.Constant(_VECTOR, None)


def _load(context: Any, matrix: Any, index: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(target, builder, signature, args), align=4)

    return _ROW(matrix, types.int64), build


def _store(context: Any, matrix: Any, index: Any, row: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(target, builder, signature, args), align=4)

    return types.void(matrix, types.int64, _ROW), build


def _plus(context: Any, one: Any, other: Any) -> Any:
    return _ROW(_ROW, _ROW), lambda _, builder, __, args: builder.fadd(*args)


def _times(context: Any, row: Any, factor: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ir.Constant(_VECTOR, None), args[1], cgutils.int32_t(0))
        lanes = _ir.Constant(_ir.VectorType(cgutils.int32_t, WIDTH), None)
        return builder.fmul(args[0], builder.shuffle_vector(first, first, lanes))

    return _ROW(_ROW, types.float32), build


def _rectified(context: Any, row: Any) -> Any:
    def build(target: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = _ir.Constant(_VECTOR, None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[0], zero)

    return _ROW(_ROW), build


#: ``zeros()`` is a row of them.
zeros = _extending.intrinsic(_zeros)
#: ``load(matrix, index)`` is a row of a contiguous ``float32`` matrix.
load = _extending.intrinsic(_load)
#: ``store(matrix, index, row)`` puts one there.
store = _extending.intrinsic(_store)
#: ``plus(one, other)`` is the sum of two rows.
plus = _extending.intrinsic(_plus)
#: ``times(row, factor)`` is a multiple of a row.
times = _extending.intrinsic(_times)
#: ``rectified(row)`` has zero in place of each negative number.
rectified = _extending.intrinsic(_rectified)
