"""A grid of scenarios and sets of apps, each on the same seeds."""

import hashlib
import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from ranloom.apps.loading import AppList
from ranloom.experiments.batches import AppsFor, Progress, Round, copies_of, play_each
from ranloom.experiments.comparing import paired, seeds_of
from ranloom.experiments.packing import source_digest
from ranloom.experiments.resolving import choose_apps, resolve
from ranloom.models.registry import model_name
from ranloom.network.errors import InputError
from ranloom.network.files import check_free, replacing_all, workspace
from ranloom.network.scenario import Scenario, load_scenario
from ranloom.network.scenario.loading import parse_setting
from ranloom.ric.app import App, name_of
from ranloom.ric.trained import TrainedApp
from ranloom.store.sweeps import SweepStore
from ranloom.telemetry.writing import write_csv

MOST_POINTS, MOST_RUNS = 10_000, 200_000
RUNS, SUMMARY = "runs.csv", "summary.csv"

Grid = Mapping[str, Sequence[Any]] | Iterable[str]


@dataclass(frozen=True)
class Sweep:
    """Each of `points` has its `values`, its `apps`, and for each figure a `mean` and a `ci95`.

    `runs` has a row for each run, and `resumed` counts those that were done before.
    """

    scenario: str
    seeds: list[int]
    points: list[dict[str, Any]]
    runs: pl.DataFrame
    resumed: int
    out: Path
    set_aside: dict[str, str]

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values."""
        return vars(self) | {"runs": self.runs.height, "out": str(self.out)}


class _Point(NamedTuple):
    values: dict[str, Any]
    names: str
    scenario: Scenario
    apps: AppsFor
    key: str


def sweep(
    scenario: str | Path | Scenario = "hetnet",
    vary: Grid = (),
    apps: Sequence[AppList | None] = (None,),
    seeds: str | Sequence[int] | None = None,
    *,
    out: str | Path | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Sweep:
    """Run every combination of `vary`, with each set of `apps`, on each seed.

    `vary` maps dotted keys to their values, or lists them as "key=a,b". Each run is stored in `out`
    as it ends, and the same call goes on from there. `options` are those of `resolve`.
    """
    base = resolve(scenario, **options)
    chosen = seeds_of(seeds, options.get("seed"))
    sets = [choose_apps(base, one, options.get("profile"))[0] for one in _sets(apps)]
    points = _points(base, _grid(vary), sets, len(chosen))
    named = f"{model_name(base.name)}-{_digest(point.key for point in points)[:8]}"
    folder = Path(out) if out else workspace() / "sweeps" / named
    store = SweepStore(folder)
    done = store.runs()
    wanted = [(point, seed) for point in points for seed in chosen]
    is_ours = bool(done) and done.keys() <= {(point.key, seed) for point, seed in wanted}
    for name in (RUNS, SUMMARY):
        check_free(folder / name, overwrite or is_ours or not out)
    left = [(point, seed) for point, seed in wanted if (point.key, seed) not in done]
    rounds = [Round(point.scenario, seed, point.apps) for point, seed in left]
    with closing(play_each(rounds, workers)) as played:
        for count, (number, (score, set_aside)) in enumerate(played, 1):
            key = left[number][0].key, left[number][1]
            done[key] = {"figures": score.flat, "set_aside": set_aside}
            store.add(*key, done[key])
            if progress:
                progress(len(wanted) - len(left) + count, len(wanted))
    outcomes = [[done[point.key, seed] for seed in chosen] for point in points]
    runs, summaries = _tabulate(points, chosen, outcomes, folder)
    failed = {app: why for own in outcomes for one in own for app, why in one["set_aside"].items()}
    return Sweep(base.name, chosen, summaries, runs, len(wanted) - len(left), folder, failed)


def _sets(apps: Sequence[AppList | None]) -> Sequence[AppList | None]:
    return [apps] if isinstance(apps, str | App | type) else apps or [None]


def _grid(vary: Grid) -> dict[str, Sequence[Any]]:
    if isinstance(vary, Mapping):
        for key, values in vary.items():
            if isinstance(values, str) or not isinstance(values, Iterable):
                raise InputError(f"vary: '{key}' needs a list of values, not {values!r:.60}")
        # NumPy's numbers, as `np.linspace` gives them, become plain ones.
        return {
            key: [v.item() if isinstance(v, np.generic) else v for v in values]
            for key, values in vary.items()
        }
    grid: dict[str, Sequence[Any]] = {}
    for text in [vary] if isinstance(vary, str) else vary:
        key, sign, listed = text.partition("=")
        if not (sign and listed.strip()) or key.strip() in grid:
            raise InputError(f"--vary {key}: give each key once, as in traffic.load=0.5,1,1.5")
        grid.update([parse_setting(f"{key}=[{listed}]")])
    return grid


def _points(
    base: Scenario, grid: Mapping[str, Sequence[Any]], sets: Sequence[Sequence[App]], seeds: int
) -> list[_Point]:
    for key, way in (("seed", "give seeds with --seeds"), ("apps", "give --apps for each set")):
        if key in grid:
            raise InputError(f"--vary {key}: {way}")
    count = math.prod(map(len, grid.values())) * len(sets)
    if not 0 < count <= MOST_POINTS or count * seeds > MOST_RUNS:
        limit = f"1 to {MOST_POINTS:,} points and {MOST_RUNS:,} runs"
        raise InputError(
            f"this sweep has {count:,} points on {seeds:,} seeds; the limit is {limit}"
        )
    sides = [
        (", ".join(map(name_of, apps)) or "none", copies_of(apps), _state(apps)) for apps in sets
    ]
    points = []
    for combination in product(*grid.values()):
        values = dict(zip(grid, combination, strict=True))
        world = load_scenario(base, values)
        facts = [source_digest(), world.model_dump_json(), *_stamps(world)]
        points += [
            _Point(values, names, world, maker, _digest([*facts, state]))
            for names, maker, state in sides
        ]
    return points


def _state(apps: Sequence[App]) -> str:
    """Return what tells these apps from others: their code, their settings and their models."""
    models = [app.find_model() for app in apps if isinstance(app, TrainedApp)]
    kinds = [(type(app), sorted(vars(app).items())) for app in apps]  # a file's module has its hash
    return repr((kinds, [model and model.card.sha256 for model in models]))


def _stamps(world: Scenario) -> list[str]:
    path = Path(world.traffic.files or "")
    files = [path, *path.rglob("*")] if world.traffic.files else []
    return sorted(f"{file} {file.stat().st_mtime_ns}" for file in files)


def _digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def _tabulate(
    points: Sequence[_Point], seeds: Sequence[int], outcomes: Sequence[Sequence[Any]], folder: Path
) -> tuple[pl.DataFrame, list[dict[str, Any]]]:
    """Write both CSV files, and return the runs and each point's summary."""
    runs, summaries, flat = [], [], []
    for point, own in zip(points, outcomes, strict=True):
        cells = {k: v if isinstance(v, int | float) else str(v) for k, v in point.values.items()}
        cells["apps"] = point.names
        runs += [cells | {"seed": s} | one["figures"] for s, one in zip(seeds, own, strict=True)]
        figures = {
            key: _interval([one["figures"][key] for one in own]) for key in own[0]["figures"]
        }
        summaries.append({"values": point.values, "apps": point.names, "kpi": figures})
        for key, found in figures.items():
            low, high = found["ci95"] or (None, None)
            flat.append(cells | {"figure": key, "mean": found["mean"], "low": low, "high": high})
    frame = pl.DataFrame(runs, infer_schema_length=None)
    with replacing_all([folder / RUNS, folder / SUMMARY]) as (runs_draft, summary_draft):
        write_csv(frame, runs_draft)
        write_csv(pl.DataFrame(flat, infer_schema_length=None), summary_draft)
    return frame, summaries


def _interval(values: Sequence[float | None]) -> dict[str, Any]:
    found = paired(values, [0.0] * len(values))
    return {"mean": found["mean"], "ci95": found["difference_ci95"]}
