"""Cell sleep by rule: a cell sleeps while the others can carry its UEs with room to spare."""

from typing import NamedTuple

import numpy as np

from ranloom.apps.capacity import READS, Capacity
from ranloom.network.control import Control
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.ric.app import App

SLEEP_LOAD = 0.4  # a cell sleeps if no other would then be pushed over this load
WAKE_LOAD = 0.6  # and wakes to relieve one that is over this
LEAST_RELIEF = 0.05  # the load over that which a woken cell must take away
LOOK_AHEAD = 8
STAY_AWAKE_S = 3.0


class _Forecast(NamedTuple):
    """The cells' loads if only some were awake, and how many UEs would have no cell."""

    load: Column
    stranded: int


class Sleep(App):
    """Puts a cell to sleep, or wakes some, each period. It never leaves a UE without a cell.

    A period before a cell sleeps it comes under the policy `drain`, so that faster apps can move
    traffic off it first.
    """

    name = "sleep"
    period_s = 0.5
    reads = READS
    writes = ("sleep",)

    def start(self) -> None:
        cells = self.layout.cells
        self._model = Capacity(self.layout)
        self._bias_db = np.array([cell.bias_db for cell in cells])
        self._saving_w = np.array([(cell.idle_w or 1) - (cell.sleep_w or 0) for cell in cells])
        self._load_w = np.array([(cell.full_load_w or 0) - (cell.idle_w or 0) for cell in cells])
        self._may_sleep = np.array([cell.may_sleep for cell in cells])
        self._asleep = np.zeros(len(cells), dtype=bool)
        self._awake_until_s = np.zeros(len(cells))
        self._draining: int | None = None

    def step(self, report: Report) -> list[Control | Policy]:
        model, ids = self._model, report.cell.ids
        model.update(report)
        self._demand_mbps = np.bincount(model.flow_ue, model.demand_mbps, len(self.layout.ues))
        # Cells that are off without our doing have failed.
        awake = ~report.cell["asleep"] & ~self._asleep
        draining, self._draining = self._draining, None
        decisions: list[Control | Policy] = (
            [] if draining is None else [Policy("drain", cell=ids[draining])]
        )
        woken = self._to_wake(awake)
        if woken:
            self._asleep[woken], self._awake_until_s[woken] = False, report.time_s + STAY_AWAKE_S
            reason = "a busy cell needs relief, or a UE needs coverage"
            return [*decisions, Control(sleep={ids[c]: False for c in woken}, reason=reason)]
        if draining is not None and self._saving_w_of(draining, awake, self._forecast(awake)) > 0:
            self._asleep[draining], awake[draining] = True, False
            decisions.append(
                Control(sleep={ids[draining]: True}, reason="other cells can carry its UEs")
            )
        now = self._forecast(awake)
        ready = np.flatnonzero(awake & self._may_sleep & (self._awake_until_s <= report.time_s))
        savings_w = [self._saving_w_of(c, awake, now) for c in ready.tolist()]
        if max(savings_w, default=0) > 0:
            self._draining = int(ready[np.argmax(savings_w)])
            decisions.append(Policy("drain", {"before": "sleep"}, cell=ids[self._draining]))
        return decisions

    def _forecast(self, awake: Column) -> _Forecast:
        """Put each UE where the network would: on its first working connection's best cell."""
        model = self._model
        first = model.allowed.argmax(axis=0)[model.cell]
        open_links: Column = (
            model.usable & awake[model.cell] & (model.allowed.sum(axis=0) > 0)[model.cell]
        )
        rank = np.where(
            open_links, model.rsrp_dbm + self._bias_db[model.cell] - 1000 * first, -np.inf
        )
        ues = np.flatnonzero(open_links.any(axis=1))
        links = rank[ues].argmax(axis=1)
        needs = self._demand_mbps[ues] / model.rate_mbps[ues, links]
        return _Forecast(
            np.bincount(model.cell[ues, links], needs, len(awake)), len(rank) - len(ues)
        )

    def _saving_w_of(self, c: int, awake: Column, now: _Forecast) -> float:
        """Return the power that a cell's sleep would save; 0 if it is not safe."""
        after = self._forecast(awake & (np.arange(len(awake)) != c))
        pushed = (after.load > now.load + 1e-3) & (after.load > SLEEP_LOAD)
        if after.stranded > now.stranded or pushed.any():
            return 0.0
        return float(self._saving_w[c] - self._load_w @ (after.load - now.load))

    def _to_wake(self, awake: Column) -> list[int]:
        """Return the sleeping cells that are needed, the most helpful first."""

        def strain(cells: Column) -> float:
            forecast = self._forecast(cells)
            return float(forecast.stranded + np.maximum(forecast.load - WAKE_LOAD, 0).sum())

        # One woken cell can draw more UEs than it can carry, where several together would help.
        order: list[int] = []
        awake, costs = awake.copy(), [strain(awake)]
        while costs[0] > 0 and len(order) - np.argmin(costs) < LOOK_AHEAD:
            sleeping = np.flatnonzero(self._asleep & ~awake)
            if not sleeping.size:
                break
            after = [strain(awake | (np.arange(len(awake)) == c)) for c in sleeping]
            order.append(int(sleeping[np.argmin(after)]))
            awake[order[-1]] = True
            costs.append(min(after) + LEAST_RELIEF * len(order))
        return order[: np.argmin(costs)]
