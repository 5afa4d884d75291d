"""What a forecaster was built for, and the history that it takes from some data."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, ConfigDict, PositiveFloat

from ranloom.forecasting.history import Floats, History
from ranloom.models.card import ModelError
from ranloom.network.errors import InputError
from ranloom.network.metrics import METRICS
from ranloom.telemetry.clocks import Clock
from ranloom.telemetry.columns import Meaning
from ranloom.telemetry.dates import DAY_S
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.series import Series, SeriesSet
from ranloom.telemetry.spellings import heading_among
from ranloom.telemetry.units import factor

PERIOD_TOLERANCE = 0.02
LARGEST_VALUE = 1e100  # its square must stay finite


class Column(BaseModel):
    """A column as its log had it. With a `metric`, a live network can stand in for the log."""

    model_config = ConfigDict(frozen=True)

    name: str
    unit: str | None = None
    metric: str | None = None

    @classmethod
    def of(cls, name: str, meaning: Meaning) -> Self:
        """A column whose placeholders a report leaves out is not that report's metric."""
        same = meaning.metric in METRICS and not (meaning.known and meaning.known.needs)
        column = cls(name=name, unit=meaning.unit, metric=meaning.metric if same else None)
        return column if column.to_metric else cls(name=name, unit=meaning.unit)

    @property
    def to_metric(self) -> float | None:
        """How many of the metric's unit make one of the column's."""
        return factor(self.unit or "", METRICS[self.metric].unit) if self.metric else None


class Inputs(BaseModel):
    """The column that is forecast and then the others, whose rows they are, and how far apart."""

    model_config = ConfigDict(frozen=True)

    columns: tuple[Column, ...]
    level: str
    period_s: PositiveFloat | None

    @classmethod
    def of(cls, data: SeriesSet, names: Sequence[str]) -> Self:
        """Return the inputs that are some columns of the data."""
        columns = tuple(Column.of(name, data.meanings[name]) for name in names)
        period_s = data.period_s if data.clock.timed else None
        return cls(columns=columns, level=data.level, period_s=period_s)

    @property
    def names(self) -> list[str]:
        """The columns' headings."""
        return [column.name for column in self.columns]

    @property
    def reads(self) -> list[str | None]:
        """Each column as `level.metric`, or None if it is not one that a network reports."""
        return [column.metric and f"{self.level}.{column.metric}" for column in self.columns]

    def history(self, data: SeriesSet | ArrayLike, user: str = "the forecaster") -> History:
        """Return these columns of the data. Refuse data with other columns or another period."""
        data = as_series(data, names=self.names)
        if data.clock.timed and self.period_s and not same_period(data.period_s, self.period_s):
            raise ModelError(
                f"{user} was built for a row every {self.period_s:g} s, "
                f"but {data.path} has one every {data.period_s:g} s"
            )
        places = [self._place(column, data, user) for column in self.columns]
        values = [one.values[:, places] for one in data.series]
        for own in values:
            for at in np.flatnonzero((np.isfinite(own) & (abs(own) > LARGEST_VALUE)).any(axis=0)):
                raise InputError(
                    f"{data.path}: column '{self.names[at]}' has values beyond {LARGEST_VALUE:g}"
                )
        period_s = (self.period_s if data.clock.timed else None) or data.period_s
        day_periods = DAY_S / period_s if data.clock.dated else None
        # The hour that comes twice when clocks go back must not undo the rows' order.
        times = [np.maximum.accumulate(data.clock.wall_s(one.time_s)) for one in data.series]
        return History(values, [own / period_s for own in times], day_periods, data.holidays)

    def series(self, samples: Floats) -> SeriesSet:
        """Return a network's metrics, [periods, rows, columns], as a log of these columns."""
        logged = samples / np.array([column.to_metric for column in self.columns])
        data = as_series(list(logged.swapaxes(0, 1)), self.period_s)
        meanings = {column.name: Meaning(column.metric, column.unit) for column in self.columns}
        return replace(data, level=self.level, meanings=meanings)

    @staticmethod
    def _place(column: Column, data: SeriesSet, user: str) -> int:
        if (name := heading_among(data.columns, column.name)) is None:
            raise ModelError(
                f"{user} was built for the column {quoted(column.name)}, which {data.path} lacks"
            )
        unit = data.meanings[name].unit
        if unit and column.unit and unit != column.unit:
            raise ModelError(
                f"{user} was built for {quoted(name)} in {column.unit}, but {data.path} has {unit}"
            )
        return data.columns.index(name)


def same_period(one_s: float, other_s: float) -> bool:
    """Say whether two periods differ by no more than a clock's jitter."""
    return abs(one_s / other_s - 1) <= PERIOD_TOLERANCE


def as_series(
    data: SeriesSet | ArrayLike, period_s: float | None = None, names: Sequence[str] = ()
) -> SeriesSet:
    """Return an array [rows] or [rows, columns], or a list of such arrays, as series.

    The columns take `names` if there is one for each. One that names a metric is in its unit.
    """
    if isinstance(data, SeriesSet):
        return data
    many = isinstance(data, list | tuple) and len(data) > 0 and isinstance(data[0], np.ndarray)
    arrays: list[Floats] = [np.asarray(part, np.float64) for part in (data if many else [data])]  # type: ignore[union-attr]
    arrays = [array[:, None] if array.ndim == 1 else array for array in arrays]
    if any(a.ndim != 2 or not a.size or a.shape[1] != arrays[0].shape[1] for a in arrays):
        raise InputError("each series must be an array [rows] or [rows, columns] of one width")
    width = arrays[0].shape[1]
    if len(names) != width:
        names = ["value"] if width == 1 else [f"column_{n}" for n in range(width)]
    meanings = {n: Meaning(n, METRICS[n].unit) if n in METRICS else Meaning() for n in names}
    series = []
    for index, array in enumerate(arrays):
        rows = np.arange(len(array))
        time_s = np.asarray(rows * (period_s or 1), np.float64)
        series.append(Series(str(index), time_s, array, rows, 0 * rows))
    clock = Clock("s") if period_s else Clock()
    return SeriesSet(Path("data"), (), "cell", meanings, tuple(series), period_s or 1.0, clock, ())


def batches(data: SeriesSet | ArrayLike, most_rows: int, names: Sequence[str]) -> list[SeriesSet]:
    """Return the series in order, in sets of about so many rows."""
    data = as_series(data, names=names)
    rows = sum(len(one.time_s) for one in data.series)
    size = max(most_rows * len(data.series) // rows, 1)
    return [
        replace(data, series=data.series[first : first + size])
        for first in range(0, len(data.series), size)
    ]


def sampled(data: SeriesSet, most_rows: int) -> SeriesSet:
    """Return series with about so many rows: the one with most values, and others at random."""
    counts = np.array([np.count_nonzero(~np.isnan(one.values[:, 0])) for one in data.series])
    if counts.sum() <= most_rows:
        return data
    order = np.random.default_rng(0).permutation(len(counts))
    kept = {int(counts.argmax()), *order[counts[order].cumsum() <= most_rows].tolist()}
    return replace(data, series=tuple(data.series[index] for index in sorted(kept)))


def first_rows(data: SeriesSet, counts: Sequence[int]) -> SeriesSet:
    """Return the beginning of each series, less those that are left with no row."""
    series = (
        Series(one.id, one.time_s[:count], one.values[:count], one.rows[:count], one.files[:count])
        for one, count in zip(data.series, counts, strict=True)
        if count > 0
    )
    return replace(data, series=tuple(series))
