"""What a forecast gives: its table, its scores and its plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from ranloom.charts.forecast import MOST_SERIES, Curves, write_forecast
from ranloom.charts.markup import number
from ranloom.forecasting.forecaster import Forecaster, Prediction
from ranloom.forecasting.storing import draft_of
from ranloom.telemetry.findings import counted
from ranloom.telemetry.series import SeriesSet

LISTED_ROWS = 1000
SHOWN_PAST_ROWS = 100


@dataclass(frozen=True, eq=False)
class ForecastResult:
    """`frame` has `time`, `actual`, `forecast`, `lower` and `upper`, and `id` if series are many.

    A backtest has `scores`. `saved` is the forecaster's name in the registry, if it was saved.
    """

    frame: pl.DataFrame
    forecaster: Forecaster
    column: str
    unit: str | None
    horizon: int
    series: int
    scores: dict[str, float | None]
    findings: list[str]
    saved: str | None = None
    out: Path | None = None
    plot: Path | None = None

    def save(self, folder: str | Path) -> None:
        """Write the forecaster to a new folder, which `model` then takes."""
        draft_of(self.forecaster, scores=self.scores).save(Path(folder))

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain values, with the first `LISTED_ROWS` forecasts."""
        forecaster = self.forecaster
        plain = ("column", "unit", "horizon", "series", "scores", "findings", "saved")
        return {
            **{name: getattr(self, name) for name in plain},
            "model": forecaster.model,
            "weights": forecaster.weights,
            "inputs": forecaster.inputs.names[1:],
            "period_s": forecaster.inputs.period_s,
            "cycles": list(forecaster.cycles),
            "rows": self.frame.height,
            "forecasts": self.frame.head(LISTED_ROWS).to_dicts(),
            "out": self.out and str(self.out),
            "plot": self.plot and str(self.plot),
        }


def tabulate(
    log: SeriesSet,
    forecaster: Forecaster,
    horizon: int,
    found: Prediction,
    tested: Sequence[int] | None,
) -> ForecastResult:
    """Return the forecasts of the next rows, or of each series' last `tested` rows."""
    parts, width = [], found.forecast.shape[1]
    for index, one in enumerate(log.series):
        if tested is None:
            time_s = one.time_s[-1] + log.period_s * np.arange(1, horizon + 1)
            actual = before = np.full(horizon, np.nan)
        else:
            rows = np.arange(len(one.time_s) - tested[index], len(one.time_s))
            latest = pl.Series(one.values[:, 0], nan_to_null=True).forward_fill().to_numpy()
            time_s, actual, before = one.time_s[rows], one.values[rows, 0], latest[rows - horizon]
        bands = (part[index, width - len(actual) :] for part in found)
        parts.append(np.array([time_s, actual, before, *bands]))
    time_s, actual, before, *band = np.hstack(parts)
    columns = {"actual": actual, **dict(zip(found._fields, band, strict=True))}
    frame = pl.DataFrame({"time": log.clock.written(time_s), **columns}).fill_nan(None)
    if len(log.series) > 1:
        ids = np.repeat([one.id for one in log.series], [part.shape[1] for part in parts])
        frame = frame.with_columns(id=pl.Series(ids))
    scores = {} if tested is None else _scores(frame, pl.Series(before, nan_to_null=True))
    name = log.columns[0]
    unit, findings = log.meanings[name].unit, list(log.findings)
    return ForecastResult(frame, forecaster, name, unit, horizon, len(log.series), scores, findings)


def draw(path: Path, result: ForecastResult, log: SeriesSet) -> None:
    """Plot the first few series, each with some of the rows before its forecasts."""
    frames = {log.series[0].id: result.frame}
    if len(log.series) > 1:
        frames = {str(key[0]): part for key, part in result.frame.group_by("id")}
    shown = [one for one in log.series if one.id in frames][:MOST_SERIES]
    curves = []
    for one in shown:
        frame, ahead = frames[one.id], np.arange(1, 1 + (0 if result.scores else result.horizon))
        past = max(SHOWN_PAST_ROWS, 3 * result.horizon) + frame.height - len(ahead)
        time_s = np.append(one.time_s[-past:], one.time_s[-1] + log.period_s * ahead)
        actual = np.append(one.values[-past:, 0], np.nan * ahead)
        time = log.clock.moments(time_s).dt.to_string("%F %T%.f") if log.clock.dated else time_s
        band = (frame[name].to_numpy() for name in Prediction._fields)
        curves.append(Curves(one.id, pl.Series(time).to_list(), actual, *band))
    scores, figures = result.scores, {}
    if scores:
        figures = {
            "Mean absolute error": (number(scores["mae"]), result.unit or ""),
            "Squared error": (number(scores["mse_over_persistence"]), "times persistence's"),
            "Within the interval": (f"{number(scores['coverage_percent'])}%", "meant to be 90%"),
        }
    facts = {"Log": str(log.path), "Model": result.forecaster.model}
    facts |= {"Horizon": counted(result.horizon, "row"), "Series": f"{result.series:,}"}
    x_title = "" if log.clock.dated else "Time, s" if log.clock.timed else "Row"
    write_forecast(
        path,
        result.column,
        titles=(x_title, result.unit or result.column),
        facts=facts,
        figures=figures,
        weights=result.forecaster.weights,
        series=curves,
        total=len(frames),
    )


def _scores(frame: pl.DataFrame, before: pl.Series) -> dict[str, float | None]:
    actual = pl.col("actual")
    error = pl.col("forecast") - actual
    scores = frame.select(
        mae=error.abs().mean(),
        rmse=(error**2).mean().sqrt(),
        mse_over_persistence=(error**2).mean() / ((actual - before) ** 2).mean(),
        coverage_percent=100 * actual.is_between("lower", "upper").mean(),
    )
    return scores.select(pl.when(pl.all().is_finite()).then(pl.all())).row(0, named=True)
