"""All of a twin's tables behind one pointer.

Handing the kernel's functions dozens of arrays makes them slow to compile and to call. Instead a
`World` keeps a directory of its tables' addresses and shapes, and compiled code reads `w.legs[i]`
or `w.rate[channel, block]` through it. Indices are never negative, and are checked only under
NUMBA_BOUNDSCHECK=1.
"""

import operator
from collections.abc import Mapping
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    models,
    register_model,
    type_callable,
)
from numpy.typing import NDArray

from ranloom.twin.kernel import lanes
from ranloom.twin.kernel.tables import COLUMNS, LANE_BLOCK, TABLES

CACHE_LINE_BYTES = 64
_SLOT = {name: slot for slot, name in enumerate(TABLES)}
_ADDRESS, _ROWS, _COLUMNS, _FIELDS = 0, 1, 2, 4
_INT64 = ir.IntType(64)


def blank(name: str, *shape: int) -> NDArray[Any]:
    """Return a zeroed table for this name, which starts on a cache line."""
    dtype = TABLES[name].dtype
    size = int(np.prod(shape, dtype=np.int64)) * dtype.itemsize
    raw = np.zeros(size + CACHE_LINE_BYTES, dtype=np.uint8)
    return np.ndarray(shape, dtype, raw, -raw.ctypes.data % CACHE_LINE_BYTES)


class World:
    """A twin's state. Its attributes are the tables of `tables.TABLES`."""

    def __init__(self) -> None:
        self.directory = np.zeros((len(TABLES), _FIELDS), dtype=np.int64)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name)

    def bind(self, name: str, table: NDArray[Any]) -> NDArray[Any]:
        """Make an array the table of this name."""
        spec = TABLES[name]
        assert table.flags.c_contiguous
        assert (table.dtype, table.ndim) == (spec.dtype.base, spec.axes + spec.dtype.ndim)
        assert name not in COLUMNS or table.shape[1] == COLUMNS[name]
        setattr(self, name, table)
        self.directory[_SLOT[name], :3] = (table.ctypes.data, *(*table.shape, 1, 1)[:2])
        return table

    def make(self, name: str, *shape: int) -> NDArray[Any]:
        """Give this name a new, zeroed table."""
        return self.bind(name, blank(name, *shape))

    def fill(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        """Give this name a copy of an array."""
        table = self.make(name, *values.shape[: TABLES[name].axes])
        table.reshape(-1).view(np.uint8)[:] = values.reshape(-1).view(np.uint8)
        return table

    def state(self) -> Mapping[str, NDArray[Any]]:
        """Return the tables that change as the twin runs."""
        return {name: getattr(self, name) for name, spec in TABLES.items() if spec.role == "state"}

    def copy(self) -> "World":
        """Return a world that shares only constants with this one, and has no report sheet yet."""
        other = World()
        other.directory[:] = self.directory
        for name, spec in TABLES.items():
            if spec.role == "constant":
                setattr(other, name, getattr(self, name))
            elif spec.role == "state":
                other.fill(name, getattr(self, name))
            elif spec.role == "scratch":
                other.make(name, *getattr(self, name).shape[: spec.axes])
        return other


class _WorldType(types.Type):  # type: ignore[misc]
    pass


class _TableType(types.Type):  # type: ignore[misc]
    """A table inside compiled code: a pointer to its entry in the directory."""

    def __init__(self, table: str) -> None:
        spec = TABLES[table]
        self.axes, self.item_bytes = spec.axes, spec.dtype.itemsize
        self.columns = COLUMNS.get(table)
        self.item = lanes.LANES if spec.dtype == LANE_BLOCK else numba.from_dtype(spec.dtype)
        super().__init__(f"Table({table})")


_WORLD = _WorldType("World")


@register_model(_WorldType)
@register_model(_TableType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _INT64.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def open_world(_: Any, directory: Any) -> Any:
    """The world of a directory."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return context.make_array(directory)(context, builder, args[0]).data

    return _WORLD(directory), lower


@infer_getattr
class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = _WorldType

    def generic_resolve(self, _: Any, name: str) -> Any:
        table = _TableType(name)
        return table if table.axes else table.item


def _entry(builder: Any, table: Any, field: int) -> Any:
    value = builder.load(builder.gep(table, [_INT64(field)]))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def _pointer(context: Any, builder: Any, kind: Any, table: Any, index: Any, index_kind: Any) -> Any:
    """Return the address of one item."""
    indices = [index] if kind.axes == 1 else cgutils.unpack_tuple(builder, index)
    kinds = [index_kind] if kind.axes == 1 else list(index_kind)
    place = _INT64(0)
    for axis, (value, value_kind) in enumerate(zip(indices, kinds, strict=True)):
        assert isinstance(value_kind, types.Integer), f"{kind} is indexed by {value_kind}"
        value = context.cast(builder, value, value_kind, types.int64)
        size = _entry(builder, table, (_ROWS, _COLUMNS)[axis])
        size = _INT64(kind.columns) if axis and kind.columns else size
        if context.enable_boundscheck:
            cgutils.do_boundscheck(context, builder, value, size, axis)
        place = builder.add(builder.mul(place, size), value) if axis else value
    start = builder.inttoptr(_entry(builder, table, _ADDRESS), cgutils.voidptr_t)
    address = builder.gep(start, [builder.mul(place, _INT64(kind.item_bytes))], inbounds=True)
    return builder.bitcast(address, context.get_data_type(kind.item).as_pointer())


@lower_getattr_generic(_WorldType)  # type: ignore[untyped-decorator]
def _attribute(context: Any, builder: Any, _: Any, world: Any, name: str) -> Any:
    kind, table = _TableType(name), builder.gep(world, [_INT64(_SLOT[name] * _FIELDS)])
    if kind.axes:
        return table
    return builder.inttoptr(_entry(builder, table, _ADDRESS), context.get_value_type(kind.item))


@lower_builtin(operator.getitem, _TableType, types.Any)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    pointer = _pointer(context, builder, kind, args[0], args[1], signature.args[1])
    return context.unpack_value(
        builder, kind.item, pointer, align=min(kind.item_bytes & -kind.item_bytes, 4)
    )


@lower_builtin(operator.setitem, _TableType, types.Any, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, index_kind, value_kind = signature.args
    if kind.item == lanes.LANES:
        value = lanes.as_vector(context, builder, args[2], value_kind)
    else:
        value = context.cast(builder, args[2], value_kind, kind.item)
    pointer = _pointer(context, builder, kind, args[0], args[1], index_kind)
    context.pack_value(
        builder, kind.item, value, pointer, align=min(kind.item_bytes & -kind.item_bytes, 4)
    )
    return context.get_dummy_value()


@intrinsic  # type: ignore[untyped-decorator]
def gather(_: Any, table: Any, first: Any, offsets: Any) -> Any:
    """`table[first + offset]` for the offset in each lane."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _pointer(context, builder, table, args[0], args[1], first)
        return lanes.gathered(builder, start, args[2])

    return lanes.LANES(table, first, offsets), lower


@intrinsic  # type: ignore[untyped-decorator]
def sixteen(_: Any, table: Any, index: Any) -> Any:
    """The sixteen floats of a table from this index on. A 16-bit table holds bfloat16."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _pointer(context, builder, table, args[0], args[1], index)
        vector = ir.VectorType(context.get_data_type(table.item), lanes.WIDTH)
        values = builder.load(builder.bitcast(start, vector.as_pointer()), align=2)
        return values if table.item == types.float32 else lanes.widened(builder, values)

    return lanes.LANES(table, index), lower


@intrinsic  # type: ignore[untyped-decorator]
def flat(_: Any, table: Any, index: Any) -> Any:
    """The lanes of a table that start this many floats into it."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = builder.inttoptr(_entry(builder, args[0], _ADDRESS), ir.FloatType().as_pointer())
        start = builder.gep(start, [context.cast(builder, args[1], index, types.int64)])
        return builder.load(builder.bitcast(start, lanes.VECTOR.as_pointer()), align=4)

    return lanes.LANES(table, index), lower


@intrinsic  # type: ignore[untyped-decorator]
def put_sixteen(_: Any, table: Any, index: Any, value: Any) -> Any:
    """Set the sixteen floats of a table from this index on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _pointer(context, builder, table, args[0], args[1], index)
        builder.store(args[2], builder.bitcast(start, lanes.VECTOR.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(table, index, lanes.LANES), lower


@intrinsic  # type: ignore[untyped-decorator]
def totals(_: Any, table: Any, first: Any) -> Any:
    """The sum of each of sixteen rows of lanes, from this one on."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _pointer(context, builder, table, args[0], args[1], first)
        rows = [builder.load(builder.gep(start, [_INT64(n)]), align=4) for n in range(lanes.WIDTH)]
        return lanes.fold(builder, rows)

    return lanes.LANES(table, first), lower


@lower_builtin(len, _TableType)  # type: ignore[untyped-decorator]
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _entry(builder, args[0], _ROWS)


def _if_table(table: Any, result: Any) -> Any:
    return result or table.item if isinstance(table, _TableType) else None


type_callable(operator.getitem)(lambda _: lambda table, index: _if_table(table, None))
type_callable(operator.setitem)(lambda _: lambda table, index, value: _if_table(table, types.none))
type_callable(len)(lambda _: lambda table: _if_table(table, types.int64))
