"""A scenario's keys for the cells of a site table: one group of cells and one of UEs for each."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from ranloom.experiments.fitting.counters.siting import MMWAVE_GHZ, TDD_GHZ, Sites
from ranloom.experiments.fitting.demand import rounded
from ranloom.network.metrics import Column
from ranloom.network.scenario.radio import MOST_PRBS
from ranloom.radio.numerology import UE_NOISE_DBM_PER_KHZ, prbs_in
from ranloom.radio.propagation import UMA, UMI, path_loss_db

Values = dict[str, Any]

MOST_CARRIERS = 16
SLICE = "data"
# Users lie within this share of the distance to the next few sites: the corners of a hexagon.
REACH, NEXT_SITES = 0.6, 3
LONE_RADIUS_M, FARTHEST_NEIGHBOUR_M, EDGE_SNR_DB = 300.0, 10_000.0, 0.0
LEAST_MACRO_M, RURAL_RADIUS_M = 15.0, 1200.0
OMNI_DBI, ELEMENT_DBI, COLUMN, TILT_DEG = 8.0, 8.0, 8, 6.0
ARRAY_DBM = 37.0  # a TDD cell this strong has an array
# One row of beams stands for a 32-element array, as the twin has no precoder to part its users.
MID_BAND_BEAMS, MMWAVE_BEAMS = (32, 1), (16, 8)


def describe(names: Sequence[str], sites: Sites) -> Values:
    """Return the carriers, the cells and where their users are, with no traffic or energy yet."""
    carriers, carrier_of = _carriers(sites)
    radii_m, values = _radii_m(sites), dict[str, Values](cells={}, ues={})
    for c, name in enumerate(names):
        height_m, position_m = float(sites.height_m[c]), sites.position_m[c]
        rural = radii_m[c] > RURAL_RADIUS_M
        cell: Values = {
            "carrier": carrier_of[c],
            "sites": [position_m.tolist()],
            "propagation": "umi" if height_m < LEAST_MACRO_M else "rma" if rural else "uma",
            "height_m": round(height_m, 1),
            "power_dbm": round(float(sites.power_dbm[c]), 2),
            "antenna": _antenna(sites, c, radii_m[c]),
        }
        centre_m, radius_m = position_m, radii_m[c]
        if not np.isnan(sites.azimuth_deg[c]):
            turn_deg = round(float(90 - sites.azimuth_deg[c]) % 360, 1)
            cell["azimuths_deg"] = [turn_deg]
            ahead = np.array([np.cos(np.radians(turn_deg)), np.sin(np.radians(turn_deg))])
            centre_m, radius_m = position_m + 0.5 * radius_m * ahead, 0.55 * radius_m
        region = {"centre": centre_m.round().tolist(), "radius_m": round(float(radius_m))}
        values["cells"][name] = cell
        values["ues"][name] = {"count": 1, "carriers": [carrier_of[c]], "regions": [region]}
    idle = {"downlink": {"model": "poisson", "rate_mbps": 0}}
    return {"carriers": carriers, "slices": {SLICE: idle}, **values}


def _carriers(sites: Sites) -> tuple[Values, list[str]]:
    """Return the commonest channels. A cell on any other counts as on the nearest of them."""
    own = np.stack([sites.frequency_ghz, sites.bandwidth_mhz], axis=1)
    common = sorted(key for key, _ in Counter(map(tuple, own.tolist())).most_common(MOST_CARRIERS))
    nearest = cdist(np.log(own) * [4, 1], np.log(common) * [4, 1]).argmin(axis=1)
    carriers = {}
    for k, (frequency_ghz, width_mhz) in enumerate(common):
        stated = sites.optional["scs_khz"][nearest == k]
        # Untold, it has the longest slots that it can: the safe side for delay.
        least_khz = 60 if frequency_ghz >= MMWAVE_GHZ else 15
        least_khz = next((s for s in (15, 30, 60, 120) if s in stated), least_khz)
        fitting = (
            s for s in (15, 30, 60, 120) if prbs_in(width_mhz, s, frequency_ghz) <= MOST_PRBS
        )
        scs_khz = next((s for s in fitting if s >= least_khz), 120)
        single = (sites.optional["antennas"][nearest == k] == 1).all()
        carriers[f"{1000 * frequency_ghz:g}-{width_mhz:g}MHz".replace(".", "_")] = {
            "frequency_ghz": frequency_ghz,
            "bandwidth_mhz": width_mhz,
            "scs_khz": scs_khz if prbs_in(width_mhz, scs_khz, frequency_ghz) else 15,
            "layers": 1 if single else 2,
            **({"tdd": "DDDSU"} if frequency_ghz >= TDD_GHZ else {}),
        }
    return carriers, [list(carriers)[k] for k in nearest]


def _beams(sites: Sites, c: int) -> tuple[int, int]:
    frequency_ghz, antennas = sites.frequency_ghz[c], sites.optional["antennas"][c]
    if frequency_ghz >= MMWAVE_GHZ:
        return MMWAVE_BEAMS
    guessed = frequency_ghz >= TDD_GHZ and sites.power_dbm[c] >= ARRAY_DBM
    return MID_BAND_BEAMS if (guessed if np.isnan(antennas) else antennas >= 16) else (1, 1)


def _antenna(sites: Sites, c: int, radius_m: float) -> Values:
    beams, sector = _beams(sites, c), not np.isnan(sites.azimuth_deg[c])
    antenna: Values = {"gain_dbi": ELEMENT_DBI if sector else OMNI_DBI * (beams == (1, 1))}
    if beams != (1, 1):
        antenna["beams"] = list(beams)
    elif sector:
        # Untold, the beam points at the ground halfway out.
        tilt_deg = sites.optional["tilt_deg"][c]
        aimed_deg = min(np.degrees(np.arctan2(sites.height_m[c], radius_m / 2)), 2 * TILT_DEG)
        tilt_deg = np.clip(np.nan_to_num(tilt_deg, nan=aimed_deg), -30, 30)
        antenna |= {"column": COLUMN, "tilt_deg": round(float(tilt_deg), 1)}
    if not np.isnan(gain_dbi := sites.optional["gain_dbi"][c]):
        array_db = 10 * np.log10(np.prod(beams) * antenna.get("column", 1))
        antenna["gain_dbi"] = rounded(np.clip(gain_dbi - array_db, -30, 40), 3)
    return antenna


def _radii_m(sites: Sites) -> Column:
    """Return how far out each cell's users lie: towards the next sites on its band or a lower."""
    places, site = np.unique(sites.site, return_inverse=True)
    lowest_ghz = np.array([sites.frequency_ghz[site == n].min() for n in range(len(places))])
    radii_m = np.empty(len(site))
    for c, apart_m in enumerate(cdist(sites.position_m, sites.position_m[places])):
        others = (np.arange(len(places)) != site[c]) & (apart_m < FARTHEST_NEIGHBOUR_M)
        peers_m = np.sort(apart_m[others & (lowest_ghz <= sites.frequency_ghz[c])])[:NEXT_SITES]
        if peers_m.size:
            radii_m[c] = REACH * np.median(peers_m)
        else:
            # A lone umbrella serves the cells under it.
            radii_m[c] = apart_m[others].max(initial=LONE_RADIUS_M)
    return np.clip(radii_m, 30, [_range_m(sites, c) for c in range(len(site))])


def _range_m(sites: Sites, c: int) -> float:
    """Return how far a cell reaches outdoors with no line of sight, at least 30 m."""
    noise_dbm = UE_NOISE_DBM_PER_KHZ + 10 * np.log10(1000 * sites.bandwidth_mhz[c])
    gain_db = OMNI_DBI + 10 * np.log10(max(math.prod(_beams(sites, c)), COLUMN))
    budget_db = sites.power_dbm[c] + gain_db - noise_dbm - EDGE_SNR_DB
    height_m = float(sites.height_m[c])
    kind = UMI if height_m < LEAST_MACRO_M else UMA
    near_db, far_db = (
        path_loss_db(kind, distance_m, float(sites.frequency_ghz[c]), height_m, 1.5)[1]
        for distance_m in (100.0, 1000.0)
    )
    return max(float(100 * 10 ** ((budget_db - near_db) / (far_db - near_db))), 30)
