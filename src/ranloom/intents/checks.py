"""All that must hold for an intent, each as a margin on every twin: positive where it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ranloom.intents.rates import kpi_of, weighed
from ranloom.intents.windows import Window, weights_of
from ranloom.network.goal import MEASURES, Goal, Intent, Metric, Protection
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column

SURE, LIKELY = 0.9, 0.5  # chances that one more twin meets a goal
MOST_RISK = 0.02  # that it is harmed in any one way
CLOSE_ERRORS = 1.5  # standard errors in the share of twins on which a check held
LEAST_GAIN = 0.01
# What still counts as no worse: a share, and an amount in the metric's unit.
TOLERANCES: dict[Metric, tuple[float, float]] = {
    "throughput": (0.01, 0.0),
    "delay": (0.05, 0.05),
    "packet_loss": (0.05, 0.1),
    "power": (0.01, 0.0),
    "energy_efficiency": (0.01, 0.0),
}
SLA_POINTS, BUSIEST_SLA_POINTS = 1.0, 3.0
LEAST_VALUE = 0.001  # in any metric's unit; keeps ratios finite


def surely(values: Column, chance: float = SURE) -> float:
    """Return a low value that one more twin would exceed with this chance, or else the lowest.

    It assumes no distribution: one more twin is as likely to take any rank among the others.
    """
    return float(np.quantile(values, 1 - chance, method="weibull"))


def risk_of(margins: Column) -> float:
    """Return the chance that one more twin has a margin under 0, or 1 if any of these has.

    One more is the lowest of all once in n + 1 times. How much lower follows an exponential tail,
    which is fitted to the lower half. A margin over 1 is a gain, and says nothing of that tail.
    """
    lowest, middle = np.quantile(np.minimum(margins, 1), [0, 0.5])
    if not lowest >= 0:
        return 1.0
    scale = (middle - lowest) / (np.log(len(margins) / 2 + 0.5) + np.euler_gamma)
    return float(np.exp(-lowest / scale)) / (len(margins) + 1) if scale else 0.0


@dataclass(frozen=True)
class Check:
    """One requirement. `before` and `after` are [twin], without and with the apps, in `unit`.

    A `goal` is something to gain. Any other check is something not to lose: breaking it is harm.
    What was asked for must hold with a `chance`. Anything else has none, and must not be at risk.
    """

    words: str
    unit: str
    before: Column
    after: Column
    margin: Column
    goal: Goal | None = None
    chance: float | None = None

    @property
    def holds(self) -> bool:
        """Whether it holds with that chance. One that is only likely must surely not backfire."""
        if self.chance is None:
            return risk_of(self.margin) <= MOST_RISK
        risky = self.chance < SURE and self.backfires
        return surely(self.margin, self.chance) >= 0 and not risky

    @property
    def backfires(self) -> bool:
        """Whether it is a goal whose metric may well get worse."""
        return self.goal is not None and surely(self.gain) < -TOLERANCES[self.goal.metric][0]

    @property
    def is_close(self) -> bool:
        """Whether more twins might well change `holds`."""
        if self.chance is None:
            return MOST_RISK < risk_of(self.margin) < 1
        held = np.mean(self.margin >= 0)
        error = np.sqrt(self.chance * (1 - self.chance) / len(self.margin))
        return bool(held < 1 and abs(held - self.chance) < CLOSE_ERRORS * error)

    @property
    def gain(self) -> Column:
        """The relative change in the goal's direction."""
        assert self.goal is not None
        return _gain(self.goal, self.before, self.after)

    def as_dict(self) -> dict[str, Any]:
        """Return its medians, the range of nine twins in ten, and the share on which it held."""
        known = not np.isnan([self.before, self.after]).any()
        before, after = (float(np.median(v)) if known else None for v in (self.before, self.after))
        change = float(np.median(self.after / self.before.clip(LEAST_VALUE))) - 1
        return {
            "what": self.words,
            "is_goal": self.goal is not None,
            "unit": self.unit,
            "without": before,
            "with": after,
            "change_percent": 100 * change if before else None,
            "range": np.percentile(self.after, [5, 95]).tolist() if known else None,
            "held_percent": 100 * float(np.mean(self.margin >= 0)),
            "holds": self.holds,
        }


@dataclass(frozen=True)
class Outcomes:
    """Rates as [twin, window, ...], without the intents' apps and with them."""

    layout: Layout
    windows: Sequence[Window]
    before: Column
    after: Column

    def of(self, goals: Sequence[Goal], key: str, *scope: str | None) -> tuple[Column, Column]:
        """Return a KPI over the hours of these goals, before and after."""
        weights = weights_of(self.windows, goals)
        before, after = (
            kpi_of(weighed(rates, weights), self.layout, key, *scope)
            for rates in (self.before, self.after)
        )
        return before, after

    def by_window(self, goals: Sequence[Goal], key: str, *scope: str | None) -> list[Column]:
        """Return the same as [twin, window], for the windows in those hours, the busiest first."""
        rows = np.flatnonzero(weights_of(self.windows, goals))
        return [kpi_of(r[:, rows], self.layout, key, *scope) for r in (self.before, self.after)]

    def checks(self, intent: Intent) -> list[Check]:
        """Return an intent's checks. A goal whose hours lie outside the period has none."""
        goals = [goal for goal in intent.goals if weights_of(self.windows, [goal]).any()]
        if not goals:
            return []
        protected = (self._protected(goals, kept) for kept in intent.protections)
        return [*map(self._goal, goals), *protected, *self._slas(goals)]

    def _goal(self, goal: Goal) -> Check:
        measure, scope, sign = MEASURES[goal.metric], (goal.slice, goal.cell), _sign(goal.direction)
        before, after = self.of([goal], goal.kpi, *scope)
        if goal.to is None:
            needed = goal.by_percent / 100 if goal.by_percent else LEAST_GAIN
            margin = _gain(goal, before, after) - needed
            # Only missing a percentage breaks no promise.
            chance = LIKELY if goal.by_percent else SURE
            return Check(str(goal), measure.unit, before, after, margin, goal, chance)
        if goal.per_ue or goal.metric in ("delay", "packet_loss"):
            # A promise to users holds in every hour, where energy and volume add up over them.
            worst = np.fmin if sign > 0 else np.fmax
            hourly = self.by_window([goal], goal.kpi, *scope)
            before, after = (worst.reduce(values, axis=1) for values in hourly)
        was, margin = (
            sign * np.log((values + LEAST_VALUE) / (goal.to + 2 * LEAST_VALUE * (sign < 0) + 1e-12))
            for values in (before, after)
        )
        # A bound that holds already is there to be kept.
        wanted = None if np.median(was) >= 0 else goal
        return Check(str(goal), measure.unit, before, after, margin, wanted, SURE)

    def _protected(self, goals: Sequence[Goal], kept: Protection) -> Check:
        measure, (share, amount) = MEASURES[kept.metric], TOLERANCES[kept.metric]
        before, after = self.of(goals, measure.kpi, kept.slice)
        lost = measure.sign * (before - after) / (share * before + amount + 1e-12)
        return Check(str(kept), measure.unit, before, after, np.nan_to_num(1 - lost))

    def _slas(self, goals: Sequence[Goal]) -> Iterator[Check]:
        for name in self.layout.slice_index:
            before, after = self.of(goals, "sla_met_percent", name)
            busy_before, busy_after = self.by_window(goals, "sla_met_percent", name)
            lost = np.fmax(
                (before - after) / SLA_POINTS, (busy_before - busy_after)[:, 0] / BUSIEST_SLA_POINTS
            )
            yield Check(f"the SLA of {name} kept", "%", before, after, np.nan_to_num(1 - lost))


def _gain(goal: Goal, before: Column, after: Column) -> Column:
    return np.asarray(_sign(goal.direction) * (after - before) / before.clip(LEAST_VALUE))


def _sign(direction: str) -> int:
    return 1 if direction == "up" else -1
