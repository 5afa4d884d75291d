"""Turns what slices ask for into quotas that fit, and into a split of each cell's bandwidth."""

import math

import numpy as np

from ranloom.apps.slicing.usage import Usage
from ranloom.network.control import Control, Quota
from ranloom.network.layout import CellInfo, Layout
from ranloom.network.metrics import Column
from ranloom.network.ran import Profile
from ranloom.radio.numerology import prb_width_mhz

# What a slice keeps of what it asks for, however hard more urgent ones press.
KEPT_PERCENT = 10
# A bandwidth part is lost to the other while it is idle, so it gets less headroom than a quota.
PART_HEADROOM = 1.5
USABLE = 0.85  # of a channel, at least, after its edges and the guard between parts


class Quotas:
    """Grants minimum quotas, most urgent slice first. None falls under the operator's own."""

    def __init__(self, layout: Layout, profile: Profile, usage: Usage) -> None:
        self._layout, self._usage = layout, usage
        self._may_split = "bandwidth_split" in profile.knobs
        self._floors = np.array([entry.quota.min_percent for entry in layout.slices])
        self._splits: dict[str, float] = {}
        self.least_percent = np.full(usage.recent.shape, np.nan)

    def control(self, asked_percent: Column) -> Control:
        """Return the settings that change, for the minimums asked for as [cell, slice]."""
        least = self._share_out(asked_percent)
        changed, self.least_percent = (least != self.least_percent).any(axis=1), least
        quotas, splits = {}, {}
        for c, cell in enumerate(self._layout.cells):
            if len(cell.parts) > 1 and self._may_split:
                split = self._split(cell, self._usage.recent[c])
                if split != self._splits.get(cell.id):
                    splits[cell.id] = self._splits[cell.id] = split
            # A cell's quotas go together, so that its minimums fit at every moment.
            if changed[c] and _shares_a_part(cell):
                for entry, percent in zip(self._layout.slices, least[c].tolist(), strict=True):
                    _, most, dedicated = entry.quota
                    quotas[cell.id, entry.id] = Quota(min(percent, most), most, dedicated)
        return Control(quota=quotas, bandwidth_split=splits, reason="PRB use by slice has changed")

    def _share_out(self, asked: Column) -> Column:
        kept = np.minimum(asked, min(KEPT_PERCENT, (100 - self._floors.sum()) / len(self._floors)))
        least = np.maximum(kept, self._floors)
        for s in np.argsort(self._usage.deadline_s, kind="stable"):
            least[:, s] += (asked[:, s] - least[:, s]).clip(0, 100 - least.sum(axis=1))
        return np.asarray(least)

    def _split(self, cell: CellInfo, use: Column) -> float:
        """Return the first part's share. The more urgent part gets whole PRBs to fit its need."""
        rows = [[self._layout.slice_index[name] for name in part.slices] for part in cell.parts]
        urgent = int(np.argmin([self._usage.deadline_s[r].min(initial=math.inf) for r in rows]))
        steps = [prb_width_mhz(part.scs_khz) / (cell.bandwidth_mhz or 1) for part in cell.parts]
        need = [use[r].sum() for r in rows]
        # Under overload the urgent part stops at half, unless the other has no use for it.
        most = min(max(0.5, 1 - need[1 - urgent] * PART_HEADROOM), USABLE - steps[1 - urgent])
        prbs = max(
            min(math.ceil(need[urgent] * PART_HEADROOM / steps[urgent]), int(most / steps[urgent])),
            1,
        )
        share = prbs * steps[urgent] + 1e-6
        return round(share if urgent == 0 else max(USABLE - share, steps[0]), 7)


def _shares_a_part(cell: CellInfo) -> bool:
    return len(cell.parts) < 2 or any(len(part.slices) > 1 for part in cell.parts)
