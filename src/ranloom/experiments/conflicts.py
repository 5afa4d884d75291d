"""Finds which apps undo each other, from paired runs of each alone and of every pair."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import combinations, permutations
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.apps.loading import AppList
from ranloom.charts.conflicts import write_conflicts
from ranloom.experiments.batches import Progress, Round, copies_of, play_all
from ranloom.experiments.comparing import paired, parse_seeds
from ranloom.experiments.kpis import SIGNS, Score
from ranloom.experiments.needs import measure_needs
from ranloom.experiments.resolving import choose_apps, resolve
from ranloom.network.errors import InputError
from ranloom.network.files import check_free
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.ric.app import App, name_of
from ranloom.ric.arbiter import direct_conflicts
from ranloom.ric.hosting import place

MOST_APPS = 12
SLA = "sla_met_percent"
# Loss is left out: next to none, any change of it is a huge percentage.
AIMS = tuple(key for key in SIGNS if key != "packet_loss_percent")
SLICE_AIMS = (SLA, "delay_ms", "throughput_mbps")
LEAST_GAIN = 0.002
LEAST_SHARE_UNDONE = 0.1
LEAST_SLA_POINTS, MOST_SLA_POINTS_LOST = 0.1, 1.0
MOST_VIOLATED_SHARE = 0.05  # of the UEs, beyond those with no apps (the paper's Q_max)

Runs = Callable[[Sequence[tuple[Scenario, tuple[str, ...]]]], list[list[Score]]]


@dataclass(frozen=True)
class Alone:
    """An app by itself: the KPI that it surely improves most, if any, and its host."""

    aim: str | None
    change: dict[str, Any] | None
    needs: dict[str, float]
    host: str | None
    latency_ms: float | None
    why_not: str


@dataclass(frozen=True)
class Effect:
    """What adding `other` does to `app`: to its aim and to the SLA, as `paired` gives them.

    `knobs` are those that both declare. `conflict` says how it hurts, if it surely does, and
    `remedy` is the pair for `controller.apart` that ends that, if there is one.
    """

    app: str
    other: str
    knobs: list[str]
    aim: dict[str, Any] | None
    sla: dict[str, Any]
    conflict: str
    remedy: list[str] | None = None


@dataclass(frozen=True)
class Conflicts:
    """The matrix, as an effect for each ordered pair, and each app's standing alone."""

    scenario: str
    seeds: list[int]
    seconds: float
    apps: dict[str, Alone]
    effects: list[Effect]
    set_aside: dict[str, str]
    left_out: list[str]
    page: str | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


def conflicts(
    scenario: str | Path | Scenario = "hetnet",
    apps: AppList | None = None,
    seeds: str | Sequence[int] = "100-107",
    *,
    out: str | Path | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Conflicts:
    """Run no apps, each alone and every pair, on the same seeds. `out` gets the matrix as a page.

    `options` are those of `resolve`.
    """
    world, chosen = resolve(scenario, **options), parse_seeds(seeds)
    loaded, left_out = choose_apps(world, apps, options.get("profile"))
    by_name = {name_of(app): app for app in loaded}
    if not 1 <= len(loaded) == len(by_name) <= MOST_APPS or len(chosen) < 2:
        raise InputError(f"give 1 to {MOST_APPS} different apps, and at least two seeds")
    if out:
        check_free(Path(out), overwrite)
    set_aside: dict[str, str] = {}

    def runs(cases: Sequence[tuple[Scenario, tuple[str, ...]]]) -> list[list[Score]]:
        makers = [(where, copies_of([by_name[n] for n in names])) for where, names in cases]
        rounds = [Round(where, seed, maker) for where, maker in makers for seed in chosen]
        scores, failed = play_all(rounds, workers, progress)
        set_aside.update(failed)
        return [scores[n : n + len(chosen)] for n in range(0, len(scores), len(chosen))]

    sets = [names for size in (0, 1, 2) for names in combinations(by_name, size)]
    scores = dict(zip(sets, runs([(world, names) for names in sets]), strict=True))
    judge = _Judge(scores, direct_conflicts(loaded))
    effects = judge.effects(world, runs)
    working = {name: app for name, app in by_name.items() if name not in set_aside}
    alone = judge.standings(world, working, effects)
    result = Conflicts(world.name, chosen, world.duration_s, alone, effects, set_aside, left_out)
    if out:
        write_conflicts(Path(out), result.as_dict())
    return replace(result, page=str(out) if out else None)


def _pair(ours: list[Score], theirs: list[Score], key: str) -> dict[str, Any]:
    return paired([s.flat[key] for s in ours], [s.flat[key] for s in theirs])


def _sure_gain(pair: dict[str, Any], key: str) -> float:
    """Return the end of a difference's interval that is nearer to zero, with a gain positive."""
    low, high = sorted(
        SIGNS[key.rpartition(".")[2]] * end for end in pair["difference_ci95"] or (0.0, 0.0)
    )
    return float(low if low > 0 else min(high, 0.0))


class _Judge:
    def __init__(
        self, scores: dict[tuple[str, ...], list[Score]], knobs: dict[tuple[str, str], list[str]]
    ) -> None:
        self._scores, self._knobs = scores, knobs
        self._aims = {names[0]: self._aim_of(names[0]) for names in scores if len(names) == 1}

    def _alone(self, app: str, key: str) -> dict[str, Any]:
        return _pair(self._scores[app,], self._scores[()], key)

    def _aim_of(self, app: str) -> str | None:
        """Return the network's KPI that an app surely improves most, or failing that a slice's."""
        of_slices = [f"{name}.{key}" for name in self._scores[()][0].slices for key in SLICE_AIMS]
        for keys in (AIMS, of_slices):
            pairs = {key: self._alone(app, key) for key in keys if not self._drops(app, key)}
            gains = {k: _sure_gain(p, k) / p["against"] for k, p in pairs.items() if p["against"]}
            if gains and max(gains.values()) >= LEAST_GAIN:
                return max(gains, key=gains.__getitem__)
        return None

    def _drops(self, app: str, key: str) -> bool:
        """Say whether this is a delay that the app may have lowered by missing deadlines."""
        scope, _, name = key.rpartition(".")
        sla = self._alone(app, f"{scope}.{SLA}".lstrip("."))["difference"] or 0.0
        return name.startswith("delay") and sla < -MOST_SLA_POINTS_LOST

    def _effect(self, app: str, other: str, both: list[Score]) -> Effect:
        aim, sla = self._aims[app], _pair(both, self._scores[app,], SLA)
        change, conflict = _pair(both, self._scores[app,], aim) if aim else None, ""
        worse_than_each = max(
            _sure_gain(sla, SLA), _sure_gain(_pair(both, self._scores[other,], SLA), SLA)
        )
        if worse_than_each < -LEAST_SLA_POINTS:
            conflict = "together they miss more deadlines than either does alone"
        elif aim and change:
            gain = abs(self._alone(app, aim)["difference"])
            if _sure_gain(change, aim) < -LEAST_SHARE_UNDONE * gain:
                conflict = f"{other} undoes {abs(change['difference']) / gain:.0%} of its gain"
        knobs = self._knobs.get((app, other)) or self._knobs.get((other, app), [])
        return Effect(app, other, knobs, change, sla, conflict)

    def _both_ways(self, pair: tuple[str, ...], both: list[Score]) -> list[Effect]:
        return [self._effect(app, other, both) for app, other in permutations(pair)]

    def effects(self, world: Scenario, runs: Runs) -> list[Effect]:
        """Judge every pair, and try keeping those that conflict apart, in either order."""
        found = {p: self._both_ways(p, both) for p, both in self._scores.items() if len(p) == 2}
        clashing = [pair for pair, effects in found.items() if any(e.conflict for e in effects)]
        trials = [(pair, order) for pair in clashing for order in permutations(pair)]
        cases = [
            (load_scenario(world, {"controller.apart": [*world.controller.apart, order]}), pair)
            for pair, order in trials
        ]
        for (pair, order), both in zip(trials, runs(cases), strict=True):
            if not any(effect.conflict for effect in self._both_ways(pair, both)):
                found[pair] = [replace(effect, remedy=list(order)) for effect in found[pair]]
        return [effect for effects in found.values() for effect in effects]

    def standings(
        self, world: Scenario, apps: dict[str, App], effects: list[Effect]
    ) -> dict[str, Alone]:
        """Place the apps. Two that break SLAs together, with no remedy, are not both placed."""
        changes = {name: aim and self._alone(name, aim) for name, aim in self._aims.items()}
        violated = {k: np.mean([s.violated_ues for s in v]) for k, v in self._scores.items()}
        needs = {
            name: measure_needs(
                world,
                app,
                abs(change["change_percent"]) / 100 if (change := changes[name]) else 0.0,
                float(violated[name,] - violated[()]),
            )
            for name, app in apps.items()
        }
        hosts = {name: getattr(world.controller, name) for name in ("ric", "cu", "du")}
        ues = sum(group.count for group in world.ues.values())
        exclusive = [
            (e.app, e.other)
            for e in effects
            if e.conflict.startswith("together") and not e.remedy and {e.app, e.other} <= set(apps)
        ]
        sites = place(needs, hosts, MOST_VIOLATED_SHARE * ues, exclusive) if needs else {}
        return {
            name: Alone(self._aims[name], changes[name] or None, needs[name]._asdict(), *site)
            for name, site in sites.items()
        }
