"""Chooses the apps for an intent by racing them on twins, and judges the winner on fresh ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

import numpy as np

from ranloom.experiments.batches import Progress
from ranloom.intents.checks import Check, Outcomes
from ranloom.intents.futures import Futures
from ranloom.intents.regimes import Apps, InForce, Regime, in_order, regime_at
from ranloom.intents.verdict import Verdict, Word, conclude, predictions
from ranloom.network.goal import Intent

# Every set meets the first twins, the best few the next, and only a winner the last.
HEAT, SEMIFINAL = [0], [0, 1, 2]
LOOK, FINAL, LONG_FINAL = range(3, 7), range(3, 11), range(3, 19)
SEMIFINALISTS, FINALISTS = 2, 3
WANTED_MARGIN = 0.5  # of what a goal asks for; more than this is not worth another app
WANTED_ROOM = 0.7  # of what a check may lose; with less, some other twin is likely to lose it all
HARM_WEIGHT, APP_COST = 2.0, 0.02


@dataclass
class Race:
    """The search for one intent's apps, beside the intents in force and the operator's own."""

    intent: Intent
    in_force: Sequence[InForce]
    own_apps: Apps
    futures: Futures
    # Twins on which a winner did harm. Later sets must get past them before a final.
    _telling: list[int] = field(default_factory=list)

    def verdict(self, names: Sequence[str], proposed: Sequence[Apps], told: Progress) -> Verdict:
        """Search among these apps, from the `proposed` sets on, and return the best verdict."""
        verdicts: dict[Apps, Verdict] = {}
        while len(verdicts) < FINALISTS:
            said = {verdict.verdict for verdict in verdicts.values()}
            if "accepted" in said:
                break
            ranked = self._search(names, [in_order(apps) for apps in proposed], told)
            # Until some amount is known to be safe, a set that falls short is worth a final too.
            hopeful = (
                apps
                for apps in ranked
                if apps not in verdicts
                and (not said or self._may_pass(apps, with_goals="partial" in said or not apps))
            )
            if (finalist := next(hopeful, None)) is None:
                break
            verdicts[finalist] = self._judge(finalist)
        return min(verdicts.values(), key=lambda found: get_args(Word).index(found.verdict))

    def _search(self, names: Sequence[str], proposed: Sequence[Apps], told: Progress) -> list[Apps]:
        """Add or drop one app while that helps. Return the semifinalists, the best first."""
        best: Apps = ()
        fitness = self._fitness([best], SEMIFINAL + self._telling)
        entrants, varied = [] if self._is_enough(best) else list(proposed), set[Apps]()
        while best not in varied:
            if not entrants:
                varied.add(best)
                changed = best if self._is_enough(best) else names
                entrants = [in_order({*best} ^ {name}) for name in changed]
            heat = self._fitness([best, *entrants], HEAT + self._telling)
            ahead = [apps for apps in heat if heat[apps] > heat[best]]
            for leader in sorted(ahead, key=lambda apps: -heat[apps])[:SEMIFINALISTS]:
                fitness |= self._fitness([leader], SEMIFINAL + self._telling)
                if self._is_enough(leader):
                    break
            told(len(fitness), len(fitness) + 2 * SEMIFINALISTS)
            best, entrants = max(fitness, key=fitness.__getitem__), []
        return sorted(fitness, key=lambda apps: -fitness[apps])

    def _may_pass(self, apps: Apps, with_goals: bool) -> bool:
        checks = self._checks(self._outcomes([apps], SEMIFINAL + self._telling)[0])
        margins = [
            check.margin.min() if check.chance is None else check.margin.mean()
            for check in checks
            if with_goals or not check.goal
        ]
        return not self._failure(apps) and all(margin >= 0 for margin in margins)

    def _outcomes(self, sets: Sequence[Apps], twins: Sequence[int]) -> list[Outcomes]:
        windows, layout = self.futures.windows, self.futures.situation.layout
        hours, entries = [w.hour for w in windows], [*self.in_force, InForce(self.intent, ())]
        active = [tuple(entry.intent.covers(hour) for entry in entries) for hour in hours]
        schedules = [[Regime(self.own_apps)] * len(hours)] + [
            [
                regime_at(hour, [*self.in_force, InForce(self.intent, apps)], self.own_apps)
                for hour in hours
            ]
            for apps in sets
        ]
        before, *afters = self.futures.play(schedules, twins, [active.index(a) for a in active])
        return [Outcomes(layout, windows, before, after) for after in afters]

    def _checks(self, outcomes: Outcomes) -> list[Check]:
        """The goals of the intents in force are not to be gained, but they must not be lost."""
        theirs = [
            replace(check, words=f"{check.words}, for an earlier intent", goal=None)
            for entry in self.in_force
            for check in outcomes.checks(entry.intent)
        ]
        return outcomes.checks(self.intent) + theirs

    def _failure(self, apps: Apps) -> str:
        running = {*apps, *self.own_apps, *(app for entry in self.in_force for app in entry.apps)}
        failures = self.futures.failures.items()
        return next((why for regime, why in failures if set(regime.apps) <= running), "")

    def _fitness(self, sets: Sequence[Apps], twins: Sequence[int]) -> dict[Apps, float]:
        return {
            apps: -np.inf
            if self._failure(apps)
            else sum(map(_worth, self._checks(outcomes))) - APP_COST * len(apps)
            for apps, outcomes in zip(sets, self._outcomes(sets, twins), strict=True)
        }

    def _is_enough(self, apps: Apps) -> bool:
        """Say whether no further app could be worth its cost."""
        checks = self._checks(self._outcomes([apps], SEMIFINAL + self._telling)[0])
        endless = any(c.goal and c.goal.by_percent is None and c.goal.to is None for c in checks)
        return not endless and sum(map(_worth, checks)) > -APP_COST

    def _judge(self, apps: Apps) -> Verdict:
        """Play a set of apps on twins that had no part in choosing it, and on more if close.

        Harm on any twin ends it, so the first few are looked at by themselves.
        """
        for twins in (LOOK, FINAL, LONG_FINAL):
            (outcomes,) = self._outcomes([apps], twins)
            checks = self._checks(outcomes)
            rooms = np.array([check.margin for check in checks if check.chance is None]).min(axis=0)
            if rooms.min() < 0 or (twins != LOOK and _is_settled(checks)):
                break
        if not all(check.holds for check in checks if check.chance is None):
            self._telling.append(twins[int(rooms.argmin())])
        if why := self._failure(apps):
            return Verdict("rejected", f"{why[0].upper()}{why[1:]}.")
        word, reason, safe = conclude(checks, apps)
        predicted = predictions(self.intent, outcomes, checks, safe)
        return Verdict(word, reason, [*apps] * (word != "rejected"), predicted, outcomes=outcomes)


def _is_settled(checks: Sequence[Check]) -> bool:
    """Say whether more twins would leave the verdict as it is."""
    lost = any(not (check.holds or check.is_close) for check in checks)
    return lost or not any(check.is_close for check in checks)


def _worth(check: Check) -> float:
    """Return what a check adds to a set's fitness: at most 0, but for a goal with no amount."""
    margins, goal = np.nan_to_num(check.margin, nan=-1.0), check.goal
    if goal is None:
        wanted = WANTED_ROOM if check.chance is None else WANTED_MARGIN / 5
        # Soft and bounded, since one more app may mend what this one breaks.
        return -HARM_WEIGHT * float(np.tanh(np.maximum(wanted - margins, 0) / 2).mean())
    if goal.by_percent is None and goal.to is None:
        return float(margins.mean()) / 0.25
    # Past a quarter, what was asked no longer sets the scale: small gains must still count.
    scale = 1.0 if goal.by_percent is None else min(goal.by_percent / 100, 0.25)
    return float(np.minimum(margins / scale - WANTED_MARGIN, 0).mean())
