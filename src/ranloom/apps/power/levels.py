"""A power level for each group of each cell's resource blocks, and the settings that make it so."""

import math
from collections.abc import Container

import numpy as np

from ranloom.network.control import Control
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy

DEEPEST_DB = 24.0  # no cell goes further under its highest power
WIDEST_DB = 10.0  # between a cell's strongest and weakest group
SLEEP_RUNS = Policy("sleep_aim").key


class Levels:
    """A cell's power, and so its reference signal, follows the mean of its groups' steps.

    `tilt_db` [cell, group] is each group's level under the cell's strongest, and `shape` the same
    as factors that average 1.
    """

    def __init__(self, layout: Layout, groups: int) -> None:
        self._cells = layout.cells
        counts = [cell.subbands or 1 for cell in layout.cells]
        self._group_of = [np.arange(count) * groups // count for count in counts]
        self._widths = [_widths(c.prbs or n, n) for c, n in zip(layout.cells, counts, strict=True)]
        # A slice that has a bandwidth part to itself could not leave a weak group.
        whole = [len(cell.parts) < 2 for cell in layout.cells]
        self._may_tilt = (np.array(whole) & (np.array(counts) >= groups))[:, None]
        self.tilt_db = np.zeros((len(counts), groups))
        self.shape = np.ones_like(self.tilt_db)

    def move(self, level_db: Column, steps_db: Column, policies: Container[object]) -> Control:
        """Return the changes for steps [cell, group] from each cell's level under its highest."""
        new_db = np.clip(level_db + steps_db.mean(axis=1), -DEEPEST_DB, 0)
        if SLEEP_RUNS in policies:
            # Sleep saves more than dimming does, and needs the whole reach of the cells left awake.
            new_db[:] = 0
        power_dbm = {
            self._cells[c].id: (self._cells[c].max_power_dbm or 0.0) + float(new_db[c])
            for c in np.flatnonzero(np.abs(new_db - level_db) > 0.01).tolist()
        }
        tilt_db = self.tilt_db + steps_db * self._may_tilt
        tilt_db = np.maximum(tilt_db - tilt_db.max(axis=1, keepdims=True), -WIDEST_DB)
        tilted, self.tilt_db = np.flatnonzero((tilt_db != self.tilt_db).any(axis=1)), tilt_db
        subband_power = {}
        for c in tilted.tolist():
            factors, group = 10 ** (tilt_db[c] / 10), self._group_of[c]
            self.shape[c] = factors / (factors[group] @ self._widths[c])
            subband_power[self._cells[c].id] = self.shape[c, group].tolist()
        reason = "slow UEs gain by it, or it saves power"
        return Control(power_dbm=power_dbm, subband_power=subband_power, reason=reason)


def _widths(prbs: int, subbands: int) -> Column:
    """Return each subband's share of the band. The last is often narrower than the others."""
    return np.bincount(np.arange(prbs) // math.ceil(prbs / subbands), minlength=subbands) / prbs
