import numpy as np
import polars as pl
import pytest

import ranloom
from tests.forecasting.logs import daily, hourly_log, mse

BAND = ["forecast", "lower", "upper"]


def spoilt(log, later):
    return log.with_columns(
        pl.when(later).then(-1000 * pl.col(name)).otherwise(name).alias(name)
        for name in ("load", "users")
    )


@pytest.mark.parametrize("model", ["auto", "seasonal"])
@pytest.mark.parametrize("first_changed", [335, 339, 370])
def test_later_rows_change_no_earlier_forecast_or_bound(model, first_changed):
    log, horizon = hourly_log(), 6
    changed = spoilt(log, pl.int_range(pl.len()) >= first_changed)
    true, other = (
        ranloom.forecast(data, "load", horizon, backtest=60, model=model).frame.select(BAND)
        for data in (log, changed)
    )
    blind = first_changed + horizon - 340
    assert true.head(blind).equals(other.head(blind))
    assert not true.equals(other)


def test_one_series_never_learns_from_the_later_rows_of_another():
    ends = {"a": 200, "b": 230, "c": 200}
    log = pl.concat(
        hourly_log(rows, seed).with_columns(cell=pl.lit(cell))
        for seed, (cell, rows) in enumerate(ends.items())
    )
    first_origin = log["time"][200 - 20 - 3]
    changed = spoilt(log, (pl.col("time") > first_origin) & (pl.col("cell") != "a"))
    true, other = (
        ranloom.forecast(data, "load", 3, backtest=20, model="linear").frame
        for data in (log, changed)
    )
    assert true["id"].value_counts()["count"].to_list() == [20, 20, 20]
    assert true.filter(id="a").equals(other.filter(id="a"))


def test_a_series_that_ends_early_is_left_out_with_a_finding():
    log = pl.concat(
        hourly_log(rows).with_columns(cell=pl.lit(cell)) for cell, rows in (("a", 30), ("b", 300))
    )
    result = ranloom.forecast(log, "load", 2, backtest=20, model="persistence")
    assert result.frame["id"].to_list() == ["b"] * 20
    assert "Of 2 series, 1 got fewer" in result.findings[-1]


def test_persistence_and_seasonal_naive_are_what_their_names_say():
    log = hourly_log()
    load = log["load"].to_numpy()
    for model, horizon, back in (("persistence", 5, 5), ("seasonal", 5, 24), ("seasonal", 30, 48)):
        frame = ranloom.forecast(log.head(160), "load", horizon, backtest=20, model=model).frame
        assert np.allclose(frame["actual"], load[140:160])
        assert np.allclose(frame["forecast"], load[140 - back : 160 - back])


def test_the_default_uses_the_cycle_and_the_other_columns():
    log = hourly_log(900)
    scores = {
        inputs: ranloom.forecast(log, "load", 2, backtest=200, inputs=inputs).scores["rmse"]
        for inputs in (None, ())
    }
    assert scores[None] < 1.3  # the noise is 1
    assert 2.6 < scores[()] < 3.4  # with that of `users`, 3.05


@pytest.mark.parametrize("horizon", [1, 12])
def test_intervals_stay_calibrated_when_the_noise_triples(horizon):
    noise = np.where(np.arange(1400) < 900, 0.7, 2.1)
    scores = ranloom.forecast(
        daily(1400, 3, noise), None, horizon, backtest=700, model="linear"
    ).scores
    assert 87 <= scores["coverage_percent"] <= 93


def test_a_random_walk_is_forecast_no_worse_than_by_persistence_and_may_go_negative():
    walk = np.random.default_rng(4).normal(size=1200).cumsum()
    walk += 0.1 - walk[:900].min()
    walk[900:] -= np.linspace(0, walk[900:].max() + 5, 300)
    result = ranloom.forecast(walk, backtest=300)
    assert result.scores["mse_over_persistence"] < 1.1
    assert result.frame["forecast"].min() < 0


def test_pooled_series_of_very_different_sizes_are_each_forecast_well():
    sizes = 10.0 ** np.arange(-3, 7)
    log = pl.concat(
        hourly_log(120).select("time", cell=pl.lit(f"c{n}"), load=size * pl.Series(daily(120, n)))
        for n, size in enumerate(sizes)
    )
    frame = ranloom.forecast(log, "load", 6, backtest=20, model="linear").frame
    for size, (_, own) in zip(sizes, frame.group_by("id", maintain_order=True), strict=True):
        assert mse(own["forecast"], own["actual"]) < 4 * size**2


def test_real_traffic_is_forecast_better_than_by_ridge_regression(shared):
    from studies.forecasting import ridge_mse

    path = shared / "data" / "barcelona" / "LesCorts.csv"
    result = ranloom.forecast(path, "down", 30, backtest=1000)
    assert result.scores["rmse"] ** 2 < 0.9 * ridge_mse(path, "down", result.frame, 30)
    assert 87 <= result.scores["coverage_percent"] <= 93
