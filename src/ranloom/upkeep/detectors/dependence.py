"""How much less a run of correlated samples tells than as many independent ones."""

import numpy as np
from scipy import fft

from ranloom.upkeep.detectors.alarm import Floats


def present(values: Floats) -> Floats:
    """Return the samples that are not missing."""
    return values[~np.isnan(values)]


def autocorrelation(values: Floats) -> Floats:
    """Return the autocorrelation at each lag from 0. It is 0 throughout for a constant."""
    size = fft.next_fast_len(2 * len(values), real=True)
    spectrum = fft.rfft(values - values.mean(), size)
    sums: Floats = fft.irfft(spectrum.real**2 + spectrum.imag**2, size)[: len(values)]
    return sums / sums[0] if np.ptp(values) > 0 and sums[0] > 0 else np.zeros(len(values))


def memory_rows(values: Floats) -> float:
    """Return how many samples are worth one independent sample: 1, or 9 for AR(1) at 0.8.

    The autocorrelations are summed up to their first negative pair (Geyer's initial sequence).
    """
    correlations = autocorrelation(values)
    pairs = correlations[: len(values) // 2 * 2].reshape(-1, 2).sum(axis=1)
    return max(1.0, float(2 * pairs[: np.argmax(pairs <= 0)].sum() - 1))
