"""A report as the plain figures that an operator watches, whatever the network's profile."""

import math
from typing import Any

import numpy as np

from ranloom.charts.figures import spread
from ranloom.experiments.kpis import SCORED, Kpis, score
from ranloom.network.layout import Layout
from ranloom.network.metrics import METRICS, UPLINK_PREFIX, Column, ratio
from ranloom.network.report import Report, Table

MOST_UES = 1500  # in a snapshot; they are for the map

_RATES, _MEANS = ("offered_mbps", "throughput_mbps"), ("delay_ms", "packet_loss_percent")
_OF_CELLS = ("power_w", "ues", "asleep", "asleep_s")
_OF_UES = ("x_m", "y_m", "sinr_db")


def _with_inputs(*names: str) -> set[str]:
    known = [p + name for name in names for p in ("", UPLINK_PREFIX) if p + name in METRICS]
    return {source for name in known for source in (name, *METRICS[name].inputs)}


def read_of(report: Report) -> Report:
    """Return all of a report that `snapshot` reads: counters, where they can merge exactly."""
    traffic = _with_inputs(*_RATES, *_MEANS)
    wanted = {
        "cell": traffic | _with_inputs("prb_use_percent", *_OF_CELLS),
        "slice": traffic,
        "ue": traffic | {"active", "cell_index", *_OF_UES},
        "flow": set[str](),
    }
    return report.only(
        {
            level: (names | set(SCORED.get(level, ()))) & set(report.table(level).stored)
            for level, names in wanted.items()
        }
    )


def snapshot(report: Report, layout: Layout) -> dict[str, Any]:
    """Return `kpi`, `slices`, `cells` and `ues`, both ways. What is not reported is None."""
    scored = all(name in report.table(level) for level in SCORED for name in SCORED[level])
    kpi, slices = _scored(report, layout) if scored else _summed(report, layout)
    cell, ue = report.cell, report.ue
    cells = _traffic(cell) | {name: _column(cell, name) for name in _OF_CELLS}
    cells["prb_use_percent"] = np.fmax(*cell.by_direction("prb_use_percent"))
    active = np.flatnonzero(ue.active)
    shown = active[spread(len(active), MOST_UES)]
    ues = {name: _column(ue, name)[shown] for name in _OF_UES}
    ues["throughput_mbps"] = _traffic(ue)["throughput_mbps"][shown]
    serving = np.nan_to_num(_column(ue, "cell_index")[shown], nan=-1).astype(int)
    names = [*layout.cell_index, None]  # index -1 is no cell
    return {
        "time_s": report.time_s,
        "period_s": round(report.period_s, 9),
        "kpi": kpi | {"ues": len(active) if len(ue) else _total(cells["ues"])},
        "slices": slices,
        "cells": dict(zip(cell.ids, _rows(cells), strict=True)),
        "ues": {
            ue.ids[row]: figures | {"cell": names[index]}
            for row, index, figures in zip(shown, serving, _rows(ues), strict=True)
        },
    }


def _scored(report: Report, layout: Layout) -> tuple[Kpis, dict[str, Kpis]]:
    found = score(report, layout)
    offered_mbps = found.offered_mbps
    slices = {
        name: kpis | {"offered_mbps": offered_mbps[name]} for name, kpis in found.slices.items()
    }
    return found.kpi | {"offered_mbps": sum(offered_mbps.values())}, slices


def _summed(report: Report, layout: Layout) -> tuple[Kpis, dict[str, Kpis]]:
    """Without slices' own figures, a UE's count evenly for the slices that it is mapped to."""
    whole = report.cell if "throughput_mbps" in report.cell else report.ue
    (kpi,) = _pooled(_traffic(whole), np.ones((1, len(whole))))
    kpi["power_w"] = _total(_column(report.cell, "power_w"))
    if "throughput_mbps" in report.slice:
        return kpi, dict(zip(report.slice.ids, _rows(_traffic(report.slice)), strict=True))
    member = np.zeros((len(layout.slices), len(report.ue)))
    for flow in layout.flows if len(report.ue) else ():
        member[layout.slice_index[flow.slice], layout.ue_index[flow.ue]] = 1
    shares = member / np.maximum(member.sum(axis=0), 1)
    return kpi, dict(zip(layout.slice_index, _pooled(_traffic(report.ue), shares), strict=True))


def _pooled(traffic: dict[str, Column], shares: Column) -> list[Kpis]:
    """Return figures for groups of rows. `shares` is [group, row]."""
    columns = {}
    for name in _RATES:
        known = shares @ np.isfinite(traffic[name])
        columns[name] = np.where(known > 0, shares @ np.nan_to_num(traffic[name]), np.nan)
    for name in _MEANS:
        weights = np.nan_to_num(traffic["throughput_mbps"]) * np.isfinite(traffic[name])
        columns[name] = ratio(shares @ (weights * np.nan_to_num(traffic[name])), shares @ weights)
    return _rows(columns)


def _traffic(table: Table) -> dict[str, Column]:
    """Return rates added over both directions, and means weighed by each one's throughput."""
    columns = {name: table.both_ways(name) for name in _RATES}
    for name in _MEANS:
        values = table.by_direction(name)
        # The small weight keeps the loss of a row that delivered nothing.
        weights = (np.nan_to_num(table.by_direction("throughput_mbps")) + 1e-9) * ~np.isnan(values)
        columns[name] = ratio(np.nansum(values * weights, axis=0), weights.sum(axis=0))
    return columns


def _column(table: Table, name: str) -> Column:
    return table[name].astype(float) if name in table else np.full(len(table), np.nan)


def _total(values: Column) -> float | None:
    return float(np.nansum(values)) if np.isfinite(values).any() else None


def _rows(columns: dict[str, Column]) -> list[Kpis]:
    return [
        {name: v if math.isfinite(v) else None for name, v in zip(columns, row, strict=True)}
        for row in zip(*(column.tolist() for column in columns.values()), strict=True)
    ]
