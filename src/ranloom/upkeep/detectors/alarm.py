"""What a detector says when a stream has changed."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# The evidence, in nats, that a level or a spread needs to be named as the change.
LEAST_EVIDENCE = 4.0


@dataclass(frozen=True)
class Alarm:
    """Raised at `row`, for a change that began near `since`. Both count from 0 after `fit`.

    `before` and `after` depend on `what`: means for `level` and `shape`, standard deviations for
    `spread`, mean steps for a counter's `rate`, RMSEs for `error`, and 0 for `period`.
    On a cycle, the mean `before` is the one expected at that point of it.
    """

    row: int
    column: int
    since: int
    what: str
    before: float
    after: float

    def __str__(self) -> str:
        if self.what == "period":
            return "the fixed period ran out"
        if self.what == "shape":
            return f"the pattern changed, around a mean of {_figure(self.after, 4)}"
        subject = {"spread": "standard deviation", "rate": "step a row", "error": "RMSE"}
        verb = "rose" if self.after > self.before else "fell"
        digits = next(
            (n for n in range(4, 12) if _figure(self.before, n) != _figure(self.after, n)), 4
        )
        return (
            f"the {subject.get(self.what, self.what)} {verb} "
            f"from {_figure(self.before, digits)} to {_figure(self.after, digits)}"
        )


def _figure(value: float, digits: int) -> str:
    return f"{value:,.0f}" if 10**digits <= abs(value) < 1e12 else f"{value:.{digits}g}"


def describe(normal: Floats, values: Floats, expected: Floats) -> tuple[str, float, float]:
    """Return what changed, with its size before and after.

    `normal` holds the deviations from what was expected before the change, and `values` the
    samples since. The answer is whichever of a new mean and a new variance explains more.
    """
    deviations = values - expected
    before, after = float(expected.mean() + normal.mean()), float(values.mean())
    old, new = float(normal.var()), float(deviations.var())
    shift = (after - before) ** 2
    if shift > new and shift > old:
        return "level", before, after
    if old == new == 0:
        return "shape", before, after
    level = len(values) / 2 * shift / max(old, new)
    # Bounded, because a few equal samples have no variance at all.
    ratio = max(new / old, 0.01) if old else math.inf
    spread = (len(values) - 1) / 2 * math.log((1 + ratio) / 2 / math.sqrt(ratio)) if old else ratio
    if max(level, 2 * spread) < LEAST_EVIDENCE:
        return "shape", before, after
    if level >= min(2 * spread, len(values) / 8):
        return "level", before, after
    return "spread", math.sqrt(old), math.sqrt(new)
