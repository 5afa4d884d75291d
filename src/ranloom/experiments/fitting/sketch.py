"""The network behind a log, as a few arrays, and the scenario that they stand for."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ranloom.experiments.fitting.demand import rounded
from ranloom.network.metrics import Column
from ranloom.radio import propagation
from ranloom.radio.numerology import THERMAL_NOISE_DBM_PER_MHZ, prb_width_mhz

SPACINGS_KHZ = (15, 30, 60, 120)
# TS 38.214 counts at most 156 of a PRB's 168 elements, so less overhead than this changes nothing.
OVERHEAD_PERCENT = (7.0, 50.0)
USUAL_PAYLOAD = 0.86

# A log has no geometry. Cells stand too far apart to interfere, and each UE's loss sets its SINR.
SITE_SPACING_M = 20_000
SITES_IN_A_ROW = 45
UE_DISTANCE_M = 100
FREQUENCY_GHZ = 2.0
CELL_HEIGHT_M = 25
POWER_DBM = 30
NOISE_FIGURE_DB = 9
# With full compensation of the path loss, this gives the uplink about 15 dB of SINR.
# A UE's loss also stands for interference, so a real UE's power would cap its uplink too soon.
UPLINK = {"p0_dbm": -101, "alpha": 1, "max_power_dbm": 40}
ENERGY = {"idle_w": 56, "slope": 2.6, "sleep_w": 39}
DOPPLER_HZ = 5

Values = dict[str, Any]


def safe_names(ids: Iterable[str], filler: str = "_") -> list[str]:
    """Return ids as a scenario's names, which are short, distinct and free of separators."""
    names: dict[str, None] = {}
    for own in ids:
        name = re.sub(r"[/.=,\x00-\x1f]", filler, own)[-56:] or filler
        while name in names:
            name = f"{name[:56]}~{len(names)}" + "~" * name.count("~")
        names[name] = None
    return list(names)


def numerology(payload: float) -> tuple[int, float]:
    """Return the spacing and overhead at which a PRB has `payload` times 168 elements a ms."""
    least, most = OVERHEAD_PERCENT
    scs_khz = next((s for s in SPACINGS_KHZ if payload <= (1 - least / 200) * s / 15), 120)
    return scs_khz, round(min(max(100 * (1 - payload * 15 / scs_khz), least), most), 1)


@dataclass(frozen=True, eq=False)
class Sketch:
    """Arrays are by UE, except `carrier` (by cell), and `prbs` and `payload` (by carrier).

    `packet_bytes` has a row for each direction, the downlink first.
    """

    ues: Sequence[str]
    cells: Sequence[str]
    slices: Sequence[str]
    cell: Column
    slice: Column
    sinr_db: Column
    packet_bytes: Column
    carrier: Column
    prbs: Column
    payload: Column
    mcs_table: int
    rician_k_db: float

    @property
    def slot_s(self) -> Column:
        """The length of each carrier's slot."""
        return np.array([0.015 / numerology(payload)[0] for payload in self.payload])

    def values(self, traffic: Mapping[int, Values]) -> Values:
        """Return a scenario's keys for these UEs, each with its `downlink`, `uplink` and stays."""
        cells = sorted({int(self.cell[u]) for u in traffic})
        sites = {
            c: [n % SITES_IN_A_ROW * SITE_SPACING_M, n // SITES_IN_A_ROW * SITE_SPACING_M]
            for n, c in enumerate(cells)
        }
        carriers = sorted({int(self.carrier[c]) for c in cells})
        return {
            "carriers": {f"carrier-{k + 1}": self._carrier(k) for k in carriers},
            "cells": {self.cells[c]: self._cell(c, sites[c]) for c in cells},
            "slices": {self.slices[s]: {} for s in np.unique(self.slice[list(traffic)])},
            "ues": {
                self.ues[u]: self._ue(u, sites[self.cell[u]], own) for u, own in traffic.items()
            },
            "radio": {
                "line_of_sight": "always",
                "shadowing": "none",
                "interferers": 0,
                "ue_noise_figure_db": NOISE_FIGURE_DB,
                "fading": {
                    "delay_spread_ns": 0,
                    "rician_k_db": self.rician_k_db,
                    "least_doppler_hz": DOPPLER_HZ,
                },
                "handover": {"least_snr_db": -20},
                "uplink": dict(UPLINK),
            },
        }

    def _carrier(self, k: int) -> Values:
        scs_khz, overhead_percent = numerology(float(self.payload[k]))
        return {
            "frequency_ghz": FREQUENCY_GHZ,
            "bandwidth_mhz": min(math.ceil(self._width_mhz(k) / 0.9 - 1e-9), 400),
            "scs_khz": scs_khz,
            "prbs": int(self.prbs[k]),
            "overhead_percent": overhead_percent,
            "mcs_table": self.mcs_table,
        }

    def _width_mhz(self, k: int) -> float:
        return int(self.prbs[k]) * prb_width_mhz(numerology(self.payload[k])[0])

    def _cell(self, c: int, site: list[int]) -> Values:
        return {
            "carrier": f"carrier-{self.carrier[c] + 1}",
            "sites": [list(site)],
            "height_m": CELL_HEIGHT_M,
            "power_dbm": POWER_DBM,
            "energy": dict(ENERGY),
            "may_sleep": False,
        }

    def _ue(self, u: int, site: list[int], traffic: Values) -> Values:
        name, place = self.slices[self.slice[u]], [site[0] + UE_DISTANCE_M, site[1]]
        path_db = propagation.path_loss_db(
            propagation.UMA, UE_DISTANCE_M, FREQUENCY_GHZ, CELL_HEIGHT_M, 1.5, 1.0
        )[0]
        width_db = 10 * math.log10(self._width_mhz(self.carrier[self.cell[u]]))
        snr_db = POWER_DBM - path_db - THERMAL_NOISE_DBM_PER_MHZ - width_db - NOISE_FIGURE_DB
        return {
            "count": 1,
            "slices": [name],
            # A region, unlike a position, also holds for a UE that leaves and returns.
            "regions": [{"centre": place, "radius_m": 0.1}],
            "loss_db": rounded(snr_db - self.sinr_db[u]),
            **{k: {name: v} if isinstance(v, dict) else v for k, v in traffic.items()},
        }
