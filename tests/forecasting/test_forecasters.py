import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ranloom
from ranloom import InputError, ModelError
from ranloom.forecasting.cycles import find_cycles
from ranloom.forecasting.history import History
from ranloom.forecasting.storing import open_forecaster
from ranloom.training.forecasters import fit_forecaster
from tests.conftest import ROOT
from tests.forecasting.logs import daily, hourly_log, mse

ROWS = np.arange(1500.0)
NOISE = np.random.default_rng(0).normal(size=len(ROWS))


@pytest.mark.parametrize(
    ("values", "cycles"),
    [
        (3 * np.sin(2 * np.pi * ROWS / 37.5) + NOISE + ROWS / 50, [37.5]),
        (10.0 * (ROWS % 12 == 0) + NOISE, [12]),
        (daily(1500) * np.where(ROWS // 24 % 7 > 4, 0.6, 1), [24, 168]),
        (NOISE, []),
        (NOISE.cumsum(), []),
    ],
)
def test_cycles_are_found_without_dates_and_not_made_up(values, cycles):
    assert find_cycles(History([values[:, None]], [ROWS]), None) == pytest.approx(cycles, abs=0.05)


def test_running_means_agree_with_plain_ones():
    parts = [NOISE[:40].copy(), 5 + NOISE[40:70]]
    parts[0][[0, 7, 8]] = np.nan
    history = History([part[:, None] for part in parts], [ROWS[:40], ROWS[:30]])
    pasts = [part[: n + 1] for part in parts for n in range(len(part))][1:]
    assert np.allclose(history.mean[1:], [np.nanmean(past) for past in pasts])
    assert np.allclose(history.scale[1:], [np.nanstd(past) for past in pasts])
    recent = history.level.trailing(np.arange(1, 70), 5)
    assert np.allclose(recent, [np.nanmean(past[-5:]) for past in pasts])


def test_every_lead_of_a_cycle_with_a_trend_is_forecast():
    truth = daily(648, noise=0) + 0.05 * np.arange(648)
    found = fit_forecaster(truth[:600] + 0.3 * NOISE[:600], 48).predict(
        truth[:600] + 0.3 * NOISE[:600]
    )
    assert np.abs(found.forecast[0] - truth[600:]).max() < 1
    assert (found.lower < found.forecast).all()
    assert (found.forecast < found.upper).all()


@pytest.mark.parametrize("value", [0.0, 0.1, -7.0])
def test_a_constant_is_forecast_as_itself(value):
    frame = ranloom.forecast(np.full(60, value), horizon=9).frame
    assert set(frame.select("forecast", "lower", "upper").to_numpy().flat) == {value}


@settings(max_examples=25)
@given(
    zeros=st.sampled_from([0, 0.5, 0.97, 1]),
    empty=st.sampled_from([0, 0.3]),
    size=st.sampled_from([1e-9, 1, 1e12]),
    flat_until=st.sampled_from([0, 60, 95]),
    horizon=st.integers(1, 3),
    backtest=st.sampled_from([None, 10]),
    seed=st.integers(0, 99),
)
def test_sparse_and_gappy_series_get_finite_bounded_forecasts(
    zeros, empty, size, flat_until, horizon, backtest, seed
):
    random = np.random.default_rng(seed)
    values = size * random.pareto(2, 100) * (random.random(100) >= zeros)
    values[:flat_until] = 0
    values[random.random(100) < empty] = np.nan
    time_s = np.cumsum(random.choice([1, 1, 1, 1, 2, 500], 100))
    log = {"time_s": time_s, "rate": values, "other": random.normal(size=100)}
    frame = ranloom.forecast(log, "rate", horizon, backtest=backtest).frame
    forecast, lower, upper = frame.select("forecast", "lower", "upper").to_numpy().T
    assert len(forecast) == (backtest or horizon)
    assert np.isfinite(upper).all()
    assert ((lower >= 0) & (lower <= forecast) & (forecast <= upper)).all()
    assert forecast.max() <= 3 * np.nanmax(values)


def test_a_short_series_is_told_how_many_rows_it_needs_and_that_many_do():
    with pytest.raises(InputError, match=r"has 39 rows .* needs 40"):
        ranloom.forecast(daily(39), horizon=10)
    with pytest.raises(InputError, match=r"has 53 rows, .* needs 54"):
        ranloom.forecast(daily(53), horizon=10, backtest=5)
    assert ranloom.forecast(daily(40), horizon=10).frame.height == 10
    assert ranloom.forecast(daily(54), horizon=10, backtest=5).frame.height == 5


def test_a_saved_forecaster_gives_the_same_and_refuses_other_inputs_by_name(tmp_path):
    log = hourly_log(200)
    first = ranloom.forecast(log, "load", 2, save="site")
    first.save(tmp_path / "kept")
    for model in ("site", "site@1", tmp_path / "kept", first.forecaster):
        assert ranloom.forecast(log, model=model).frame.equals(first.frame)
    for data, column, horizon, why in (
        (log.gather_every(2), "load", 2, "a row every 3600 s, but data has one every 7200 s"),
        (log.drop("users"), "load", 2, "the column 'users'"),
        (log, "users", 2, "the column 'load', not 'users'"),
        (log, "load", 3, "a horizon of 2, not 3"),
    ):
        with pytest.raises(ModelError, match=f"model site@1 was built for {why}"):
            ranloom.forecast(data, column, horizon, model="site")


def test_a_forecaster_of_version_1_still_gives_its_forecasts():
    forecaster = open_forecaster(ROOT / "tests" / "stored" / "version_1" / "forecaster")
    found = ranloom.forecast(hourly_log(90), model=forecaster).frame
    assert found.select("forecast", "lower", "upper").row(0) == pytest.approx(
        (17.9896, 11.5844, 23.42488), rel=1e-5
    )


@pytest.mark.parametrize("model", ["linear", "lightgbm"])
def test_a_fit_that_starts_from_an_earlier_one_keeps_what_it_knew(model):
    load = hourly_log(1000).select("load", "users").to_numpy()
    earlier = fit_forecaster(load[:800], 2, model)
    fits = (fit_forecaster(load[800:850], 2, model, start=start) for start in (earlier, None))
    warm, cold = (mse(fit.backtest(load, 150).forecast[0], load[-150:, 0]) for fit in fits)
    assert warm < 0.7 * cold


def test_the_leads_before_the_horizon_follow_the_day_after_a_change_of_level():
    rows = np.arange(1224)
    true = 20 + 8 * np.sin(2 * np.pi * rows / 96) + 15 * (rows > 700)
    log = ranloom.read_series({"time": 1.7e9 + 900 * rows[:1200], "x": true[:1200] + NOISE[:1200]})
    found = fit_forecaster(log, 24, "linear").predict(log)
    assert np.abs(found.forecast[0] - true[1200:]).max() < 0.6
