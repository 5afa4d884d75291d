"""Tunes each UE's signal until a twin reports the channel quality that the network did."""

from collections.abc import Callable, Sequence

import numpy as np

from ranloom.experiments.fitting.history import History
from ranloom.network.metrics import Column, ratio

EFFICIENCY = "throughput per PRB"
# Roughly how many dB one unit of each measure is worth. Efficiency is counted in doublings.
DB_PER_UNIT = {"rsrp_dbm": 1.0, "sinr_db": 1.0, "cqi": 1.9, "mcs": 1.0, EFFICIENCY: 6.0}
CLOSE_ENOUGH_DB = 0.1
ROUNDS = 5


def mbps_per_prb(history: History) -> Column:
    """Return what each row's PRBs carried, or NaN if it had no data."""
    rates, prbs = history["throughput_mbps"], history["prb_used"]
    both = 0 * (rates + prbs)
    efficiency = ratio(history.mean(rates + both), history.mean(prbs + both))
    return np.where(efficiency > 0, efficiency, np.nan)


def quality_db(history: History, measure: str) -> Column:
    """Return each row's channel quality by one measure, on a scale of about a dB."""
    if measure == EFFICIENCY:
        values = np.log2(mbps_per_prb(history))
    elif measure == "rsrp_dbm":
        # It has no fast fading to average out, and a moving UE is where it was last.
        values = history.last(measure)
    else:
        values = history.mean(history[measure])
    return np.asarray(DB_PER_UNIT[measure] * values)


def best_measure(history: History, measures: Sequence[str]) -> str | None:
    """Return the first of these measures that the reports hold."""
    return next((m for m in measures if not np.isnan(quality_db(history, m)).all()), None)


def tune_db(
    history: History, measure: str, probe: Callable[[Column], History], reach_db: float
) -> Column:
    """Return the gain that each row needs. `probe` runs a twin with given gains.

    Each row keeps the gain that came closest. One that gains cannot help, as when interference
    limits it or its MCS is the highest, is thus not pushed to the end of `reach_db`.
    """
    wanted_db = quality_db(history, measure)
    gain_db, best_db = np.zeros(len(wanted_db)), np.zeros(len(wanted_db))
    least_db = np.full(len(wanted_db), np.inf)
    for _ in range(ROUNDS):
        short_db = wanted_db - quality_db(probe(gain_db), measure)
        # A UE that the network served and the twin does not needs a stronger signal.
        unserved = np.isnan(short_db) & ~np.isnan(wanted_db)
        better = np.abs(short_db) < least_db - CLOSE_ENOUGH_DB
        best_db[better], least_db[better] = gain_db[better], np.abs(short_db[better])
        step_db = np.where(unserved, reach_db / ROUNDS, np.nan_to_num(short_db))
        if np.abs(step_db).max() < CLOSE_ENOUGH_DB:
            break
        gain_db = np.clip(gain_db + step_db, -reach_db, reach_db)
    return best_db
