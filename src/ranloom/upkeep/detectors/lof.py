"""The paper's classifier baseline: local outlier factors that stay high for several windows."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import LocalOutlierFactor

from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.windowed import WindowedDetector, WindowTest

NEIGHBOURS = 20
MOST_POINTS = 1000
# Equal samples have no distance, and so an endless density. This much noise, as a share of the
# standard deviation, parts them.
JITTER = 0.05


@dataclass
class Outliers:
    """The mean log factor of a window, at its least over the windows judged together."""

    model: LocalOutlierFactor
    centre: float
    unit: float
    window: int
    ceiling: float = math.inf

    def statistics(self, windows: Floats) -> Floats:
        values, places = np.unique(windows, return_inverse=True)
        scaled = ((values - self.centre) / self.unit).clip(-1e9, 1e9)
        factors: Floats = np.log(-self.model.score_samples(scaled[:, None])).clip(0)
        means = factors[places].reshape(len(windows), -1, self.window).mean(axis=2)
        return np.asarray(means.min(axis=1))

    def is_suspect(self, window: Floats, strain: float) -> bool:
        return strain > 0.5


class Lof(WindowedDetector):
    """Waits for T_ds / T_e2e = 4 windows of outliers in a row, as the paper's Table 3 sets."""

    windows_judged = 4

    def _make_test(self, normal: Floats) -> WindowTest:
        # At most every other sample, so that the calibration meets some that the model has not.
        points = normal[:: max(math.ceil(len(normal) / MOST_POINTS), 2)]
        centre = float(np.median(normal))
        unit = float(normal.std()) or 1e-9 * max(abs(centre), 1)
        noise = np.random.default_rng(self.seed).normal(0, JITTER, len(points))
        model = LocalOutlierFactor(min(NEIGHBOURS, len(points) - 1), novelty=True)
        return Outliers(
            model.fit(((points - centre) / unit + noise)[:, None]), centre, unit, self.window
        )
