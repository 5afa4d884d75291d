"""The power of each group of resource blocks as a task to learn."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.power import task
from ranloom.apps.power.levels import WIDEST_DB, Levels
from ranloom.apps.power.rule import ENERGY_WEIGHT, GROUPS, STEPS_DB, Power, leaning, steps_db
from ranloom.apps.power.slopes import Slopes
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = (*task.CELL_FEATURES, "group_urge", "tilt")


class LearnedPower(LearnedApp):
    """An agent for each third of each cell's band. It changes the power by one of `STEPS_DB`."""

    name = "power.ppo"
    period_s, reads, writes = Power.period_s, (*Power.reads, *task.READS), Power.writes
    features = FEATURES
    observation_space = Box(-1.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(len(STEPS_DB))
    training: ClassVar[Mapping[str, Any]] = task.PPO_TRAINING | {
        "teacher": f"{__name__}:by_rule",
        "batch": 8192,
    }

    @property
    def agents(self) -> Sequence[str]:
        return [f"{cell.id}/{group}" for cell in self.layout.cells for group in range(GROUPS)]

    def start(self) -> None:
        self.slopes = Slopes(self.layout, GROUPS, ENERGY_WEIGHT)
        self.levels, self._gains = Levels(self.layout, GROUPS), task.Gains(self.slopes)

    def observe(self, report: Report) -> Rows:
        slopes, levels = self.slopes, self.levels
        slopes.update(report, levels.shape)
        self._gains.update(report)
        urge = slopes.urge[:, None] + leaning(slopes, levels)
        own = np.tanh(4 * urge).ravel(), levels.tilt_db.ravel() / WIDEST_DB
        return np.column_stack([task.cell_features(slopes).repeat(GROUPS, axis=0), *own])

    def act(self, actions: Rows, report: Report) -> Control:
        steps = STEPS_DB[actions].reshape(-1, GROUPS)
        return self.levels.move(self.slopes.links.level_db, steps, self.policies)

    def reward(self, truth: Report) -> Terms:
        return {name: term.repeat(GROUPS) / GROUPS for name, term in self._gains.terms().items()}


class DqnPower(LearnedPower):
    """The paper's learner, from scratch."""

    name, recipe = "power.dqn", "dqn"
    training: ClassVar[Mapping[str, Any]] = task.DQN_TRAINING


def by_rule(app: LearnedPower, _: Report) -> Rows:
    """Return the rule's steps as actions."""
    return STEPS_DB.searchsorted(steps_db(app.slopes, leaning(app.slopes, app.levels)).ravel())
