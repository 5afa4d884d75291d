"""From an intent and a running network to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event
from typing import TYPE_CHECKING, Any

from ranloom.experiments.batches import Progress
from ranloom.experiments.rehearsal import as_it_is
from ranloom.intents.futures import Futures, Situation
from ranloom.intents.proposing import propose
from ranloom.intents.racing import Race
from ranloom.intents.regimes import Apps, InForce, Regime, regime_at
from ranloom.intents.verdict import Verdict, lack_of_demand
from ranloom.intents.windows import Window, weights_of, windows_of
from ranloom.network.errors import InputError, unknown
from ranloom.network.goal import MEASURES, Intent, clock
from ranloom.training.orchestration.plays import usable_apps

if TYPE_CHECKING:
    from ranloom.intents.predictive import PaperValidator

VALIDATORS = ("rehearsal", "paper")
PROPOSALS = 4


def plan(
    intent: Intent,
    situation: Situation,
    in_force: Sequence[InForce] = (),
    *,
    own_apps: Apps = (),
    candidates: Sequence[str] | None = None,
    hours: float = 24.0,
    validator: str = "rehearsal",
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Verdict:
    """Rehearse an intent over the next hours, together with those in force. Nothing is changed.

    Percentages are against the network with only its `own_apps`.
    """
    _check_names(intent, situation)
    if validator not in VALIDATORS:
        raise unknown("validator", validator, VALIDATORS)
    if not 0 < hours <= 24:
        raise InputError(f"--hours must be over 0 and at most 24, not {hours}")
    goals = [goal for entry in (*in_force, InForce(intent, ())) for goal in entry.intent.goals]
    windows = windows_of(situation.scenario.traffic, situation.hour, hours, goals)
    period = _period(situation.hour, hours, intent, windows)
    for goal in intent.goals:
        if goal.direction != MEASURES[goal.metric].better:
            reason = f"No app sets out to make the network worse, as '{goal}' would."
            return Verdict("rejected", reason, period=period)
        if not weights_of(windows, [goal]).any():
            reason = f"The hours of '{goal}' lie outside the period rehearsed. Use --hours 24."
            return Verdict("rejected", reason, period=period)
    names = usable_apps(situation.scenario) if candidates is None else list(candidates)
    if validator == "paper":
        learned = _paper_validator(intent, situation, in_force, own_apps, names, seed)
        return replace(learned.judge(intent, hours), period=period)
    futures = Futures(situation, windows, hours, seed, workers, stop)
    race = Race(intent, in_force, own_apps, futures)
    proposed = propose(intent, situation.reports, situation.layout, names, PROPOSALS)
    best = race.verdict(names, proposed, progress or (lambda *_: None))
    if progress:
        progress(1, 1)
    if best.verdict != "accepted" and best.outcomes and not situation.scenario.has_full_buffers:
        best = replace(best, reason=best.reason + lack_of_demand(intent, best.outcomes))
    return replace(best, period=period, assumed=futures.assumed)


def _paper_validator(
    intent: Intent,
    situation: Situation,
    in_force: Sequence[InForce],
    own_apps: Apps,
    names: Sequence[str],
    seed: int,
) -> "PaperValidator":
    # Forecasters take a while to import, which a rehearsal need not wait for.
    from ranloom.intents.predictive import PaperValidator

    theirs = regime_at(situation.hour, in_force, own_apps)
    sets = [(), *((name,) for name in names if name not in theirs.apps)]
    regimes = {apps: Regime((*theirs.apps, *apps), theirs.spared | intent.spared) for apps in sets}
    known = as_it_is(situation.scenario, situation.reports, seed).scenario
    return PaperValidator.learn(known, regimes, own_apps)


def _check_names(intent: Intent, situation: Situation) -> None:
    layout = situation.layout
    named = [*(goal.slice for goal in intent.goals), *(kept.slice for kept in intent.protections)]
    for name in set(named) - {None, *layout.slice_index}:
        raise unknown("slice", name, layout.slice_index)
    for goal in intent.goals:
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
