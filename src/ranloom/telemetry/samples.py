"""One level's rows on the grid of sampling periods, and any span of them as a report's table."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ranloom.network.metrics import Column, describe, ratio, with_derived
from ranloom.network.report import Table

SLOT, ROW = " slot", " row"  # no heading starts with a space
INDICES = ("cell_index", "slice_index")


def combined(name: str) -> pl.Expr:
    """Return how a metric's values in one slot become one value, null if all are missing."""
    column, merge = pl.col(name), describe(name).merge
    if merge == "sum":
        return total(name)
    if merge == "last":
        return column.drop_nulls().last()
    return column.max() if merge == "max" else column.mean()


def total(name: str) -> pl.Expr:
    """Return the sum of a metric, and null rather than zero if all its values are missing."""
    return pl.when(pl.col(name).count() > 0).then(pl.col(name).sum()).alias(name)


class Samples:
    """Holds only the samples that exist, so a sparse log costs no more than a dense one."""

    def __init__(self, ids: Sequence[str], frame: pl.DataFrame, slots: int) -> None:
        """`frame` has a row for each SLOT and ROW that has a sample, and a column a metric."""
        frame = frame.sort(SLOT, maintain_order=True)
        self.ids = tuple(ids)
        self._rows = frame[ROW].to_numpy().astype(np.intp)
        self._starts = np.searchsorted(frame[SLOT].to_numpy(), np.arange(slots + 1))
        self._values = {c.name: c.cast(pl.Float64).to_numpy() for c in frame.drop(SLOT, ROW)}
        self._stored = dict.fromkeys(("active", *self._values))

    @property
    def metrics(self) -> frozenset[str]:
        """The metrics that its tables answer to."""
        return frozenset(with_derived(self._stored))

    def table(self, first: int, end: int, period_s: float) -> Table:
        """Return the slots from `first` up to `end` as one period."""
        last = len(self._starts) - 1
        span = slice(self._starts[min(first, last)], self._starts[min(end, last)])
        one = end - first == 1
        return Table(self.ids, period_s, self._stored, lambda name: self._read(name, span, one))

    def _read(self, name: str, span: slice, one_slot: bool) -> Column:
        rows, size = self._rows[span], len(self.ids)
        if name == "active":
            return np.bincount(rows, minlength=size) > 0
        values, metric = self._values[name][span], describe(name)
        column: Column = np.full(size, np.nan)
        if one_slot:
            column[rows] = values
        else:
            present = ~np.isnan(values)
            rows, values = rows[present], values[present]
            if metric.merge == "last":
                column[rows] = values
            elif metric.merge == "max":
                np.fmax.at(column, rows, values)
            elif metric.merge == "sum":
                column[rows] = np.bincount(rows, values, size)[rows]
            else:
                weight = np.ones(rows.size)
                if metric.weight in self._values:
                    weight = np.nan_to_num(self._values[metric.weight][span][present])
                column = ratio(
                    np.bincount(rows, values * weight, size), np.bincount(rows, weight, size)
                )
        return np.where(column >= 0, column, -1).astype(np.int64) if name in INDICES else column
