"""Measures a running network against one target of a TS 28.312 intent."""

import math

import numpy as np

from ranloom.intents.rates import READ, kpi_of, rates_of
from ranloom.network.goal import Goal
from ranloom.network.layout import Layout
from ranloom.network.merging import Window
from ranloom.network.metrics import ratio
from ranloom.network.report import Report

_READ = READ | {"ue": READ["ue"] | {"throughput_mbps"}}


class Observation:
    """`value` is that of the last whole period, and until there is one, of the time so far."""

    def __init__(self, goal: Goal, layout: Layout, period_s: float) -> None:
        self.goal, self._layout, self._period_s = goal, layout, period_s
        self._window, self._seen_s = Window(), 0.0
        self._whole: Report | None = None

    def add(self, report: Report) -> None:
        """Take the next report."""
        self._window.add(report.only(_READ))
        self._seen_s += report.period_s
        if self._seen_s >= self._period_s:
            self._whole, self._seen_s = self._window.take(), 0.0

    @property
    def value(self) -> float | None:
        """The goal's metric in its unit; None where the network does not tell."""
        if (report := self._whole or (self._window.peek() if self._window else None)) is None:
            return None
        goal, layout = self.goal, self._layout
        if goal.per_ue and "busy_s" not in report.flow:
            value = _reported_by_ues_mbps(report, layout, goal)
        else:
            value = float(kpi_of(rates_of(report, layout), layout, goal.kpi, goal.slice, goal.cell))
        return value if math.isfinite(value) else None


def _reported_by_ues_mbps(report: Report, layout: Layout, goal: Goal) -> float:
    """Return the mean `DRB.UEThpDl` of the UEs in a goal's scope that had data."""
    members = {flow.ue for flow in layout.flows if goal.slice in (None, flow.slice)}
    within = np.array([ue in members for ue in layout.ues])
    if goal.cell:
        within &= report.ue["cell_index"] == layout.cell_index[goal.cell]
    reported = report.ue.by_direction("throughput_mbps")[0, within]
    return float(ratio(np.nansum(reported), np.sum(reported > 0)))
