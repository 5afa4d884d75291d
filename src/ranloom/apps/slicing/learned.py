"""Slice quotas as a task to learn, from only what a real gNB reports."""

import numpy as np
from gymnasium.spaces import Box

from ranloom.network.control import Control, Quota
from ranloom.network.metrics import UPLINK_PREFIX
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = ("prb_share", "efficiency", "delay", "loss", "quota", "deadline", "cell_use")
DROPPED_WEIGHT = 0.25
# PRBs that each carry this much have an efficiency of 0.5.
USUAL_PRB_MBPS = 2.0
TINY = 1e-9


class LearnedSlicing(LearnedApp):
    """An agent for each slice of each cell picks its minimum quota: −1 is 0% and 1 is 100%.

    Minimums that add up to over 100% are scaled down. PRBs that a slice leaves go to the others.
    """

    name = "slicing.ppo"
    scenario = "testbed"
    period_s = 0.1
    agent_per = "cell_slice"
    reads = (
        *("ue.cell_index", "ue.prb_used", "ue.throughput_mbps", "ue.delay_ms"),
        *("ue.packet_loss_percent", "cell.prb_available"),
    )
    writes = ("quota",)
    features = FEATURES
    observation_space = Box(0.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Box(-1.0, 1.0, (1,), np.float32)

    def start(self) -> None:
        layout = self.layout
        self._shape = len(layout.cells), len(layout.slices)
        self._targets = [(cell, name) for cell in layout.cell_index for name in layout.slice_index]
        self._deadline_ms = np.array([entry.deadline_ms or 300.0 for entry in layout.slices])
        self._quota = np.tile(
            [s.quota.min_percent / 100 for s in layout.slices], (self._shape[0], 1)
        )
        self._by_slice = self.profile.offers("cell_slice.prb_used")
        self._cells = np.arange(len(layout.cells))[:, None]
        # By direction, the part of each UE's traffic that counts for each slice.
        self._shares: dict[str, Rows] = {}
        for flow in layout.flows:
            prefix = UPLINK_PREFIX * flow.uplink
            if prefix not in self._shares:
                self._shares[prefix] = np.zeros((len(layout.ues), len(layout.slices)))
            self._shares[prefix][layout.ue_index[flow.ue], layout.slice_index[flow.slice]] = 1
        for shares in self._shares.values():
            shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1)

    def observe(self, report: Report) -> Rows:
        sums = sum(self._sums(report, prefix) for prefix in self._shares)
        prbs, mbps, delay_sum, loss_sum = np.asarray(sums)
        available = sum(report.cell[prefix + "prb_available"] for prefix in self._shares)
        rows = np.empty((*self._shape, len(FEATURES)))
        rows[..., 0] = prbs / (np.asarray(available)[:, None] + TINY)
        rows[..., 1] = mbps / (mbps + USUAL_PRB_MBPS * prbs + TINY)
        # 0.5 at the deadline, and sensitive well before it.
        lateness = np.sqrt(delay_sum / (mbps * self._deadline_ms + TINY))
        rows[..., 2] = lateness / (1 + lateness)
        rows[..., 3] = loss_sum / (100 * prbs + TINY)
        rows[..., 4] = self._quota
        rows[..., 5] = np.log10(self._deadline_ms) / 3
        rows[..., 6] = rows[..., 0].sum(axis=1, keepdims=True)
        return rows.reshape(-1, len(FEATURES))

    def _sums(self, report: Report, prefix: str) -> Rows:
        """Return PRBs, rate, delay × rate and loss × PRBs of one direction, as [4, cell, slice]."""
        table = report.cell_slice if self._by_slice else report.ue
        names = ("prb_used", "throughput_mbps", "delay_ms", "packet_loss_percent")
        values = np.fmax([table[prefix + name] for name in names], 0.0)  # fmax turns NaN into 0
        values[2:] *= values[1::-1]
        if self._by_slice:
            return np.asarray(values.reshape(len(names), *self._shape))
        serves = table["cell_index"] == self._cells
        return np.asarray((values[:, None, :] * serves) @ self._shares[prefix])

    def act(self, actions: Rows, report: Report) -> Control:
        asked = (actions.reshape(self._shape).astype(np.float64) + 1) / 2
        self._quota = asked / np.maximum(asked.sum(axis=1, keepdims=True), 1)
        percents = (100 * self._quota).ravel().tolist()
        return Control(quota=dict(zip(self._targets, map(Quota, percents), strict=True)))

    def reward(self, truth: Report) -> Terms:
        def counted(metric: str) -> Rows:
            total = sum(truth.cell_slice[prefix + metric] for prefix in self._shares)
            return np.asarray(total).reshape(self._shape)

        missed, dropped = counted("missed_packets"), counted("dropped_bytes")
        due = (missed + counted("on_time_packets")).sum(axis=0)
        ended = (dropped + counted("delivered_bytes")).sum()
        return {
            # Slices count equally, however many packets each has.
            "missed": (missed / (-len(due) * np.maximum(due, 1))).ravel(),
            "dropped": dropped.ravel() * (-DROPPED_WEIGHT / max(ended, 1)),
        }
