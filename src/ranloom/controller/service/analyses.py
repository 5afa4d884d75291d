"""The jobs that look at an uploaded log, or compare apps on a twin, in another process."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ranloom.apps.loading import BUILT_IN, BUNDLES
from ranloom.charts.figures import extremes, numbers
from ranloom.controller.forecasting import forecast
from ranloom.controller.service.jobs import Job, Jobs
from ranloom.controller.service.uploads import Uploads
from ranloom.experiments.comparing import compare
from ranloom.network.errors import InputError, unknown
from ranloom.network.scenario import Scenario, built_in_names
from ranloom.telemetry.inspection import inspect
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.series import read_series
from ranloom.upkeep.watching import drift
from ranloom.upkeep.worker import Worker, WorkRefused, tell_progress

TIME_LIMIT_S = 1800.0
MOST_POINTS = 2000
PAST_HORIZONS, LEAST_PAST_ROWS = 8, 200


class Analyses:
    """A job's result is what the command prints with `--json`, and a `curve` to draw."""

    def __init__(self, jobs: Jobs, uploads: Uploads) -> None:
        self.worker, self._jobs, self._uploads = Worker(TIME_LIMIT_S), jobs, uploads
        self.served: Scenario | None = None

    @property
    def scenarios(self) -> list[str]:
        """Those that a comparison may name: the one that is served, and the built-in ones."""
        return list(
            dict.fromkeys([*([self.served.name] if self.served else []), *built_in_names()])
        )

    def inspect(self, upload: str, options: ReadOptions) -> Job:
        """Say what an upload holds."""
        return self._on_upload("inspect", upload, _inspected, options)

    def forecast(self, upload: str, options: ReadOptions, column: str, horizon: int) -> Job:
        """Forecast a column's next rows."""
        return self._on_upload("forecast", upload, _forecast, options, column, horizon)

    def drift(self, upload: str, options: ReadOptions, column: str | None, reference: int) -> Job:
        """Watch a column, or all, for drift."""
        return self._on_upload("drift", upload, _drift, options, column, reference)

    def compare(
        self, name: str, apps: Sequence[str], against: Sequence[str], seeds: int, seconds: float
    ) -> Job:
        """Run two sets of built-in apps on the same seeds."""
        if name not in self.scenarios:
            raise unknown("scenario", name, self.scenarios)
        apps, against = ([app for app in side if app != "none"] for side in (apps, against))
        for app in {*apps, *against} - {*BUILT_IN, *BUNDLES}:
            raise unknown("app", app, [*BUILT_IN, *BUNDLES])
        scenario = self.served if self.served and self.served.name == name else name
        work = partial(_compared, scenario, apps, against, seeds, seconds)
        title = f"{', '.join(apps) or 'no apps'} against {', '.join(against) or 'none'}, on {name}"
        return self._jobs.start(
            "analyses", "compare", title, lambda job: self.worker.run(work, job.cancel, job.advance)
        )

    def _on_upload(
        self, kind: str, upload: str, analyse: Callable[..., dict[str, Any]], *arguments: Any
    ) -> Job:
        path = self._uploads.path(upload)
        folder = f"{path.parent}/"  # the server's own business, and left out of every answer

        def work(job: Job) -> dict[str, Any]:
            try:
                found = self.worker.run(partial(analyse, path, *arguments), job.cancel, job.advance)
            except WorkRefused as refusal:
                raise InputError(str(refusal).replace(folder, "")) from None
            return dict(json.loads(json.dumps(found).replace(json.dumps(folder)[1:-1], "")))

        return self._jobs.start("analyses", kind, path.name, work)


def _inspected(path: Path, options: ReadOptions) -> dict[str, Any]:
    return inspect(path, options).as_dict()


def _forecast(path: Path, options: ReadOptions, column: str, horizon: int) -> dict[str, Any]:
    result = forecast(path, column, horizon, read_options=options)
    curve = _curve(path, options, column, last=max(PAST_HORIZONS * horizon, LEAST_PAST_ROWS))
    return result.as_dict() | {"curve": curve}


def _drift(path: Path, options: ReadOptions, column: str | None, reference: int) -> dict[str, Any]:
    columns = [column] if column else []
    result = drift(path, reference, columns=columns, read_options=options, progress=tell_progress)
    first = result.changes[0] if result.changes else None
    shown = (first.column, first.series) if first else (result.columns[0], None)
    return result.as_dict() | {"curve": _curve(path, options, *shown)}


def _compared(
    scenario: str | Scenario,
    apps: Sequence[str],
    against: Sequence[str],
    seeds: int,
    seconds: float,
) -> dict[str, Any]:
    numbered = range(100, 100 + seeds)
    return compare(
        scenario, apps, against, numbered, seconds=seconds, progress=tell_progress
    ).as_dict()


def _curve(
    path: Path, options: ReadOptions, column: str, series: str | None = None, last: int = 0
) -> dict[str, Any]:
    """Return a column of one series, by default the first: its `last` rows, or all, thinned."""
    log = read_series(path, [column], options)
    one = next(found for found in log.series if series in (None, found.id))
    rows = np.arange(len(one.rows))[-last:]
    rows = rows[extremes(one.values[rows, 0], MOST_POINTS)]
    return {
        "column": log.columns[0],
        "series": one.id,
        "time": log.clock.written(one.time_s[rows]).to_list(),
        "rows": one.rows[rows].tolist(),
        "values": numbers(one.values[rows, 0], 7),
    }
