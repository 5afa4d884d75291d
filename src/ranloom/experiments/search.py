"""Improves a learned app's decision by trying others on duplicates of the twin."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from ranloom.models.policy import choice_sizes
from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.report import Report
from ranloom.ric.app import App, attach, copy_of, name_of
from ranloom.ric.learned import LearnedApp, Rows
from ranloom.twin import Twin

# The actions for an app that has just observed this report.
Chooser = Callable[[LearnedApp, Report], ArrayLike]


@dataclass(frozen=True)
class Search:
    """Changes one agent's action at a time, and keeps each change that earns all agents more.

    A try is played for `periods`: the changed agents keep their actions, and `choose` decides the
    rest. The tries of one decision all meet the same future.
    """

    choose: Chooser
    tries: int = 8
    periods: int = 2

    def improve(
        self, future: Twin, app: LearnedApp, report: Report, random: np.random.Generator
    ) -> Rows:
        """Return the actions for an app that has just observed `report`. Neither is changed."""
        best = app.checked_actions(self.choose(app, report))
        agents, changed = np.flatnonzero(app.present), np.zeros(len(best), dtype=bool)
        if not (self.tries and agents.size):
            return best
        most = self._earned(future, app, report, best, changed)
        for agent in np.resize(random.permutation(agents), self.tries):
            actions, held = best.copy(), changed.copy()
            actions[agent], held[agent] = _another(app, best[agent], random), True
            if (earned := self._earned(future, app, report, actions, held)) > most:
                best, changed, most = actions, held, earned
        return best

    def _earned(
        self, future: Twin, app: LearnedApp, report: Report, first: Rows, held: Rows
    ) -> float:
        twin, app, actions, earned = future.copy(), copy_of(app), first, 0.0
        for period in range(self.periods):
            if period:
                actions = app.checked_actions(self.choose(app, report))
                actions[held] = first[held]
            twin.apply(app.act(actions, report) or Control())
            report = twin.advance(app.period_s)
            app.observation(report)
            earned += sum(float(np.sum(term)) for term in app.reward(twin.truth).values())
        return earned


def _another(app: LearnedApp, action: Rows, random: np.random.Generator) -> Rows:
    """Return one agent's action with one of its entries drawn afresh."""
    space, entries = app.action_space, np.array(action).ravel()
    n = random.integers(entries.size)
    if isinstance(space, Box):
        low, high = np.nan_to_num([space.low.flat[n], space.high.flat[n]], posinf=1, neginf=-1)
        entries[n] = random.uniform(low, high)
    else:
        start = np.ravel(space.start)[n]
        size = choice_sizes(space)[n]
        entries[n] = start + (entries[n] - start + random.integers(1, max(size, 2))) % size
    return entries.reshape(np.shape(action))


class Oracle(App):
    """A learned app whose every decision is improved on exact copies of the twin that it runs on.

    Copies know the future, so this shows a ceiling for the app's reward, and cannot be deployed.
    """

    def __init__(self, twin: Twin, app: LearnedApp, tries: int = 8, periods: int = 2) -> None:
        self._twin, self._app, self._search = twin, app, Search(_by_policy, tries, periods)
        self.name, self.period_s = f"oracle around {name_of(app)}", app.period_s
        self.reads, self.writes, self.may_write = app.reads, app.writes, app.may_write

    def start(self) -> None:
        app, self._random = self._app, np.random.default_rng(self._twin.scenario.seed)
        attach(app, self.layout, self.profile, self.policies)
        app.start()
        app.take_found_model()

    def step(self, report: Report) -> Control | None:
        self._app.observation(report)
        actions = self._search.improve(self._twin, self._app, report, self._random)
        return self._app.act(actions, report)


def _by_policy(app: LearnedApp, _: Report) -> ArrayLike:
    if app.policy is None:
        raise InputError(f"app '{name_of(app)}' has no policy to search around")
    return app.policy(app.seen)
