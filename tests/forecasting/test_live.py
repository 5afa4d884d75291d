import numpy as np
import polars as pl
import pytest

import ranloom
from ranloom import App, InputError, ModelError, Registry, Replay, Ric, make_twin, read_log
from ranloom.apps.forecast import Forecast
from ranloom.training.recipes import train_draft
from tests.forecasting.logs import daily


class Listener(App):
    """Keeps the forecasts in force at each of its steps."""

    def __init__(self, period_s):
        self.period_s, self.heard, self.priority = period_s, [], -1

    def step(self, report):
        self.heard.append({key[1]: policy.statement for key, policy in self.policies.items()})


def write_log(path, period_s=1.0, rows=160, **more):
    pl.concat(
        pl.DataFrame(
            {"time_s": period_s * np.arange(rows), "cell": cell}
            | {"throughput [kbit/s]": 1000 * daily(rows, seed), "own": daily(rows, 9), **more}
        )
        for seed, cell in enumerate("ab")
    ).write_csv(path)
    return path


def heard(ran, app, periods):
    listener = Listener(app.period_s)
    ric = Ric(ran, [app, listener], shadow=True)
    for _ in range(periods):
        ric.step(app.period_s)
    assert not ric.set_aside
    return listener.heard


def test_live_forecasts_are_those_of_a_backtest_in_the_metrics_unit(tmp_path):
    path = write_log(tmp_path / "log.csv")
    saved = ranloom.forecast(path, "throughput", 3, model="linear", save="forecast")
    assert saved.forecaster.inputs.names == ["throughput [kbit/s]"]
    live = [step["b"] for step in heard(Replay(read_log(path)), Forecast(), 157)]
    assert (live[-1]["metric"], live[-1]["time_s"]) == ("throughput_mbps", 157)
    tested = ranloom.forecast(path, backtest=157, model="forecast").frame.filter(id="b")
    for name in ("forecast", "lower", "upper"):
        assert np.allclose([1000 * step[name][2] for step in live], tested[name])


def test_with_nothing_saved_it_learns_from_the_twin_as_it_runs():
    twin = make_twin("testbed", seed=1)
    steps = heard(twin, Forecast(), 32)
    (last,) = steps[-1].values()
    assert steps[0] == {}
    assert len(last["forecast"]) == 5
    assert last["lower"][0] < twin.advance(1.0).cell["throughput_mbps"][0] < 2 * last["upper"][0]


def test_a_model_from_a_log_runs_on_the_twin_and_can_be_retrained_there(tmp_path):
    ranloom.forecast(
        write_log(tmp_path / "log.csv", 0.1), "throughput", 2, model="linear", save="forecast"
    )
    assert ranloom.run("testbed", "forecast", seconds=0.5, baseline=False).set_aside == {}
    scenario = ranloom.load_scenario("testbed")
    draft = train_draft("forecast", scenario, steps=40, start=Registry().get("forecast"))
    app = Forecast()
    Ric(make_twin(scenario), [app])
    app.take(Registry().add("forecast", draft))
    assert (app.model.label, app.period_s, app.horizon) == ("forecast@2", 0.1, 2)


def test_a_model_for_another_period_or_other_columns_is_refused_by_name(tmp_path):
    fast, slow = write_log(tmp_path / "fast.csv"), write_log(tmp_path / "slow.csv", 60.0)
    ranloom.forecast(fast, "throughput", model="persistence", save="forecast")
    with pytest.raises(
        InputError, match=r"forecast@1 was built for a row every 1 s, .* every 60 s"
    ):
        ranloom.replay(slow, "forecast")
    ranloom.forecast(fast, "own", model="persistence", save="own")
    with pytest.raises(ModelError, match="own@1 cannot run live: its column 'own'"):
        Ric(make_twin("testbed"), [Forecast("own")])
    ranloom.forecast(slow, "throughput", model="persistence", save="slow")
    app = Forecast()
    Ric(make_twin("testbed"), [app])
    with pytest.raises(ModelError, match="slow@1 was built for other inputs: its period_s"):
        app.take(Registry().get("slow"))
