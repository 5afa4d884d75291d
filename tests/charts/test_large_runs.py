import numpy as np
import polars as pl
import pytest

import ranloom
from ranloom.charts.report import write_report
from ranloom.store.frames import ACTION_SCHEMA
from ranloom.store.runs import StoredRun


def enlarge(run, cells, ues, actions):
    """Replace a small run's cells, UEs and actions with as many as asked for."""
    random = np.random.default_rng(0)
    cell_ids = [f"cell-{n}" for n in range(cells)]
    sites_m = random.uniform(0, 9000, (cells, 2)).tolist()
    first = run.summary["layout"]["cells"][0]
    layout = [
        first | {"id": name, "x_m": x_m, "y_m": y_m, "azimuth_deg": 120.0 * (n % 3)}
        for n, (name, (x_m, y_m)) in enumerate(zip(cell_ids, sites_m, strict=True))
    ]
    people = {
        "ue": [f"ue-{n}" for n in range(ues)],
        "cell": random.choice(cell_ids, ues),
        "x_m": random.uniform(0, 9000, ues),
        "y_m": random.uniform(0, 9000, ues),
    }
    for table, own in (("cell", {"cell": cell_ids}), ("ue", people)):
        periods = run.table(table).unique("time_s", keep="first", maintain_order=True).drop(*own)
        rows = periods.lazy().join(pl.LazyFrame(own), how="cross")
        rows.sink_parquet(run.folder / f"{table}.parquet")
    n = pl.int_range(actions)
    pl.select(
        time_s=n * run.summary["seconds"] / actions,
        app=pl.lit("busy"),
        status=pl.when(n % 4 == 0).then(pl.lit("clamped")).otherwise(pl.lit("applied")),
        reason=pl.when(n % 2 == 0).then(pl.format("queue is {} B", n)).otherwise(pl.lit("idle")),
        **dict.fromkeys(("knob", "target", "value", "why"), pl.lit("text")),
    ).select(*ACTION_SCHEMA).write_parquet(run.folder / "actions.parquet")
    changes = {"apps": ["busy"], "cells": cells, "ues": ues}
    changes["layout"] = run.summary["layout"] | {"cells": layout}
    return StoredRun(run.folder, run.summary | changes)


def test_the_largest_network_fits_in_10_mb_and_says_what_it_left_out(show, tmp_path):
    ranloom.run("testbed", "none", seconds=2, out=tmp_path)
    path = write_report(enlarge(ranloom.open_run(tmp_path), 2000, 20_000, 1_000_000))
    assert path.stat().st_size < 10e6
    shown = show(path)
    assert "1,500 of the 20,000 UEs" in shown.text("#map")
    assert "24 of 2,000 cells" in shown.text("#energy")
    assert shown.rows("Actions") == [["busy", "text", "750,000", "250,000"]]
    assert "estimated from one action in 5" in shown.text("#apps")
    estimates = [int(row[1].replace(",", "")) for row in shown.rows("own words")]
    assert estimates == pytest.approx([500_000, 500_000], rel=0.02)


def test_many_periods_merge_into_steps_that_keep_the_mean(show, tmp_path):
    result = ranloom.run("testbed", "none", seconds=0.9, record_s=0.001, out=tmp_path)
    shown = show(tmp_path / "report.html")
    whole = next(trace for trace in shown.traces("Throughput") if trace["name"] == "all slices")
    assert len(whole["y"]) == 300
    assert np.mean(whole["y"]) == pytest.approx(result.kpi["throughput_mbps"], rel=1e-3)
    assert "the mean of 3 recorded periods" in shown.text("#over-time")
