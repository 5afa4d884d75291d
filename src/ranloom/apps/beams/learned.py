"""Beamforming with power control as a task to learn."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.beams.rule import ENERGY_WEIGHT, Beams
from ranloom.apps.beams.sparing import Sparing
from ranloom.apps.power import task
from ranloom.apps.power.levels import Levels
from ranloom.apps.power.rule import STEPS_DB, steps_db
from ranloom.apps.power.slopes import Slopes
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = (*task.CELL_FEATURES, "sparing_saves")


class LearnedBeams(LearnedApp):
    """An agent for each cell. Its action is 2 × a step of `STEPS_DB`, plus 1 for sparing beams."""

    name = "beams.ppo"
    agent_per = "cell"
    period_s, reads, writes = Beams.period_s, (*Beams.reads, *task.READS), Beams.writes
    features = FEATURES
    observation_space = Box(-1.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(2 * len(STEPS_DB))
    training: ClassVar[Mapping[str, Any]] = task.PPO_TRAINING | {"teacher": f"{__name__}:by_rule"}

    def start(self) -> None:
        self.slopes = Slopes(self.layout, 1, ENERGY_WEIGHT)
        self._levels, self._sparing = Levels(self.layout, 1), Sparing(self.layout)
        self._gains = task.Gains(self.slopes)

    def observe(self, report: Report) -> Rows:
        self.slopes.update(report, self._levels.shape)
        self._sparing.update(report, self.slopes)
        self._gains.update(report)
        return np.column_stack([task.cell_features(self.slopes), np.tanh(self._sparing.saving)])

    def act(self, actions: Rows, report: Report) -> Control:
        steps = STEPS_DB[actions // 2, None]
        control = self._levels.move(self.slopes.links.level_db, steps, self.policies)
        control.beam = self._sparing.settings(actions % 2 == 1)
        return control

    def reward(self, truth: Report) -> Terms:
        return self._gains.terms()


class DqnBeams(LearnedBeams):
    """The paper's learner, from scratch."""

    name, recipe = "beams.dqn", "dqn"
    training: ClassVar[Mapping[str, Any]] = task.DQN_TRAINING


def by_rule(app: LearnedBeams, _: Report) -> Rows:
    """Return the rule's decisions as actions."""
    return 2 * STEPS_DB.searchsorted(steps_db(app.slopes).ravel()) + 1
