"""The figures by which runs are judged, over both directions."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ranloom.network.layout import Layout
from ranloom.network.metrics import Column, ratio
from ranloom.network.report import Report, Table

Kpis = dict[str, float | None]

EDGE_PERCENTILE = 5
# Which way is better.
SIGNS = {
    **dict.fromkeys(("throughput_mbps", "edge_throughput_mbps", "sla_met_percent"), 1),
    **dict.fromkeys(("delay_ms", "delay_p99_ms", "packet_loss_percent", "power_w"), -1),
    "energy_efficiency_mbit_per_j": 1,
}

_SUMMED = (
    *("offered_bytes", "delivered_bytes", "dropped_bytes", "queued_bytes", "delivered_packets"),
    *("dropped_packets", "on_time_packets", "missed_packets", "delay_sum_ms", "delay_histogram"),
    "prb_used",
)
_MOBILITY = ("handovers", "ping_pongs")
# All that a score reads.
SCORED = {
    "flow": (*_SUMMED, "busy_s", "ue_index", "slice_index"),
    "ue": ("busy_s", *_MOBILITY),
    "cell": ("energy_j",),
}


@dataclass(frozen=True)
class Score:
    """KPIs of the network and of each slice, None where there is nothing to measure, and bytes."""

    kpi: Kpis
    slices: dict[str, Kpis]
    bytes: dict[str, int]
    offered_mbps: dict[str, float]
    delay_histograms: dict[str, Column]
    mobility: dict[str, float]
    violated_ues: int  # those with a flow under its slice's target

    @cached_property
    def flat(self) -> Kpis:
        """Every figure by one name, such as `power_w` or `urllc.delay_ms`."""
        met = [kpis["sla_met_percent"] for kpis in self.slices.values()]
        known = [share for share in met if share is not None]
        return {
            **self.kpi,
            **{f"{name}.{k}": v for name, kpis in self.slices.items() for k, v in kpis.items()},
            **self.mobility,
            # Slices count equally, however many packets each has.
            "missed_percent": 100 - float(np.mean(known)) if known else None,
        }


def score(report: Report, layout: Layout) -> Score:
    """Score a twin's report. A slice is charged power by its share of the PRBs used."""
    flow, power_w = report.flow, float(report.cell["power_w"].sum())
    names = list(layout.slice_index)
    # A row for each slice, and a last one for all.
    member = np.vstack([flow["slice_index"] == np.arange(len(names))[:, None], np.ones(len(flow))])
    sums = Table.of([*names, ""], report.period_s, {m: member @ flow[m] for m in _SUMMED})
    used = sums["prb_used"]
    powers_w = power_w * (used / used[-1] if used[-1] else member.mean(axis=1))
    columns = {
        "throughput_mbps": sums["throughput_mbps"],
        "edge_throughput_mbps": [
            *(
                _edge_mbps(flow["delivered_bytes"][rows], flow["busy_s"][rows])
                for rows in member[:-1] > 0
            ),
            _edge_mbps(np.bincount(flow["ue_index"], flow["delivered_bytes"]), report.ue["busy_s"]),
        ],
        **{name: sums[name] for name in ("delay_ms", "delay_p99_ms", "packet_loss_percent")},
        "power_w": powers_w,
        "energy_efficiency_mbit_per_j": ratio(sums["throughput_mbps"], powers_w),
        "sla_met_percent": sums["sla_met_percent"],
    }
    rows = [{key: _number(column[n]) for key, column in columns.items()} for n in range(len(sums))]
    targets = np.array([entry.target_percent or 0.0 for entry in layout.slices])
    kinds = ("offered", "delivered", "dropped", "queued")
    return Score(
        kpi=rows[-1],
        slices=dict(zip(names, rows, strict=False)),
        bytes={kind: round(sums[f"{kind}_bytes"][-1]) for kind in kinds},
        offered_mbps=dict(zip(names, sums["offered_mbps"].tolist(), strict=False)),
        delay_histograms=dict(zip(names, sums["delay_histogram"], strict=False)),
        mobility={name: float(report.ue[name].sum()) for name in _MOBILITY},
        violated_ues=len(
            set(flow["ue_index"][flow["sla_met_percent"] < targets[flow["slice_index"]]])
        ),
    )


def kpi_rows(report: Report, layout: Layout) -> list[dict[str, Any]]:
    """Return a period's rows of a run's table `kpi`: the network's, and then each slice's."""
    result = score(report, layout)
    period = {"time_s": report.time_s, "period_s": round(report.period_s, 9)}
    offered = {None: sum(result.offered_mbps.values())} | result.offered_mbps
    return [
        period | {"slice": name, "offered_mbps": offered[name], **kpis}
        for name, kpis in ({None: result.kpi} | result.slices).items()
    ]


def _edge_mbps(delivered_bytes: Column, busy_s: Column) -> float:
    """The low percentile of rates, each over the time in which there was data to deliver."""
    busy = busy_s > 0
    rates_mbps = 8e-6 * delivered_bytes[busy] / busy_s[busy]
    return float(np.percentile(rates_mbps, EDGE_PERCENTILE)) if busy.any() else math.nan


def _number(value: Any) -> float | None:
    return float(value) if math.isfinite(value) else None
