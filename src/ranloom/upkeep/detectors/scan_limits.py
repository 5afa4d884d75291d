"""Calibrates the default detector: how far a window's sum may stray at a false-alarm rate."""

import math
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from ranloom.upkeep.detectors.alarm import Floats
from ranloom.upkeep.detectors.scan_kernel import CODES, EDGES, FEATURES, SCORES, WINDOWS

# Each test's share of the false-alarm rate, by window and feature. Most goes to the level, over
# the windows that catch a switch of traffic and a shift of one standard deviation.
SHARES = np.full((len(WINDOWS), FEATURES), 0.0004)
SHARES[:, 0] = [0.001, 0.04, 0.008, 0.01, 0.002, 0.008, 0.025, 0.045, 0.002, 0.002, 0.002]
# Edges lie evenly in normal scores, so the tails are resolved as finely as the middle.
EDGE_SHARES = ndtr(np.linspace(-4.2, 4.2, EDGES))
TILTS = np.geomspace(0.02, 40, 28)
# Dependence is ignored up to the first of these standard errors, and in full from the second.
SIGNIFICANT = (2.2, 4.0)
MARGIN_ERRORS = 1.5
# On dependent samples a limit is at least this many times the reference's record, above and below.
# Squares have exponential tails above, and a floor below.
RECORD_MARGINS = np.array([[1.5, 2.4, 1.8, 1.8, 2.4], [1.5, 1.25, 1.8, 1.8, 1.25]])
# The ranks of a reference this short are so coarse that the limits allow twice the variance.
COARSE_ROWS = 100
# How much of the reference's error a new window carries, in units of a mean's.
CYCLE_DOUBT = 12
GAUSSIAN_TAIL = 2.4  # from the median to the record, over that to the 90th percentile


def calibrate(test: Any, normal: Floats, false_alarms_per_sample: float, on_cycle: bool) -> bool:
    """Fill a `TEST` record from normal samples. Return whether they look independent."""
    ordered = np.sort(normal)
    edges = np.unique(ordered[(EDGE_SHARES * len(normal)).astype(int)])
    test["edges"] = np.inf
    test["edges"][: len(edges)] = edges
    below = np.searchsorted(edges, normal)
    codes = 2 * below + (test["edges"][below] == normal)
    counts = np.bincount(codes, minlength=CODES).astype(float)
    test["scores"] = _scores(counts)
    features = np.empty((FEATURES, len(normal)))
    features[:SCORES] = test["scores"].T[:, codes]
    jumps = np.abs(np.diff(features[0], prepend=features[0, -1]))
    features[SCORES] = jumps**2
    test["means"] = features.mean(axis=1)
    features -= test["means"][:, None]

    # A new sample falls beyond either end of the reference once in about its length.
    counts[[0, 2 * len(edges)]] += 1
    reach = test["scores"][:, 0].max()
    grid = np.linspace(0, 2 * reach, CODES)
    jump_counts = np.bincount(np.rint(jumps / grid[1]).astype(int), minlength=CODES).astype(float)
    jump_counts[CODES // 2] += 4
    values = np.vstack([test["scores"].T, grid**2]) - test["means"][:, None]
    weights = np.vstack([*[counts] * SCORES, jump_counts])

    inflation, records, trust = _dependence(features)
    doubt = 1 + WINDOWS[:, None] * (CYCLE_DOUBT if on_cycle else 1) / len(normal)
    doubt *= 1 + (COARSE_ROWS / len(normal)) ** 1.5
    independent = WINDOWS[:, None] / (inflation * doubt)
    # A Gaussian window sum passes its Chernoff limit for e^-L about 0.087 e^-L of the time, in
    # clumps that grow with the window.
    clumps = 1 + WINDOWS[:, None] / 20
    nats = np.log(0.087 / (clumps * SHARES * false_alarms_per_sample))
    dependent = trust[-1, :SCORES].max() == 1
    usable = len(normal) / (8 if dependent else 3) >= WINDOWS
    for side, sign in enumerate((1, -1)):
        limits = WINDOWS[:, None] * _chernoff(sign * values, weights, nats / independent)
        limits = np.maximum(limits, RECORD_MARGINS[side] * trust * records[side])
        test["per_limit"][:, side] = sign * usable[:, None] / limits.clip(1e-6)

    slack = 0.5 + 7 * inflation[usable, 0].max() / len(normal)
    slack *= (1e-4 / false_alarms_per_sample) ** 0.25
    test["fences"] = -_fence(-ordered[::-1], slack, dependent), _fence(ordered, slack, dependent)
    return not dependent


def _fence(ordered: Floats, slack: float, dependent: bool) -> float:
    """Return the value above which a short run is a change, however dependent the samples are."""
    middle, high, top = ordered[[len(ordered) // 2, len(ordered) * 9 // 10, -1]].tolist()
    # Where a tail is long and comes in bursts, the next record burst can be far above the last.
    if dependent and top > middle:
        slack *= max(min((top - middle) / max(high - middle, 1e-300) / GAUSSIAN_TAIL, 3), 1)
    return float(top + slack * max(top - middle, (top - ordered[0]) / 4))


def _scores(counts: Floats) -> Floats:
    """Return each code's normal score, its square, and Legendre's 3rd and 4th polynomials."""
    ranks = (np.cumsum(counts) - counts / 2 + 0.5) / (counts.sum() + 1)
    level, x = ndtri(ranks), 2 * ranks - 1
    return np.column_stack([level, level**2, 5 * x**3 - 3 * x, 7 * x**4 - 6 * x**2])


def _dependence(features: Floats) -> tuple[Floats, Floats, Floats]:
    """Measure the reference's own windows. All results are [windows, features].

    Return a high estimate of each sum's variance over that of independent samples, the largest
    sums above and below, and from 0 to 1 how sure it is that the samples are dependent.
    """
    count = features.shape[1]
    running = np.zeros((FEATURES, count + 1))
    np.cumsum(features, axis=1, out=running[:, 1:])
    moments = np.zeros((4, len(WINDOWS), FEATURES))
    measured = WINDOWS[count >= 8 * WINDOWS]
    for n, window in enumerate(measured):
        stride = max(window // 4, 1)
        sums = running[:, window::stride] - running[:, :-window:stride]
        moments[2, n], moments[3, n] = sums.max(axis=1), -sums.min(axis=1)
        sums *= sums
        moments[0, n], moments[1, n] = sums.mean(axis=1), np.vecdot(sums, sums) / sums.shape[1]
    windows = WINDOWS[:, None]
    variance = np.vecdot(features, features) / count
    ratio = moments[0] / (windows * (1 - windows / count).clip(0.5) * variance + 1e-12)
    # The standard error of that ratio for independent samples (Lo and MacKinlay, 1988).
    error = np.sqrt(2 * (2 * windows - 1) * (windows - 1) / (3 * windows * count))
    excess = 3 * (np.cbrt(ratio) - 1) / error
    trust = np.maximum.accumulate(np.interp(excess, SIGNIFICANT, (0, 1)))
    # A few large bursts fix a variance less well than many small ones.
    kurtosis = moments[1] / (moments[0] ** 2 + 1e-24)
    bursts = np.sqrt(((kurtosis - 1) / 2).clip(1))
    high = (ratio * np.exp(MARGIN_ERRORS * error * bursts)).clip(1)
    inflation = np.maximum.accumulate(high**trust)
    # Neighbouring steps share a sample, which doubles their sum's tail even if none is dependent.
    inflation[:, SCORES] = inflation[:, SCORES].clip(2)
    # Where the level or the spread is dependent, the extremes of every score come in runs.
    for feature in (1, 0):
        if trust[-1, feature] == 1:
            inflation = np.maximum(inflation, inflation[:, feature, None])
            trust = np.maximum(trust, trust[:, feature, None])
    return inflation, moments[2:], trust


def _chernoff(values: Floats, weights: Floats, nats: Floats) -> Floats:
    """Return the means whose rate function is `nats`, or infinity where none is that unlikely.

    Each feature has a row of values and weights, and a column of `nats`. Unlike a multiple of the
    standard deviation, this holds for skewed and for discrete values.
    """
    top = np.where(weights > 0, values, -np.inf).max(axis=1, keepdims=True)
    gaps = np.minimum(values - top, 0)
    tilted = np.exp(TILTS[:, None, None] * gaps) * (weights / weights.sum(axis=1, keepdims=True))
    mass = tilted.sum(axis=2)
    means = np.vecdot(tilted, gaps) / mass
    roots = np.sqrt((TILTS[:, None] * means - np.log(mass)).clip(0))
    return np.column_stack(
        [
            np.interp(np.sqrt(nats[:, n]), roots[:, n], means[:, n] + top[n], right=math.inf)
            for n in range(len(values))
        ]
    )
