"""Apps over a recorded log, in shadow."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from ranloom.apps.loading import AppList, load_apps
from ranloom.network.errors import InputError
from ranloom.network.files import check_free, replacing
from ranloom.ric.app import covered, name_of
from ranloom.ric.loop import Ric
from ranloom.store.frames import action_frame
from ranloom.telemetry.logs import read_log
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.replay import Replay

DEFAULT_APPS = "slicing,steering,sleep"
LISTED_ACTIONS = 1000


@dataclass(frozen=True)
class ReplayResult:
    """What apps would have done. `actions` has a row for each setting, with its run and time."""

    path: str
    apps: list[str]
    runs: list[dict[str, Any]]
    actions: pl.DataFrame
    set_aside: dict[str, str]
    findings: list[str]

    @property
    def counts(self) -> dict[str, dict[str, int]]:
        """How many actions of each status each app had."""
        counts = Counter(self.actions.select("app", "status").iter_rows())
        return {app: {s: n for (a, s), n in counts.items() if a == app} for app in self.apps}

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values, with the first `LISTED_ACTIONS` actions."""
        return vars(self) | {
            "counts": self.counts,
            "actions": self.actions.head(LISTED_ACTIONS).to_dicts(),
        }


def replay(
    path: str | Path,
    apps: AppList | None = None,
    *,
    run: int | None = None,
    read_options: ReadOptions | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
) -> ReplayResult:
    """Run apps over each run of a log, or over one. They start afresh after every gap.

    By default the apps are the built-in ones whose metrics the log has. `out` gets every action,
    as Parquet.
    """
    chosen = load_apps(DEFAULT_APPS if apps is None else apps)
    if out:
        check_free(Path(out), overwrite)
    log = read_log(path, read_options)
    findings = list(log.findings)
    if apps is None:
        chosen, left_out = covered(chosen, Replay(log, run).profile, shadow=True)
        findings += left_out
    runs, frames = [], []
    set_aside: dict[str, str] = {}
    for index in range(len(log.runs)) if run is None else [run]:
        ran = Replay(log, index)
        try:
            ric = Ric(ran, deepcopy(chosen), shadow=True)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        while chosen and not ran.finished:
            ric.step(ran.duration_s - ric.time_s)
        frames.append(action_frame(ric.take_actions()).select(pl.lit(index).alias("run"), pl.all()))
        set_aside |= ric.set_aside
        counts = {
            "cells": len(ran.layout.cells),
            "ues": len(ran.layout.ues),
            "actions": len(frames[-1]),
        }
        runs.append({"run": index, "start": ran.start, "seconds": ran.duration_s, **counts})
    actions = pl.concat(frames)
    if out:
        with replacing(Path(out)) as draft:
            actions.write_parquet(draft)
    return ReplayResult(
        str(path), [name_of(app) for app in chosen], runs, actions, set_aside, findings
    )
