"""Sets of cells as 64-bit masks.

Masks are signed, so h8 is the sign bit: numba turns any mix of signed and unsigned integers into floats.
The arithmetic that must wrap round is given to LLVM directly, because numba may assume that it does not.
"""

from collections.abc import Callable, Iterable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

Mask = int


def _unary(build: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_: Any, bits: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: build(builder, *args)

    return cast(Callable[[int], int], intrinsic(typed))


def _binary(build: Callable[[Any, Any, Any], Any]) -> Callable[[int, int], int]:
    def typed(_: Any, left: Any, right: Any) -> Any:
        return types.int64(types.int64, types.int64), lambda _, builder, __, args: build(builder, *args)

    return cast(Callable[[int, int], int], intrinsic(typed))


int64 = _unary(lambda _, number: number)  # This makes a whole word of a narrower number or a truth value.
bit = _unary(lambda llvm, cell: llvm.shl(cell.type(1), cell))
size = _unary(lambda llvm, mask: llvm.ctpop(mask))
first = _unary(lambda llvm, mask: llvm.cttz(mask, cgutils.false_bit))
leading_zeros = _unary(lambda llvm, mask: llvm.ctlz(mask, cgutils.false_bit))
first_bit = _unary(lambda llvm, mask: llvm.and_(mask, llvm.neg(mask)))
without_first = _unary(lambda llvm, mask: llvm.and_(mask, llvm.sub(mask, mask.type(1))))
shift_down = _binary(lambda llvm, mask, places: llvm.lshr(mask, places))
wrapped_sum = _binary(lambda llvm, left, right: llvm.add(left, right))
wrapped_product = _binary(lambda llvm, left, right: llvm.mul(left, right))


def _add_to_cells(_: Any, counts: Any, cells: Any, amount: Any) -> Any:
    def build(context: Any, llvm: Any, _: Any, args: Any) -> Any:
        lanes, flags = ir.VectorType(ir.IntType(16), 64), ir.VectorType(ir.IntType(1), 64)
        place = llvm.bitcast(context.make_array(counts)(context, llvm, args[0]).data, lanes.as_pointer())
        one = llvm.insert_element(lanes(None), llvm.trunc(args[2], lanes.element), cgutils.int32_t(0))
        each = llvm.shuffle_vector(one, one, ir.VectorType(cgutils.int32_t, 64)(None))
        added = llvm.and_(each, llvm.sext(llvm.bitcast(args[1], flags), lanes))
        llvm.store(llvm.add(llvm.load(place, align=2), added), place, align=2)
        return context.get_dummy_value()

    return types.none(counts, types.int64, types.int64), build


# Adds an amount to those of 64 counts, of 16 bits each, that a mask names: a few vector instructions.
add_to_cells = cast(Callable[[Any, Mask, int], None], intrinsic(_add_to_cells))


def signed(unsigned: int) -> Mask:
    return unsigned - (unsigned >> 63 << 64)


def mask_of(cells: Iterable[int]) -> Mask:
    return signed(sum(1 << cell for cell in cells))


NOT_FILE_A = signed(0xFEFEFEFEFEFEFEFE)
NOT_FILE_H = 0x7F7F7F7F7F7F7F7F
EVEN_RANKS = 0x00FF00FF00FF00FF  # counting from 0


def cells_of(mask: Mask) -> list[int]:
    """For Python's side: the cells of a mask that a kernel wrote."""
    rest = int(mask) & 0xFFFF_FFFF_FFFF_FFFF
    cells = []
    while rest:
        cells.append((rest & -rest).bit_length() - 1)
        rest &= rest - 1
    return cells
