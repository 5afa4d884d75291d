"""Reads and writes of a table that indexing does not cover: sixteen numbers at once, or early."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ranloom.twin.kernel import lanes
from ranloom.twin.kernel.rows import INT64
from ranloom.twin.kernel.world import flat_pointer, item_pointer, load, store


@intrinsic  # type: ignore[untyped-decorator]
def gather(_: Any, table: Any, first: Any, offsets: Any, start: Any) -> Any:
    """`table[first + offset]` for sixteen offsets, which lie `start` numbers into their table.

    These are sixteen plain loads: AMD's own instruction for it is slower.
    """

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.Constant(lanes.VECTOR, None)
        for n in range(lanes.WIDTH):
            terms = (args[3], start), (INT64(n), types.int64)
            address = flat_pointer(context, builder, offsets, args[2], terms)
            offset = load(builder, offsets, address, context.get_data_type(offsets.item))
            terms = (args[1], first), (offset, offsets.item)
            address = flat_pointer(context, builder, table, args[0], terms)
            value = load(builder, table, address, ir.FloatType())
            vector = builder.insert_element(vector, value, INT64(n))
        return vector

    return lanes.LANES(table, first, offsets, start), lower


@intrinsic  # type: ignore[untyped-decorator]
def sixteen(_: Any, table: Any, index: Any) -> Any:
    """The sixteen numbers of a table from this index on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = item_pointer(context, builder, table, args[0], args[1], index)
        vector = ir.VectorType(context.get_data_type(table.item), lanes.WIDTH)
        values = load(builder, table, start, vector)
        return values if table.item == types.float32 else builder.sitofp(values, lanes.VECTOR)

    return lanes.LANES(table, index), lower


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, table: Any, index: Any) -> Any:
    """Have the processor fetch an item that will be read before long."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = item_pointer(context, builder, table, args[0], args[1], index)
        # To be read, kept in the second level of cache, and data.
        hints = (ir.IntType(32)(value) for value in (0, 2, 1))
        lanes.call(builder, "llvm.prefetch.p0", ir.VoidType(), start, *hints)
        return context.get_dummy_value()

    return types.none(table, index), lower


@intrinsic  # type: ignore[untyped-decorator]
def flat(_: Any, table: Any, first: Any, offset: Any) -> Any:
    """The lanes that start `first + offset` numbers into a table. 16 bits are a bfloat16."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = flat_pointer(
            context, builder, table, args[0], [(args[1], first), (args[2], offset)]
        )
        if table.item != types.uint16:
            return load(builder, table, start, lanes.VECTOR)
        halves = load(builder, table, start, ir.VectorType(ir.IntType(16), lanes.WIDTH))
        return lanes.widened(builder, halves)

    return lanes.LANES(table, first, offset), lower


@intrinsic  # type: ignore[untyped-decorator]
def put_sixteen(_: Any, table: Any, index: Any, value: Any) -> Any:
    """Set the sixteen numbers of a table from this index on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = item_pointer(context, builder, table, args[0], args[1], index)
        vector = ir.VectorType(context.get_data_type(table.item), lanes.WIDTH)
        floats = table.item == types.float32
        store(builder, table, start, args[2] if floats else builder.fptosi(args[2], vector))
        return context.get_dummy_value()

    return types.none(table, index, lanes.LANES), lower


@intrinsic  # type: ignore[untyped-decorator]
def totals(_: Any, table: Any, first: Any) -> Any:
    """The sum of each of sixteen rows of lanes, from this one on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = item_pointer(context, builder, table, args[0], args[1], first)
        rows = [builder.gep(start, [INT64(n * table.item_bytes)]) for n in range(lanes.WIDTH)]
        return lanes.fold(builder, [load(builder, table, row, lanes.VECTOR) for row in rows])

    return lanes.LANES(table, first), lower
