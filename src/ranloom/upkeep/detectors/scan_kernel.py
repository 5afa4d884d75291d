"""The default detector's work for each sample. All of it is here, so Numba's cache sees edits."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from ranloom.twin.kernel.compiling import entry_point, inlined
from ranloom.upkeep.detectors.alarm import Floats, Ints

WINDOWS = np.array([3, 5, 7, 10, 14, 20, 28, 38, 64, 128, 256])
RING = 512
EDGES = 63
# A sample's code says which edge it equals, or between which two it lies.
CODES = 2 * EDGES + 1
# Four scores that a code has (level, spread, skew, tails), then the squared step of the first.
SCORES = 4
FEATURES = SCORES + 1
FENCE_RUN = 3

TEST = np.dtype(
    [
        ("count", np.int64),
        ("outside", np.int64),  # samples in a row that lay beyond a fence
        ("last_level", np.float64),
        ("strain", np.float64),  # the largest share of its limit that a window has reached
        ("fences", np.float64, 2),
        ("means", np.float64, FEATURES),
        ("edges", np.float64, EDGES),  # ascending, padded with infinity
        ("scores", np.float64, (CODES, SCORES)),
        ("per_limit", np.float64, (len(WINDOWS), 2, FEATURES)),  # 1 / the limit above, and below
        ("sums", np.float64, (RING, FEATURES)),  # running, of the centred features
    ]
)


@inlined
def _code(test: Any, value: float) -> int:
    below, step = 0, (EDGES + 1) // 2
    while step:
        below += step * (test.edges[below + step - 1] < value)
        step //= 2
    return 2 * below + int(below < EDGES and test.edges[below] == value)


@inlined
def _add(test: Any, value: float) -> None:
    code, last, now = _code(test, value), test.count % RING, (test.count + 1) % RING
    for feature in range(SCORES):
        score = test.scores[code, feature] - test.means[feature]
        test.sums[now, feature] = test.sums[last, feature] + score
    rough = (test.scores[code, 0] - test.last_level) ** 2 - test.means[SCORES]
    test.sums[now, SCORES] = test.sums[last, SCORES] + (rough if test.count else 0.0)
    test.last_level = test.scores[code, 0]
    test.outside = 0 if test.fences[0] <= value <= test.fences[1] else test.outside + 1
    test.count += 1


@inlined
def _most_strained(test: Any) -> int:
    """Set the strain, and return the length of the window that has it."""
    now, most, span = test.count % RING, 0.0, 0
    for n in range(len(WINDOWS)):
        if WINDOWS[n] > test.count:
            break
        then, strain = (test.count - WINDOWS[n]) % RING, 0.0
        for feature in range(FEATURES):
            total = test.sums[now, feature] - test.sums[then, feature]
            up, down = test.per_limit[n, 0, feature], test.per_limit[n, 1, feature]
            strain = max(strain, max(total * up, total * down))
        if strain > most:
            most, span = strain, WINDOWS[n]
    if test.outside >= FENCE_RUN:
        most, span = math.inf, test.outside
    test.strain = most
    return span


def _scan(
    tests: NDArray[Any], values: Floats, starts: Ints, stops: Ints, limit: float, hits: Ints
) -> int:
    """Feed each column until its strain passes `limit`. Fill `hits`, and return how many."""
    found = 0
    for column in range(len(tests)):
        test = tests[column]
        for row in range(starts[column], stops[column]):
            if math.isnan(values[row, column]):
                continue
            _add(test, values[row, column])
            span = _most_strained(test)
            if test.strain > limit:
                hits[found, 0], hits[found, 1], hits[found, 2] = column, row, span
                found += 1
                break
    return found


@cache
def scanner() -> Callable[..., int]:
    """Return `_scan`, compiled."""
    real, whole = numba.float64, numba.int64
    tests = numba.from_dtype(TEST)[::1]
    signature = tests, real[:, ::1], whole[::1], whole[::1], real, whole[:, ::1]
    return entry_point(_scan, signature, "the drift detector")
