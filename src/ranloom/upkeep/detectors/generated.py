"""The paper's test: the Kolmogorov-Smirnov distance of a window from generated samples."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ranloom.network.errors import InputError
from ranloom.network.extras import require_extra
from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.windowed import WindowedDetector, WindowTest

GENERATED_SAMPLES = 4000
# The reference spans this part of the generator's sigmoid, which cannot reach its own ends.
SPAN = (0.05, 0.95)

# Says whether any of some scaled samples is in the warning zone.
Zone = Callable[[Floats], bool]


@dataclass
class Distance:
    """Against thousands of generated samples, so that the statistic is fine enough to calibrate."""

    generated: Floats  # ascending, in the stream's own units
    zone: Zone | None
    ceiling: float = math.log(GENERATED_SAMPLES)

    def statistics(self, windows: Floats) -> Floats:
        ordered, count = np.sort(windows), len(self.generated)
        ranks = np.arange(windows.shape[1] + 1) / windows.shape[1]
        above = ranks[1:] - np.searchsorted(self.generated, ordered, "right") / count
        below = np.searchsorted(self.generated, ordered, "left") / count - ranks[:-1]
        # The distance crowds towards 1. On this scale its tail is nearer an exponential's.
        stretched: Floats = -np.log(1 - np.maximum(above, below).max(axis=1) + 1 / count)
        return stretched.clip(max=self.ceiling)

    def is_suspect(self, window: Floats, strain: float) -> bool:
        return self.zone(window) if self.zone else strain > 0.5


@dataclass
class PaperRule(Distance):
    """Against one generated window, as in the paper. The statistic is minus the log p-value."""

    turn: int = 0

    def statistics(self, windows: Floats) -> Floats:
        count, size = windows.shape
        pool = np.random.default_rng(0).permutation(self.generated)[
            : GENERATED_SAMPLES // size * size
        ]
        made = pool.reshape(-1, size).take(self.turn + np.arange(count), axis=0, mode="wrap")
        self.turn += count
        points = np.hstack([windows, made])[:, :, None]
        gaps = (windows[:, None] <= points).sum(axis=2) - (made[:, None] <= points).sum(axis=2)
        return -np.log([p_value(size, gap) for gap in np.abs(gaps).max(axis=1).tolist()])


def p_value(size: int, gap: int) -> float:
    """Return the chance that two samples of one size differ by `gap / size` (Gnedenko-Korolyuk)."""
    if gap == 0:
        return 1.0
    terms = range(1, size // gap + 1)
    paths = sum(-((-1) ** n) * math.comb(2 * size, size - n * gap) for n in terms)
    return float(2 * paths / math.comb(2 * size, size))


class GeneratedKs(WindowedDetector):
    """With a `p_value` it follows the paper to the letter: no calibration, and no cycles."""

    def __init__(
        self,
        false_alarms_per_10k: float = 1.0,
        seed: int = 0,
        window: int = 10,
        p_value: float | None = None,
    ) -> None:
        require_extra("train", "A generative detector")
        super().__init__(false_alarms_per_10k, seed, window)
        if p_value is not None and not 0 < p_value < 1:
            raise InputError(f"the p-value must be between 0 and 1, not {p_value}")
        self.fixed_limit = None if p_value is None else -math.log(p_value)

    @abstractmethod
    def _generate(self, windows: Floats, count: int) -> tuple[Floats, Zone | None]:
        """Learn windows scaled to [0, 1]. Return `count` new ones, and any warning zone."""

    def _make_test(self, normal: Floats) -> WindowTest:
        kind = Distance if self.fixed_limit is None else PaperRule
        low, high = float(normal.min()), float(normal.max())
        if low == high:
            return kind(np.full(GENERATED_SAMPLES, low), None)
        unit = (high - low) / (SPAN[1] - SPAN[0])
        windows = sliding_window_view((normal - low) / unit + SPAN[0], self.window)
        made, zone = self._generate(windows, math.ceil(GENERATED_SAMPLES / self.window))
        generated = np.sort((made.ravel()[:GENERATED_SAMPLES] - SPAN[0]) * unit + low)
        if zone is None:
            return kind(generated, None)
        return kind(generated, lambda samples: zone((samples - low) / unit + SPAN[0]))
