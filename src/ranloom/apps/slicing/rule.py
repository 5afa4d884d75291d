"""Slicing by rule: slices with tight deadlines get the room that their bursts need."""

import math

import numpy as np

from ranloom.network.control import Control, Quota
from ranloom.network.layout import CellInfo
from ranloom.network.metrics import Column, ratio
from ranloom.network.report import Report
from ranloom.radio.numerology import prb_width_mhz
from ranloom.ric.app import App

MEMORY_S = 1.0
STEP_PERCENT = 5
# A minimum quota costs nothing while it is idle, so it can be a multiple of the mean use.
HEADROOM_RANGE = (2.0, 12.0)
# A slice is hurried when its mean delay is over this share of its deadline.
HURRIED = 0.25
# What a slice keeps of its recent use, however hard more urgent ones press.
KEPT_PERCENT = 10
# A bandwidth part is lost to the other while it is idle, so it gets less headroom.
PART_HEADROOM = 1.5
USABLE = 0.85  # of a channel, at least, after its edges and the guard between parts


class Slicing(App):
    """Sets each cell's minimum quotas, most urgent slice first, and splits its bandwidth parts.

    It needs only per-UE PRB use, which a real gNB reports, and the layout's map of UEs to slices.
    """

    name = "slicing"
    period_s = 0.2
    reads = ("ue.prb_used", "ue.cell_index", "cell.prb_available")
    writes = ("quota",)
    may_write = ("bandwidth_split",)

    def start(self) -> None:
        layout = self.layout
        shape = len(layout.cells), len(layout.slices)
        self._deadlines_ms = np.array([entry.deadline_ms or math.inf for entry in layout.slices])
        self._member = np.zeros((len(layout.ues), shape[1]))
        for flow in layout.flows:
            self._member[layout.ue_index[flow.ue], layout.slice_index[flow.slice]] = 1.0
        self._floors = np.array([entry.quota.min_percent for entry in layout.slices])
        self._use_percent, self._headroom = np.zeros(shape), np.full(shape, HEADROOM_RANGE[1] / 2)
        self._wanted, self._sent = np.zeros(shape), np.full(shape, np.nan)
        self._splits: dict[str, float] = {}

    def step(self, report: Report) -> Control | None:
        if not self.layout.slices:
            return None
        used, delay_ms = self._measure(report)
        use_percent = np.nan_to_num(100 * ratio(used, report.cell["prb_available"][:, None]))
        self._use_percent += (use_percent - self._use_percent) * min(report.period_s / MEMORY_S, 1)
        hurried = delay_ms > HURRIED * self._deadlines_ms
        self._headroom = np.clip(self._headroom * np.where(hurried, 1.5, 0.98), *HEADROOM_RANGE)
        least = self._share_out(np.maximum(self._use_percent, use_percent))
        quotas, splits = {}, {}
        for c, cell in enumerate(self.layout.cells):
            if len(cell.parts) > 1 and "bandwidth_split" in self.profile.knobs:
                split = self._split(cell, self._use_percent[c])
                if split != self._splits.get(cell.id):
                    splits[cell.id] = self._splits[cell.id] = split
            # A cell's quotas go together, so that its minimums fit at every moment.
            if np.any(least[c] != self._sent[c]) and self._shares_a_part(cell):
                for entry, percent in zip(self.layout.slices, least[c].tolist(), strict=True):
                    quota: Quota = entry.quota._replace(
                        min_percent=min(percent, entry.quota.max_percent)
                    )
                    quotas[cell.id, entry.id] = quota
        self._sent = least
        return Control(quota=quotas, bandwidth_split=splits, reason="PRB use by slice has changed")

    def _shares_a_part(self, cell: CellInfo) -> bool:
        return len(cell.parts) < 2 or any(len(part.slices) > 1 for part in cell.parts)

    def _measure(self, report: Report) -> tuple[Column, Column]:
        """Return PRBs used and delay [cell, slice], from UEs where slices are not reported."""
        shape = self._use_percent.shape
        if "prb_used" in report.cell_slice and "delay_ms" in report.cell_slice:
            return report.cell_slice["prb_used"].reshape(shape), report.cell_slice[
                "delay_ms"
            ].reshape(shape)
        ue = report.ue
        served = ue["cell_index"] >= 0
        cells, member = ue["cell_index"][served], self._member[served]
        shares = member / np.maximum(member.sum(axis=1, keepdims=True), 1)
        used, delay_ms = np.zeros(shape), np.zeros(shape)
        np.add.at(used, cells, np.nan_to_num(ue["prb_used"][served])[:, None] * shares)
        if "delay_ms" in ue:
            np.fmax.at(delay_ms, cells, ue["delay_ms"][served][:, None] * member)
        return used, delay_ms

    def _share_out(self, use_percent: Column) -> Column:
        """Return minimum quotas [cell, slice]. None falls under the operator's own."""
        wanted = np.ceil(use_percent * self._headroom / STEP_PERCENT - 0.02) * STEP_PERCENT
        # One step down is noise.
        wanted = self._wanted = np.where(
            wanted == self._wanted - STEP_PERCENT, self._wanted, wanted
        )
        kept = np.minimum(wanted, min(KEPT_PERCENT, (100 - self._floors.sum()) / len(self._floors)))
        least = np.maximum(kept, self._floors)
        # The most patient slice needs no more: it takes whatever the others leave in each slot.
        for s in np.argsort(self._deadlines_ms, kind="stable"):
            if self._deadlines_ms[s] == self._deadlines_ms.max() > self._deadlines_ms.min():
                break
            least[:, s] += np.clip(wanted[:, s] - least[:, s], 0, 100 - least.sum(axis=1))
        return np.asarray(least)

    def _split(self, cell: CellInfo, use_percent: Column) -> float:
        """Return the first part's share. The more urgent part gets whole PRBs to fit its need."""
        rows = [[self.layout.slice_index[name] for name in part.slices] for part in cell.parts]
        urgent = int(np.argmin([self._deadlines_ms[r].min(initial=math.inf) for r in rows]))
        steps = [prb_width_mhz(part.scs_khz) / (cell.bandwidth_mhz or 1) for part in cell.parts]
        need = [use_percent[r].sum() / 100 for r in rows]
        # Under overload the urgent part stops at half, unless the other has no use for it.
        most = min(max(0.5, 1 - need[1 - urgent] * PART_HEADROOM), USABLE - steps[1 - urgent])
        prbs = max(
            min(math.ceil(need[urgent] * PART_HEADROOM / steps[urgent]), int(most / steps[urgent])),
            1,
        )
        share = prbs * steps[urgent] + 1e-6
        return round(share if urgent == 0 else max(USABLE - share, steps[0]), 7)
