"""How a log tells the time, so that results can tell it in the same way."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.telemetry.dates import DAY_S, states_offsets
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.tables import Sheet
from ranloom.telemetry.times import Times
from ranloom.telemetry.units import SECONDS

ROWS = "rows"


@dataclass(frozen=True)
class Clock:
    """`unit` is `date`, `time of day`, what a numeric time counts, or `rows` for no time at all.

    Times are seconds since 1970 if `dated`. `zone` is the one that the dates are known to be in.
    """

    unit: str = ROWS
    dated: bool = False
    zone: str | None = None

    @property
    def timed(self) -> bool:
        """Whether the log has a time column. If not, a series' samples are numbered from 0."""
        return self.unit != ROWS

    def written(self, time_s: NDArray[np.float64]) -> pl.Series:
        """Return times as numbers in the log's unit if it has numbers, or else as ISO text."""
        if self.unit == ROWS or (self.unit in SECONDS and not (self.dated and self.unit == "days")):
            counts = np.rint(time_s * 1e6) / (SECONDS.get(self.unit, 1.0) * 1e6)
            whole = bool((counts == np.rint(counts)).all())
            return pl.Series("time", counts.astype(np.int64) if whole else counts)
        layout = ("%F %T%.f" if self.dated else "%T%.f") + ("%:z" if self.zone else "")
        return self.moments(time_s if self.dated else time_s % DAY_S).dt.to_string(layout)

    def wall_s(self, time_s: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return times as the zone's clocks show them, which is what a daily cycle follows."""
        if self.zone is None:
            return time_s
        moments = self.moments(time_s).dt
        offsets = moments.base_utc_offset() + moments.dst_offset()
        return np.asarray(time_s + offsets.dt.total_seconds().to_numpy())

    def moments(self, time_s: NDArray[np.float64]) -> pl.Series:
        """Return seconds since 1970 as datetimes."""
        micros = pl.Series("time", np.rint(time_s * 1e6).astype(np.int64))
        return micros.cast(pl.Datetime("us", self.zone))


def clock_of(sheet: Sheet, times: Times, options: ReadOptions) -> Clock:
    """Return the clock of a table whose times were read."""
    column = sheet.frame[times.columns[-1]]
    zone = options.time_zone or getattr(column.dtype, "time_zone", None)
    if zone is None and states_offsets(column):
        zone = "UTC"
    return Clock(times.unit, times.dated, zone if times.dated else None)
