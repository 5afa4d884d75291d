"""Energy-efficient handover as a task to learn. `LeaningApp` has the observation and the action."""

from typing import Any, ClassVar

import numpy as np

from ranloom.apps.handover.rule import AIM, REASON, Handover
from ranloom.apps.leaning import LeaningApp
from ranloom.apps.terms import MISSED_COST, missed_shares
from ranloom.network.report import Report
from ranloom.ric.learned import Terms


class LearnedHandover(LeaningApp):
    """A flow pays for the power that it draws, its missed deadlines, and crowding its cell."""

    name = "handover.ppo"
    period_s, priority = Handover.period_s, Handover.priority
    # Its planner is more cautious than the rule, and the agents lean from there.
    role, aim, reason, lean = "handover", AIM._replace(crowding=0.5), REASON, 0.3
    training: ClassVar[dict[str, Any]] = {
        "steps": 8000,
        "episode_s": 6,
        "randomise": {"traffic.load": (0.3, 1.7), "traffic.start_hour": (17, 22)},
        "gamma": 0.8,
        "team": 0.0,
        "batch": 8192,
    }

    def reward(self, truth: Report) -> Terms:
        drawn_w, congestion = self.burden()
        return {
            "power": -drawn_w / self.placement.costs.unit_w,
            "missed": -np.log1p(MISSED_COST * missed_shares(truth.flow, len(self.layout.slices))),
            "congestion": -congestion,
        }


class DqnHandover(LearnedHandover):
    """The paper's learner."""

    name = "handover.dqn"
    recipe = "dqn"
    training: ClassVar[dict[str, Any]] = LearnedHandover.training | {"steps": 6000, "gamma": 0.5}
