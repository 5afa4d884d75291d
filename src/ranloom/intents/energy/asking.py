"""What an intent lets a plan change, and whether the plan does what it asked."""

import math

import numpy as np

from ranloom.experiments.fitting.counters.hours import DAY_H, WEEK_H
from ranloom.intents.energy.network import Network
from ranloom.intents.energy.planner import Planned
from ranloom.intents.verdict import Word
from ranloom.network.errors import InputError, unknown
from ranloom.network.goal import Goal, Intent
from ranloom.network.metrics import Column

SAVING = {("power", "down"), ("energy_efficiency", "up")}
# A plan keeps every cell from overflowing, which keeps the traffic and loses no packets to it.
KEPT = ("throughput", "packet_loss", "power", "energy_efficiency")
# The most load where the intent cares about something that counters cannot show.
CAUTIOUS_LOAD = 0.5
NO_COVER = "Every cell provides coverage, or is not known to have another that covers for it."


def saving_goals(intent: Intent, network: Network) -> list[Goal]:
    """Return the goals that a plan can work for. Refuse an intent with none."""
    goals = [goal for goal in intent.goals if (goal.metric, goal.direction) in SAVING]
    if not goals or any(goal.slice for goal in goals):
        raise InputError(
            f"--plan saves the energy of whole cells, and the request is '{intent}'. Ask as in "
            "'save as much energy as is safe at night', or leave --plan out"
        )
    for cell in (*intent.spared, *(goal.cell for goal in goals if goal.cell)):
        if cell not in network.ids:
            raise unknown("cell", cell, network.ids)
    return goals


def unchecked(intent: Intent) -> list[str]:
    """Return the parts of an intent that counters cannot show."""
    goals = [goal for goal in intent.goals if (goal.metric, goal.direction) not in SAVING]
    kept = [one for one in intent.protections if one.metric not in KEPT or one.slice]
    return [str(part) for part in (*goals, *kept)]


def scope(goal: Goal, network: Network) -> Column:
    """Return [hour of the day, cell]: what a goal covers. An hour counts if all of it is in."""
    hours = [all(goal.covers(hour + part) for part in np.arange(60) / 60) for hour in range(DAY_H)]
    return np.outer(hours, network.marks([goal.cell] if goal.cell else network.ids))


def free_cells(intent: Intent, network: Network) -> Column:
    """Return [hour of the day, cell]: what a plan may change."""
    covered = np.any([scope(goal, network) for goal in saving_goals(intent, network)], axis=0)
    if not covered.any():
        raise InputError(f"a plan is made of whole hours, and '{intent}' covers none")
    spared = network.marks([*intent.spared, *network.scenario.controller.spared])
    return np.asarray(covered & network.may_sleep & network.known & ~spared)


def most_load(intent: Intent, network: Network) -> float:
    """Return the share of its PRBs that a cell may need on a busy day."""
    usual = network.scenario.planning.most_load_percent / 100
    return min(usual, CAUTIOUS_LOAD) if unchecked(intent) else usual


def conclude(intent: Intent, network: Network, plan: Planned) -> tuple[Word, str]:
    """Return whether the plan surely does all that was asked, and if not, what is missing."""
    if not plan.forecast.saved_w.any():
        why = "No change is safe in those hours across the range of what was assumed."
        return "rejected", why if network.may_sleep.any() else NO_COVER
    doubts = [_shortfall(goal, network, plan) for goal in saving_goals(intent, network)]
    if parts := unchecked(intent):
        doubts.append(
            f"Counters cannot show this: {'; '.join(parts)}. So under the likeliest assumptions "
            f"the plan fills no cell beyond {CAUTIOUS_LOAD:.0%}, though one may be fuller anyway."
        )
    doubts += network.basis.facts.doubts
    if untested := len(plan.untested):
        doubts.append(f"The held-back counters lack {untested} of the plan's hours of the week.")
    if found := " ".join(filter(None, doubts)):
        return "partial", found
    return "accepted", "It holds across the range of what was assumed, and on the held-back days."


def _shortfall(goal: Goal, network: Network, plan: Planned) -> str:
    """Return what is sure of a goal with an amount, if the low end of the saving misses it."""
    cells = np.tile(scope(goal, network), (WEEK_H // DAY_H, 1))
    if not cells.any():
        return f"'{goal}' covers no whole hour."
    hours = cells.any(axis=1)
    before_w = plan.forecast.without_w[cells].sum() / hours.sum()
    after_w = before_w - plan.forecast.low_w[cells].sum() / hours.sum()
    if goal.metric == "power":
        value, gain = after_w, 1 - after_w / before_w if before_w else 0.0
    else:
        traffic_mbps = network.level * network.week.usual_mbps[cells].sum() / hours.sum()
        value, gain = traffic_mbps / max(after_w, 1e-9), before_w / max(after_w, 1e-9) - 1
    if goal.by_percent and 100 * gain < goal.by_percent:
        sure = goal.model_copy(update={"by_percent": math.floor(1000 * gain) / 10})
        return f"Only this is sure: {sure}." if (sure.by_percent or 0) > 0 else "No gain is sure."
    if goal.to is not None and (value > goal.to if goal.direction == "down" else value < goal.to):
        return f"Only this is sure: {goal.model_copy(update={'to': float(f'{value:.4g}')})}."
    return ""
