"""Several periods as one, by each metric's own rule."""

from collections.abc import Sequence

import numpy as np

from ranloom.network.metrics import Column, describe, ratio
from ranloom.network.report import Report, Table

# Reports held by a window before it folds them into one.
MOST_HELD = 12


def merge(reports: Sequence[Report]) -> Report:
    """Return the report of consecutive periods together."""
    last = reports[-1]
    if len(reports) == 1:
        return last
    period_s = sum(report.period_s for report in reports)

    def make(level: str) -> Table:
        tables = [report.table(level) for report in reports]
        return Table(tables[-1].ids, period_s, tables[-1].stored, lambda m: _merged(tables, m))

    return Report(last.time_s, period_s, last.levels, make)


def _merged(tables: list[Table], name: str) -> Column:
    metric = describe(name)
    if metric.merge == "last":
        return tables[-1][name]
    values = np.array([table[name] for table in tables])
    if metric.merge == "max":
        return np.asarray(np.fmax.reduce(values))
    if metric.merge == "sum":
        total = values.sum(axis=0)
        if not np.isnan(total).any():
            return np.asarray(total)
        return np.where(np.isnan(values).all(axis=0), np.nan, np.nansum(values, axis=0))
    if metric.weight in tables[0].stored:
        weights = np.nan_to_num([table[str(metric.weight)] for table in tables])
    else:
        weights = np.array([table.period_s for table in tables])[:, None]
    if not np.isnan(values).any():
        # Weights of the values' own shape add up in the same order as below, to the last bit.
        return ratio((values * weights).sum(axis=0), (np.ones(values.shape) * weights).sum(axis=0))
    return ratio(np.nansum(values * weights, axis=0), (~np.isnan(values) * weights).sum(axis=0))


class Window:
    """Gathers consecutive reports, in bounded memory."""

    def __init__(self) -> None:
        self._reports: list[Report] = []

    def __bool__(self) -> bool:
        return bool(self._reports)

    def add(self, report: Report) -> None:
        """Add the next period."""
        if len(self._reports) == MOST_HELD:
            self._reports = [computed(merge(self._reports))]
        self._reports.append(report)

    def peek(self) -> Report:
        """Return all that was added as one report."""
        return merge(tuple(self._reports))

    def take(self) -> Report:
        """Return the same, and start afresh."""
        report, self._reports = self.peek(), []
        return report


def computed(report: Report) -> Report:
    """Return a copy that no longer refers to the reports it was merged from."""
    tables = {}
    for level in report.levels:
        table = report.table(level)
        tables[level] = Table.of(table.ids, table.period_s, {m: table[m] for m in table.stored})
    return Report.of(report.time_s, report.period_s, tables)
