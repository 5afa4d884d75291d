"""What earlier cycles and the calendar say of the time that a forecast is for.

Only `calendar` needs dates. The rest looks back by whole cycles, so it works on any clock. In the
week's cycle, a holiday is told from earlier Sundays, and tells nothing of its own weekday.
"""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ranloom.forecasting.history import HARMONICS, Floats

if TYPE_CHECKING:
    from ranloom.forecasting.cases import Cases

PAST_CYCLES = 8
SPARE_WEEKS = 3  # to stand in for those with a holiday
FIRST_SATURDAY = 2  # of 1970, in days


def features(cases: "Cases") -> Floats:
    """Return differences, [k, cases]. A cycle that has not yet come round repeats a shorter one."""
    rows: list[Floats] = [np.empty((0, len(cases)))]
    shorter = np.zeros(1)
    for cycle in cases.cycles:
        own = _earlier_cycles(cases, cycle)
        shorter = np.where(np.isnan(own), shorter, own)
        rows += [shorter, _harmonics(cases, cycle)]
    return np.vstack(rows)


def calendar(cases: "Cases", time: Floats) -> Floats:
    """Return waves of the day at each case's time, then the same at weekends only: [k, cases]."""
    days = _days(cases, time)
    turns = 2 * np.pi * np.arange(1, HARMONICS)[:, None] * (days % 1)
    waves = np.vstack([np.sin(turns), np.cos(turns)])
    weekend = ((days - FIRST_SATURDAY) % 7 < 2) | _is_holiday(cases, time)
    return np.vstack([waves, weekend, weekend * np.sin(turns[0]), weekend * np.cos(turns[0])])


def usual(cases: "Cases", cycle: float, count: int = PAST_CYCLES) -> Floats:
    """Return the mean at the due moment of the latest known cycles, and NaN if there is none."""
    return _mean(_around(cases, cases.due - _shifts(cases, cycle, count), 1))


def _shifts(cases: "Cases", cycle: float, count: int) -> Floats:
    """Return how far back the due moment last came round, and the times before: [count, cases]."""
    ahead = cases.due - cases.history.time[cases.origins]
    if not _is_week(cases, cycle):
        nearest = np.maximum(np.ceil((ahead - 0.25) / cycle), 1)
        return np.asarray(cycle * (nearest + np.arange(count)[:, None]))
    sunday = _since_sunday(cases, cases.due)
    nearest = np.maximum(np.ceil((ahead - 0.25 - sunday) / cycle), sunday == 0)
    shifts = sunday + cycle * (nearest + np.arange(count + SPARE_WEEKS)[:, None])
    unlike = _since_sunday(cases, cases.due - shifts) > 0
    return np.take_along_axis(shifts, np.argsort(unlike, axis=0, kind="stable")[:count], axis=0)


def _around(cases: "Cases", time: Floats, width: float) -> Floats:
    rows = cases.history.rows_between(cases.origins, time - width / 2, time + width / 2)
    return cases.history.level.between(*rows)


def _earlier_cycles(cases: "Cases", cycle: float) -> Floats:
    """Return how earlier cycles stood to this one: at the due moment, and up to the origin's."""
    narrow, wide = 2 * round(cycle / 96) + 1, 2 * max(round(cycle / 24), 1) + 1
    widths, third = (1, narrow, wide), max(round(cycle / 3), 1)
    spans = (*widths, third, round(cycle))
    shifts = _shifts(cases, cycle, PAST_CYCLES)
    now, level = cases.history.time[cases.origins] - shifts, cases.recent(narrow)
    then = {w: _around(cases, cases.due - shifts, w) - level for w in set(widths)}
    before = {w: _around(cases, now - (w - 1) / 2, w) - cases.recent(w) for w in set(spans)}
    # A working day is best told from the days that began as it did.
    scale = np.where(cases.scale > 0, cases.scale, 1)
    unlike = sum(np.nan_to_num(before[w] / scale, nan=3.0) ** 2 for w in (wide, third))
    alike = 1 / (0.02 + unlike) ** 2
    summaries = [
        summary
        for past in (then, before)
        for summary in (
            past[1][0],
            past[narrow][0],
            _median(past[narrow]),
            _mean(past[narrow], alike),
        )
    ]
    return np.array(
        [*(_mean(then[w]) for w in widths), *(_mean(before[w]) for w in spans), *summaries]
    )


def _harmonics(cases: "Cases", cycle: float) -> Floats:
    """Return the waves that fit all of the past so far, at the due time and at the origin."""
    times = [cases.due, cases.history.time[cases.origins]]
    if _is_week(cases, cycle):
        times = [time - _since_sunday(cases, time) for time in times]
    waves = enumerate(cases.history.waves(cycle)[:, cases.origins], start=1)
    return np.array(
        [(wave * np.exp(2j * np.pi * n / cycle * at)).real for n, wave in waves for at in times]
    )


def _days(cases: "Cases", time: Floats) -> Floats:
    """Return days since 1970."""
    history = cases.history
    assert history.day_periods is not None
    return np.asarray((history.began[history.series[cases.origins]] + time) / history.day_periods)


def _is_holiday(cases: "Cases", time: Floats) -> NDArray[np.bool_]:
    return np.isin(np.floor(_days(cases, time) + 1e-9), cases.history.holidays)


def _is_week(cases: "Cases", cycle: float) -> bool:
    """Say whether a cycle is the week of a calendar with holidays."""
    day = cases.history.day_periods
    return bool(cases.history.holidays and day and abs(cycle / day - 7) < 0.01)


def _since_sunday(cases: "Cases", time: Floats) -> Floats:
    """Return the periods since that time on Sunday, for holidays, and 0 for other days."""
    days = (np.floor(_days(cases, time) + 1e-9) - FIRST_SATURDAY - 1) % 7
    return np.where(_is_holiday(cases, time), days * (cases.history.day_periods or 0), 0.0)


def _mean(values: Floats, weights: Floats | float = 1.0) -> Floats:
    """Average the rows that have values."""
    total = (weights * ~np.isnan(values)).sum(axis=0)
    return np.asarray(np.nansum(weights * values, axis=0) / np.where(total > 0, total, np.nan))


def _median(values: Floats) -> Floats:
    count = (~np.isnan(values)).sum(axis=0)
    middle = np.array([(count - 1) // 2, count // 2])
    return np.asarray(np.take_along_axis(np.sort(values, axis=0), middle, axis=0).mean(axis=0))
