"""One level of consecutive reports, as arrays of [period, row]."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ranloom.network.metrics import UPLINK_PREFIX, Column, ratio
from ranloom.network.report import Report

DIRECTIONS = ("", UPLINK_PREFIX)
TRAFFIC = ("offered_mbps", "throughput_mbps", "packet_loss_percent")
GATHERED = (
    *(prefix + name for prefix in DIRECTIONS for name in TRAFFIC),
    *("prb_used", "prb_use_percent", "prb_available", "cqi", "sinr_db", "rsrp_dbm", "mcs"),
    *("cell_index", "slice_index", "x_m", "y_m"),
)
# A hole of this many periods is lost samples. A longer one is an absence.
LONGEST_HOLE = 2


@dataclass(frozen=True, eq=False)
class History:
    """`time_s` is when each period ended. A value is NaN where its row was not `active`."""

    ids: Sequence[str]
    time_s: Column
    period_s: Column
    active: Column
    columns: Mapping[str, Column]

    @classmethod
    def of(
        cls, reports: Iterable[Report], level: str, names: Sequence[str] = GATHERED
    ) -> "History":
        """Gather a level. Rows are matched by id, as a real network's UEs come and go."""
        rows: dict[str, int] = {}
        ids: Sequence[str] = ()
        places, periods = np.zeros(0, dtype=np.intp), []
        for report in reports:
            table = report.table(level)
            if table.ids is not ids:
                ids = table.ids
                places = np.array([rows.setdefault(i, len(rows)) for i in ids], dtype=np.intp)
            values = {name: table[name] for name in names if name in table}
            periods.append((report.time_s, report.period_s, places, table.active, values))
        active = np.zeros((len(periods), len(rows)), dtype=bool)
        columns: dict[str, Column] = {}
        for n, (_, _, places, there, values) in enumerate(periods):
            active[n, places] = there
            for name, column in values.items():
                if name not in columns:
                    columns[name] = np.full(active.shape, np.nan)
                columns[name][n, places] = column
        for column in columns.values():
            column[~active] = np.nan
        time_s, period_s = (np.array([period[n] for period in periods]) for n in (0, 1))
        return cls(list(rows), time_s, period_s, active, columns)

    def __contains__(self, name: str) -> bool:
        return name in self.columns and not np.isnan(self.columns[name]).all()

    def __getitem__(self, name: str) -> Column:
        """Return a metric, all NaN if the network lacks it."""
        return self.columns[name] if name in self.columns else np.full(self.active.shape, np.nan)

    @property
    def duration_s(self) -> float:
        """The time that it covers."""
        return float(self.period_s.sum())

    def stretch(self, periods: slice) -> "History":
        """Return some of its periods."""
        columns = {name: column[periods] for name, column in self.columns.items()}
        times = self.time_s[periods], self.period_s[periods]
        return History(self.ids, *times, self.active[periods], columns)

    def of_rows(self, rows: Column) -> "History":
        """Return these rows in this order. Row -1 is one that was never active."""
        there = rows >= 0

        def taken(column: Column, blank: float) -> Column:
            result = np.full((len(column), len(rows)), blank, dtype=column.dtype)
            result[:, there] = column[:, rows[there]]
            return result

        return replace(
            self,
            ids=[self.ids[row] if row >= 0 else "" for row in rows],
            active=taken(self.active, False),
            columns={name: taken(column, np.nan) for name, column in self.columns.items()},
        )

    @cached_property
    def present(self) -> Column:
        """Where each row existed: `active`, with short holes filled."""
        index = np.arange(len(self.active))[:, None]
        before = np.maximum.accumulate(np.where(self.active, index, -np.inf))
        after = np.minimum.accumulate(np.where(self.active, index, np.inf)[::-1])[::-1]
        return np.asarray(after - before <= LONGEST_HOLE + 1)

    @property
    def present_share(self) -> Column:
        """The share of the time for which each row existed."""
        return np.asarray(self.period_s @ self.present / self.duration_s)

    def seconds(self, values: Column) -> Column:
        """Return the time for which each row has a value."""
        return np.asarray(self.period_s @ ~np.isnan(values))

    def mean(self, values: Column) -> Column:
        """Return each row's mean over the time for which it has a value, or NaN."""
        return ratio(self.period_s @ np.nan_to_num(values), self.seconds(values))

    def last(self, name: str) -> Column:
        """Return each row's latest value, or NaN."""
        backwards = self[name][::-1]
        return np.asarray(backwards[np.isnan(backwards).argmin(axis=0), np.arange(len(self.ids))])

    def usual(self, name: str) -> Column:
        """Return each row's most frequent value of an index, or -1."""
        known = (column[column >= 0].astype(np.intp) for column in self[name].T)
        return np.array([np.bincount(row).argmax() if row.size else -1 for row in known])
