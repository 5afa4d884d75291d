"""Beams and power by rule, both from the model of the app `power`."""

import numpy as np

from ranloom.apps.beams import sparing
from ranloom.apps.power import slopes
from ranloom.apps.power.levels import Levels
from ranloom.apps.power.rule import steps_db
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.app import App

ENERGY_WEIGHT = 0.5  # the paper's app balances throughput and energy


class Beams(App):
    """Turns beams away from other cells' UEs, and steps each cell's power along its slope."""

    name = "beams"
    period_s = 0.2
    reads = (*slopes.READS, *sparing.READS)
    writes = ("beam", "power_dbm")

    def start(self) -> None:
        self._slopes = slopes.Slopes(self.layout, 1, ENERGY_WEIGHT)
        self._levels, self._sparing = Levels(self.layout, 1), sparing.Sparing(self.layout)

    def step(self, report: Report) -> Control:
        self._slopes.update(report, self._levels.shape)
        self._sparing.update(report, self._slopes)
        steps = steps_db(self._slopes)
        control = self._levels.move(self._slopes.links.level_db, steps, self.policies)
        control.beam = self._sparing.settings(np.ones(len(self.layout.cells), dtype=bool))
        return control
