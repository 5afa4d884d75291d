"""Tries one set of apps against another on twins of a running network, before it sees either."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ranloom.experiments.comparing import paired
from ranloom.experiments.fitting import Estimate, estimate
from ranloom.experiments.kpis import Score
from ranloom.experiments.playing import Play
from ranloom.network.policy import Policy
from ranloom.network.report import Report
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.ric.app import App

TWINS = 8
LEAST_S = 5.0
LEAST_DECISIONS = 10  # of the slowest app


class Aim(NamedTuple):
    """A KPI that can decide a rehearsal, if it moves by over `margin`: points, or else percent."""

    title: str
    sign: int
    margin: float
    in_points: bool = False


# In order of weight. Slices count equally in the SLA, however many packets each has.
AIMS = {
    "sla_met_percent": Aim("packets on time", +1, 0.2, in_points=True),
    "throughput_mbps": Aim("throughput", +1, 1.0),
    "power_w": Aim("power", -1, 1.0),
}


@dataclass(frozen=True)
class Rehearsal:
    """Whether the apps beat their rivals, and why. `kpi` holds each of `AIMS`, by `paired`."""

    better: bool
    reason: str
    kpi: dict[str, dict[str, Any]]
    assumed: list[str]


def as_it_is(scenario: Scenario, reports: Sequence[Report], seed: int) -> Estimate:
    """Estimate a network from its reports, knowing nothing of what its events will do next."""
    now_s = reports[-1].time_s
    known = [
        event.model_dump(mode="json", exclude_unset=True)
        | ({"until_s": None} if event.until_s and event.until_s > now_s else {})
        for event in scenario.events
        if event.at_s < now_s
    ]
    return estimate(load_scenario(scenario, events=known), reports, seed)


def rehearse(
    scenario: Scenario,
    reports: Sequence[Report],
    apps: Sequence[App],
    against: Sequence[App],
    seed: int = 0,
    policies: Sequence[Policy] = (),
) -> Rehearsal:
    """Run both sets of apps on each of `TWINS` twins, built from consecutive recent reports.

    The first of `AIMS` that moves by over its margin decides. A gain counts only if its 95%
    interval excludes zero, and a loss always does.
    """
    seconds = max([LEAST_S, *(LEAST_DECISIONS * app.period_s for app in apps)])
    ours, theirs = [], []
    for own_seed in np.random.SeedSequence(seed).generate_state(TWINS).tolist():
        network = as_it_is(scenario, reports, own_seed)
        plays = [Play(network.twin(), deepcopy(side), policies) for side in (apps, against)]
        ours.append(_aims(plays[0].finish(seconds)))
        for app, why in plays[0].ric.set_aside.items():
            return Rehearsal(False, f"the app {app} was set aside: {why}", {}, network.assumed)
        theirs.append(_aims(plays[1].finish(seconds)))
    kpi = {key: paired([o[key] for o in ours], [t[key] for t in theirs]) for key in AIMS}
    better, reason = verdict(kpi)
    return Rehearsal(better, f"on {TWINS} twins of {seconds:g} s, {reason}", kpi, network.assumed)


def _aims(score: Score) -> dict[str, float | None]:
    met = [v for kpis in score.slices.values() if (v := kpis["sla_met_percent"]) is not None]
    return score.kpi | {"sla_met_percent": float(np.mean(met)) if met else None}


def verdict(kpi: dict[str, dict[str, Any]]) -> tuple[bool, str]:
    """Say whether paired KPIs show a gain, and name the one that decided."""
    for key, aim in AIMS.items():
        entry = kpi[key]
        if not (ends := entry["difference_ci95"]):
            continue
        gain = aim.sign * entry["difference"]
        margin = aim.margin if aim.in_points else aim.margin / 100 * entry["against"]
        sure = min(aim.sign * end for end in ends) > 0
        if gain < -margin or (gain > margin and sure):
            return gain > 0, (
                f"{aim.title} went from {entry['against']:.4g} to {entry['mean']:.4g} "
                f"(the change's 95% interval is {ends[0]:+.3g} to {ends[1]:+.3g})"
            )
    return False, "no KPI clearly improved"
