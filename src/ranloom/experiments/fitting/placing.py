"""Finds where each UE should stand, in a twin whose shadowing is not the network's.

A UE that reports its position and its signals stands right there, and `shadowing` makes the twin
agree. For any other, the twin surveys some spots and takes the one that best fits the reports.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ranloom.experiments.fitting.history import History
from ranloom.network.metrics import Column, ratio
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import MOST_UES
from ranloom.twin import Twin

MOST_SPOTS = 64
MOST_PATHS = 500_000
SURVEYED_NEIGHBOURS = 16
# One unit of cost is this far from the reported position, or this far off in one cell's signal.
USUAL_SHIFT_M = 15.0
USUAL_MISMATCH_DB = 3.0
WRONG_CELL_COST = 100.0
# Positions are renewed in steps, so speeds need reports at least this far apart.
STRIDE_S = 0.4
MOST_SPEED_KMH = 1000
SILENT = {"model": "poisson", "rate_mbps": 0}


@dataclass(frozen=True, eq=False)
class Clues:
    """By UE: [x, y], its serving cell, every cell's signal, and its channel quality.

    What is not known is NaN, or -1 for a cell.
    """

    position_m: Column
    cell: Column
    rsrp_dbm: Column
    quality_db: Column

    @property
    def located(self) -> Column:
        """Which UEs have a position."""
        return ~np.isnan(self.position_m[:, 0])

    @property
    def heard(self) -> Column:
        """Which UEs have the signal of some cell."""
        return np.asarray(~np.isnan(self.rsrp_dbm).all(axis=1))


def signals_dbm(report: Report, cell_rows: Column, cells: int) -> Column:
    """Return a report's RSRP as [UE, cell]. `cell_rows` maps its cells to columns."""
    link, signals = report.link, np.full((len(report.ue), cells + 1), np.nan)
    if "rsrp_dbm" in link:
        columns = np.append(cell_rows, -1)[link["cell_index"]]
        signals[link["ue_index"], columns] = link["rsrp_dbm"]
    return signals[:, :-1]


def speeds_kmh(history: History) -> Column:
    """Return each UE's speed from its reported positions, or NaN.

    The median ignores turns, and the jump of a UE that wraps around or comes back elsewhere.
    """
    stride = math.ceil(STRIDE_S / history.period_s.mean() - 1e-9)
    x_m, y_m, time_s = (
        values[stride:] - values[:-stride]
        for values in (history["x_m"], history["y_m"], history.time_s[:, None])
    )
    by_ue = (3.6 * ratio(np.hypot(x_m, y_m), time_s)).T
    known = (speeds[speeds <= MOST_SPEED_KMH] for speeds in by_ue)
    return np.array([np.median(speeds) if speeds.size else np.nan for speeds in known])


def headings_rad(history: History) -> Column:
    """Return the way that each UE last moved, or NaN."""
    x_m, y_m = (np.diff(history[name], axis=0, prepend=np.nan) for name in ("x_m", "y_m"))
    moved = np.hypot(x_m, y_m) > 0
    last = len(moved) - 1 - moved[::-1].argmax(axis=0)
    return np.asarray(np.where(moved, np.arctan2(y_m, x_m), np.nan)[last, np.arange(len(last))])


def place(values: Mapping[str, Any], clues: Clues, seed: int) -> Column:
    """Return [UE, (x, y)] for a scenario's keys in which each group is one UE. NaN is anywhere."""
    settled = clues.located & clues.heard
    if (settled | ((clues.cell < 0) & ~clues.heard)).all() and settled.any():
        return clues.position_m
    return np.where(settled[:, None], clues.position_m, _best_spots(values, clues, seed))


def _best_spots(values: Mapping[str, Any], clues: Clues, seed: int) -> Column:
    ues, cells = clues.rsrp_dbm.shape
    count = max(min(MOST_SPOTS, MOST_UES // ues, MOST_PATHS // (ues * cells)), 1)
    groups = list(values["ues"].values())
    survey = _survey(values, groups, _near(clues.position_m, count, seed))
    spots_m = np.stack([survey.ue["x_m"], survey.ue["y_m"]], axis=1).reshape(ues, count, 2)
    serving = survey.ue["cell_index"].reshape(ues, count)
    signals = signals_dbm(survey, np.arange(cells), cells).reshape(ues, count, cells)

    wrong = (serving != clues.cell[:, None]) & (clues.cell >= 0)[:, None]
    shift_m = np.nan_to_num(np.linalg.norm(spots_m - clues.position_m[:, None], axis=2))
    cost = WRONG_CELL_COST * wrong + (shift_m / USUAL_SHIFT_M) ** 2
    cost += _mismatch(clues.rsrp_dbm[:, None] - signals)
    lost = ~clues.located & ~clues.heard
    if lost.any():
        cost += lost[:, None] * _rank_mismatch(signals, serving, wrong, clues.quality_db)
    return np.asarray(spots_m[np.arange(ues), cost.argmin(axis=1)])


def _near(position_m: Column, count: int, seed: int) -> Column:
    """Return [UE, spot, (x, y)]: the reported position, and then spots around it."""
    shifts_m = np.random.default_rng(seed).normal(0, 2 * USUAL_SHIFT_M, (len(position_m), count, 2))
    shifts_m *= np.linspace(0, 1, count)[:, None]
    return np.asarray(position_m[:, None] + shifts_m)


def _survey(values: Mapping[str, Any], groups: Sequence[Any], spots_m: Column) -> Report:
    """Return the first report of idle UEs at these spots, or anywhere in their group's regions."""
    first_slice, scouts = next(iter(values["slices"])), {}
    for n, (group, spots) in enumerate(zip(groups, spots_m, strict=True)):
        scout = {k: v for k, v in group.items() if k not in ("stay_s", "away_s", "uplink")}
        scout |= {"count": len(spots), "speed_kmh": 0, "slices": [first_slice]}
        scout["downlink"] = {first_slice: SILENT}
        if not np.isnan(spots).any():
            scout["positions"] = spots.tolist()
        scouts[f"scout{n}"] = scout
    radio = {**values.get("radio", {}), "neighbours": SURVEYED_NEIGHBOURS}
    keys = {"ues": scouts, "radio": radio, "events": [], "traffic": {}, "profile": "full"}
    twin = Twin(Scenario.model_validate({**values, **keys}))
    return twin.advance(twin.tick_s)


def _mismatch(short_db: Column) -> Column:
    """Return the cost of signals that differ from those reported, by more than one loss on all."""
    heard = (~np.isnan(short_db)).sum(axis=2)
    mean_db = np.nan_to_num(ratio(np.nansum(short_db, axis=2), heard))
    spread = np.nan_to_num(ratio(np.nansum((short_db - mean_db[..., None]) ** 2, axis=2), heard))
    most = heard.max(axis=1, keepdims=True)
    return np.asarray(spread * most / USUAL_MISMATCH_DB**2 + (most - heard))


def _rank_mismatch(signals: Column, serving: Column, wrong: Column, quality_db: Column) -> Column:
    """Return a cost that gives the UEs with the best channels their best spots."""
    own_dbm = np.take_along_axis(signals, serving[..., None], axis=2)[..., 0]
    spot_rank = _shares_below(np.where(wrong, np.nan, own_dbm))
    return np.asarray(np.nan_to_num(np.abs(spot_rank - _shares_below(quality_db[None]).T)))


def _shares_below(values: Column) -> Column:
    from scipy.stats import rankdata  # takes 0.4 s, which a verdict seldom needs to pay

    known = (~np.isnan(values)).sum(axis=1, keepdims=True)
    return ratio(rankdata(values, axis=1, nan_policy="omit") - 0.5, known)
