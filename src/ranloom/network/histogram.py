"""The bins that every delay histogram shares, so that histograms merge by adding."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

BINS_PER_OCTAVE = 8
LOWEST_MS = 1 / 16
DELAY_BINS = 160

# The first bin also takes all shorter delays, and the last (about 60 s) all longer ones.
DELAY_EDGES_MS = LOWEST_MS * 2.0 ** (np.arange(DELAY_BINS + 1) / BINS_PER_OCTAVE)


def delay_quantile_ms(histogram: NDArray[Any], quantile: float) -> NDArray[np.float64]:
    """Return a quantile of each histogram [..., bin], interpolated in its bin; NaN if empty."""
    below = np.cumsum(histogram, axis=-1, dtype=np.float64)
    rank = quantile * below[..., -1:]
    index = (below < rank).sum(axis=-1, keepdims=True)
    count = np.take_along_axis(histogram, index, axis=-1)
    with np.errstate(invalid="ignore", divide="ignore"):
        inside = 1 - (np.take_along_axis(below, index, axis=-1) - rank) / count
    return np.asarray(LOWEST_MS * 2.0 ** ((index + inside) / BINS_PER_OCTAVE))[..., 0]
