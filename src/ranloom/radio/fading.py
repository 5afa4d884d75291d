"""Fast fading as a sum of rays (TR 38.901 clause 7.7), along a path that closes on itself."""

import numpy as np
from numpy.typing import NDArray

from ranloom.radio.profiles import RAY_OFFSETS, Profile

# Rays that stand for the classical Doppler spectrum of one TDL tap.
TDL_RAYS = 64

_OFFSETS = np.array([sign * offset for offset in RAY_OFFSETS for sign in (1, -1)])


def cluster_powers(profile: Profile, rician_k_db: float | None = None) -> NDArray[np.float64]:
    """Return each entry's share of the power, with the direct ray at another K (clause 7.7.6)."""
    powers = 10 ** (np.array(profile.powers_db) / 10)
    if profile.direct and rician_k_db is not None:
        powers[0] = 10 ** (rician_k_db / 10) * powers[1:].sum()
    return np.asarray(powers / powers.sum())


def power_gains(
    profile: Profile,
    delay_spread_ns: float,
    frequencies_mhz: NDArray[np.float64],
    steps: int,
    wavelengths: int,
    rng: np.random.Generator,
    rician_k_db: float | None = None,
) -> NDArray[np.float32]:
    """Return |H|² [step, frequency], of mean 1, at even steps along a path of `wavelengths`.

    H(x, f) = Σ a exp(2πj (x cos θ − f τ)) over rays, with θ a ray's angle to the direction of
    travel. Each ray turns a whole number of times along the path, so the last step leads back
    into the first.
    """
    powers = cluster_powers(profile, rician_k_db)
    cosines = _doppler_cosines(profile, rng)
    amplitudes = np.sqrt(powers[:, None] / cosines.shape[1]) * np.exp(
        2j * np.pi * rng.random(cosines.shape)
    )
    if profile.direct:
        amplitudes[0] = 0
        amplitudes[0, 0] = np.sqrt(powers[0])
    turns = np.rint(cosines * wavelengths).astype(np.int64) + wavelengths
    by_turns = np.zeros((2 * wavelengths + 1, len(powers)), dtype=np.complex128)
    np.add.at(by_turns, (turns, np.arange(len(powers))[:, None]), amplitudes)

    delays = np.array(profile.delays)
    spread = np.sqrt(powers @ delays**2 - (powers @ delays) ** 2)
    delays_us = delays / spread * delay_spread_ns / 1000
    spectrum = np.einsum(
        "tc,cf->ft", by_turns, np.exp(-2j * np.pi * np.outer(delays_us, frequencies_mhz))
    )
    gains = np.abs(np.fft.ifft(spectrum.astype(np.complex64), n=steps)).T ** 2
    return np.asarray(gains / gains.mean(axis=0), dtype=np.float32)


def _doppler_cosines(profile: Profile, rng: np.random.Generator) -> NDArray[np.float64]:
    """Return each ray's Doppler shift [cluster, ray] as a share of the highest possible."""
    clusters = len(profile.delays)
    if profile.aoa_deg:
        # The UE travels at 45 degrees to the direct path, as the TDL tables assume.
        azimuth = np.array(profile.aoa_deg)[:, None] + profile.spreads_deg[1] * _OFFSETS - 225
        zenith = np.array(profile.zoa_deg)[:, None] + profile.spreads_deg[3] * rng.permutation(
            _OFFSETS
        )
        cosines = np.cos(np.radians(azimuth)) * np.sin(np.radians(zenith))
    else:
        cosines = np.cos(
            np.pi * (np.arange(TDL_RAYS) + rng.random((clusters, TDL_RAYS))) / TDL_RAYS
        )
    if profile.direct:
        cosines[0] = 0.7
    return np.asarray(cosines)


def departure_rays(
    profile: Profile, rician_k_db: float | None = None
) -> NDArray[np.float64] | None:
    """Return [ray, (power, azimuth, zenith)] around the strongest cluster; None for a TDL profile.

    Angles are in radians. Beams are steered at the strongest cluster, so it is the origin.
    """
    if not profile.aod_deg:
        return None
    powers = cluster_powers(profile, rician_k_db)
    spread = np.ones((len(powers), 1))
    spread[0] = not profile.direct
    azimuth, zenith = np.array(profile.aod_deg), np.array(profile.zod_deg)
    main = powers.argmax()
    # Azimuth and zenith offsets pair up in another order, so that a cluster's rays fill an area.
    shuffled = _OFFSETS[7 * np.arange(len(_OFFSETS)) % len(_OFFSETS)]
    rays = np.broadcast_arrays(
        powers[:, None] / len(_OFFSETS),
        np.radians((azimuth - azimuth[main])[:, None] + spread * profile.spreads_deg[0] * _OFFSETS),
        np.radians((zenith - zenith[main])[:, None] + spread * profile.spreads_deg[2] * shuffled),
    )
    return np.stack(rays, axis=-1).reshape(-1, 3)
