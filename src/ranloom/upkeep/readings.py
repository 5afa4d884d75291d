"""What upkeep reads from a network's reports, on any profile."""

import numpy as np

from ranloom.experiments.fitting.history import DIRECTIONS
from ranloom.network.layout import Layout
from ranloom.network.ran import Ran
from ranloom.network.report import Report

WHOLE = "all"
_RATE = ("delivered_bytes", "throughput_mbps")  # a log may have only the second
READ = {
    level: [prefix + name for prefix in DIRECTIONS for name in names]
    for level, names in {
        "slice": (*_RATE, "offered_bytes", "on_time_packets", "missed_packets"),
        "cell": _RATE,
    }.items()
}


def parts_of(ran: Ran) -> list[str]:
    """Return the keys of `rates_mbps` for a network's reports. It may tell no throughput at all."""
    if ran.profile.offers("slice.throughput_mbps"):
        return list(ran.layout.slice_index)
    return [WHOLE] if ran.profile.offers("cell.throughput_mbps") else []


def rates_mbps(report: Report, metric: str = "throughput_mbps") -> dict[str, float]:
    """Return each slice's rate both ways, or the whole throughput where slices are not reported.

    It is NaN where nothing was reported, as in a log's gap or while the nodes are silent.
    """
    if metric in report.slice:
        return dict(zip(report.slice.ids, report.slice.both_ways(metric).tolist(), strict=True))
    by_cell = report.cell.both_ways("throughput_mbps")
    return {WHOLE: np.nan if np.isnan(by_cell).all() else float(np.nansum(by_cell))}


def missed_percent(report: Report, layout: Layout) -> float:
    """Return the packets that missed their deadline, as a mean over slices.

    A real gNB counts no deadlines. There it is the mean loss of UEs, each in its worse direction,
    with a UE whose mean delay is past its deadline counting in full.
    """
    if "missed_packets" in report.slice:
        missed = np.nan_to_num(report.slice.both_ways("missed_packets"))
        due = missed + np.nan_to_num(report.slice.both_ways("on_time_packets"))
        return float(np.mean(100 * missed / np.maximum(due, 1)))
    ue, deadlines_ms = report.ue, np.full(len(layout.ues), np.inf)
    for flow in layout.flows:
        own_ms = layout.slices[layout.slice_index[flow.slice]].deadline_ms or np.inf
        np.minimum.at(deadlines_ms, layout.ue_index[flow.ue], own_ms)
    late = (ue.by_direction("delay_ms") > deadlines_ms).any(axis=0)
    missed = np.where(late, 100, np.nan_to_num(np.fmax(*ue.by_direction("packet_loss_percent"))))
    # Over E2 most rows may be spare ones.
    return float(missed[ue.active].mean()) if ue.active.any() else 0.0
