"""Forecasts a column of any log: the next rows, or the last ones as a backtest."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from ranloom.controller.forecast_results import ForecastResult, draw, tabulate
from ranloom.forecasting.backtests import split
from ranloom.forecasting.fitting import MODELS, check_horizon, model_named
from ranloom.forecasting.forecaster import Forecaster, Prediction
from ranloom.forecasting.inputs import Column
from ranloom.forecasting.storing import KIND, draft_of, open_forecaster
from ranloom.models.card import ModelError
from ranloom.models.listing import list_models
from ranloom.models.registry import Registry, model_name, split_version
from ranloom.network.errors import InputError, unknown
from ranloom.network.files import check_free, check_writable, replacing_all
from ranloom.telemetry.findings import quoted
from ranloom.telemetry.holidays import Holidays, read_holidays
from ranloom.telemetry.options import ReadOptions
from ranloom.telemetry.series import Data, SeriesSet, read_series
from ranloom.telemetry.units import key_of
from ranloom.telemetry.writing import write_csv
from ranloom.training.forecasters import fit_forecaster
from ranloom.training.request import Listener, command_words

MOST_FORECASTS = 2_000_000


def forecast(
    data: Data,
    column: str | None = None,
    horizon: int | None = None,
    *,
    backtest: int | None = None,
    model: str | Path | Forecaster = "auto",
    inputs: Sequence[str] | None = None,
    holidays: Holidays | None = None,
    out: str | Path | None = None,
    overwrite: bool = False,
    save: str | None = None,
    seed: int = 0,
    device: str = "auto",
    read_options: ReadOptions | None = None,
    progress: Listener | None = None,
) -> ForecastResult:
    """Forecast the `horizon` rows after each series of a file, folder, frame or array.

    With `backtest`, forecast that many last rows instead, each from what was known `horizon` rows
    before it. `model` is a kind to fit, or a forecaster that was fitted or saved. `inputs` are the
    other columns that it may use, by default all. `holidays`, past and coming, count as Sundays.
    `save` names it in the registry. A plot goes beside the CSV file `out`.
    """
    kind = model_named(model) if isinstance(model, str) else None
    fitted = None if kind else _opened(model)
    horizon = fitted.horizon if fitted and horizon is None else 1 if horizon is None else horizon
    check_horizon(horizon, kind or "a saved model")
    if backtest is not None and not (isinstance(backtest, int) and backtest > 0):
        raise InputError(f"--backtest must be a positive number of rows, not {backtest}")
    table = Path(out) if out else None
    page = table.with_name(table.stem + ".plot.html") if table else None
    for path in filter(None, (table, page)):
        check_free(path, overwrite)
    if save is not None:
        _check_name(save)
    column = column or (fitted.inputs.names[0] if fitted else None)
    days = read_holidays(holidays, read_options)
    log = _read(data, column, inputs, read_options, bool(save and not fitted)).with_holidays(days)
    if len(log.series) * (backtest or horizon) > MOST_FORECASTS:
        flag = "--backtest" if backtest else "--horizon"
        raise InputError(f"{log.path}: over {MOST_FORECASTS:,} forecasts; lower {flag}")
    parts = split(log, backtest, horizon, fitting=not fitted) if backtest else None
    if fitted:
        _check_fits(fitted, log, horizon)
    forecaster = fitted or fit_forecaster(
        parts.past if parts else log,
        horizon,
        kind or "auto",
        seed=seed,
        every_lead=bool(save or not backtest),
        device=device,
        progress=progress,
    )
    if backtest:
        found = forecaster.backtest(log, backtest, horizon)
    else:
        found = Prediction(*(part[:, :horizon] for part in forecaster.predict(log)))
    result = tabulate(log, forecaster, horizon, found, parts.tested if parts else None)
    if parts and (short := sum(count < (backtest or 0) for count in parts.tested)):
        result.findings.append(
            f"Of {len(log.series):,} series, {short:,} got fewer than "
            f"{backtest:,} forecasts, being short or ending before the rows that were learnt from."
        )
    if save:
        flags = {"column": log.columns[0], "horizon": horizon, "backtest": backtest}
        flags |= {"model": forecaster.model, "seed": seed or None, "save": save}
        flags |= {"holidays": ",".join(str(np.datetime64(day, "D")) for day in days) or None}
        flags |= {"inputs": None if inputs is None else ",".join(inputs) or "none"}
        flags |= {
            key.replace("_", "-"): v for key, v in asdict(read_options or ReadOptions()).items()
        }
        command = shlex.join(["ranloom", "forecast", str(log.path), *command_words(flags, {}, ())])
        draft = draft_of(forecaster, command=command, data=str(log.path), scores=result.scores)
        stored = Registry().add(save, draft)
        result = replace(result, saved=Registry().promote(stored.label, "saved by forecast").label)
    if table and page:
        with replacing_all([table, page]) as drafts:
            write_csv(result.frame, drafts[0])
            draw(drafts[1], result, log)
    return replace(result, out=table, plot=page)


def _opened(model: str | Path | Forecaster) -> Forecaster:
    if isinstance(model, Forecaster):
        return model
    registry = Registry()
    if not (Path(model).is_dir() or registry.versions(split_version(str(model).lower())[0])):
        saved = [entry.name for entry in list_models(registry).models if entry.kind == KIND]
        raise unknown("model", model, [*MODELS, *saved])
    return open_forecaster(model)


def _check_name(name: str) -> None:
    """Refuse before the fit what the registry, or `--model`, would refuse after it."""
    if name != model_name(name) or model_named(name):
        raise InputError(
            f"--save {quoted(name)}: use a-z, 0-9, '.', '_' and '-', and not a kind of model"
        )
    if Registry().versions(name):
        Registry().get(name).require(KIND, {}, "--save")
    check_writable(Registry().folder)


def _read(
    data: Data,
    column: str | None,
    inputs: Sequence[str] | None,
    options: ReadOptions | None,
    live: bool,
) -> SeriesSet:
    """Return the column and the others. To run `live`, they must be ones that a network reports."""
    wanted = [column, *(inputs or ())] if column else []
    log = read_series(data, wanted, options, others=inputs is None)
    if not column and len(log.columns) > 1:
        names = ", ".join(map(quoted, log.columns))
        raise InputError(f"{log.path}: say which to forecast with --column: {names}")
    reported = [name for name in log.columns if Column.of(name, log.meanings[name]).metric]
    if live and inputs is None and reported[:1] == [log.columns[0]]:
        return log.only(reported)
    return log


def _check_fits(forecaster: Forecaster, log: SeriesSet, horizon: int) -> None:
    built = forecaster.inputs.names[0]
    if key_of(built) != key_of(log.columns[0]):
        raise ModelError(
            f"{forecaster.label} was built for the column {quoted(built)}, "
            f"not {quoted(log.columns[0])}"
        )
    if horizon > forecaster.horizon:
        raise ModelError(
            f"{forecaster.label} was built for a horizon of {forecaster.horizon}, not {horizon}"
        )
