"""Proposes the sets of apps that an intent should be rehearsed with first."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from ranloom.apps.orchestrator.aims import MOST_GAIN, NO_WORSE, Aim, gain
from ranloom.apps.orchestrator.app import Orchestrator
from ranloom.apps.orchestrator.sets import APPS, Apps
from ranloom.apps.orchestrator.state import STEP_S, WINDOW, states_of
from ranloom.intents.rates import kpi_of, rates_of
from ranloom.models.card import open_model
from ranloom.models.registry import Registry, split_version
from ranloom.network.errors import InputError, unknown
from ranloom.network.goal import MEASURES, Goal, Intent
from ranloom.network.layout import Layout
from ranloom.network.merging import merge
from ranloom.network.report import MissingMetric, Report


def propose(
    intent: Intent,
    reports: Sequence[Report],
    layout: Layout,
    candidates: Sequence[str],
    most: int = 8,
) -> list[Apps]:
    """Return up to `most` sets of the candidates, the best first, from consecutive reports.

    A variant such as `sleep.dqn` is ranked as its app. The model knows nothing of any other
    candidate, so each of those adds two sets, beyond `most`: with the best set, and alone.
    """
    if not reports:
        raise InputError("proposing apps needs at least one report")
    named: dict[str, str] = {}
    for name in candidates:
        named.setdefault(_family(name), name)
    recent = [r for r in reports if reports[-1].time_s - r.time_s < WINDOW * STEP_S]
    aims = [_aim_of(goal, recent, layout) for goal in intent.goals]
    aims += [
        Aim(metric, NO_WORSE, _deadline_ms(name, layout)) for metric, name in intent.protections
    ]
    model = Registry().get(Orchestrator.name)
    ranked = _opened(model.folder.resolve(), model.card.created).ranked(
        states_of(recent, layout), aims, named
    )
    sets = [tuple(named[app] for app in apps) for apps in ranked[:most]]
    for name in dict.fromkeys(candidates):
        family = _family(name)
        if family not in APPS or named[family] != name:
            others = [named[app] for app in ranked[0] if app != family]
            sets += [(*others, name), (name,)]
    return list(dict.fromkeys(sets))


def _family(name: str) -> str:
    return name if ":" in name else split_version(name.lower())[0].partition(".")[0]


@lru_cache(maxsize=4)
def _opened(folder: Path, _created: object) -> Orchestrator:
    """Opening a model takes far longer than asking it, and a stored version never changes."""
    app = Orchestrator()
    app.take(open_model(folder))
    return app


def _deadline_ms(slice_id: str | None, layout: Layout) -> float | None:
    if slice_id is None:
        return None
    if slice_id not in layout.slice_index:
        raise unknown("slice", slice_id, layout.slice_index)
    return layout.slices[layout.slice_index[slice_id]].deadline_ms or math.inf


def _aim_of(goal: Goal, reports: Sequence[Report], layout: Layout) -> Aim:
    """A goal for one cell counts as the same relative change for the whole network."""
    measure, deadline_ms = MEASURES[goal.metric], _deadline_ms(goal.slice, layout)
    if goal.cell and goal.cell not in layout.cell_index:
        raise unknown("cell", goal.cell, layout.cell_index)
    if goal.direction != measure.better:
        return Aim(goal.metric, -MOST_GAIN, deadline_ms)
    wanted = math.nan
    if goal.to is not None:
        wanted = float(gain(goal.metric, _reported(goal, reports, layout), goal.to))
    elif goal.by_percent is not None:
        wanted = float(gain(goal.metric, 100, 100 + measure.sign * goal.by_percent))
    return Aim(goal.metric, MOST_GAIN if math.isnan(wanted) else wanted, deadline_ms)


def _reported(goal: Goal, reports: Sequence[Report], layout: Layout) -> float:
    """Return a goal's metric as it is now, or NaN if the network does not tell."""
    try:
        rates = rates_of(merge(reports), layout)
    except MissingMetric:
        return math.nan
    return float(kpi_of(rates, layout, goal.kpi, goal.slice, goal.cell))
