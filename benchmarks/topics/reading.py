"""Logs and traces: reading, inspecting, replaying and fitting them."""

from functools import partial

import polars as pl

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED, fresh, saved
from benchmarks.inputs.logs import capture, cell_log, packets, ue_log
from benchmarks.tables import duration, head, row
from benchmarks.timing import best, python
from ranloom.telemetry.tables import read_table

topic = Topic()

PRBS = ranloom.ReadOptions(cell_prbs=50)
EUROPEAN = {"separator": ";", "decimal_comma": True}
POLARS_ROWS = 1_000_000


def untidy(rows):
    """Return a log out of order, with dates as text and every tenth row twice."""
    log = ue_log(rows)
    dates = pl.col("timestamp").cast(pl.Datetime("ms")).dt.to_string("%d.%m.%Y %T%.3f")
    shuffled = pl.concat([log, log.gather_every(10)]).sample(fraction=1, shuffle=True, seed=SEED)
    return shuffled.with_columns(dates, ue="ue-" + pl.col("ue").cast(pl.String))


@topic.call("`read_log`: a clean CSV", 100_000, "rows")
def _(rows):
    return partial(ranloom.read_log, saved(ue_log, rows))


@topic.call("`read_log`: shuffled, with repeats and dates as text", 100_000, "rows")
def _(rows):
    return partial(ranloom.read_log, saved(untidy, rows))


@topic.call("`read_log`: a workbook", 1000, "rows")
def _(rows):
    return partial(ranloom.read_log, saved(ue_log, rows, suffix=".xlsx"))


@topic.call("`read_log`: a file for each UE", 20, "files")
def _(ues):
    folder = fresh("")
    for (ue,), rows in ue_log(500 * ues, ues).group_by("ue"):
        rows.write_csv(folder / f"{ue}.csv")
    return partial(ranloom.read_log, folder)


@topic.measured("library", "`read_log`, whole process (target 4 GB)", 1_000_000, "rows")
def _(rows):
    return python("-c", f"import ranloom; ranloom.read_log({str(saved(ue_log, rows))!r})")


@topic.call("`read_series`: 1,000 rows a cell", 50, "cells")
def _(cells):
    return partial(ranloom.read_series, saved(cell_log, 1000, cells))


@topic.call("`read_traces`: a packet list", 100_000, "packets")
def _(rows):
    return partial(ranloom.read_traces, saved(packets, rows))


@topic.call("`read_traces`: a capture", 20_000, "packets")
def _(rows):
    return partial(ranloom.read_traces, capture(rows))


@topic.command("`inspect`", 100_000, "rows")
def _(rows):
    return ["inspect", saved(ue_log, rows)]


@topic.call("`replay` with `slicing`", 10_000, "rows")
def _(rows):
    return partial(ranloom.replay, saved(ue_log, rows), "slicing", read_options=PRBS)


@topic.command("`replay` with `slicing`: 500 rows a UE", 20, "UEs")
def _(ues):
    return ["replay", saved(ue_log, 500 * ues, ues), "--apps", "slicing", "--cell-prbs", 50]


@topic.command("`fit`: a log of 20 UEs", 5000, "rows")
def _(rows):
    return ["fit", saved(ue_log, rows), "--cell-prbs", 50, "--out", fresh("fitted.yaml")]


@topic.detail
def polars():
    """The readers' times on a million rows, as multiples of Polars' own, told how to read them."""
    log = ue_log(POLARS_ROWS)
    dated = log.with_columns(pl.col("timestamp").cast(pl.Datetime("ms")))
    spellings = {
        "a clean CSV": (log.write_csv, pl.read_csv),
        "with dates as text": (dated.write_csv, partial(pl.read_csv, try_parse_dates=True)),
        "with semicolons and decimal commas": (
            partial(log.write_csv, **EUROPEAN),
            partial(pl.read_csv, **EUROPEAN),
        ),
        "Parquet": (log.write_parquet, pl.read_parquet),
    }
    head("File", "MB", "Polars", "As a table", "As a log", "As a log, in CPU time")
    for name, (write, polars_read) in spellings.items():
        write(path := fresh("log.parquet" if name == "Parquet" else "log.csv"))
        own, table, whole = (
            best(partial(read, path), 1.0) for read in (polars_read, read_table, ranloom.read_log)
        )
        ratios = (table.wall_s / own.wall_s, whole.wall_s / own.wall_s, whole.cpu_s / own.cpu_s)
        size_mb = path.stat().st_size // 10**6
        row(name, size_mb, duration(own.wall_s), *(f"{ratio:.1f}" for ratio in ratios))
