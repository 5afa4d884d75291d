"""Follows each slice's missed deadlines, and says when they jump with no rise in demand."""

from collections import deque

import numpy as np

from ranloom.network.layout import Layout
from ranloom.network.metrics import Column, ratio
from ranloom.network.ran import Profile
from ranloom.network.report import Report

COLLAPSE_SHARE = 0.3  # more of a slice's packets missed than before
RECENT_S, BEFORE_S, KEPT_S = 0.4, 1.0, 4.0
LEAST_DUE = 20  # packets; fewer say nothing
EXPLAINING_RISE = 1.25  # demand that has risen by this factor explains a collapse in a full cell
FULL_PERCENT = 90.0

_MISSED, _DUE, _DEMAND_BYTES, _SECONDS = range(4)


class Health:
    """Where a network counts no deadlines, as over E2, it estimates them from each UE's figures."""

    def __init__(self, layout: Layout, profile: Profile) -> None:
        self._names = list(layout.slice_index)
        self._counts = profile.offers("flow.missed_packets")
        self._estimates = all(profile.offers(f"ue.{m}") for m in ("delay_ms", "delivered_bytes"))
        flows, deadlines_ms = layout.flows, {s.id: s.deadline_ms for s in layout.slices}
        self._slice = np.array([layout.slice_index[flow.slice] for flow in flows], int)
        self._ue = np.array([layout.ue_index[flow.ue] for flow in flows], int)
        self._uplink = np.array([flow.uplink for flow in flows], bool)
        # A UE's figures mix its slices, so only the most patient one's deadline is surely missed.
        patience_ms = np.zeros(len(layout.ues))
        np.maximum.at(patience_ms, self._ue, [deadlines_ms[f.slice] or np.inf for f in flows])
        self._deadline_ms = patience_ms[self._ue]
        self._open = np.zeros((4, len(flows)))
        self._periods: deque[tuple[float, Column]] = deque()
        self._cells = layout.cell_index
        self._urgency = -np.array([entry.deadline_ms or np.inf for entry in layout.slices])
        self._collapsed, self._shares = 0, (np.zeros(0), np.zeros(0))

    def see(self, report: Report) -> None:
        """Add a report to the open period."""
        self._open[_SECONDS] += report.period_s
        self._report = report
        if self._counts:
            flow = report.flow
            self._open[_MISSED] += flow["missed_packets"]
            self._open[_DUE] += flow["missed_packets"] + flow["on_time_packets"]
            self._open[_DEMAND_BYTES] += flow["offered_bytes"]
        elif self._estimates:
            lost = self._by_flow(report, "packet_loss_percent") / 100
            late = self._by_flow(report, "delay_ms") > self._deadline_ms
            delivered_bytes = self._by_flow(report, "delivered_bytes")
            due = ((delivered_bytes > 0) | (lost > 0)) * report.period_s * LEAST_DUE / RECENT_S * 2
            self._open[:_SECONDS] += [due * np.maximum(late, lost), due, delivered_bytes]

    def _by_flow(self, report: Report, metric: str) -> Column:
        values = np.fmax(report.ue.by_direction(metric), 0.0)
        return np.asarray(values[self._uplink.astype(int), self._ue])

    def close(self, time_s: float) -> None:
        """End the open period."""
        sums = np.array([np.bincount(self._slice, row, len(self._names)) for row in self._open])
        sums[_SECONDS] = self._open[_SECONDS].max(initial=0)
        self._periods.append((time_s, sums))
        self._open[:] = 0
        while self._periods[0][0] < time_s - KEPT_S:
            self._periods.popleft()

    def collapse(self, since_s: float) -> str:
        """Return, in words, a collapse from how things stood just before this time; or nothing."""
        now_s = self._periods[-1][0]
        if now_s - since_s < RECENT_S - 1e-9:
            return ""
        after = self._sum(now_s - RECENT_S, now_s)
        if not (after[_MISSED] >= COLLAPSE_SHARE * LEAST_DUE).any():
            return ""
        before = self._sum(since_s - BEFORE_S, since_s)
        was, now = _missed_shares(before), _missed_shares(after)
        if (now - was).max() < COLLAPSE_SHARE:
            return ""
        was_rate, now_rate = (ratio(s[_DEMAND_BYTES], s[_SECONDS]) for s in (before, after))
        risen = (now_rate > EXPLAINING_RISE * was_rate) | (
            now_rate.sum() > EXPLAINING_RISE * was_rate.sum()
        )
        jump = np.where(risen & self._full().any(), 0.0, now - was)
        if jump.max() < COLLAPSE_SHARE:
            return ""
        worst = int(np.lexsort((jump, self._urgency, jump >= COLLAPSE_SHARE))[-1])
        self._collapsed, self._shares = worst, (was, now)
        return (
            f"the SLA of slice '{self._names[worst]}' fell from {1 - was[worst]:.0%} "
            f"to {1 - now[worst]:.0%}"
        )

    def must_pay(self, cell: str, full_percent: float = FULL_PERCENT) -> bool:
        """Say whether this cell is full, and a slice is more urgent than the one that collapsed."""
        outranked = self._urgency[self._collapsed] < self._urgency.max()
        return bool(outranked and self._full(full_percent)[self._cells[cell]])

    def _full(self, full_percent: float = FULL_PERCENT) -> Column:
        use_percent = self._report.cell.by_direction("prb_use_percent")
        return np.asarray((use_percent >= full_percent).any(axis=0))

    def recovered(self) -> bool:
        """Say whether the slices together are at least half way back from the last collapse."""
        was, worst = self._shares
        return bool(self._recent().sum() <= (was.sum() + worst.sum()) / 2)

    def worsened(self) -> bool:
        """Say whether another slice has collapsed since."""
        rise = np.delete(self._recent() - self._shares[1], self._collapsed)
        return bool((rise >= COLLAPSE_SHARE).any())

    def _recent(self) -> Column:
        now_s = self._periods[-1][0]
        return _missed_shares(self._sum(now_s - RECENT_S, now_s))

    def _sum(self, from_s: float, to_s: float) -> Column:
        inside = (sums for end_s, sums in self._periods if from_s + 1e-9 < end_s <= to_s + 1e-9)
        return sum(inside, np.zeros((4, len(self._names))))


def _missed_shares(sums: Column) -> Column:
    return np.asarray(sums[_MISSED] / np.maximum(sums[_DUE], LEAST_DUE))
