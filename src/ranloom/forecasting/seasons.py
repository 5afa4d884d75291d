"""What earlier cycles and the calendar say of the time that a forecast is for.

Only `calendar` needs dates. The rest looks back by whole cycles, so it works on any clock.
"""

from typing import TYPE_CHECKING

import numpy as np

from ranloom.forecasting.history import Floats

if TYPE_CHECKING:
    from ranloom.forecasting.cases import Cases

PAST_CYCLES = 8
HARMONICS = 4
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


def calendar(cases: "Cases") -> Floats:
    """Return waves of the day at the due time, then the same at weekends only: [k, cases]."""
    history = cases.history
    assert history.day_periods is not None
    days = (history.began[history.series[cases.origins]] + cases.due) / history.day_periods
    turns = 2 * np.pi * np.arange(1, HARMONICS)[:, None] * (days % 1)
    waves = np.vstack([np.sin(turns), np.cos(turns)])
    weekend = (days - FIRST_SATURDAY) % 7 < 2
    return np.vstack([waves, weekend, weekend * np.sin(turns[0]), weekend * np.cos(turns[0])])


def usual(cases: "Cases", cycle: float, count: int = PAST_CYCLES) -> Floats:
    """Return the mean at the due moment of the latest known cycles, and NaN if there is none."""
    return _mean(_around(cases, cases.due - _shifts(cases, cycle, count), 1))


def _shifts(cases: "Cases", cycle: float, count: int) -> Floats:
    """Return how far back the due moment last came round, and the times before: [count, cases]."""
    ahead = cases.due - cases.history.time[cases.origins]
    nearest = np.maximum(np.ceil((ahead - 0.25) / cycle), 1)
    return np.asarray(cycle * (nearest + np.arange(count)[:, None]))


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
    history, origins = cases.history, cases.origins
    swing = history.actual - history.level.trailing(np.arange(len(history)), round(cycle))
    usable = ~np.isnan(swing) & (history.time >= cycle - 1)
    swing = np.where(usable, swing, 0.0)
    # Less than a whole cycle tells little.
    count = np.maximum(history.running(1.0 * usable)[origins], cycle)
    waves = []
    for order in range(1, HARMONICS + 1):
        rate = 2j * np.pi * order / cycle
        wave = 2 * history.running(swing * np.exp(-rate * history.time))[origins] / count
        waves += [(wave * np.exp(rate * at)).real for at in (cases.due, history.time[origins])]
    return np.array(waves)


def _mean(values: Floats, weights: Floats | float = 1.0) -> Floats:
    """Average the rows that have values."""
    total = (weights * ~np.isnan(values)).sum(axis=0)
    return np.asarray(np.nansum(weights * values, axis=0) / np.where(total > 0, total, np.nan))


def _median(values: Floats) -> Floats:
    count = (~np.isnan(values)).sum(axis=0)
    middle = np.array([(count - 1) // 2, count // 2])
    return np.asarray(np.take_along_axis(np.sort(values, axis=0), middle, axis=0).mean(axis=0))
