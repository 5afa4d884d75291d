"""The forecast that is drawn ahead of each slice's throughput."""

import threading
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from ranloom.charts.figures import numbers
from ranloom.forecasting.fitting import fit, rows_needed
from ranloom.forecasting.forecaster import Forecaster
from ranloom.forecasting.inputs import as_series

PERIOD_S = 1.0  # of the network's clock, or its samples' own period if that is longer
HORIZONS = (20, 10, 5)  # the longest that the rows so far allow
HELD_ROWS = 1024
MOST_UNFITTED_ROWS = 60


class Outlook:
    """The observer calls `add`. The work is done when someone asks, on their thread."""

    def __init__(self, sample_s: float) -> None:
        self._per_row = max(round(PERIOD_S / sample_s), 1)
        self._period_s = self._per_row * sample_s
        self._pending: list[list[float]] = []
        self._rows: deque[list[float]] = deque(maxlen=HELD_ROWS)
        self._latest: dict[str, float] = {}
        self._count, self._time_s = 0, 0.0
        self._lock = threading.Lock()
        self._forecaster: Forecaster | None = None
        self._fit_at, self._answered_at, self._answer = 0, -1, dict[str, Any]()

    def add(self, time_s: float, rates_mbps: Mapping[str, float]) -> None:
        """Take the next sample. A rate that was not reported counts as its last known one."""
        self._latest = {
            name: self._latest.get(name, 0.0) if np.isnan(rate) else rate
            for name, rate in rates_mbps.items()
        }
        self._pending.append(list(self._latest.values()))
        if len(self._pending) == self._per_row:
            self._rows.append(np.mean(self._pending, axis=0).tolist())
            self._pending, self._time_s, self._count = [], time_s, self._count + 1

    def ahead(self) -> dict[str, Any]:
        """Return `time_s` of the next periods, and each slice's `forecast`, `lower` and `upper`."""
        with self._lock:
            if self._answered_at != self._count:
                self._answered_at, self._answer = self._count, self._forecast()
            return self._answer

    def _forecast(self) -> dict[str, Any]:
        time_s, rows = self._time_s, np.array(list(self._rows))
        horizon = next((steps for steps in HORIZONS if len(rows) >= rows_needed(steps)), 0)
        if not (horizon and self._latest):
            return {"period_s": self._period_s, "time_s": [], "slices": {}}
        data = as_series(list(rows.T[..., None]), self._period_s)
        if not self._forecaster or self._count >= self._fit_at:
            self._forecaster = fit(data, horizon, "linear")
            self._fit_at = self._count + min(len(rows) // 4, MOST_UNFITTED_ROWS)
        found = self._forecaster.predict(data)
        steps = np.arange(1, self._forecaster.horizon + 1)
        return {
            "period_s": self._period_s,
            "time_s": (time_s + self._period_s * steps).tolist(),
            "slices": {
                name: {key: numbers(band[n].clip(0)) for key, band in found._asdict().items()}
                for n, name in enumerate(self._latest)
            },
        }
