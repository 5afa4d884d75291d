"""An operator's request on a twin: understood, rehearsed and, only if asked, carried out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ranloom.apps.loading import AppList, app_specs, load_apps
from ranloom.controller.interrupts import interruptible
from ranloom.controller.sources import check_apart_from_nodes
from ranloom.experiments.batches import Progress
from ranloom.experiments.playing import Play
from ranloom.experiments.resolving import resolve
from ranloom.experiments.twins import make_twin
from ranloom.intents.stating import stated
from ranloom.intents.steward import SAMPLE_S, SAMPLES, Steward
from ranloom.intents.understanding import Understood, understand
from ranloom.intents.verdict import Verdict
from ranloom.network.errors import InputError
from ranloom.network.goal import Intent
from ranloom.network.layout import Layout
from ranloom.network.scenario import Scenario
from ranloom.store.intents import IntentStore, StoredIntent


@dataclass(frozen=True)
class IntentResult:
    """What was understood; the verdict, if it was rehearsed; and its state, if it was applied."""

    text: str
    understood: Understood
    verdict: Verdict | None = None
    applied: StoredIntent | None = None

    @property
    def intent(self) -> Intent | None:
        """The goals, if the request was an intent."""
        found = self.understood
        if found.kind != "intent":
            return None
        return Intent(goals=found.goals, protect=found.protect, protect_slices=found.protect_slices)

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        values = {"text": self.text} | self.understood.as_dict()
        values |= self.verdict.as_dict() if self.verdict else {}
        return values | ({"applied": self.applied.as_dict()} if self.applied else {})


def understood(
    request: str | Intent, layout: Layout | None, model: str | None = None
) -> IntentResult:
    """Return what a sentence, JSON or an `Intent` asks for."""
    request = stated(request, layout=layout) if isinstance(request, str) else request
    if isinstance(request, str):
        return IntentResult(request, understand(request, layout, model))
    return IntentResult(str(request), Understood.of(request))


def settled(result: IntentResult, steward: Steward, hours: float, apply: bool) -> IntentResult:
    """Rehearse an intent on a steward's network, and with `apply` put it in force if accepted."""
    if (intent := result.intent) is None:
        return result
    verdict, beside = steward.rehearse(intent, hours)
    acts = apply and verdict.verdict == "accepted"
    applied = steward.apply(result.text, intent, hours, verdict, beside) if acts else None
    return replace(result, verdict=verdict, applied=applied)


def intents(
    requests: Sequence[str | Intent],
    scenario: str | Path | Scenario | None = None,
    *,
    parse_only: bool = False,
    apply: bool = False,
    hours: float = 24.0,
    apps: AppList | None = None,
    validator: str = "rehearsal",
    model: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    told: Callable[[StoredIntent], None] = lambda _: None,
    **options: Any,
) -> list[IntentResult]:
    """Take each request by itself, as `intent` does."""
    if apply and (parse_only or len(requests) != 1):
        raise InputError("--apply takes one request, and does not go with --parse-only")
    if parse_only and scenario is None:
        return [understood(request, None, model) for request in requests]
    world = resolve(scenario or "hetnet", **options)
    if apply:
        check_apart_from_nodes(world)
    play = Play(make_twin(world), [])
    results = [understood(request, play.twin.layout, model) for request in requests]
    if parse_only or not any(result.intent for result in results):
        return results
    candidates = None if apps is None else app_specs(load_apps(apps))
    settings: dict[str, Any] = {"candidates": candidates, "workers": workers, "progress": progress}
    steward = Steward(play.ric, world, told=told, seed=world.seed, validator=validator, **settings)
    for report in play.steps(SAMPLES * SAMPLE_S, SAMPLE_S):
        steward.step(report)
    results = [settled(result, steward, hours, apply) for result in results]
    if applied := results[0].applied:
        told(applied)
        _keep_watch(play, steward, world.duration_s)
        return [replace(results[0], applied=IntentStore().get(applied.id))]
    return results


def intent(
    request: str | Intent, scenario: str | Path | Scenario | None = None, **options: Any
) -> IntentResult:
    """Understand a request, and rehearse it over the next `hours` on a scenario, by default hetnet.

    The network starts with only the apps of the intents in force on it. `apps` replaces the
    built-in ones as those to choose from. With `apply`, an accepted intent is stored, and then
    carried out and watched for the scenario's duration; `told` hears of each change of its state.
    `validator` is "rehearsal" or "paper", and `model` says who reads a sentence.
    Other `options` are `parse_only`, `workers`, `progress` and those of `resolve`.
    """
    return intents([request], scenario, **options)[0]


def _keep_watch(play: Play, steward: Steward, seconds: float) -> None:
    with interruptible() as stop:
        for report in play.steps(play.ric.time_s + seconds, SAMPLE_S):
            play.ric.take_actions()
            steward.step(report)
            if steward.has_news:
                steward.tend()
            if stop.is_set():
                break
