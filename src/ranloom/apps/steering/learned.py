"""Traffic steering between a UE's two connections as a task to learn."""

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.terms import log_rate, missed_shares, prb_use
from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = (
    *("first_connected", "second_connected", "first_sinr", "second_sinr"),
    *("first_prb_use", "second_prb_use", "offered", "waiting", "deadline", "second_share"),
)
# By action, the share of new packets for the second connection.
SECOND_SHARES = (0.0, 0.5, 1.0)
LOW_SINR_DB, SINR_RANGE_DB = -10.0, 50.0
DELAY_WEIGHT = 0.1


class LearnedSteering(LearnedApp):
    """An agent for each UE sends its data on the first connection (0), both (1) or the second (2).

    A choice takes effect once the UE has both connections.
    """

    name = "steering.ppo"
    period_s = 0.1
    agent_per = "ue"
    reads = (
        *("link.connected", "link.cell_index", "link.sinr_db", "cell.prb_use_percent"),
        *("ue.active", "flow.offered_mbps", "flow.head_delay_ms"),
    )
    writes = ("split",)
    features = FEATURES
    observation_space = Box(0.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(len(SECOND_SHARES))

    def start(self) -> None:
        layout = self.layout
        if len(layout.connections) < 2:
            raise InputError("steering needs a network whose UEs have two connections")
        self._flows: list[list[str]] = [[] for _ in layout.ues]
        self._owner = np.array([layout.ue_index[flow.ue] for flow in layout.flows])
        for flow, ue in zip(layout.flows, self._owner, strict=True):
            self._flows[ue].append(flow.id)
        deadlines_ms = {entry.id: entry.deadline_ms or 300.0 for entry in layout.slices}
        self._deadline_ms = np.array([deadlines_ms[flow.slice] for flow in layout.flows])
        self._tightest_ms = np.full(len(layout.ues), np.inf)
        np.minimum.at(self._tightest_ms, self._owner, self._deadline_ms)
        self._told = np.zeros(len(layout.ues), dtype=np.int64)

    def _links(self, report: Report, metric: str) -> Rows:
        """Return [UE, 2]: a UE's connections come first among its links."""
        return report.link[metric].reshape(len(self._flows), -1)[:, :2]

    def _by_ue(self, values: Rows) -> Rows:
        return np.bincount(self._owner, values, len(self._flows))

    def observe(self, report: Report) -> Rows:
        connected = self._links(report, "connected")
        sinr = np.fmax(self._links(report, "sinr_db") - LOW_SINR_DB, 0.0) / SINR_RANGE_DB
        waiting = self._by_ue(report.flow["head_delay_ms"] / self._deadline_ms)
        columns = (
            connected,
            connected * sinr,
            connected * prb_use(report.cell)[self._links(report, "cell_index")],
            log_rate(self._by_ue(report.flow["offered_mbps"])),
            waiting / (1 + waiting),
            np.log10(self._tightest_ms) / 3,
            np.take(SECOND_SHARES, self._told),
        )
        return np.column_stack(columns)

    def act(self, actions: Rows, report: Report) -> Control:
        able = self.present & self._links(report, "connected").all(axis=1)
        changed = np.flatnonzero(able & (actions != self._told))
        self._told[changed] = actions[changed]
        cells = self.layout.cells
        split: dict[str, dict[str, float] | None] = {}
        pairs = self._links(report, "cell_index")[changed].tolist()
        for ue, (first, second) in zip(changed.tolist(), pairs, strict=True):
            share = SECOND_SHARES[actions[ue]]
            shares = {cells[first].id: 1 - share, cells[second].id: share} if share else None
            split.update(dict.fromkeys(self._flows[ue], shares))
        return Control(split=split)

    def reward(self, truth: Report) -> Terms:
        lateness = np.minimum(np.fmax(truth.flow["delay_ms"], 0.0) / self._deadline_ms, 1)
        return {
            "missed": -self._by_ue(missed_shares(truth.flow, len(self.layout.slices))),
            "delay": self._by_ue(lateness) * (-DELAY_WEIGHT / len(lateness)),
        }
