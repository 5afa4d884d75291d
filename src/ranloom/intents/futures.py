"""Twins of a running network that differ as far as it may differ from what is known of it."""

from collections.abc import Sequence
from contextvars import Context
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from threading import Event, Lock
from typing import Any

import numpy as np

from ranloom.apps.loading import load_apps
from ranloom.experiments.fitting import Estimate
from ranloom.experiments.playing import Play
from ranloom.experiments.pool import each
from ranloom.experiments.rehearsal import as_it_is
from ranloom.intents.courses import Course, course_of
from ranloom.intents.rates import rates_until
from ranloom.intents.regimes import Regime
from ranloom.intents.windows import Window
from ranloom.network.control import Control
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario
from ranloom.twin import Twin

LOAD_DOUBT, LOSS_DOUBT_DB = 0.15, 3.0
# Multiples of these fill the unit square evenly, however few are taken (Roberts's R2 sequence).
EVEN_STEPS = np.array([0.7548776662, 0.5698402910])
# After this distance, or after `LASTING_H` of the day, a UE may be anywhere.
ROAMING_M, LASTING_H = 300.0, 1.0
KEPT_TWINS = 24  # copying one is far quicker than building it

Run = tuple[int, tuple[int, ...], Regime]  # a twin's number, rows of windows, and what runs


@dataclass(frozen=True)
class Situation:
    """A running network: its scenario, its layout, and its latest consecutive reports.

    `policies` are those in force from outside, as over A1.
    """

    scenario: Scenario
    layout: Layout
    reports: Sequence[Report]
    policies: Sequence[Policy] = ()

    def hour_at(self, time_s: float) -> float:
        """Return the time of day at a time of the network's clock."""
        return self.scenario.traffic.hour_at(time_s)

    @property
    def hour(self) -> float:
        """The time of day at the last report."""
        return self.hour_at(self.reports[-1].time_s)


class Futures:
    """Plays regimes over the windows, on numbered twins. A number is one world for all.

    Twin 0 is the network as it was reported. Each pair after it errs by opposite amounts in load
    and in path loss.
    """

    def __init__(
        self,
        situation: Situation,
        windows: Sequence[Window],
        hours: float,
        seed: int,
        workers: int | None = None,
        stop: Event | None = None,
    ) -> None:
        self.situation, self.windows, self._hours, self._seed = situation, windows, hours, seed
        self._workers, self._stop = workers, stop or Event()
        self._world = cache(self._make_world)
        self._fresh_twin = lru_cache(KEPT_TWINS)(self._make_twin)
        self._building = Lock()
        self._played: dict[Run, Column] = {}
        self.failures: dict[Regime, str] = {}

    @property
    def assumed(self) -> list[str]:
        """What the twins take for granted, in words."""
        traffic = self.situation.scenario.traffic
        shape = "follows the scenario's daily curve from" if traffic.curve else "stays at"
        doubt = f"Traffic {shape} its reported level, within {LOAD_DOUBT:.0%}."
        loss = f"Path losses are within {LOSS_DOUBT_DB:g} dB of the twin's."
        if self._hours > LASTING_H:
            return [doubt, loss, "UEs are spread as in the scenario, and no cell fails."]
        return [doubt, loss, *self._world(0).assumed]

    def play(
        self, schedules: Sequence[Sequence[Regime]], twins: Sequence[int], stairs: Sequence[int]
    ) -> list[Column]:
        """Return each schedule's rates as [twin, window, ...]. It has a regime for each window.

        Windows with the same number in `stairs` share a run, and so must share their regime.
        """
        groups = [tuple(np.flatnonzero(np.equal(stairs, n)).tolist()) for n in sorted(set(stairs))]
        keys = [[[(t, rows, s[rows[0]]) for rows in groups] for t in twins] for s in schedules]
        wanted = {key: None for by_twin in keys for runs in by_twin for key in runs}
        missing = [key for key in wanted if key not in self._played]
        # In a fresh context, so that they stay on this machine's threads even beside a cluster.
        played = Context().run(each, self._run, missing, self._workers)
        self._played.update(zip(missing, played, strict=True))
        order = np.argsort(np.concatenate(groups))
        return [
            np.array(
                [np.concatenate([self._played[key] for key in runs])[order] for runs in by_twin]
            )
            for by_twin in keys
        ]

    def _make_twin(self, number: int, rows: tuple[int, ...], spared: frozenset[str]) -> Twin:
        world = self._world(number)
        scenario = Regime((), spared).imposed_on(self._course(rows).imposed_on(world.scenario))
        return replace(world, scenario=scenario).twin()

    def _course(self, rows: tuple[int, ...]) -> Course:
        return course_of([self.windows[row] for row in rows], len(self.windows))

    def _make_world(self, twin: int) -> Estimate:
        scenario, seed = self.situation.scenario, np.random.SeedSequence([self._seed, twin])
        known = as_it_is(scenario, self.situation.reports, int(seed.generate_state(1)[0]))
        values = known.scenario.model_dump(mode="json", exclude_unset=True)
        _move_on(values["ues"], scenario, self._hours)
        load, loss = _error_of(twin)
        for ue in values["ues"].values():
            ue["loss_db"] = ue.get("loss_db", 0.0) + LOSS_DOUBT_DB * loss
        values["traffic"]["load"] = scenario.traffic.load * (1 + LOAD_DOUBT * load)
        return replace(known, scenario=Scenario.model_validate(values), control=Control())

    def _run(self, run: Run) -> Column:
        if self._stop.is_set():
            raise InterruptedError("the rehearsal was stopped")
        number, rows, regime = run
        # Building is mostly Python, so one thread at a time does it while the others simulate.
        with self._building:
            twin = self._fresh_twin(number, rows, regime.spared).copy()
        play, rates = Play(twin, load_apps(regime.apps), self.situation.policies), []
        for start_s, end_s in self._course(rows).spans_s:
            play.finish(start_s)
            rates.append(rates_until(play, end_s))
        for app, why in play.ric.set_aside.items():
            self.failures[regime] = f"the app {app} failed on a twin: {why}"
        return np.array(rates)


def _error_of(twin: int) -> tuple[float, float]:
    """Return how far off a twin's load and path loss are, each from -1 to 1."""
    load, loss = (twin + 1) // 2 * EVEN_STEPS % 1
    side = 0 if twin == 0 else (-1) ** twin
    return side * load, side * (2 * loss - 1)


def _move_on(ues: dict[str, dict[str, Any]], scenario: Scenario, hours: float) -> None:
    """Forget what the reports say of each UE's place and shadowing, where that will not last.

    What all UEs have in common is the network's error in path loss, and is kept.
    """
    groups = {ue: group for name, group in scenario.ues.items() for ue in group.ids(name)}
    known = [(ue, groups[name]) for name, ue in ues.items() if name in groups]
    common_db = float(np.median([ue.get("loss_db", 0.0) - group.loss_db for ue, group in known]))
    for ue, group in known:
        travel_m = ue.get("speed_kmh", 0.0) / 3.6 * hours / 24 * scenario.traffic.day_s
        if not group.positions and (hours > LASTING_H or travel_m > ROAMING_M):
            ue["positions"], ue["loss_db"] = [], group.loss_db + common_db
