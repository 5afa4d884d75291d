"""What a network tells about one period."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Self

import numpy as np

from ranloom.network.errors import suggest
from ranloom.network.metrics import METRICS, UPLINK_PREFIX, Column, derivable, with_derived

LEVELS = ("cell", "slice", "cell_slice", "ue", "flow", "link")


class MissingMetric(KeyError):
    """The network does not report this metric."""

    def __str__(self) -> str:
        return str(self.args[0])


class Table:
    """Rows with stable ids, and one array for each metric: `table["throughput_mbps"]`.

    A metric that the network lacks is absent, and a missing entry is NaN. Columns are computed
    when first read, and are read-only because every app shares them.
    """

    __slots__ = ("_columns", "_read", "ids", "period_s", "stored")

    def __init__(
        self,
        ids: Sequence[str],
        period_s: float,
        stored: Collection[str],
        read: Callable[[str], Column],
    ) -> None:
        self.ids = ids
        self.period_s = period_s
        self.stored = stored
        self._read = read
        self._columns: dict[str, Column] = {}

    @classmethod
    def of(cls, ids: Sequence[str], period_s: float, columns: Mapping[str, Column]) -> "Table":
        """Return a table of arrays that exist already."""
        return cls(ids, period_s, columns.keys(), columns.__getitem__)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # nothing in it changes

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, metric: str) -> bool:
        return metric in self.stored or derivable(metric, self.stored)

    def __getitem__(self, metric: str) -> Column:
        column = self._columns.get(metric)
        if column is None:
            column = self._columns[metric] = self._compute(metric)
            column.flags.writeable = False
        return column

    def _compute(self, metric: str) -> Column:
        if metric in self.stored:
            return self._read(metric)
        if metric not in self:
            raise MissingMetric(f"no metric '{metric}' here. {suggest(metric, self.metrics)}")
        entry = METRICS[metric]
        assert entry.formula is not None
        return entry.formula(self.period_s, *(self[name] for name in entry.inputs))

    @property
    def metrics(self) -> list[str]:
        """The names that this table answers to."""
        return with_derived(self.stored)

    @property
    def active(self) -> Column:
        """Which rows exist in this period. A UE that has left keeps its row."""
        return self["active"] if "active" in self.stored else np.ones(len(self), dtype=bool)

    def by_id(self, metric: str) -> dict[str, Any]:
        """Return one metric of the active rows as plain Python values, by row id."""
        rows = zip(self.ids, self[metric].tolist(), self.active.tolist(), strict=True)
        return {row_id: value for row_id, value, active in rows if active}

    def by_direction(self, metric: str) -> Column:
        """Return a metric as [downlink and uplink, row]. A direction that lacks it is NaN."""
        values = np.full((2, len(self)), np.nan)
        for row, name in enumerate((metric, UPLINK_PREFIX + metric)):
            if name in self:
                values[row] = self[name]
        return values

    def both_ways(self, metric: str) -> Column:
        """Return a counter or a rate, added over both directions. NaN where neither is known."""
        downlink, uplink = self.by_direction(metric)
        total = downlink + uplink
        return np.asarray(np.where(np.isnan(total), np.fmax(downlink, uplink), total))

    def only(self, metrics: Collection[str]) -> "Table":
        """Return a view that holds no more than the given metrics."""
        kept = dict.fromkeys(name for name in sorted(metrics) if name in self)
        return Table(self.ids, self.period_s, kept, self.__getitem__)


class Report:
    """The period that ended at `time_s`, by level. A level that the network lacks has no rows."""

    __slots__ = ("_make", "_tables", "levels", "period_s", "time_s")

    def __init__(
        self, time_s: float, period_s: float, levels: Collection[str], make: Callable[[str], Table]
    ) -> None:
        self.time_s = time_s
        self.period_s = period_s
        self.levels = levels
        self._make = make
        self._tables: dict[str, Table] = {}

    @classmethod
    def of(cls, time_s: float, period_s: float, tables: Mapping[str, Table]) -> "Report":
        """Return a report of tables that exist already."""
        return cls(time_s, period_s, tables.keys(), tables.__getitem__)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # nothing in it changes

    def table(self, level: str) -> Table:
        """Return the table of one of `LEVELS`."""
        table = self._tables.get(level)
        if table is None:
            table = self._make(level) if level in self.levels else Table.of((), self.period_s, {})
            self._tables[level] = table
        return table

    def only(self, metrics: Mapping[str, Collection[str]]) -> "Report":
        """Return a view that holds no more than the given metrics of each level."""
        levels = [level for level in self.levels if level in metrics]
        return Report(
            self.time_s, self.period_s, levels, lambda level: self.table(level).only(metrics[level])
        )

    @property
    def cell(self) -> Table:
        """A row for each cell."""
        return self.table("cell")

    @property
    def slice(self) -> Table:
        """A row for each slice, over the whole network."""
        return self.table("slice")

    @property
    def cell_slice(self) -> Table:
        """A row for each slice of each cell, so a column reshapes to [cell, slice]."""
        return self.table("cell_slice")

    @property
    def ue(self) -> Table:
        """A row for each UE."""
        return self.table("ue")

    @property
    def flow(self) -> Table:
        """A row for each UE's traffic in one slice and direction."""
        return self.table("flow")

    @property
    def link(self) -> Table:
        """As many rows for every UE: its connections, then its strongest other cells."""
        return self.table("link")
