"""All of a twin's tables behind one pointer.

Handing the kernel's functions dozens of arrays makes them slow to compile and to call. Instead a
`World` keeps a directory of its tables' addresses and shapes, and compiled code reads `w.legs[i]`
or `w.rate[channel, block]` through it. Indices are never negative, and are checked only under
NUMBA_BOUNDSCHECK=1.
"""

import math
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
from ranloom.twin.kernel.rows import INT64, RowType, mark
from ranloom.twin.kernel.tables import COLUMNS, LANE_BLOCK, TABLES

CACHE_LINE_BYTES = 64
_SLOT = {name: slot for slot, name in enumerate(TABLES)}
_ADDRESS, _ROWS, _COLUMNS, _ROW_BYTES, _FIELDS = range(5)


def blank(name: str, *shape: int) -> NDArray[Any]:
    """Return a zeroed table for this name, which starts on a cache line."""
    dtype = TABLES[name].dtype
    size = math.prod(shape) * dtype.itemsize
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
        rows, columns, *_ = (*table.shape, 1, 1)
        entry = table.ctypes.data, rows, columns, columns * spec.dtype.itemsize
        self.directory[_SLOT[name]] = entry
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
        if spec.dtype == LANE_BLOCK:
            self.item = lanes.LANES
        else:
            self.item = RowType(spec.dtype) if spec.dtype.names else numba.from_dtype(spec.dtype)
        super().__init__(f"Table({table})")


_WORLD = _WorldType("World")


@register_model(_WorldType)
@register_model(_TableType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, INT64.as_pointer())

    def from_argument(self, builder: Any, value: Any) -> Any:
        # Told that the directory is always safe to read, LLVM moves those reads out of loops.
        entries = len(TABLES) if self.fe_type == _WORLD else 1
        value.attributes.dereferenceable, value.attributes.align = 8 * _FIELDS * entries, 8
        return value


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
    value = builder.load(builder.gep(table, [INT64(field)]))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return value


def item_pointer(
    context: Any, builder: Any, kind: Any, table: Any, index: Any, index_kind: Any
) -> Any:
    """Return the address of one item."""
    indices = [index] if kind.axes == 1 else cgutils.unpack_tuple(builder, index)
    kinds = [index_kind] if kind.axes == 1 else list(index_kind)
    address = builder.inttoptr(_entry(builder, table, _ADDRESS), cgutils.voidptr_t)
    # A step for each axis, so that the items of one row share the first.
    for axis, (value, value_kind) in enumerate(zip(indices, kinds, strict=True)):
        assert isinstance(value_kind, types.Integer), f"{kind} is indexed by {value_kind}"
        value = context.cast(builder, value, value_kind, types.int64)
        if context.enable_boundscheck:
            size = _entry(builder, table, (_ROWS, _COLUMNS)[axis])
            cgutils.do_boundscheck(context, builder, value, size, axis)
        if axis == kind.axes - 1:
            stride = INT64(kind.item_bytes)
        elif kind.columns:
            stride = INT64(kind.columns * kind.item_bytes)
        else:
            stride = _entry(builder, table, _ROW_BYTES)
        address = builder.gep(address, [builder.mul(value, stride)], inbounds=True)
    return address


def flat_pointer(context: Any, builder: Any, kind: Any, table: Any, terms: Any) -> Any:
    """Return the address of a table's number, taking it as flat, at the sum of (value, type)s."""
    item = ir.FloatType() if kind.item == lanes.LANES else context.get_data_type(kind.item)
    start = address = builder.inttoptr(_entry(builder, table, _ADDRESS), item.as_pointer())
    # A step for each term, so that look-ups share those that they have in common.
    for value, value_kind in terms:
        index = context.cast(builder, value, value_kind, types.int64)
        address = builder.gep(address, [index], inbounds=True)
    if context.enable_boundscheck:
        place = builder.sub(builder.ptrtoint(address, INT64), builder.ptrtoint(start, INT64))
        size = builder.mul(_entry(builder, table, _ROWS), _entry(builder, table, _ROW_BYTES))
        cgutils.do_boundscheck(context, builder, place, size)
    return address


def load(builder: Any, table_kind: Any, address: Any, value_kind: Any) -> Any:
    """Read from an address in a table."""
    pointer = builder.bitcast(address, value_kind.as_pointer())
    return mark(builder, builder.load(pointer, align=1), table_kind.name)


def store(builder: Any, table_kind: Any, address: Any, value: Any) -> None:
    """Write to an address in a table."""
    pointer = builder.bitcast(address, value.type.as_pointer())
    mark(builder, builder.store(value, pointer, align=1), table_kind.name)


@lower_getattr_generic(_WorldType)  # type: ignore[untyped-decorator]
def _attribute(context: Any, builder: Any, _: Any, world: Any, name: str) -> Any:
    kind, table = _TableType(name), builder.gep(world, [INT64(_SLOT[name] * _FIELDS)])
    if kind.axes:
        return table
    return builder.inttoptr(_entry(builder, table, _ADDRESS), context.get_value_type(kind.item))


@lower_builtin(operator.getitem, _TableType, types.Any)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    pointer = item_pointer(context, builder, kind, args[0], args[1], signature.args[1])
    if isinstance(kind.item, RowType):
        return pointer
    return load(builder, kind, pointer, context.get_data_type(kind.item))


@lower_builtin(operator.setitem, _TableType, types.Any, types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, index_kind, value_kind = signature.args
    pointer = item_pointer(context, builder, kind, args[0], args[1], index_kind)
    if isinstance(kind.item, RowType):
        row = ir.VectorType(ir.IntType(8), kind.item_bytes).as_pointer()
        content = builder.load(builder.bitcast(args[2], row), align=1)
        builder.store(content, builder.bitcast(pointer, row), align=1)
    elif kind.item == lanes.LANES:
        store(builder, kind, pointer, lanes.as_vector(context, builder, args[2], value_kind))
    else:
        store(builder, kind, pointer, context.cast(builder, args[2], value_kind, kind.item))
    return context.get_dummy_value()


@lower_builtin(len, _TableType)  # type: ignore[untyped-decorator]
def _length(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _entry(builder, args[0], _ROWS)


def _if_table(table: Any, result: Any) -> Any:
    return result or table.item if isinstance(table, _TableType) else None


type_callable(operator.getitem)(lambda _: lambda table, index: _if_table(table, None))
type_callable(operator.setitem)(lambda _: lambda table, index, value: _if_table(table, types.none))
type_callable(len)(lambda _: lambda table: _if_table(table, types.int64))
