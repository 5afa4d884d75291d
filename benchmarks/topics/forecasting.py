"""The default forecaster, on logs of eleven columns."""

from functools import partial

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import fresh, saved
from benchmarks.inputs.logs import cell_log
from benchmarks.inputs.networks import with_cells

topic = Topic()

COLUMN = "throughput_mbps"
HOUR_S = 3600
LIVE_ROWS = 50


def forecast(path, *flags):
    return ["forecast", path, "--column", COLUMN, "--out", fresh("forecast.csv"), *flags]


@topic.call("`forecast`: the next row", 500, "rows")
def _(rows):
    return partial(ranloom.forecast, cell_log(rows, 1, HOUR_S), COLUMN, 1)


@topic.command("`forecast`: the next 30 rows (target 60 s for 20,000)", 2000, "rows")
def _(rows):
    return forecast(saved(cell_log, rows), "--horizon", 30)


@topic.command("`forecast`: 168 rows a cell, backtest of 24", 50, "cells")
def _(cells):
    return forecast(saved(cell_log, 168, cells, HOUR_S), "--backtest", 24)


@topic.call("a step of the rApp on `urban-macro`, 5 ahead", 21, "cells")
def _(cells):
    model = fresh("model")
    ranloom.forecast(cell_log(500, 2, 1), COLUMN, 5, inputs=[]).save(model)
    app, twin = ranloom.Forecast(ranloom.open_model(model)), ranloom.make_twin(with_cells(cells))
    ranloom.Ric(twin, [app])
    report = twin.advance(1.0)
    for _ in range(LIVE_ROWS):
        app.step(report)
    return partial(app.step, report)
