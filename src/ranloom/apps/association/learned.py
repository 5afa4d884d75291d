"""Association as a task to learn: each UE decides whether to move to its best other unit."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.association.coupling import READS, Coupling
from ranloom.apps.association.links import PERIOD_S
from ranloom.apps.association.rule import MARGIN
from ranloom.apps.terms import squash
from ranloom.network.control import Control
from ranloom.network.report import Report
from ranloom.ric.learned import LearnedApp, Rows, Terms

FEATURES = (
    *(f"{of}_{name}" for name in ("sinr", "need", "others", "harm") for of in ("own", "other")),
    *("saving", "margin", "trend", "surprise", "delay", "errors", "deadline"),
)
MISSED_COST = 1.0  # of all a UE's deadlines, in the price of a whole idle unit


class LearnedAssociation(LearnedApp):
    """An agent for each UE stays (0) or moves (1). It sees what the rule estimates."""

    name = "association.ppo"
    scenario = "hotspot"
    period_s = PERIOD_S
    agent_per = "ue"
    reads = (*READS, "ue.delay_ms", "ue.bler_percent")
    writes = ("handover",)
    features = FEATURES
    observation_space = Box(-1.0, 1.0, (len(FEATURES),), np.float32)
    action_space = Discrete(2)
    training: ClassVar[Mapping[str, Any]] = {
        "randomise": {"traffic.load": (0.7, 1.8)},
        "episode_s": 4,
        "teacher": f"{__name__}:by_rule",
        "imitate": 2000,
        "steps": 12_000,
        "gamma": 0.85,
        "team": 0.0,
        "width": 32,
        "batch": 8192,
    }

    def start(self) -> None:
        self._links = Coupling(self.layout)
        self._snr_db = np.zeros((len(self.layout.ues), len(self.layout.cells) + 1))

    def observe(self, report: Report) -> Rows:
        links = self._links
        links.update(report)
        self._other, self.saving = links.best_other()
        pair = links.ues, np.array([0 * self._other, self._other])
        snr_db = links.snr_db[pair]
        rise_db = snr_db - self._snr_db[links.ues, links.cell[pair]]
        self._snr_db[links.ues[:, None], links.cell] = links.snr_db
        columns = [
            *np.log10(links.sinr[pair]) / 4,
            *squash(links.need[pair], 0.2),
            *links.others[pair] / 2,
            *squash(links.harm[pair], 0.2),
            self.saving,
            (snr_db[1] - snr_db[0]) / 20,
            (rise_db[1] - rise_db[0]) / 4,
            np.log(links.surprise) / 2,
            squash(report.ue["delay_ms"], links.deadline_ms),
            squash(report.ue["bler_percent"], 10.0),
            np.log10(links.deadline_ms) / 3,
        ]
        return np.array(columns).T

    def act(self, actions: Rows, report: Report) -> Control:
        return self._links.move(self._other * actions, self.saving * self._links.cost[:, 0])

    def reward(self, truth: Report) -> Terms:
        links, missed = self._links, truth.ue["missed_packets"]
        terms = {
            "prbs": links.used * links.cost[:, 0] / links.need[:, 0],
            "harm": links.harm[:, 0],
            "missed": MISSED_COST * missed / np.maximum(missed + truth.ue["on_time_packets"], 1),
        }
        return {name: -cost / len(missed) for name, cost in terms.items()}


def by_rule(app: LearnedAssociation, _: Report) -> Rows:
    """Return the actions that the rule would take."""
    return app.saving > MARGIN
