"""The baseline that looks at nothing: an alarm every so many rows."""

import numpy as np

from ranloom.network.errors import InputError
from ranloom.upkeep.detectors.alarm import Alarm, Floats
from ranloom.upkeep.detectors.detector import Detector


class Periodic(Detector):
    """Without a `period`, it takes the one that spends the false-alarm rate."""

    def __init__(
        self, false_alarms_per_10k: float = 1.0, seed: int = 0, period: int | None = None
    ) -> None:
        super().__init__(false_alarms_per_10k, seed)
        self.period = round(1 / self.false_alarms_per_sample) if period is None else period
        if self.period < 1:
            raise InputError(f"the period must be at least 1 row, not {period}")

    def _start(self, reference: Floats) -> None:
        """There is nothing to learn."""

    def _watch(self, block: Floats, hindsight: int) -> list[Alarm]:
        rows = np.arange(self.rows, self.rows + len(block))
        return [
            Alarm(row, column, row, "period", 0.0, 0.0)
            for row in rows[(rows + 1) % self.period == 0].tolist()
            for column in range(self.columns)
        ]
