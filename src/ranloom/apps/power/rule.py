"""Power by rule: every group of resource blocks steps along the slope of a model of the network."""

import numpy as np

from ranloom.apps.power.levels import Levels
from ranloom.apps.power.slopes import LEAST_STAKE, READS, Slopes
from ranloom.network.control import Control
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.ric.app import App

GROUPS = 3  # each is a third of the band, and so several subbands
ENERGY_WEIGHT = 0.05
LEAP_DB = 4.0
STEPS_DB = np.array([-LEAP_DB, -1.0, 0.0, 1.0, LEAP_DB])
STEP_URGE = 0.05
LEAP_URGE = 0.1
HOME_PULL = 0.3
# A tilted band leaves the scheduler less choice among fading peaks, which the model does not see.
FLATTENING_PER_DB = 0.1


class Power(App):
    """Cells that serve slowly or disturb others shrink, and neighbours favour different groups."""

    name = "power"
    period_s = 0.2
    reads = READS
    writes = ("power_dbm", "subband_power")

    def start(self) -> None:
        self._slopes = Slopes(self.layout, GROUPS, ENERGY_WEIGHT)
        self._levels = Levels(self.layout, GROUPS)

    def step(self, report: Report) -> Control:
        slopes, levels = self._slopes, self._levels
        slopes.update(report, levels.shape)
        steps = steps_db(slopes, leaning(slopes, levels))
        return levels.move(slopes.links.level_db, steps, self.policies)


def leaning(slopes: Slopes, levels: Levels) -> Column:
    """Return [cell, group]: how much a group should gain from the cell's other groups."""
    stake = slopes.signal + slopes.harm + slopes.energy + LEAST_STAKE / GROUPS
    gain = slopes.by_group - slopes.by_group.mean(axis=1, keepdims=True) * levels.shape
    # With every band flat no group is better than another, so interferers start from their own.
    home = np.eye(GROUPS)[np.arange(len(stake)) % GROUPS] - 1 / GROUPS
    tilt_db = levels.tilt_db - levels.tilt_db.mean(axis=1, keepdims=True)
    return np.asarray((gain + HOME_PULL * slopes.harm * home) / stake - FLATTENING_PER_DB * tilt_db)


def steps_db(slopes: Slopes, lean: Column | float = 0.0) -> Column:
    """Return one of `STEPS_DB` for each [cell, group]. Only a strong and steady urge leaps."""
    urge, trend = slopes.urge[:, None], slopes.trend[:, None]
    steady = (urge * trend > 0) & (np.minimum(np.abs(urge), np.abs(trend)) > LEAP_URGE)
    step_db = np.sign(urge + lean) * (np.abs(urge + lean) > STEP_URGE)
    return np.asarray(np.where(steady, LEAP_DB * np.sign(urge), step_db))
