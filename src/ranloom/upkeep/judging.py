"""Compares two versions by their losses, sample for sample."""

from typing import NamedTuple

import numpy as np

from ranloom.experiments.comparing import paired
from ranloom.upkeep.detectors.alarm import Floats

# Neighbouring losses are alike, so the interval rests on the means of this many stretches.
BLOCKS = 8
FLOOR = 0.02  # of the two mean losses: differences among smaller ones count for little


class Verdict(NamedTuple):
    """Whether a version is better, and why. `scores` go on its card."""

    better: bool
    reason: str
    scores: dict[str, float | None]


class Contest(NamedTuple):
    """The mean losses of a new and an old version, and whether their difference is sure."""

    new: float
    old: float
    sure: bool

    @classmethod
    def of(cls, new: Floats, old: Floats) -> "Contest":
        """Compare at least `BLOCKS` losses. One that is not finite surely loses."""
        means = [float(np.mean(np.where(np.isfinite(side), side, np.inf))) for side in (new, old)]
        if np.inf in means:
            return cls(means[0], means[1], True)
        # In logarithms, or a few stretches of very large gain would widen the interval past zero.
        floor = FLOOR * sum(means) or 1.0
        ours, theirs = (
            [np.log(floor + block.mean()) for block in np.array_split(side, BLOCKS)]
            for side in (new, old)
        )
        low, high = paired(ours, theirs)["difference_ci95"]
        return cls(means[0], means[1], low > 0 or high < 0)
