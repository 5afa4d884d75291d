"""A log's sampling period, and the unbroken runs between its gaps."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ranloom.telemetry.ids import TIME, codes, occurring
from ranloom.telemetry.times import iso_text

# One or two lost samples are missing entries within a run. Three end it.
GAP_PERIODS = 3.5
MOST_SAMPLED = 20_000  # steps, which are enough to tell the usual one


@dataclass(frozen=True, slots=True)
class Run:
    """A stretch of a log with no gap. `first_s` and `last_s` are times of its rows."""

    dated: bool
    index: int
    first_s: float
    last_s: float
    duration_s: float
    rows: int
    entities: int

    @property
    def start(self) -> str | None:
        """The first row's date and time as ISO text, or None if the log's times are relative."""
        return iso_text(self.first_s) if self.dated else None


def usual_step_s(steps_s: NDArray[np.float64]) -> float | None:
    """Return the sampling period, given the times between an entity's consecutive rows."""
    sample_s = _sampled(steps_s)
    steps_s = sample_s[sample_s > 0] if (sample_s > 0).any() else steps_s[steps_s > 0]
    if not steps_s.size:
        return None
    period_s = float(np.quantile(steps_s, 0.5, method="lower"))
    near_s = steps_s[np.abs(steps_s - period_s) < 0.2 * period_s]
    # A clock with jitter, or a float's last digit, gives 0.251 where it means 0.25.
    jitters = np.count_nonzero(near_s == period_s) < 0.9 * near_s.size
    tolerance_s = 0.01 * period_s if jitters else min(2e-6, 0.01 * period_s)
    rounded = (60.0 * round(period_s / 60), *(float(f"{period_s:.{n}g}") for n in (1, 2, 3)))
    return next((r for r in rounded if abs(r - period_s) <= tolerance_s), period_s)


def is_regular(steps_s: NDArray[np.float64], period_s: float) -> bool:
    """Say whether most steps are close to the period."""
    steps_s = _sampled(steps_s)
    on_time = np.count_nonzero(np.abs(steps_s - period_s) < 0.2 * period_s)
    return bool(2 * on_time >= np.count_nonzero(steps_s >= 0))


def _sampled(steps_s: NDArray[np.float64]) -> NDArray[np.float64]:
    """At random, as every nth row of interleaved entities may be the same one's."""
    if steps_s.size <= MOST_SAMPLED:
        return steps_s
    return steps_s[np.random.default_rng(0).integers(steps_s.size, size=MOST_SAMPLED)]


def split_runs(tables: Mapping[str, pl.DataFrame], period_s: float, dated: bool) -> tuple[Run, ...]:
    """Return the runs of tables that are sorted by time. A gap is a time when all are silent."""
    times = [frame[TIME].to_numpy() for frame in tables.values()]
    time_s = times[0] if len(times) == 1 else np.sort(np.concatenate(times), kind="stable")
    starts = np.insert(np.flatnonzero(np.diff(time_s) > GAP_PERIODS * period_s) + 1, 0, 0)
    rows = np.diff(starts, append=time_s.size)
    first_s, last_s = time_s[starts], time_s[starts + rows - 1]
    duration_s = ((np.rint((last_s - first_s) / period_s) + 1) * period_s).round(6)
    entities = np.zeros(starts.size, dtype=np.int64)
    for frame, own_s in zip(tables.values(), times, strict=True):
        by_run = np.split(codes(frame), np.searchsorted(own_s, first_s[1:]))
        entities += [np.count_nonzero(occurring(entity)) for entity in by_run]
    columns = zip(*(c.tolist() for c in (first_s, last_s, duration_s, rows, entities)), strict=True)
    return tuple(Run(dated, index, *values) for index, values in enumerate(columns))
