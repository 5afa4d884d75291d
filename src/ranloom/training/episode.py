"""One run of a learned app on a twin, paused at each decision. Every environment steps this."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.merging import Window
from ranloom.network.report import Report
from ranloom.ric.app import App, attach, name_of, start
from ranloom.ric.learned import LearnedApp, Rows, Terms
from ranloom.ric.loop import Ric, holds_nan
from ranloom.training.trajectories import Trajectory
from ranloom.twin import Twin

Reward = Callable[[LearnedApp, Report], Terms | ArrayLike]


class _Listener(App):
    """Stands in for the learned app in the live loop, which thus decides when the app is due."""

    def __init__(self, period_s: float) -> None:
        self.period_s = period_s
        self.heard: list[Report] = []

    def start(self) -> None:
        self.policies = {}  # the loop's own view cannot be copied, and an episode must be

    def step(self, report: Report) -> None:
        self.heard.append(report)


class Episode:
    """After `begin` and each `step`, its attributes describe the period that has just passed."""

    observation: Rows

    def __init__(
        self, twin: Twin, app: LearnedApp, reward: Reward | None, drawn: Mapping[str, Any]
    ) -> None:
        self.twin, self.app, self.drawn = twin, app, dict(drawn)
        self._name, self._reward = name_of(app), reward or type(app).reward
        attach(app, twin.layout, twin.profile)
        start(app, self._name)
        if not app.agents:
            raise InputError(f"app '{self._name}' has no agents in scenario '{twin.scenario.name}'")
        if twin.scenario.duration_s < 2 * app.period_s:
            raise InputError(
                f"episode_s is {twin.scenario.duration_s:g}, but app '{self._name}' needs at least "
                f"{2 * app.period_s:g}: a period to observe, and one to act on"
            )
        self._listener = _Listener(app.period_s)
        self._ric = Ric(twin, [self._listener])
        self._trajectory: Trajectory | None = None
        self.terms: dict[str, Rows] = {}
        self.refused = 0
        self.over = False

    def begin(self, folder: Path | None) -> None:
        """Let the first period pass with no control, as it does in the live loop."""
        self._advance()
        self.observation = self.app.observation(self.report)
        if folder:
            self._trajectory = Trajectory(folder, self.twin.scenario, self.app, self.observation)

    def step(self, actions: ArrayLike) -> None:
        """Act, and let one period pass. A faulty action raises before anything has changed."""
        app, rows = self.app, self.app.checked_actions(actions)
        self.refused = self._send(app.act(rows, self.report))
        truth = self._advance()
        # Observing first lets a reward use what `observe` noted, and keeps the live loop's order.
        self.observation = app.observation(self.report)
        self.terms = self._by_agent(self._reward(app, truth))
        self.over = self._ric.time_s + app.period_s > self.twin.scenario.duration_s + 1e-6
        if self._trajectory:
            self._trajectory.add(
                self.twin.time_s, rows, self.terms, self.observation, app.present, self.over
            )
        if self.over:
            self.close()

    def close(self) -> None:
        """End the episode, and write its trajectory if one was asked for."""
        trajectory, self._trajectory, self.over = self._trajectory, None, True
        if trajectory:
            trajectory.write()

    def _advance(self) -> Report:
        """Run until the app is due. Keep the report that it gets, and return the full one."""
        truth = Window()
        while not self._listener.heard:
            self._ric.step(math.inf)
            truth.add(self.twin.truth)
        self.report = self._listener.heard.pop()
        return truth.take()

    def _send(self, control: Control | None) -> int:
        """Apply a control, and count the refusals. What the live loop would drop is an error."""
        if control is None:
            return 0
        if not isinstance(control, Control):
            raise InputError(f"app '{self._name}': act must return a Control, not {control!r:.60}")
        refused = 0
        for knob, target, value, status, _ in self.twin.apply(control):
            if knob not in self.app.writes and knob not in self.app.may_write:
                raise InputError(f"app '{self._name}' sets '{knob}', which is not in its writes")
            if status == "refused":
                if holds_nan(value):
                    raise InputError(f"app '{self._name}' returned NaN for {knob} of {target}")
                refused += 1
        return refused

    def _by_agent(self, reward: Terms | ArrayLike) -> dict[str, Rows]:
        """Return each term as [agent]. A single number is shared out, so that the sum stays."""
        terms, agents = {}, len(self.observation)
        for name, term in reward.items() if isinstance(reward, Mapping) else [("reward", reward)]:
            try:
                values = np.array(term, dtype=np.float64)
            except (TypeError, ValueError):
                values = np.array(math.nan)
            if values.shape not in ((), (agents,)) or not math.isfinite(values.sum()):
                raise InputError(
                    f"app '{self._name}': the reward term '{name}' must be one finite number, "
                    f"or one for each of {agents} agents, not {term!r:.80}"
                )
            terms[name] = values if values.ndim else np.full(agents, values / agents)
        return terms


def running(episode: Episode | None) -> Episode:
    """Return the episode if it can take a step."""
    if episode is None or episode.over:
        raise InputError("no episode is running: call reset() before step()")
    return episode
