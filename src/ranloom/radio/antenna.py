"""Antenna patterns (TR 38.901 clause 7.3) and DFT beam codebooks."""

import math

import numpy as np
from numpy.typing import NDArray

from ranloom.radio.scalar import scalar

PATTERN_FLOOR_DB = 30.0

# Directions tabulated for each beam, along each axis of an array.
DIRECTIONS_PER_BEAM = 4


@scalar
def element_loss_db(off_axis_deg: float, beamwidth_deg: float) -> float:
    """Return an element's attenuation in one plane (Table 7.3-1)."""
    return min(12 * (off_axis_deg / beamwidth_deg) ** 2, PATTERN_FLOOR_DB)


@scalar
def array_gain(elements: int, sine_offset: float) -> float:
    """Return the gain of a half-wavelength line array with unit-power steering weights.

    gain = sin²(N π u / 2) / (N sin²(π u / 2)), with u the offset from the steered direction's sine.
    """
    below = math.sin(math.pi * sine_offset / 2)
    if abs(below) < 1e-9:
        return float(elements)
    return math.sin(elements * math.pi * sine_offset / 2) ** 2 / (elements * below**2)


@scalar
def directions(elements: int) -> int:
    """Return how many directions a codebook tabulates along an axis."""
    return 1 if elements == 1 else elements * DIRECTIONS_PER_BEAM


@scalar
def direction_index(elements: int, sine: float) -> int:
    """Return the tabulated direction nearest to a direction's sine, along one axis."""
    count = directions(elements)
    return int((sine + 1) / 2 * count + 0.5) % count


@scalar
def nearest_beam(elements: int, direction: int) -> int:
    """Return the beam that points nearest to a tabulated direction, along one axis."""
    return (direction + DIRECTIONS_PER_BEAM // 2) // DIRECTIONS_PER_BEAM % elements


def codebook_gains(
    columns: int, rows: int, rays: NDArray[np.float64] | None = None
) -> NDArray[np.float32]:
    """Return the gain [direction, beam] of a planar array's DFT codebook.

    Both indices run over the vertical axis first: direction = across * directions(rows) + up.
    `rays` [ray, (power, azimuth offset, zenith offset in radians)] spread the power around the
    direct path, which widens and flattens each beam.
    """
    rays = np.array([[1.0, 0.0, 0.0]]) if rays is None else rays
    across = _axis_gains(columns, rays[:, 1]) * rays[:, :1, None]
    gains = np.einsum("rab,rcd->acbd", across, _axis_gains(rows, rays[:, 2]), optimize=True)
    return np.asarray(gains.reshape(-1, columns * rows), dtype=np.float32)


def _axis_gains(elements: int, offsets_rad: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return [ray, direction, beam] along one axis, with each ray at its nearest direction."""
    count = directions(elements)
    sines = 2 * np.arange(count) / count - 1
    by_offset = np.array([array_gain(elements, 2 * step / count) for step in range(count)])
    ray_sines = np.sin(np.arcsin(sines) + offsets_rad[:, None])
    seen = np.rint((ray_sines + 1) / 2 * count).astype(np.int64)
    return np.asarray(by_offset[(seen[..., None] - np.arange(0, count, count // elements)) % count])
