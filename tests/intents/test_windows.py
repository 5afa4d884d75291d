import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranloom import Goal, load_scenario, make_twin
from ranloom.experiments.fitting.demand import curve_at
from ranloom.experiments.kpis import score
from ranloom.intents.courses import CURVE_STEP_S, course_of
from ranloom.intents.rates import kpi_of, rates_of
from ranloom.intents.windows import weights_of, window_at, windows_of
from ranloom.network.goal import MEASURES

TRAFFIC = load_scenario("hetnet").traffic
QUARTERS = st.integers(0, 95).map(lambda n: n / 4)


@given(QUARTERS, QUARTERS, st.integers(1, 95))
def test_windows_hold_a_goals_hours_with_their_mean_load_and_their_peak(now, start, quarters):
    goal = Goal(metric="power", direction="down", hours=(start, (start + quarters / 4) % 24))
    windows = windows_of(TRAFFIC, now, 24, [goal])
    hours = (start + (np.arange(quarters) + 0.5) / 4) % 24
    loads = curve_at(TRAFFIC.curve, hours / 24)
    assert len(windows) <= 7
    assert sorted(hour for window in windows for hour in window.hours) == pytest.approx(
        sorted(hours)
    )
    assert np.sort(loads)[-4:].mean() - 1e-9 <= windows[0].load <= loads.max() + 1e-9
    mean = weights_of(windows, [goal]) @ [window.load for window in windows]
    assert loads.mean() - 1e-9 <= mean <= 1.1 * loads.mean()
    assert all(hour in windows[window_at(windows, hour)].hours for hour in windows[-1].hours)


def test_a_span_of_minutes_gets_a_window():
    goal = Goal(metric="power", direction="down", hours=(3.01, 3.05))
    assert len(windows_of(TRAFFIC, 19, 24, [goal])) == 1


@pytest.mark.parametrize(("day_s", "fast"), [(120, True), (86_400, False)])
def test_the_morning_rises_at_its_true_pace(day_s, fast):
    traffic = TRAFFIC.model_copy(update={"day_s": day_s})
    (window,) = windows_of(traffic, 7, 1, [Goal(metric="power", direction="down")])
    curve, ((start_s, end_s),) = course_of([window], 1)
    measured = curve[round(start_s / CURVE_STEP_S) :]
    assert window.rises_fast == fast
    assert np.mean(measured) == pytest.approx((0.35 + 0.5) / 2, rel=0.01)
    rise = (measured[-1] - measured[0]) / (end_s - start_s)
    assert rise == pytest.approx(0.15 / (day_s / 24), rel=0.05)


@pytest.mark.parametrize("scenario", ["hetnet", "relay"])
def test_rates_give_the_kpis_of_a_runs_score(scenario):
    twin = make_twin(scenario)
    report = twin.advance(0.5)
    rates, scored = rates_of(report, twin.layout), score(report, twin.layout)
    for key in [measure.kpi for measure in MEASURES.values()]:
        for name, kpis in {None: scored.kpi, **scored.slices}.items():
            assert kpi_of(rates, twin.layout, key, name) == pytest.approx(kpis[key], rel=1e-6)


def test_what_a_gnb_reports_gives_nearly_the_same_rates_but_no_power():
    twin = make_twin("testbed", profile="e2")
    told, true = (rates_of(report, twin.layout) for report in (twin.advance(2), twin.truth))
    for key in ("throughput_mbps", "delay_ms"):
        assert kpi_of(told, twin.layout, key, "urllc", "gnb") == pytest.approx(
            kpi_of(true, twin.layout, key, "urllc", "gnb"), rel=0.05
        )
    assert np.isnan(kpi_of(told, twin.layout, "power_w"))
