"""A report as rates that can be weighed and added, and the KPIs that follow from them.

Rates are [cell, slice, counter], for each second and both directions. The last cell is the whole
network. Any axes before those, such as twins and windows, carry through.
"""

import numpy as np

from ranloom.experiments.playing import Play
from ranloom.network.goal import UE_THROUGHPUT
from ranloom.network.layout import Layout
from ranloom.network.merging import Window
from ranloom.network.metrics import UPLINK_PREFIX, Column, ratio
from ranloom.network.report import Report, Table

_OF_PACKETS = (
    *("offered_bytes", "delivered_bytes", "delivered_packets", "dropped_packets"),
    *("on_time_packets", "missed_packets", "delay_sum_ms"),
)
COUNTERS = (*_OF_PACKETS, "energy_j", "downlink_bytes", "downlink_busy_s")
_TRAFFIC = (*_OF_PACKETS, "prb_used")
_OF_UES = ("delivered_bytes", "delay_ms", "packet_loss_percent", "prb_used")
# All that `rates_of` reads.
READ = {
    level: {prefix + name for name in names for prefix in ("", UPLINK_PREFIX)}
    for level, names in {
        "slice": _TRAFFIC,
        "cell_slice": _TRAFFIC,
        "ue": (*_OF_UES, "cell_index"),
        "cell": ("energy_j",),
    }.items()
} | {"flow": {"delivered_bytes", "busy_s", "cell_index", "slice_index", "uplink"}}


def rates_of(report: Report, layout: Layout) -> Column:
    """Return a report's rates. A slice is charged energy by its share of the PRBs used."""
    shape = len(layout.cells) + 1, len(layout.slices)
    if "delay_sum_ms" in report.cell_slice:
        tables = report.cell_slice, report.slice
        rows = [np.concatenate([table.both_ways(name) for table in tables]) for name in _TRAFFIC]
        counts = np.nan_to_num(rows).T.reshape(*shape, -1)
    else:
        counts = _estimated(report.ue, layout)
    energy_j = report.cell["energy_j"] if "energy_j" in report.cell else [np.nan] * (shape[0] - 1)
    used = counts[..., -1] + 1e-9
    counts[..., -1] = (
        used / used.sum(axis=1, keepdims=True) * np.append(energy_j, sum(energy_j))[:, None]
    )
    counts = np.concatenate([counts, _downlink(report.flow, shape)], axis=-1)
    return np.asarray(counts / report.period_s)


def rates_until(play: Play, end_s: float) -> Column:
    """Run a loop on a twin up to a time, and return the rates of that stretch."""
    whole, counted = Window(), {level: READ[level] for level in READ if level != "ue"}
    for report in play.steps(end_s):
        whole.add(report.only(counted))
        play.ric.take_actions()
    return rates_of(whole.take(), play.twin.layout)


def _downlink(flow: Table, shape: tuple[int, int]) -> Column:
    """Return the bytes of downlink flows, and their time with data, which a gNB does not tell."""
    if "busy_s" not in flow:
        return np.full((*shape, 2), np.nan)
    counts, cells, slices = np.zeros((*shape, 2)), flow["cell_index"], flow["slice_index"]
    values = np.column_stack([flow["delivered_bytes"], flow["busy_s"]]) * ~flow["uplink"][:, None]
    np.add.at(counts, (cells[cells >= 0], slices[cells >= 0]), values[cells >= 0])
    np.add.at(counts[-1], slices, values)
    return counts


def _estimated(ue: Table, layout: Layout) -> Column:
    """From what a gNB tells of each UE: bytes stand for packets, shared evenly among its slices."""
    counts = np.zeros((len(layout.cells) + 1, len(layout.slices), len(_TRAFFIC)))
    cells = ue["cell_index"]  # first, so that a report with no UEs raises `MissingMetric`
    for uplink in {flow.uplink for flow in layout.flows}:
        flows = [flow for flow in layout.flows if flow.uplink == uplink]
        ues = np.array([layout.ue_index[flow.ue] for flow in flows])
        slices = np.array([layout.slice_index[flow.slice] for flow in flows])
        sent, delay_ms, loss_percent, prbs = (
            np.nan_to_num(ue.by_direction(name)[int(uplink), ues]) for name in _OF_UES
        )
        lost = sent * loss_percent / np.maximum(100 - loss_percent, 1)
        late = sent * (delay_ms > [layout.slices[s].deadline_ms or np.inf for s in slices])
        values = [sent + lost, sent, sent, lost, sent - late, late + lost, sent * delay_ms, prbs]
        shares = (np.array(values) / np.bincount(ues)[ues]).T
        served = cells[ues] >= 0
        np.add.at(counts, (cells[ues][served], slices[served]), shares[served])
        np.add.at(counts[-1], slices, shares)
    return counts


def kpi_of(
    rates: Column, layout: Layout, key: str, slice_id: str | None = None, cell: str | None = None
) -> Column:
    """Return one of a run's KPIs, `offered_mbps` or `UE_THROUGHPUT`, by default of the network."""
    scope = rates[..., layout.cell_index[cell] if cell else -1, :, :]
    sums = scope[..., layout.slice_index[slice_id], :] if slice_id else scope.sum(axis=-2)
    table = Table.of((), 1.0, dict(zip(COUNTERS, sums.reshape(-1, len(COUNTERS)).T, strict=True)))
    if key == "energy_efficiency_mbit_per_j":
        return ratio(table["throughput_mbps"], table["power_w"]).reshape(sums.shape[:-1])
    if key == UE_THROUGHPUT:
        mbit = 8e-6 * table["downlink_bytes"]
        return ratio(mbit, table["downlink_busy_s"]).reshape(sums.shape[:-1])
    return table[key].reshape(sums.shape[:-1])


def weighed(rates: Column, weights: Column) -> Column:
    """Return the mean over windows, which are the axis before the cells."""
    rows = np.flatnonzero(weights)
    return np.asarray(np.einsum("...wcsk,w->...csk", rates[..., rows, :, :, :], weights[rows]))
