"""Fit the constants of `ranloom.radio.link` to link-level BLER curves.

python studies/bler_fit.py ../shared/reference/nr
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares
from scipy.special import ndtri

from ranloom.radio.link import CURVE_FIT, code_block_curve_db
from ranloom.radio.transport import MCS_TABLES

# Shorter blocks are mostly padding, and rarer errors are sampling noise.
LEAST_BITS = 100
MEASURABLE = (0.002, 0.998)


def points(folder, order):
    """Return the columns code rate, bits, SNR and BLER of the points on the curves' slopes."""
    found = []
    for table in (1, 2):
        text = (folder / f"sionna_bler_pdsch_table{table}.json").read_text()
        for mcs, curves in json.loads(text)["category"]["1"]["index"][str(table)]["MCS"].items():
            mcs_order, rate = MCS_TABLES[table][int(mcs)]
            for bits, curve in curves["CBS"].items():
                for snr_db, bler in zip(curves["SNR_db"], curve["BLER"], strict=True):
                    on_slope = MEASURABLE[0] < bler < MEASURABLE[1]
                    if mcs_order == order and int(bits) >= LEAST_BITS and on_slope:
                        found.append((rate / 1024, int(bits), snr_db, bler))
    return np.array(found).T


def errors_db(fit, order, rate, bits, snr_db, bler):
    """Return how far the model's curve lies from each point, along the SNR axis."""
    threshold_db, spread_db = code_block_curve_db(order, rate, bits, tuple(fit))
    return threshold_db - ndtri(bler) * spread_db - snr_db


def main(folder):
    for order, shipped in CURVE_FIT.items():
        args = (order, *points(folder, order))
        fit = least_squares(errors_db, (1, 0, 0, 1), args=args, loss="soft_l1", f_scale=0.2).x
        rms_db = np.sqrt(np.mean(errors_db(shipped, *args) ** 2))
        print(f"{order}: {tuple(fit.round(2).tolist())},  # shipped: {rms_db:.2f} dB RMS")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
