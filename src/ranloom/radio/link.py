"""From SINR to block errors: the short-blocklength rate, BLER curves and EESM.

A code block of n symbols fails with probability Q((C − R) / √(V / n)) in the normal approximation.
In dB that is a Gaussian step, BLER = Q((SINR − threshold) / spread). The threshold is Shannon's
SINR for the rate plus a gap, and the spread is the approximation's times a factor. Gap and factor
are fitted to the NR LDPC curves of Sionna (NVIDIA, Apache-2.0) by `studies/bler_fit.py`.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, ndtri

from ranloom.radio.transport import code_blocks

# By modulation order: gap_db = a + b × code rate + c × code rate², and the spread's factor.
CURVE_FIT = {
    2: (1.24, -1.56, 2.11, 1.04),
    4: (2.74, -5.97, 6.18, 1.13),
    6: (3.83, -6.73, 5.43, 1.18),
    8: (17.93, -40.81, 25.92, 1.13),
}

# By modulation order: EESM's β at two code rates, after Sionna's table; ln β is taken as linear.
_EESM_BETA = {
    2: ((120 / 1024, 1.60), (679 / 1024, 1.82)),
    4: ((340 / 1024, 3.97), (658 / 1024, 6.50)),
    6: ((466 / 1024, 11.6), (948 / 1024, 36.4)),
    8: ((682.5 / 1024, 59.0), (948 / 1024, 140.0)),
}

DB_PER_NEPER = 10 / np.log(10)


def dispersion(sinr: ArrayLike) -> NDArray[np.float64]:
    """Return the dispersion V of a complex Gaussian channel, in nats²."""
    return np.asarray(1 - 1 / (1 + np.asarray(sinr)) ** 2)


def short_block_rate(sinr: ArrayLike, symbols: ArrayLike, error: float) -> NDArray[np.float64]:
    """Return a short block's bits per symbol: log2(1 + γ) − √(V / n) Q⁻¹(ε) / ln 2."""
    nats = np.log1p(sinr) + np.sqrt(dispersion(sinr) / np.asarray(symbols)) * ndtri(error)
    return np.asarray(np.maximum(nats, 0) / np.log(2))


def code_block_curve_db(
    order: int, code_rate: Any, bits: ArrayLike, fit: tuple[float, ...] | None = None
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the threshold and the spread of a code block's BLER curve."""
    a, b, c, factor = fit or CURVE_FIT[order]
    efficiency = order * code_rate
    shannon = 2.0**efficiency - 1
    spread_nats = np.sqrt(dispersion(shannon) * efficiency / np.asarray(bits))
    threshold_db = 10 * np.log10(shannon) + a + b * code_rate + c * code_rate**2
    return np.asarray(threshold_db), factor * DB_PER_NEPER * spread_nats * (1 + shannon) / shannon


@cache
def thresholds_db(entries: tuple[tuple[int, float], ...]) -> tuple[float, ...]:
    """Return the threshold of each entry of an MCS or CQI table."""
    return tuple(float(code_block_curve_db(order, rate / 1024, 1)[0]) for order, rate in entries)


def block_curve_db(
    order: int, code_rate: float, bits: ArrayLike
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the same for a transport block, which fails if any of its code blocks does.

    The step is matched to that at error rates of 50% and 1%.
    """
    count = code_blocks(bits, code_rate)
    threshold_db, spread_db = code_block_curve_db(order, code_rate, np.asarray(bits) / count)
    median, tail = ndtri(0.5 ** (1 / count)), ndtri(0.99 ** (1 / count))
    return threshold_db + median * spread_db, spread_db * (tail - median) / ndtri(0.99)


def block_error_rate(
    sinr_db: ArrayLike, threshold_db: ArrayLike, spread_db: ArrayLike
) -> NDArray[np.float64]:
    """Return the chance that a block with this curve fails."""
    return np.asarray(ndtr((np.asarray(threshold_db) - sinr_db) / spread_db))


def eesm_beta(order: int, code_rate: float) -> float:
    """Return β of the effective SINR, −β ln(mean(exp(−SINR / β)))."""
    (low_rate, low), (high_rate, high) = _EESM_BETA[order]
    return float(low * (high / low) ** ((code_rate - low_rate) / (high_rate - low_rate)))


def layer_gain(antennas: int, layers: int) -> float:
    """Return one layer's SINR relative to a single antenna's, with zero forcing at equal power."""
    return (antennas - layers + 1) / layers
