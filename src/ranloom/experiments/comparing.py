"""Paired runs: two sets of apps on the same seeds, and the difference with its interval."""

import re
from collections.abc import Sequence, Sized
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import stdtrit

from ranloom.apps.loading import AppList, load_apps
from ranloom.experiments.batches import Progress, Round, copies_of, play_all
from ranloom.experiments.kpis import Kpis
from ranloom.experiments.resolving import choose_apps, resolve
from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario
from ranloom.ric.app import name_of

MOST_SEEDS = 10_000
FIRST_SEED, USUAL_SEEDS = 100, 20


@dataclass(frozen=True)
class Comparison:
    """Each KPI's `mean`, `against`, `change_percent` and that change's `ci95`, by `paired`."""

    scenario: str
    apps: list[str]
    against: list[str]
    seeds: list[int]
    seconds: float
    kpi: dict[str, dict[str, Any]]
    slices: dict[str, dict[str, dict[str, Any]]]
    set_aside: dict[str, str]
    left_out: list[str]

    def as_dict(self) -> dict[str, Any]:
        """Return the comparison as plain values."""
        return asdict(self)


def parse_seeds(seeds: str | Sequence[int]) -> list[int]:
    """Return the seeds of a text such as "100-119" or "1,2,7-9", or check a list of them."""
    if not isinstance(seeds, Sized):
        raise InputError(f"seeds: give a list or a range, as in range(100, 120), not {seeds!r:.60}")
    ranges = _ranges_in(seeds) if isinstance(seeds, str) else [seeds]
    if not 1 <= sum(map(len, ranges)) <= MOST_SEEDS:
        raise InputError(f"--seeds: give 1 to {MOST_SEEDS} seeds")
    # A seed that counted twice would narrow the interval for nothing.
    return list(dict.fromkeys(int(seed) for part in ranges for seed in part))


def _ranges_in(text: str) -> list[Sequence[int]]:
    ranges: list[Sequence[int]] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?", part)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise InputError(f"--seeds '{text}': write a range or a list, as in 100-119 or 1,2,7")
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return ranges


def seeds_of(
    seeds: str | Sequence[int] | None, first: int | None, count: int = USUAL_SEEDS
) -> list[int]:
    """Return the seeds that were asked for, or else so many from the `first`, or from 100."""
    first = FIRST_SEED if first is None else first
    return parse_seeds(range(first, first + count) if seeds is None else seeds)


def paired(values: Sequence[float | None], against: Sequence[float | None]) -> dict[str, Any]:
    """Return two sides' means, their difference, and its paired 95% interval (Student's t).

    Seeds on which either side has no value are left out. What cannot be computed is None.
    """
    pairs = np.array(
        [pair for pair in zip(values, against, strict=True) if None not in pair], dtype=float
    )
    result: dict[str, Any] = dict.fromkeys(
        ("mean", "against", "change_percent", "ci95", "difference", "difference_ci95")
    )
    if not len(pairs):
        return result
    (mean, base), differences = pairs.mean(axis=0).tolist(), pairs[:, 0] - pairs[:, 1]
    result |= {"mean": mean, "against": base, "difference": mean - base}
    if len(pairs) > 1:
        half = float(stdtrit(len(pairs) - 1, 0.975) * differences.std(ddof=1) / np.sqrt(len(pairs)))
        result["difference_ci95"] = [mean - base - half, mean - base + half]
    if base or not differences.any():
        scale = 100 / base if base else 0.0
        result["change_percent"] = (mean - base) * scale
        result["ci95"] = result["difference_ci95"] and [
            end * scale for end in result["difference_ci95"]
        ]
    return result


def _table(values: Sequence[Kpis], against: Sequence[Kpis]) -> dict[str, dict[str, Any]]:
    return {key: paired([v[key] for v in values], [a[key] for a in against]) for key in values[0]}


def compare(
    scenario: str | Path | Scenario = "hetnet",
    apps: AppList | None = None,
    against: AppList = "none",
    seeds: str | Sequence[int] | None = None,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Run two sets of apps on each seed, on threads. Both sides face the same world.

    Without `seeds` there are 20, from `seed` or from 100.
    `options` are those of `resolve`. `progress` is told the runs done and those in all.
    """
    resolved = resolve(scenario, **options)
    seeds = seeds_of(seeds, options.get("seed"))
    chosen, left_out = choose_apps(resolved, apps, options.get("profile"))
    sides = chosen, load_apps(against)
    makers = [copies_of(side) for side in sides]
    rounds = [Round(resolved, seed, apps) for seed in seeds for apps in makers]
    scores, set_aside = play_all(rounds, workers, progress)
    ours, theirs = scores[::2], scores[1::2]
    return Comparison(
        scenario=resolved.name,
        apps=[name_of(app) for app in sides[0]],
        against=[name_of(app) for app in sides[1]],
        seeds=seeds,
        seconds=resolved.duration_s,
        kpi=_table([s.kpi for s in ours], [s.kpi for s in theirs]),
        slices={
            n: _table([s.slices[n] for s in ours], [s.slices[n] for s in theirs])
            for n in resolved.slices
        },
        set_aside=set_aside,
        left_out=left_out,
    )
