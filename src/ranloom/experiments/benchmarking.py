"""Scores apps on a benchmark task, beside its references and on the same seeds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import polars as pl

from ranloom.apps.loading import AppList, load_apps
from ranloom.experiments.batches import AppsFor, Progress, Round, copies_of, play_all
from ranloom.experiments.comparing import paired, parse_seeds
from ranloom.experiments.resolving import resolve
from ranloom.experiments.tasks import LOADS, TEST_SEEDS, BenchmarkTask, Setting, find_task
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.ric.app import name_of

NO_APPS = "none"


@dataclass(frozen=True)
class Standing:
    """One method at one load. A learner's values are means over its trainings.

    `measures` holds each measure against no apps, as `paired` gives it. `against_rule` is the score
    against the task's rule, and `trainings` each training's change against no apps, in percent.
    """

    method: str
    load: float
    measures: dict[str, dict[str, Any]]
    against_rule: dict[str, Any] | None
    trainings: list[float | None]


@dataclass(frozen=True)
class Benchmark:
    """A task's table. Its score is `measures[0]`."""

    task: str
    scenario: str
    seconds: float
    seeds: list[int]
    measures: list[str]
    best: str
    standings: list[Standing]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return asdict(self)


def benchmark(
    task: str,
    apps: AppList | None = None,
    seeds: str | Sequence[int] | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Benchmark:
    """Return a task's stored references, and with `apps` their standing among them.

    Other `seeds` are for tuning: no apps and the rule are then run on them too.
    """
    found = find_task(task)
    chosen = list(TEST_SEEDS) if seeds is None else parse_seeds(seeds)
    stored = found.read("scores") if seeds is None else None
    baselines = (NO_APPS, f"{found.app}.rule") if stored is None else ()
    methods = {name: load_apps(name) for name in baselines}
    if loaded := load_apps(apps or ()):
        name = ",".join(map(name_of, loaded))
        methods[name if stored is None else f"{name} (this run)"] = loaded
    worlds = [at_load(found, load) for load in LOADS]
    plays = {name: [(w, copies_of(entry)) for w in worlds] for name, entry in methods.items()}
    frames = [] if stored is None else [stored]
    frames += [measure(found, plays, chosen, workers, progress)] if plays else []
    rows = standings(found, pl.concat(frames, how="vertical_relaxed"))
    return Benchmark(
        found.name, found.scenario, found.seconds, chosen, found.measures, found.best, rows
    )


def at_load(setting: Setting, load: float | None = None) -> Scenario:
    """Return a setting's scenario, at this load or else at its own."""
    world = resolve(
        setting.scenario, seconds=setting.seconds, profile=setting.profile, changes=setting.changes
    )
    return world if load is None else load_scenario(world, {"traffic.load": load})


def measure(
    task: BenchmarkTask,
    methods: dict[str, list[tuple[Scenario, AppsFor]]],
    seeds: Sequence[int],
    workers: int | None = None,
    progress: Progress | None = None,
) -> pl.DataFrame:
    """Run each method's scenarios on every seed. Return a row for each run, with the measures."""
    rounds = [
        (name, Round(world, seed, apps))
        for name, plays in methods.items()
        for world, apps in plays
        for seed in seeds
    ]
    scores, set_aside = play_all([entry for _, entry in rounds], workers, progress)
    for app, why in set_aside.items():
        raise InputError(f"the app {app} failed, so it has no score: {why}")
    keys = {"method": pl.String, "training": pl.Int64, "load": pl.Float64, "seed": pl.Int64}
    rows = [
        (name, 0, entry.scenario.traffic.load, entry.seed, *map(score.flat.get, task.measures))
        for (name, entry), score in zip(rounds, scores, strict=True)
    ]
    return pl.DataFrame(rows, keys | dict.fromkeys(task.measures, pl.Float64), orient="row")


def standings(task: BenchmarkTask, scores: pl.DataFrame) -> list[Standing]:
    """Return every method's standing at every load, from the rows that `measure` gives."""
    result, first = [], task.measures[0]
    for (load,), at in scores.sort("load", "seed", maintain_order=True).group_by(
        "load", maintain_order=True
    ):
        runs = {name: rows for (name,), rows in at.group_by("method", maintain_order=True)}
        means = {
            name: rows.group_by("seed").agg(pl.mean(*task.measures)) for name, rows in runs.items()
        }
        idle, rule = means[NO_APPS], means.get(f"{task.app}.rule")
        for name, mean in means.items():
            each = runs[name].partition_by("training")
            result.append(
                Standing(
                    name,
                    load,
                    {key: _paired(mean, idle, key) for key in task.measures},
                    None if rule is None else _paired(mean, rule, first),
                    [_paired(rows, idle, first)["change_percent"] for rows in each],
                )
            )
    return result


def _paired(rows: pl.DataFrame, against: pl.DataFrame, key: str) -> dict[str, Any]:
    both = rows.join(against, "seed").sort("seed")
    return paired(both[key].to_list(), both[f"{key}_right"].to_list())
