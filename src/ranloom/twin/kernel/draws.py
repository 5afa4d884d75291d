"""Counter-based random numbers: each is a hash of a key, a purpose, an entity and a counter.

Nothing is consumed, so two policies on one seed face the same world whatever each one draws.
"""

import math

import numpy as np

from ranloom.twin.kernel.compiling import inlined

GAP, BURST, HEADING, STRETCH, PLACE, VISIT, FADING, DECODING, SHADOW, SIGHT, CLUTTER = range(11)

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_MULTIPLIERS = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@inlined
def _mix(x: np.uint64) -> np.uint64:
    """The finaliser of SplitMix64."""
    x = (x ^ (x >> np.uint64(30))) * _MULTIPLIERS[0]
    x = (x ^ (x >> np.uint64(27))) * _MULTIPLIERS[1]
    return x ^ (x >> np.uint64(31))


@inlined
def stream(key: int, purpose: int, entity: int) -> int:
    """Return the key of one entity's draws for one purpose."""
    return bits(key, entity * 16 + purpose)


@inlined
def bits(key: int, counter: int) -> int:
    """Return 63 random bits."""
    return int(np.int64(_mix(np.uint64(key) + np.uint64(counter) * _GOLDEN) >> np.uint64(1)))


@inlined
def uniform(key: int, counter: int) -> float:
    """Return a number between 0 and 1, neither included."""
    return ((bits(key, counter) >> 11) + 0.5) * 2.0**-52


@inlined
def exponential(key: int, counter: int) -> float:
    """Return an exponential number of mean 1."""
    return -math.log(uniform(key, counter))


@inlined
def _bell(key: int, column: int, row: int) -> float:
    """A sum of five uniform numbers, of variance 1. Blending four of them is as good as normal."""
    x = bits(key, (column << 24) + row)
    five = (x & 4095) + (x >> 12 & 4095) + (x >> 24 & 4095) + (x >> 36 & 4095) + (x >> 48 & 4095)
    return (five - 5 * 2047.5) * (math.sqrt(12 / 5) / 4096)


# The lattice spacing at which the field's correlation falls to 1/e at the correlation distance.
_SPACING = 1.108


@inlined
def field(key: int, x_m: float, y_m: float, correlation_m: float) -> float:
    """Return a continuous map of standard normal values, blended from a lattice of draws."""
    # Each map has its own origin, so that no two share their lattice points.
    x = x_m / (_SPACING * correlation_m) + (key & 255) / 256
    y = y_m / (_SPACING * correlation_m) + (key >> 8 & 255) / 256
    column, row = math.floor(x), math.floor(y)
    a, b = x - column, y - row
    low = (1 - a) * _bell(key, column, row) + a * _bell(key, column + 1, row)
    high = (1 - a) * _bell(key, column, row + 1) + a * _bell(key, column + 1, row + 1)
    norm = math.sqrt(((1 - a) ** 2 + a**2) * ((1 - b) ** 2 + b**2))
    return ((1 - b) * low + b * high) / norm
