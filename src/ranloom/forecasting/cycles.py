"""Finds the cycles of a history: the day and the week, and any other that its values show."""

import numpy as np

from ranloom.forecasting.history import Floats, History
from ranloom.telemetry.dates import DAY_S

MOST_CYCLES = 3
MOST_SERIES = 40
MOST_PERIODS = 2**16
LEAST_REPEATS = 3
LEAST_RISE = 0.1  # of the autocorrelation, from its trough to the cycle's length


def find_cycles(history: History, period_s: float | None) -> tuple[float, ...]:
    """Return the cycles' lengths in periods, shortest first."""
    grids = _on_grids(history)
    span = max(map(len, grids), default=0)
    calendar = [length_s / period_s for length_s in (DAY_S, 7 * DAY_S)] if period_s else []
    seen = float(np.max(np.bincount(history.series)))
    cycles = [c for c in calendar if c >= 2 and history.time.max() >= 1.3 * c and seen >= c]
    for cycle in cycles:
        if 2 * cycle <= span:
            grids = [_without(grid, cycle) for grid in grids]
    while len(cycles) < MOST_CYCLES and (found := _strongest(grids)):
        if any(abs(found / cycle - 1) < 0.05 for cycle in cycles):
            break
        cycles.append(found)
        grids = [_without(grid, found) for grid in grids]
    return tuple(sorted(cycles))


def _on_grids(history: History) -> list[Floats]:
    """Return the ends of some series at whole periods, less their trends, with NaN in gaps."""
    grids = []
    count = len(history.bounds) - 1
    for index in range(0, count, -(-count // MOST_SERIES)):
        rows = np.arange(history.bounds[index], history.bounds[index + 1])
        rows = rows[history.known[rows]]
        slots = np.rint(history.time[rows] - history.time[rows[-1:]]).astype(np.int64)
        recent = slots > -min(MOST_PERIODS, 4 * len(rows))
        slots, values = slots[recent], history.actual[rows[recent]]
        if len(values) > 2 * LEAST_REPEATS and values.std() > 0 and slots[0] < 0:
            grid = np.full(1 - slots[0], np.nan)
            rest = values - np.polynomial.Polynomial.fit(slots, values, 1)(slots)
            grid[slots - slots[0]] = (rest / values.std()).clip(-4, 4)
            grids.append(grid)
    return grids


def _without(grid: Floats, cycle: float) -> Floats:
    """Return a series less its mean at each phase of a cycle."""
    bins = int(min(round(cycle), max(len(grid) // 10, 24)))
    phase = np.rint(np.arange(len(grid)) / cycle * bins).astype(np.int64) % bins
    known = ~np.isnan(grid)
    sums = np.bincount(phase[known], grid[known], bins)
    return np.asarray(grid - (sums / np.maximum(np.bincount(phase[known], None, bins), 1))[phase])


def _autocorrelation(grids: list[Floats]) -> Floats:
    span = max(map(len, grids))
    size = 2 ** (2 * span).bit_length()

    def products(parts: list[Floats]) -> Floats:
        power = sum(np.abs(np.fft.rfft(part, size)) ** 2 for part in parts)
        return np.fft.irfft(power)[:span]

    pairs = products([1.0 * ~np.isnan(grid) for grid in grids])
    # A lag with few pairs is drawn towards 0.
    covariance = products([np.nan_to_num(grid) for grid in grids]) / (pairs + 0.1 * pairs[0])
    return np.asarray(covariance / max(covariance[0], 1e-9))


def _strongest(grids: list[Floats]) -> float | None:
    """Return the shortest lag at which the correlation peaks about as well as at any, twice."""
    if not grids:
        return None
    likeness = _autocorrelation(grids)
    lags = np.arange(2, len(likeness) // LEAST_REPEATS + 1)
    if not lags.size:
        return None
    first = likeness[lags] - likeness[lags // 2]
    second = likeness[2 * lags] - likeness[3 * lags // 2]
    samples = sum(np.count_nonzero(~np.isnan(grid)) for grid in grids)
    # Bartlett's standard error: a slow wander shows peaks by chance.
    chance = np.sqrt((2 * np.cumsum(likeness**2)[lags // 2] - likeness[0] ** 2) / samples)
    rise = np.minimum(first, second)
    rise[(rise < 4 * chance) | (likeness[lags] < 2 * chance)] = 0
    if rise.max() < LEAST_RISE:
        return None
    start = lags[np.argmax(rise >= 0.6 * rise.max())]
    rough = float(lags[np.argmax(np.where(lags <= 1.3 * start, rise, 0))])
    # Many repeats fix the length to a fraction of a period.
    multiples = np.arange(1, min(int(len(likeness) / rough / 2), 200) + 1)
    lengths = np.union1d(rough * np.linspace(0.93, 1.07, 2801), np.rint(rough) + np.arange(-2, 3))
    lengths = lengths[(lengths >= 2) & (np.abs(lengths / rough - 1) <= 0.071)]
    fits = np.interp(np.outer(lengths, multiples), np.arange(len(likeness)), likeness).mean(axis=1)
    best = float(lengths[np.argmax(fits)])
    whole = fits[np.argmin(np.abs(lengths - round(best)))] >= 0.995 * fits.max()
    return float(round(best)) if whole else best
