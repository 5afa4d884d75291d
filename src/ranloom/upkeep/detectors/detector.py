"""The interface that every detector has."""

import math
from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ranloom.network.errors import InputError
from ranloom.upkeep.detectors.alarm import Alarm, Floats

LEAST_REFERENCE_ROWS = 32
FALSE_ALARMS_PER_10K = (0.001, 100.0)
# Beyond this a square overflows. Such a value is a logger's mark, and counts as missing.
LARGEST_VALUE = 1e100


class Detector(ABC):
    """Learns what is normal from a reference, then watches each column on its own."""

    def __init__(self, false_alarms_per_10k: float = 1.0, seed: int = 0) -> None:
        low, high = FALSE_ALARMS_PER_10K
        if not low <= false_alarms_per_10k <= high:
            raise InputError(
                f"the false alarms per 10,000 samples must be from {low:g} to {high:g}, "
                f"not {false_alarms_per_10k:g}"
            )
        if not 0 <= seed < 2**32:
            raise InputError(f"the seed must be from 0 to {2**32 - 1}, not {seed}")
        self.false_alarms_per_sample = false_alarms_per_10k / 10_000
        self.seed = seed
        self.columns = 0
        self.day_rows: float | None = None
        self.rows = 0  # seen since `fit`
        # For each column: whether its latest samples are suspect, short of an alarm.
        self.warning: NDArray[np.bool_] = np.zeros(0, bool)

    def fit(self, reference: ArrayLike, day_rows: float | None = None) -> Self:
        """Start afresh from the rows just before those to come: [rows] or [rows, columns].

        Cycles are found unaided, but a noisy daily one is found sooner given the rows in a day.
        """
        rows = _numbers(reference)
        if rows.ndim not in (1, 2) or len(rows) < LEAST_REFERENCE_ROWS or not rows.size:
            raise InputError(
                f"a reference is [rows] or [rows, columns] with at least {LEAST_REFERENCE_ROWS} "
                f"rows, not {list(rows.shape)}"
            )
        self.columns, self.rows = math.prod(rows.shape[1:]), 0
        self.warning, self.day_rows = np.zeros(self.columns, bool), day_rows
        self._start(rows.reshape(-1, self.columns))
        return self

    def update(self, x: ArrayLike, hindsight: int = 0) -> list[Alarm]:
        """Take one row or a block of rows, and return its alarms. NaN is a missing sample.

        How the rows are cut into blocks changes nothing. Only with `hindsight` does an alarm's
        description also draw on that many later rows of the block.
        """
        if not self.columns:
            raise InputError("fit the detector on a reference before updating it")
        rows = _numbers(x)
        is_series = self.columns == 1 and rows.ndim < 2
        if not is_series and (rows.ndim not in (1, 2) or rows.shape[-1] != self.columns):
            raise InputError(f"a row has {self.columns} columns, but got {list(rows.shape)}")
        block = rows.reshape(-1, self.columns)
        alarms = self._watch(block, hindsight)
        self.rows += len(block)
        return sorted(alarms, key=lambda alarm: (alarm.row, alarm.column))

    @abstractmethod
    def _start(self, reference: Floats) -> None:
        """Learn from [rows, columns]."""

    @abstractmethod
    def _watch(self, block: Floats, hindsight: int) -> list[Alarm]:
        """Return the alarms in [rows, columns], which begin at row `self.rows`."""


def _numbers(x: ArrayLike) -> Floats:
    try:
        values = np.asarray(x, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"a detector takes numbers: {error}") from None
    return np.where(np.abs(values) <= LARGEST_VALUE, values, np.nan)
