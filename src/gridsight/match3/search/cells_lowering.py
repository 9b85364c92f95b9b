"""The instructions that numba emits for the class and the functions of `cells`."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from gridsight.match3.search.cells import WORDS


class _CellsType(types.Type):  # type: ignore[misc]
    def __init__(self, side: int) -> None:
        super().__init__(f"Cells{side}")
        self.side, self.integer = side, ir.IntType(side * side)


@register_model(_CellsType)
class _CellsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _CellsType) -> None:
        super().__init__(manager, kind, kind.integer)


def _define(function: Any, arity: int, emit: Callable[..., Any], result: Any = None) -> None:
    def of_one(cells: Any) -> Any:
        return (result or cells) if isinstance(cells, _CellsType) else None

    def of_two(cells: Any, other: Any) -> Any:
        return of_one(cells) if cells == other else None

    type_callable(function)(lambda _: of_one if arity == 1 else of_two)
    lower_builtin(function, *[_CellsType] * arity)(
        lambda _, builder, __, args: emit(builder, *args)
    )


for _name, _emit in (
    ("and", ir.IRBuilder.and_),
    ("or", ir.IRBuilder.or_),
    ("xor", ir.IRBuilder.xor),
):
    _define(getattr(operator, f"__{_name}__"), 2, _emit)
    _define(getattr(operator, f"i{_name}"), 2, _emit)
_define(operator.invert, 1, ir.IRBuilder.not_)
for _function, _test in ((bool, "!="), (operator.not_, "==")):
    _define(
        _function, 1, lambda b, bits, t=_test: b.icmp_unsigned(t, bits, bits.type(0)), types.boolean
    )

_INT = ir.IntType(64)


def _resized(builder: Any, value: Any, integer: Any) -> Any:
    return (builder.zext if integer.width > value.type.width else builder.trunc)(value, integer)


def _moved(builder: Any, bits: Any, places: Any) -> Any:
    forwards = builder.icmp_signed(">=", places, _INT(0))
    far = _resized(builder, builder.select(forwards, places, builder.neg(places)), bits.type)
    return builder.select(forwards, builder.shl(bits, far), builder.lshr(bits, far))


def _emitting(signature: Any, emit: Callable[..., Any]) -> Any:
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def _no_cells(_: Any, side: Any) -> Any:
    kind = _CellsType(side.literal_value)
    return _emitting(kind(side), lambda builder, _: kind.integer(0))


def _shifted(_: Any, kind: Any, across: Any, down: Any) -> Any:
    column = kind.integer(2**kind.side - 1)
    top_row = kind.integer(sum(1 << x * kind.side for x in range(kind.side)))

    def emit(builder: Any, bits: Any, across: Any, down: Any) -> Any:
        rows = builder.mul(builder.and_(_moved(builder, column, down), column), top_row)
        within = builder.and_(_moved(builder, bits, down), rows)
        return _moved(builder, within, builder.mul(across, _INT(kind.side)))

    return _emitting(kind(kind, types.int64, types.int64), emit)


def _stepped_past(_: Any, kind: Any, obstacles: Any) -> Any:
    def emit(builder: Any, bits: Any, obstacles: Any) -> Any:
        carried = builder.add(builder.add(bits, bits), obstacles)
        return builder.and_(carried, builder.not_(obstacles))

    return _emitting(kind(kind, kind), emit)


def _count(_: Any, kind: Any) -> Any:
    return _emitting(types.int64(kind), lambda b, bits: _resized(b, b.ctpop(bits), _INT))


def _first(_: Any, kind: Any) -> Any:
    return _emitting(kind(kind), lambda builder, bits: builder.and_(bits, builder.neg(bits)))


def _cell_at(_: Any, kind: Any, x: Any, y: Any) -> Any:
    def emit(builder: Any, _: Any, x: Any, y: Any) -> Any:
        return _moved(builder, kind.integer(1), builder.add(builder.mul(x, _INT(kind.side)), y))

    return _emitting(kind(kind, types.int64, types.int64), emit)


def _word(_: Any, kind: Any, index: Any) -> Any:
    def emit(builder: Any, bits: Any, index: Any) -> Any:
        roomy = builder.zext(bits, ir.IntType(64 * WORDS))
        return builder.trunc(_moved(builder, roomy, builder.mul(index, _INT(-64))), _INT)

    return _emitting(types.int64(kind, types.int64), emit)


def _from_words(_: Any, kind: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    def emit(builder: Any, _: Any, *words: Any) -> Any:
        bits = ir.IntType(64 * WORDS)(0)
        for word in reversed(words):
            bits = builder.or_(builder.shl(bits, bits.type(64)), builder.zext(word, bits.type))
        return builder.trunc(bits, kind.integer)

    return _emitting(kind(kind, *[types.int64] * WORDS), emit)


no_cells = intrinsic(prefer_literal=True)(_no_cells)
shifted, stepped_past, count, first = map(intrinsic, (_shifted, _stepped_past, _count, _first))
cell_at, word, from_words = map(intrinsic, (_cell_at, _word, _from_words))
