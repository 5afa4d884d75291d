"""Traffic steering as a task to learn. `LeaningApp` has the observation and the action."""

from typing import Any, ClassVar

import numpy as np

from ranloom.apps.leaning import LeaningApp
from ranloom.apps.steering.rule import AIM, REASON, Steering
from ranloom.network.histogram import DELAY_EDGES_MS
from ranloom.network.report import Report
from ranloom.ric.learned import Terms

TAIL_MS = 3.8
# How much of a packet in each bin of a delay histogram counts as in the tail.
IN_TAIL = 1 / (1 + (TAIL_MS / DELAY_EDGES_MS[1:]) ** 5)
PACKET_COST = 0.01  # of one such packet in each second


class LearnedSteering(LeaningApp):
    """A flow pays for its own slow packets, and for the queues that it makes for others."""

    name = "steering.ppo"
    period_s = Steering.period_s
    role, aim, reason, lean = "steering", AIM, REASON, 0.5
    training: ClassVar[dict[str, Any]] = {
        "steps": 8000,
        "episode_s": 6,
        "randomise": {"traffic.load": (0.4, 1.7), "traffic.start_hour": (17, 22)},
        "gamma": 0.7,
        "team": 0.0,
        "batch": 8192,
    }

    def reward(self, truth: Report) -> Terms:
        cost = PACKET_COST / truth.period_s
        # The logarithm keeps a rare outage from drowning all other lessons.
        return {
            "tail": -np.log1p(cost * truth.flow["delay_histogram"] @ IN_TAIL),
            "missed": -np.log1p(cost * truth.flow["missed_packets"]),
            "congestion": -self.burden()[1],
        }


class DqnSteering(LearnedSteering):
    """The paper's learner."""

    name = "steering.dqn"
    recipe = "dqn"
    training: ClassVar[dict[str, Any]] = LearnedSteering.training | {"steps": 6000, "gamma": 0.5}


class BestSteering(LearnedSteering):
    """The winning variant, under the app's bare name."""

    name = "steering"
    model_name = LearnedSteering.name
