"""Baselines for user association. Max-SNR needs no class: it is `hotspot` with no apps.

python studies/baselines/association.py    searches the fixed weights, on seeds under 100
"""

import numpy as np
from gymnasium.spaces import Box, Discrete

from ranloom.apps.association.links import LINKS
from ranloom.apps.association.paper import SNR_RANGE_DB, TAU_WEIGHTS, Iqra, Liqra
from ranloom.apps.terms import prb_use, squash
from ranloom.experiments.batches import copies_of
from ranloom.experiments.benchmarking import at_load, measure
from ranloom.experiments.tasks import find_task
from ranloom.ric.app import App, attach

SEARCH_SEEDS = range(10)


class Drlua(Liqra):
    """A DQN picks each UE's unit directly, among its strongest, for the paper's reward."""

    name = "drlua"
    agent_per = "ue"
    features = ()
    observation_space = Box(-1.0, 2.0, (4 * LINKS + 1,), np.float32)
    action_space = Discrete(LINKS)
    training = Liqra.training | {"steps": 8000, "twins": 4, "gamma": 0.5}

    def observe(self, report):
        self.take_report(report)
        links = self.links
        self._order = np.argsort(-links.snr_db, axis=1)
        cell = links.cell[links.ues[:, None], self._order]
        columns = [
            links.snr_db[links.ues[:, None], self._order] / SNR_RANGE_DB,
            squash(self.tau_ms[cell], links.deadline_ms[:, None]),
            prb_use(report.cell)[cell],
            self._order == 0,
            self.alpha[:, None],
        ]
        return np.hstack(columns)

    def act(self, actions, report):
        link = self._order[self.links.ues, actions]
        return self.links.move(link, self.links.snr_db[self.links.ues, link], actions > 0)

    def _by_agent(self, values):
        # A slice's UEs add up to its reward under IQRA, so that the curves can be compared.
        return values / np.bincount(self.links.slice)[self.links.slice]


class FixedWeights(App):
    """IQRA or LIQRA with no DQN: the winner of the search below."""

    name = "fixed weights"
    period_s, reads, writes = Liqra.period_s, Liqra.reads, Liqra.writes

    def __init__(self, kind=Liqra, actions=(3, 4)):
        self._app, self._actions = kind(), np.array(actions)

    def start(self):
        attach(self._app, self.layout, self.profile)
        self._app.start()

    def step(self, report):
        self._app.take_report(report)
        return self._app.act(self._actions, report)


def search(kind):
    """Vary one slice's weight at a time, for the task's score at heavy load."""
    task, best, scores = find_task("association"), [0, 0], {}
    world = at_load(task.model_copy(update={"seconds": 4}), 1.5)
    for index in range(len(best)):
        for action in range(len(TAU_WEIGHTS)):
            actions = (*best[:index], action, *best[index + 1 :])
            if actions not in scores:
                plays = {"": [(world, copies_of([FixedWeights(kind, actions)]))]}
                scores[actions] = measure(task, plays, SEARCH_SEEDS, 1)[task.measures[0]].mean()
                print(kind.name, actions, f"w2 {TAU_WEIGHTS[[*actions]]}: {scores[actions]:.1f}")
        best = max(scores, key=scores.get)


if __name__ == "__main__":
    search(Iqra)
    search(Liqra)
