"""What the papers' detectors share: one statistic for each window, against a calibrated limit."""

import math
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ranloom.network.errors import InputError
from ranloom.upkeep.detectors.alarm import Floats, Ints
from ranloom.upkeep.detectors.baseline import Baseline
from ranloom.upkeep.detectors.dependence import memory_rows
from ranloom.upkeep.detectors.learning import Hit, LearningDetector

WINDOW_ROWS = (2, 250)
CALIBRATION_WINDOWS = 8000
TAIL_SHARE = 0.1
YOUNG_ROWS = 1000  # a normal with fewer shows too little of its tail, and gets a wider limit
NEVER = 2**60


class WindowTest(Protocol):
    """Judges windows, given as [windows, samples]. A larger statistic is less normal."""

    ceiling: float

    def statistics(self, windows: Floats) -> Floats: ...

    def is_suspect(self, window: Floats, strain: float) -> bool:
        """Say whether the newest window, at that share of the limit, is in the warning zone."""


@dataclass
class Watch:
    """One column's test, and the samples that are waiting for their window to fill."""

    test: WindowTest
    limit: float
    usual: float  # the statistic's median
    waiting: Floats = field(default_factory=lambda: np.zeros(0))

    def strain(self, statistic: float) -> float:
        return (float(statistic) - self.usual) / max(self.limit - self.usual, 1e-300)


class WindowedDetector(LearningDetector):
    """Cuts a stream into consecutive windows, and alarms when a statistic passes its limit."""

    least_pause_rows = 100
    windows_judged = 1  # by one statistic

    def __init__(self, false_alarms_per_10k: float = 1.0, seed: int = 0, window: int = 10) -> None:
        super().__init__(false_alarms_per_10k, seed)
        low, high = WINDOW_ROWS
        if not low <= window <= high:
            raise InputError(f"the window must be from {low} to {high} samples, not {window}")
        self.window, self.span = window, window * self.windows_judged
        self.fixed_limit: float | None = None
        self.least_pause_rows = max(self.least_pause_rows, 4 * self.span)

    @abstractmethod
    def _make_test(self, normal: Floats) -> WindowTest:
        """Return the test for some normal samples."""

    def _allocate(self) -> None:
        self.watches: dict[int, Watch] = {}

    def _fit_baseline(self, old: Baseline, rows: Floats, first: int) -> tuple[Baseline, Floats]:
        if self.fixed_limit is None:
            return super()._fit_baseline(old, rows, first)
        return old, old.samples(rows)

    def _learn(self, column: int, normal: Floats, newest: Floats, on_cycle: bool) -> int:
        old = self.watches.pop(column, None)
        if len(normal) < 2 * self.span:
            return self.span
        test = self._make_test(normal)
        stride = math.ceil(len(normal) / CALIBRATION_WINDOWS)
        statistics = test.statistics(sliding_window_view(normal, self.span)[::stride])
        limit, usual = self.fixed_limit, float(np.median(statistics))
        if limit is None:
            limit = tail_limit(statistics, self.false_alarms_per_sample * self.window)
            wider = limit + (limit - usual) * max(1 - len(normal) / YOUNG_ROWS, 0)
            # A statistic at its ceiling is an alarm, unless the reference reached it too.
            limit = min(wider, max(float(statistics.max()), math.nextafter(test.ceiling, 0)))
        watch = self.watches[column] = Watch(test, limit, usual)
        if old and len(old.waiting):
            watch.waiting = np.append(normal, newest)[-len(old.waiting) :]
        if on_cycle or len(normal) < self._origin / 2:
            return len(normal) * (1 if on_cycle else 3)
        return NEVER

    def _scan(self, residuals: Floats, starts: Ints, stops: Ints) -> list[Hit]:
        hits = []
        for column, watch in self.watches.items():
            values = residuals[starts[column] : stops[column], column]
            rows = np.flatnonzero(~np.isnan(values))
            samples = np.append(watch.waiting, values[rows])
            if len(samples) < self.span:
                watch.waiting = samples
                continue
            windows = sliding_window_view(samples, self.span)[:: self.window]
            statistics = watch.test.statistics(windows)
            if len(over := np.flatnonzero(statistics > watch.limit)):
                last = rows[over[0] * self.window + self.span - 1 - len(watch.waiting)]
                hits.append((column, int(starts[column] + last), self.span))
                watch.waiting = samples[:0]
            else:
                strain = watch.strain(statistics[-1])
                self.warning[column] = watch.test.is_suspect(windows[-1], strain)
                watch.waiting = samples[len(windows) * self.window :]
        return hits

    def _is_normal(self, column: int, residuals: Floats) -> bool:
        if len(residuals) < self.span:
            return False
        watch = self.watches[column]
        statistics = watch.test.statistics(sliding_window_view(residuals, self.span))
        return watch.strain(float(np.median(statistics))) < 0.2


def tail_limit(statistics: Floats, chance: float) -> float:
    """Return the value that a window's statistic passes with some small chance.

    The reference's own windows keep its autocorrelation, but are too few to show so rare a value.
    So an exponential tail is fitted to their top tenth, and widened by its standard error.
    """
    if chance >= TAIL_SHARE:
        return float(np.quantile(statistics, 1 - chance))
    knee, record = float(np.quantile(statistics, 1 - TAIL_SHARE)), float(statistics.max())
    excess = statistics[statistics > knee] - knee
    if not len(excess):
        return record
    peaks = len(excess) / memory_rows((statistics > knee).astype(float))
    share = len(excess) / len(statistics)
    limit = knee + excess.mean() * (1 + 1 / math.sqrt(peaks)) * max(math.log(share / chance), 0)
    if chance * len(statistics) / memory_rows(statistics) < 1:
        limit = max(limit, record)
    return float(limit)
