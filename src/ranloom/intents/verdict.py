"""What a rehearsal's checks add up to, in a word and a sentence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from ranloom.intents.checks import LEAST_GAIN, Check, Outcomes, surely
from ranloom.intents.rates import kpi_of
from ranloom.network.goal import MEASURES, Goal, Intent
from ranloom.network.metrics import Column

Word = Literal["accepted", "partial", "rejected"]
KPIS = (*(measure.kpi for measure in MEASURES.values()), "sla_met_percent")


@dataclass(frozen=True)
class Verdict:
    """`partial` means that only less than was asked is safe: `predicted["safe"]` says how much.

    `apps` is empty for a rejection, and where the goals hold with none.
    """

    verdict: Word
    reason: str
    apps: list[str] = field(default_factory=list)
    predicted: dict[str, Any] = field(default_factory=dict)
    period: dict[str, Any] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    outcomes: Outcomes | None = field(default=None, repr=False)

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as plain values."""
        return {key: value for key, value in vars(self).items() if key != "outcomes"}


def predictions(
    intent: Intent, outcomes: Outcomes, checks: Sequence[Check], safe: Sequence[Goal]
) -> dict[str, Any]:
    """Return what the twins showed, as plain values."""
    held = np.all([check.margin >= 0 for check in checks], axis=0)
    return {
        "confidence_percent": 100 * float(held.mean()),
        "twins": len(held),
        "checks": [check.as_dict() for check in checks],
        "kpi": {key: _sides(_middle, *outcomes.of(intent.goals, key)) for key in KPIS},
        "futures": _futures(outcomes),
        "safe": [goal.as_dict() for goal in safe],
    }


def _futures(outcomes: Outcomes) -> list[dict[str, Any]]:
    sides, layout = (outcomes.before, outcomes.after), outcomes.layout
    kpis = {key: [kpi_of(rates, layout, key).T for rates in sides] for key in KPIS}
    return [
        {
            "hours": window.spans,
            "load": window.load,
            "kpi": {key: _sides(_spread, was[row], now[row]) for key, (was, now) in kpis.items()},
        }
        for row, window in enumerate(outcomes.windows)
    ]


def _sides(summary: Callable[[Column], Any], before: Column, after: Column) -> dict[str, Any]:
    sides = {"without": before, "with": after}
    return {side: None if np.isnan(own).any() else summary(own) for side, own in sides.items()}


def _middle(values: Column) -> float:
    return float(np.median(values))


def _spread(values: Column) -> dict[str, float]:
    low, median, high = np.percentile(values, [5, 50, 95]).tolist()
    return {"median": median, "low": low, "high": high}


def conclude(checks: Sequence[Check], apps: Sequence[str]) -> tuple[Word, str, list[Goal]]:
    """Return the verdict on some apps, its reason, and the goals cut down to what is safe."""
    using = f"With {', '.join(apps)}" if apps else "With no app"
    goals = [check for check in checks if check.goal]
    if harm := [check for check in checks if not (check.goal or check.holds)]:
        worst = min(harm, key=lambda check: surely(check.margin))
        return "rejected", f"{using}, this cannot be promised: {told(worst)}.", []
    if not (short := [check for check in goals if not check.holds]):
        shown = "; ".join(map(told, goals or checks[:1]))
        return "accepted", f"{using}: {shown}. No SLA is harmed.", []
    if unknown := [check for check in short if np.isnan(check.margin).any()]:
        return "rejected", f"There is no traffic to measure for: {unknown[0].words}.", []
    safe = [_cut_down(check) for check in short if surely(check.gain) >= LEAST_GAIN]
    if not safe or any(check.backfires for check in short):
        reason = "No safe set of apps surely moves it that way"
        return "rejected", f"{reason}. {using}: {told(short[0])}.", []
    safe = [_goal(check) for check in goals if check.holds] + safe
    return "partial", f"{using}, only this is sure: {'; '.join(map(str, safe))}.", safe


def lack_of_demand(intent: Intent, outcomes: Outcomes) -> str:
    """Return a sentence if a goal asks for more throughput than users offer, which no app gives."""
    for goal in intent.goals:
        if goal.metric != "throughput" or goal.per_ue or goal.cell:
            continue
        offered, carried = (
            _middle(outcomes.of([goal], key, goal.slice)[0]) for key in ("offered_mbps", goal.kpi)
        )
        wanted = goal.to or carried * (1 + (goal.by_percent or 100 * LEAST_GAIN) / 100)
        if offered < wanted:
            whose = f"Users of {goal.slice}" if goal.slice else "Users"
            return f" {whose} ask for only {offered:.4g} Mbit/s, and no app adds to that."
    return ""


def _goal(check: Check) -> Goal:
    assert check.goal is not None
    return check.goal


def _cut_down(check: Check) -> Goal:
    goal = _goal(check)
    if goal.to is None:
        return goal.model_copy(update={"by_percent": float(math.floor(100 * surely(check.gain)))})
    sign = 1 if goal.direction == "up" else -1
    bound = goal.to * math.exp(sign * surely(check.margin)) if goal.to else check.after.max()
    # Rounded to three digits, away from what was asked.
    return goal.model_copy(update={"to": float(f"{bound * (1 - 0.005 * sign):.3g}")})


def told(check: Check) -> str:
    """Return a check and its figures in words."""
    entry = check.as_dict()
    if entry["with"] is None:
        return f"{check.words} (no traffic to measure)"
    held = f"held on {np.sum(check.margin >= 0)} of {len(check.margin)} twins"
    if not check.holds and (check.margin >= 0).all():
        held += ", but narrowly"
    before, after, unit = entry["without"], entry["with"], check.unit
    if not (check.goal or check.holds):  # the median twin may show no harm at all
        worst = check.margin.argmin()
        before, after, unit = check.before[worst], check.after[worst], f"{unit} on the worst twin"
    return f"{check.words} ({before:.4g} → {after:.4g} {unit}, {held})"
