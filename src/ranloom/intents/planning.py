"""Chooses the apps for an intent by racing them on twins, and judges the winner on fresh ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any, get_args

import numpy as np

from ranloom.apps.loading import load_apps
from ranloom.experiments.batches import Progress
from ranloom.experiments.playing import ric_for
from ranloom.experiments.twins import make_twin
from ranloom.intents.checks import Check, Outcomes
from ranloom.intents.futures import Futures, Regime, Situation
from ranloom.intents.verdict import Verdict, Word, conclude
from ranloom.intents.windows import Window, weights_of, windows_of
from ranloom.network.errors import InputError, unknown
from ranloom.network.goal import MEASURES, Intent, clock
from ranloom.network.scenario import Scenario

CANDIDATES = ("slicing", "steering", "sleep", "handover", "power", "beams", "association")
# Every addition meets the first twins, the best few the next, and only a winner the last.
HEAT, SEMIFINAL, FINAL = range(1), range(3), range(3, 15)
SEMIFINALISTS, FINALISTS = 3, 4
WANTED_MARGIN = 0.5  # of what a goal asks for; more than this is not worth another app
HARM_WEIGHT, APP_COST = 2.0, 0.02

Apps = tuple[str, ...]


@dataclass(frozen=True)
class InForce:
    """An intent that is being carried out, and its apps."""

    intent: Intent
    apps: Apps


def regime_at(hour: float, in_force: Sequence[InForce], own_apps: Apps = ()) -> Regime:
    """Return what runs at a time of day: the operator's own apps, and those of the intents."""
    active = [entry for entry in in_force if entry.intent.covers(hour)]
    chosen = {app for entry in active for app in entry.apps}
    ordered = [*own_apps, *_in_order(chosen)]
    # Two variants of one app would only fight, so the first stands for both.
    families = {app.partition(".")[0] if ":" not in app else app: app for app in reversed(ordered)}
    spared = frozenset(cell for entry in active for cell in entry.intent.spared)
    return Regime(tuple(dict.fromkeys(app for app in ordered if app in families.values())), spared)


def _in_order(apps: Collection[str]) -> list[str]:
    """The order settles conflicts, so it must not depend on the order of choosing."""
    return [*(app for app in CANDIDATES if app in apps), *sorted(set(apps) - set(CANDIDATES))]


def usable_apps(scenario: Scenario) -> list[str]:
    """Return those of the built-in apps that can run on a network, with the knobs that it obeys."""
    twin, usable = make_twin(scenario), []
    for name in CANDIDATES:
        try:
            ric_for(twin, load_apps(name))
        except InputError:
            continue
        usable.append(name)
    return usable


def plan(
    intent: Intent,
    situation: Situation,
    in_force: Sequence[InForce] = (),
    *,
    own_apps: Apps = (),
    candidates: Sequence[str] | None = None,
    hours: float = 24.0,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Verdict:
    """Rehearse an intent over the next hours, together with those in force. Nothing is changed.

    Percentages are against the network with only its `own_apps`.
    """
    _check_names(intent, situation)
    if not 0 < hours <= 24:
        raise InputError(f"--hours must be over 0 and at most 24, not {hours}")
    goals = [goal for entry in (*in_force, InForce(intent, ())) for goal in entry.intent.goals]
    windows = windows_of(situation.scenario.traffic.curve, situation.hour, hours, goals)
    period = _period(situation.hour, hours, intent, windows)
    for goal in intent.goals:
        if goal.direction != MEASURES[goal.metric].better:
            reason = f"No app sets out to make the network worse, as '{goal}' would."
            return Verdict("rejected", reason, period=period)
        if not weights_of(windows, [goal]).any():
            reason = f"The hours of '{goal}' lie outside the period rehearsed. Use --hours 24."
            return Verdict("rejected", reason, period=period)
    futures = Futures(situation, windows, hours, seed, workers, stop)
    race = _Race(intent, situation, in_force, own_apps, windows, futures)
    names = usable_apps(situation.scenario) if candidates is None else list(candidates)
    verdicts = []
    for apps in race.finalists(names, progress or (lambda *_: None)):
        verdicts.append(race.judge(apps))
        if verdicts[-1].verdict == "accepted":
            break
    best = min(verdicts, key=lambda found: get_args(Word).index(found.verdict))
    if progress:
        progress(1, 1)
    return replace(best, period=period, assumed=futures.assumed)


def _check_names(intent: Intent, situation: Situation) -> None:
    layout = situation.layout
    for goal in intent.goals:
        if goal.slice and goal.slice not in layout.slice_index:
            raise unknown("slice", goal.slice, layout.slice_index)
        for cell in {goal.cell, *goal.except_cells} - {None, *layout.cell_index}:
            raise unknown("cell", cell, layout.cell_index)


def _period(hour: float, hours: float, intent: Intent, windows: list[Window]) -> dict[str, Any]:
    busiest = next((window.hour for window in windows if intent.covers(window.hour)), None)
    return {
        "from": clock(hour),
        "to": clock(hour + hours),
        "hours": hours,
        "busiest": None if busiest is None else clock(busiest),
    }


@dataclass
class _Race:
    intent: Intent
    situation: Situation
    in_force: Sequence[InForce]
    own_apps: Apps
    windows: list[Window]
    futures: Futures

    def finalists(self, names: Sequence[str], progress: Progress) -> list[Apps]:
        """Add the most helpful app while that helps. Return the best sets met on the way."""
        best: Apps = ()
        fitness = self._fitness([best], SEMIFINAL)
        while left := [name for name in names if name not in best]:
            if self._is_enough(best):
                break
            heat = self._fitness([(*best, name) for name in left], HEAT)
            leaders = sorted(heat, key=lambda apps: -heat[apps])[:SEMIFINALISTS]
            fitness |= self._fitness(leaders, SEMIFINAL)
            progress(len(best) + 1, len(best) + 3)
            if (leader := max(fitness, key=fitness.__getitem__)) == best:
                break
            best = leader
        first, *others = sorted(fitness, key=lambda apps: -fitness[apps])
        # Past the runner-up, a set is worth a final only if it may be accepted.
        hopeful = [apps for apps in others[1:] if self._may_pass(apps)]
        return [first, *others[:1], *hopeful][:FINALISTS]

    def _may_pass(self, apps: Apps) -> bool:
        checks = self._checks(self._outcomes([apps], SEMIFINAL)[0])
        return not self._failure(apps) and all(check.margin.min() >= 0 for check in checks)

    def _outcomes(self, sets: Sequence[Apps], twins: range) -> list[Outcomes]:
        hours, entries = [w.hour for w in self.windows], [*self.in_force, InForce(self.intent, ())]
        active = [tuple(entry.intent.covers(hour) for entry in entries) for hour in hours]
        schedules = [[Regime(self.own_apps)] * len(hours)] + [
            [
                regime_at(hour, [*self.in_force, InForce(self.intent, apps)], self.own_apps)
                for hour in hours
            ]
            for apps in sets
        ]
        before, *afters = self.futures.play(schedules, twins, [active.index(a) for a in active])
        return [Outcomes(self.situation.layout, self.windows, before, after) for after in afters]

    def _checks(self, outcomes: Outcomes) -> list[Check]:
        """The goals of the intents in force are not to be gained, but they must not be lost."""
        theirs = [
            replace(check, words=f"{check.words}, for an earlier intent", goal=None)
            for entry in self.in_force
            for check in outcomes.checks(entry.intent)
        ]
        return outcomes.checks(self.intent) + theirs

    def _failure(self, apps: Apps) -> str:
        failures = self.futures.failures.items()
        return next(
            (why for regime, why in failures if set(regime.apps) <= {*apps, *self.own_apps}), ""
        )

    def _fitness(self, sets: Sequence[Apps], twins: range) -> dict[Apps, float]:
        return {
            apps: -np.inf
            if self._failure(apps)
            else sum(map(_worth, self._checks(outcomes))) - APP_COST * len(apps)
            for apps, outcomes in zip(sets, self._outcomes(sets, twins), strict=True)
        }

    def _is_enough(self, apps: Apps) -> bool:
        """Say whether no further app could be worth its cost."""
        checks = self._checks(self._outcomes([apps], SEMIFINAL)[0])
        endless = any(c.goal and c.goal.by_percent is None and c.goal.to is None for c in checks)
        return not endless and sum(map(_worth, checks)) > -APP_COST

    def judge(self, apps: Apps) -> Verdict:
        """Play a set of apps on twins that had no part in choosing it."""
        (outcomes,) = self._outcomes([apps], FINAL)
        if why := self._failure(apps):
            return Verdict("rejected", f"{why[0].upper()}{why[1:]}.")
        checks, names = self._checks(outcomes), _in_order(apps)
        word, reason, safe = conclude(checks, names)
        kpis = {key: outcomes.of(self.intent.goals, key) for key in _KPIS}
        predicted = {
            "confidence_percent": 100 * float(np.all([c.margin >= 0 for c in checks], 0).mean()),
            "twins": len(FINAL),
            "checks": [check.as_dict() for check in checks],
            "kpi": {
                key: dict(zip(("without", "with"), map(_middle, pair), strict=True))
                for key, pair in kpis.items()
            },
            "safe": [goal.as_dict() for goal in safe],
        }
        return Verdict(word, reason, names * (word != "rejected"), predicted, outcomes=outcomes)


_KPIS = (*(measure.kpi for measure in MEASURES.values()), "sla_met_percent")


def _middle(values: Any) -> float | None:
    return None if np.isnan(values).any() else float(np.median(values))


def _worth(check: Check) -> float:
    """Return what a check adds to a set's fitness: at most 0, but for a goal with no amount."""
    margins, goal = np.nan_to_num(check.margin, nan=-1.0), check.goal
    if goal is None:
        # Soft and bounded, since one more app may mend what this one breaks.
        return -HARM_WEIGHT * float(np.tanh(np.maximum(WANTED_MARGIN / 5 - margins, 0) / 2).mean())
    if goal.by_percent is None and goal.to is None:
        return float(margins.mean()) / 0.25
    # Past a quarter, what was asked no longer sets the scale: small gains must still count.
    scale = 1.0 if goal.by_percent is None else min(goal.by_percent / 100, 0.25)
    return float(np.minimum(margins / scale - WANTED_MARGIN, 0).mean())
