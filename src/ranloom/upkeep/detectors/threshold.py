"""The baseline that waits for a model's errors to grow."""

import math
from dataclasses import dataclass

import numpy as np

from ranloom.network.errors import InputError
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.windowed import WindowedDetector, WindowTest


@dataclass
class Rmse:
    """The root mean square of a window, about a centre."""

    centre: float
    ceiling: float = math.inf

    def statistics(self, windows: Floats) -> Floats:
        squares: Floats = np.mean((windows - self.centre) ** 2, axis=1)
        return np.sqrt(squares)

    def is_suspect(self, window: Floats, strain: float) -> bool:
        return strain > 0.5


class ErrorThreshold(WindowedDetector):
    """Takes a model's errors, and alarms on a window's RMSE.

    Errors count from the reference's mean, so on a plain log that mean stands in for the model.
    With a fixed `rmse` as the limit, they count from zero.
    """

    def __init__(
        self,
        false_alarms_per_10k: float = 1.0,
        seed: int = 0,
        window: int = 10,
        rmse: float | None = None,
    ) -> None:
        super().__init__(false_alarms_per_10k, seed, window)
        if rmse is not None and not rmse > 0:
            raise InputError(f"the RMSE limit must be above 0, not {rmse}")
        self.fixed_limit = rmse

    def _make_test(self, normal: Floats) -> WindowTest:
        return Rmse(float(normal.mean()) if self.fixed_limit is None else 0.0)

    def _describe(
        self, normal: Floats, values: Floats, expected: Floats
    ) -> tuple[str, float, float]:
        rmse = self._make_test(normal).statistics
        return "error", float(rmse(normal[None])[0]), float(rmse((values - expected)[None])[0])
