"""Sixteen float32 values as one Numba value, so that a formula runs on sixteen subbands at once.

Loops over 13 subbands are too short for LLVM to vectorise well. These types map straight to its
vector types instead, which it lowers to whatever the processor has. Arithmetic mixes `Lanes` and
numbers freely. A comparison gives an integer with one bit for each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ranloom.twin.kernel.compiling import inlined

WIDTH = 16
Lanes = Any

_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
VECTOR = ir.VectorType(_FLOAT, WIDTH)
_INTEGERS, _FLAGS = ir.VectorType(_INT, WIDTH), ir.VectorType(ir.IntType(1), WIDTH)


class LanesType(types.Type):  # type: ignore[misc]
    """Numba's type of sixteen float32 values."""


LANES = LanesType("Lanes")


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, VECTOR)


def _filled(value: float, kind: Any = VECTOR) -> Any:
    return ir.Constant(kind, [value] * WIDTH)


def _splat(builder: Any, scalar: Any) -> Any:
    one = builder.insert_element(
        ir.Constant(ir.VectorType(scalar.type, WIDTH), None), scalar, _INT(0)
    )
    return builder.shuffle_vector(one, one, _filled(0, _INTEGERS))


def as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """Return lanes as they are, and a number in every lane."""
    return (
        value
        if kind == LANES
        else _splat(builder, context.cast(builder, value, kind, types.float32))
    )


def _bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call one of LLVM's own functions."""
    kind = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def _binary(function: Any, result: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        return result if LANES in (left, right) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        return emit(builder, *(as_vector(context, builder, *pair) for pair in pairs))

    type_callable(function)(lambda _: typer)
    for kinds in ((LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType)):
        lower_builtin(function, *kinds)(lower)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


_FUSABLE = ("contract",)
_binary(operator.add, LANES, lambda b, x, y: b.fadd(x, y, flags=_FUSABLE))
_binary(operator.sub, LANES, lambda b, x, y: b.fsub(x, y, flags=_FUSABLE))
_binary(operator.mul, LANES, lambda b, x, y: b.fmul(x, y, flags=_FUSABLE))
_binary(operator.truediv, LANES, lambda b, x, y: b.fdiv(x, y))
_binary(operator.gt, types.int64, lambda b, x, y: _bits(b, b.fcmp_ordered(">", x, y)))
_binary(operator.eq, types.int64, lambda b, x, y: _bits(b, b.fcmp_ordered("==", x, y)))
_binary(max, LANES, _larger)
_binary(min, LANES, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))


def _primitive(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a kernel function of one that emits LLVM code from (builder, lanes)."""

    def define(emit: Callable[..., Any]) -> Any:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, as_vector(context, builder, args[0], signature.args[0]))

        return intrinsic(lambda _, value: (result(value), lower))

    return define


def _swapped(builder: Any, vector: Any, distance: int) -> Any:
    order = ir.Constant(_INTEGERS, [index ^ distance for index in range(WIDTH)])
    return builder.shuffle_vector(vector, vector, order)


def _reduced(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    """Combine all lanes pairwise, in one fixed order."""
    for distance in (8, 4, 2, 1):
        vector = combine(vector, _swapped(builder, vector, distance))
    return builder.extract_element(vector, _INT(0))


@_primitive(LANES)
def spread(builder: Any, value: Any) -> Any:
    """A number in every lane."""
    return value


@_primitive(LANES)
def counted(builder: Any, first: Any) -> Any:
    """A number in the first lane, and one more in each next."""
    return builder.fadd(first, ir.Constant(VECTOR, list(range(WIDTH))))


@_primitive(types.float32)
def total(builder: Any, value: Any) -> Any:
    """The sum of all lanes."""
    return _reduced(builder, value, builder.fadd)


@_primitive(types.float32)
def highest(builder: Any, value: Any) -> Any:
    """The largest lane."""
    return _reduced(builder, value, lambda left, right: _larger(builder, left, right))


@_primitive(LANES)
def _floor(builder: Any, value: Any) -> Any:
    return call(builder, "llvm.floor.v16f32", VECTOR, value)


@_primitive(LANES)
def _power_of_two(builder: Any, whole: Any) -> Any:
    biased = builder.add(builder.fptosi(whole, _INTEGERS), _filled(127, _INTEGERS))
    return builder.bitcast(builder.shl(biased, _filled(23, _INTEGERS)), VECTOR)


@_primitive(LANES)
def _exponent(builder: Any, value: Any) -> Any:
    biased = builder.lshr(builder.bitcast(value, _INTEGERS), _filled(23, _INTEGERS))
    return builder.sitofp(builder.sub(biased, _filled(127, _INTEGERS)), VECTOR)


@_primitive(LANES)
def _mantissa(builder: Any, value: Any) -> Any:
    fraction = builder.and_(builder.bitcast(value, _INTEGERS), _filled(0x7FFFFF, _INTEGERS))
    return builder.bitcast(builder.or_(fraction, _filled(0x3F800000, _INTEGERS)), VECTOR)


@intrinsic  # type: ignore[untyped-decorator]
def where(_: Any, bits: Any, chosen: Any, other: Any) -> Any:
    """`chosen` in the lanes whose bit is set, and `other` in the rest."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.bitcast(builder.trunc(args[0], ir.IntType(WIDTH)), _FLAGS)
        choices = (as_vector(context, builder, args[n], signature.args[n]) for n in (1, 2))
        return builder.select(flags, *choices)

    return LANES(types.int64, chosen, other), lower


@intrinsic  # type: ignore[untyped-decorator]
def ahead(_: Any, values: Any, amounts: Any) -> Any:
    """The sum of the amounts in lanes with a higher value. An earlier lane wins a tie."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # The values are positive. Their lowest bits give way to the lane's number.
        bits = builder.bitcast(builder.fadd(args[0], _filled(1.0)), _INTEGERS)
        upper = builder.and_(bits, _filled(-WIDTH, _INTEGERS))
        keys = builder.or_(upper, ir.Constant(_INTEGERS, list(range(WIDTH))[::-1]))
        sums = [_filled(0)] * 4
        for distance in range(1, WIDTH):
            higher = builder.icmp_signed(">", _swapped(builder, keys, distance), keys)
            added = builder.fadd(sums[distance % 4], _swapped(builder, args[1], distance))
            sums[distance % 4] = builder.select(higher, added, sums[distance % 4])
        return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))

    return LANES(LANES, LANES), lower


@intrinsic  # type: ignore[untyped-decorator]
def lane(_: Any, value: Any, index: Any) -> Any:
    """The value of one lane."""
    return types.float32(LANES, types.int64), lambda c, builder, s, args: builder.extract_element(
        *args
    )


@intrinsic  # type: ignore[untyped-decorator]
def lowest_bit(_: Any, bits: Any) -> Any:
    """The first lane whose bit is set."""
    return types.int64(types.int64), lambda c, builder, s, args: builder.cttz(
        args[0], cgutils.true_bit
    )


def fold(builder: Any, vectors: list[Any]) -> Any:
    """Pack vectors into one by adding up their own lanes. Of sixteen, each sum takes one lane."""
    size = WIDTH
    while len(vectors) > 1:
        # Each round halves the lanes that a sum takes up, and packs two vectors into one.
        size //= 2
        low = [index for index in range(2 * WIDTH) if not index & size]
        orders = (
            ir.Constant(_INTEGERS, low),
            ir.Constant(_INTEGERS, [index + size for index in low]),
        )
        pairs = zip(vectors[::2], vectors[1::2], strict=True)
        vectors = [
            builder.fadd(*(builder.shuffle_vector(*pair, order) for order in orders))
            for pair in pairs
        ]
    return vectors[0]


@intrinsic  # type: ignore[untyped-decorator]
def two_totals(_: Any, first: Any, second: Any) -> Any:
    """The sums of two sets of lanes, for little more than the cost of one."""
    result = types.UniTuple(types.float32, 2)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = fold(builder, list(args))
        for distance in (4, 2, 1):
            vector = builder.fadd(vector, _swapped(builder, vector, distance))
        sums = [builder.extract_element(vector, _INT(index)) for index in (0, WIDTH // 2)]
        return context.make_tuple(builder, result, sums)

    return result(LANES, LANES), lower


def widened(builder: Any, halves: Any) -> Any:
    """Return the floats whose upper 16 bits these are."""
    return builder.bitcast(
        builder.shl(builder.zext(halves, _INTEGERS), _filled(16, _INTEGERS)), VECTOR
    )


@inlined
def exp2(x: Lanes) -> Lanes:
    """Return 2^x for x up to 126, to within 1e-5 of its value."""
    x = max(x, -120.0)
    whole = _floor(x)
    f = x - whole
    return _power_of_two(whole) * (
        1 + f * (0.693044 + f * (0.2412829 + f * (0.05224052 + f * (0.01342679))))
    )


@inlined
def log2(x: Lanes) -> Lanes:
    """Return log2(x) for positive x, to within 2e-5."""
    f = _mantissa(x) - 1
    return _exponent(x) + f * (
        1.44188 + f * (-0.7088639 + f * (0.415241 + f * (-0.1935104 + f * (0.04526551))))
    )
