"""The resource grid of a carrier (TS 38.211, TS 38.101) and its peak rate (TS 38.306)."""

import math

SUBCARRIERS_PER_PRB = 12
SYMBOLS_PER_SLOT = 14
THERMAL_NOISE_DBM_PER_MHZ = -114.0
# What a controller assumes of a UE: a noise figure of 9 dB (TR 38.901 Table 7.8-1).
UE_NOISE_DBM_PER_KHZ = THERMAL_NOISE_DBM_PER_MHZ - 30 + 9

# PRBs by subcarrier spacing in kHz and bandwidth in MHz: Table 5.3.2-1 of TS 38.101-1 and -2.
# fmt: off
_FR1_PRBS = {
    15: {3: 15, 5: 25, 10: 52, 15: 79, 20: 106, 25: 133, 30: 160, 40: 216, 50: 270},
    30: {5: 11, 10: 24, 15: 38, 20: 51, 25: 65, 30: 78, 40: 106, 50: 133, 60: 162, 70: 189,
         80: 217, 90: 245, 100: 273},
    60: {10: 11, 15: 18, 20: 24, 25: 31, 30: 38, 40: 51, 50: 65, 60: 79, 70: 93, 80: 107,
         90: 121, 100: 135},
}
# fmt: on
_FR2_PRBS = {60: {50: 66, 100: 132, 200: 264}, 120: {50: 32, 100: 66, 200: 132, 400: 264}}
_FR2_FROM_GHZ = 24.0


def prb_width_mhz(scs_khz: int) -> float:
    """Return the width of a PRB."""
    return SUBCARRIERS_PER_PRB * scs_khz / 1000


def slot_us(scs_khz: int, symbols: int = SYMBOLS_PER_SLOT) -> float:
    """Return the length of a slot, or of a mini-slot of fewer symbols."""
    return 15_000 / scs_khz * symbols / SYMBOLS_PER_SLOT


def prbs_in(bandwidth_mhz: float, scs_khz: int, frequency_ghz: float) -> int:
    """Return the PRBs of a channel. One that the tables lack fills 90% of its width, as in LTE."""
    table = _FR2_PRBS if frequency_ghz >= _FR2_FROM_GHZ else _FR1_PRBS
    listed = table.get(scs_khz, {}).get(int(bandwidth_mhz)) if bandwidth_mhz % 1 == 0 else None
    return listed or math.floor(0.9 * bandwidth_mhz / prb_width_mhz(scs_khz) + 1e-9)


def peak_rate_mbps(prbs: int, scs_khz: int, layers: int, order: int, overhead: float) -> float:
    """Return the approximate peak data rate of TS 38.306 clause 4.1.2."""
    elements_per_us = prbs * SUBCARRIERS_PER_PRB * SYMBOLS_PER_SLOT / slot_us(scs_khz)
    return layers * order * 948 / 1024 * elements_per_us * (1 - overhead)
