"""Cell sleeping as a task to learn."""

from collections.abc import Sequence

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.terms import log_rate, missed_shares, prb_use
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = (
    *("asleep", "prb_use", "ues", "offered", "offered_when_awake", "frequency"),
    *("busiest_prb_use", "share_asleep", "network_offered", "network_missed"),
)
# One point of missed deadlines costs as much as a tenth of the network's idle power.
MISSED_WEIGHT = 10.0


class LearnedSleep(LearnedApp):
    """An agent for each cell that may sleep: 0 is awake and 1 is asleep."""

    name = "sleep.ppo"
    period_s = 0.5
    agent_per = "cell"
    reads = (
        *("cell.asleep", "cell.prb_use_percent", "cell.ues", "cell.offered_mbps"),
        *("flow.missed_packets", "flow.on_time_packets", "flow.slice_index"),
    )
    writes = ("sleep",)
    features = FEATURES
    observation_space = Box(0.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(2)

    @property
    def agents(self) -> Sequence[str]:
        return tuple(cell.id for cell in self.layout.cells if cell.may_sleep)

    def start(self) -> None:
        cells = self.layout.cells
        self._own = np.array([cell.may_sleep for cell in cells])
        self._ids = self.agents
        self._told = np.zeros(len(self._ids), dtype=np.int64)
        self._frequency_ghz = np.array([cell.frequency_ghz or 0.0 for cell in cells])[self._own]
        self._last_awake_mbps = np.zeros(len(self._ids))
        self._idle_w = sum(cell.idle_w or 0.0 for cell in cells) or 1.0

    def observe(self, report: Report) -> Rows:
        cell, own = report.cell, self._own
        asleep, use, offered_mbps = cell["asleep"][own], prb_use(cell), cell["offered_mbps"]
        # A sleeping cell is offered nothing, so its last traffic is the best guess of its worth.
        self._last_awake_mbps = np.where(asleep, self._last_awake_mbps, offered_mbps[own])
        columns = (
            asleep,
            use[own],
            cell["ues"][own] / len(self.layout.ues),
            log_rate(offered_mbps[own]),
            log_rate(self._last_awake_mbps),
            np.log10(1 + self._frequency_ghz) / 2,
            use.max(),
            asleep.mean(),
            log_rate(offered_mbps.sum()),
            np.sqrt(missed_shares(report.flow, len(self.layout.slices)).sum()),
        )
        return np.stack(np.broadcast_arrays(*columns), axis=1)

    def act(self, actions: Rows, report: Report) -> Control:
        changed, self._told = np.flatnonzero(actions != self._told).tolist(), actions
        return Control(sleep={self._ids[row]: bool(actions[row]) for row in changed})

    def reward(self, truth: Report) -> Terms:
        cost = truth.cell["power_w"] / self._idle_w
        return {
            "power": -cost[self._own],
            "coverage_power": -cost[~self._own].sum(),
            "missed": -MISSED_WEIGHT * missed_shares(truth.flow, len(self.layout.slices)).sum(),
        }
