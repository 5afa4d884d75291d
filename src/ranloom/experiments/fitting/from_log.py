"""Fits a scenario to the first three quarters of a log, and tests it on the last."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ranloom.experiments.fitting import demand, probes
from ranloom.experiments.fitting.history import History
from ranloom.experiments.fitting.reading import Stretches, read_stretches
from ranloom.experiments.fitting.result import Figures, Fit
from ranloom.experiments.fitting.sketch import POWER_DBM, Sketch, Values
from ranloom.experiments.fitting.sketching import sketch_of, with_prbs
from ranloom.network.metrics import Column
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.section import MOST_S

if TYPE_CHECKING:
    from ranloom.telemetry.options import ReadOptions

TOTALS = ("throughput_mbps", "ul_throughput_mbps", "prb_used")
LONGEST_RUN_S = 60
# A UE that is there for this much of the time is always there.
ALWAYS_SHARE = 0.98
IDLE_MBPS = 0.01  # of the whole network's downlink


def fit_log(path: Path, read_options: "ReadOptions | None", run: int | None, seed: int) -> Fit:
    """Return a scenario that behaves like one unbroken run of a KPI log."""
    log, prbs, of_cells = with_prbs(read_stretches(path, read_options, run))
    sketch, of_radio = sketch_of(log, prbs, seed)
    earlier, later = log.earlier, log.later
    start_days = log.start_days or 0.0
    curve = demand.daily_curve(earlier, start_days)
    traffic = _traffic(sketch, earlier, curve, start_days)
    days = start_days + np.array([earlier.time_s[-1], later.time_s[-1]]) / demand.DAY_S
    values = {
        "version": 1,
        "name": path.resolve().stem[:200],
        "description": f"Fitted to {path.resolve().name}",
        "seed": seed,
        "duration_s": min(demand.rounded(earlier.duration_s), LONGEST_RUN_S),
        **sketch.values(traffic),
    }
    if curve:
        values["traffic"] = {"curve": curve, "start_hour": round(float(days[0] % 1 * 24), 3)}

    expected = demand.expected_presence(earlier)
    staying = {u: own for u, own in traffic.items() if expected[u]}
    fed = probes.fed(sketch, later, seed)
    size = _prbs_in_all(log, prbs, sketch)
    figures = [
        _figures(_means(earlier), earlier.present_share, size),
        _figures(_means(later), later.present_share, size),
        _figures(probes.unaided(sketch, staying, curve, days, seed), expected, size),
        _figures(_means(fed), later.present_share, size, whole_time=True),
    ]
    kpis = [kpi for kpi in figures[1] if kpi in figures[0]]
    return Fit(
        Scenario.model_validate(values),
        [
            *_idle(figures[0]),
            *log.assumed,
            *of_cells,
            *of_radio,
            *_assumed(log, expected, bool(curve)),
        ],
        round(earlier.duration_s, 6),
        round(later.duration_s, 6),
        *({kpi: found.get(kpi, 0.0) for kpi in kpis} for found in figures),
    )


def _traffic(
    sketch: Sketch, history: History, curve: list[float], start_days: float
) -> dict[int, Values]:
    """Return the sources of each UE that was seen, and how it comes and goes."""
    middles_s = history.time_s - history.period_s / 2
    load = demand.curve_at(curve, start_days + middles_s / demand.DAY_S)
    period_s, shares, visits = history.period_s[0], history.present_share, demand.visits(history)
    traffic: dict[int, Values] = {u: {} for u in np.flatnonzero(shares).tolist()}
    for way, (prefix, key) in enumerate(probes.KEYS.items()):
        rates = demand.offered_mbps(history, prefix)
        for u, own in traffic.items():
            if not prefix or np.nansum(rates[:, u]):
                size_bytes = int(sketch.packet_bytes[way, u])
                own[key] = demand.source_of(rates[:, u], load, float(period_s), size_bytes)
    for u, own in traffic.items():
        if shares[u] < ALWAYS_SHARE:
            for key, share in (("stay_s", shares[u]), ("away_s", 1 - shares[u])):
                mean_s = np.clip(share * history.duration_s / visits[u], 1e-3, MOST_S)
                own[key] = demand.rounded(mean_s, 3)
    return traffic


def _prbs_in_all(log: Stretches, prbs: Column, sketch: Sketch) -> float | None:
    """Return the PRBs of the cells that have UEs, if the log says how full they are."""
    cells = np.unique(sketch.cell[log.earlier.active.any(axis=0)])
    known = "prb_use_percent" in log.earlier or not np.isnan(log.cell_prbs[cells]).any()
    return float(prbs[cells].sum()) if known else None


def _means(history: History) -> dict[str, Column]:
    return {name: history.mean(history[name]) for name in (*TOTALS, "cqi")}


def _figures(
    means: Mapping[str, Column], shares: Column, prbs: float | None, whole_time: bool = False
) -> Figures:
    """Return the network's KPIs from each UE's means while present, or over the `whole_time`."""
    figures = {
        name: float(np.nansum(means[name] * (1 if whole_time else shares)))
        for name in TOTALS
        if not np.isnan(means[name]).all()
    }
    if prbs and "prb_used" in figures:
        figures["prb_use_percent"] = 100 * figures.pop("prb_used") / prbs
    weights = shares * ~np.isnan(means["cqi"])
    if weights.any():
        figures["cqi"] = float(np.nansum(means["cqi"] * weights) / weights.sum())
    return figures


def _idle(earlier: Figures) -> list[str]:
    """Return a warning if the run is one that few would want a twin of."""
    mbps = earlier.get("throughput_mbps", IDLE_MBPS)
    if mbps >= IDLE_MBPS:
        return []
    return [
        f"The fitted run is all but idle, at {mbps:.2g} Mbit/s in the downlink. So is its twin, "
        "and the errors are shares of next to nothing. If the log has other runs, --run picks one."
    ]


def _assumed(log: Stretches, expected: Column, daily: bool) -> list[str]:
    earlier, seen = log.earlier, log.earlier.active.any(axis=0)
    gone, new = (
        int(np.sum(seen & (expected == 0))),
        int(np.sum(~seen & log.later.active.any(axis=0))),
    )
    sentences = {
        "The log has no UEs, so one stand-in UE carries each cell's traffic.": not log.by_ue,
        "Each UE keeps the cell and the slice in which it spent most time.": log.by_ue,
        "Offered traffic is what the log shows as delivered or lost. Demand that a full cell held "
        "back is not seen.": "offered_mbps" not in earlier,
        "Each UE keeps its mean rate and its pattern of bursts. Packet sizes are not in the log, "
        "and a very light UE's are made small to stand for padded grants.": True,
        "All cells follow one daily curve of load, in UTC, with no weekly pattern.": daily,
        f"UEs that had left by the end of the fitted stretch ({gone}) come and go in the scenario. "
        "The prediction of the later stretch takes them as gone for good.": gone,
        f"UEs that first appear in the later stretch ({new}) are not in the scenario.": new,
        "The uplink has a good channel, whatever its quality was.": "ul_throughput_mbps" in earlier,
        "Cells stand too far apart to interfere or to cover for each other. Positions, band, the "
        f"{POWER_DBM} dBm of power, energy use and the slices' deadlines are placeholders.": True,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
