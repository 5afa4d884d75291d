import numpy as np
import pytest

import ranloom
from ranloom import Goal, InputError, Intent, IntentStore
from ranloom.intents.lookup import LookupTable, Thresholds, drift_caused, qos_drift
from ranloom.intents.predictive import forecast_signs
from ranloom.intents.rates import COUNTERS

PEAK = {"changes": {"traffic.curve": [0.3] * 18 + [5.5] * 4 + [0.3] * 2}}


def judge(lab, apps, by_percent, **options):
    intent = Intent(goals=[Goal(metric="power", direction="down", by_percent=by_percent)])
    return ranloom.intent(intent, lab, apps=apps, validator="paper", **options)


def rates(mbps=1.0, delay_ms=1.0, missed=0):
    """Of a network whose two slices each deliver 100 packets a second."""
    sent = mbps * 1e6 / 16
    counts = [sent, sent, 100, 0, 100 - missed, missed, 100 * delay_ms, 50, sent, 1]
    return np.broadcast_to(np.array(counts, float), (3, 2, len(COUNTERS)))


def test_drift_is_the_shortfall_from_each_slices_qos_and_only_what_is_added_counts(lab):
    layout = ranloom.make_twin(lab).layout
    assert qos_drift(rates(delay_ms=9), layout).sum() == 0
    assert qos_drift(rates(delay_ms=15), layout).sum() == pytest.approx(0.5)  # urllc's 10 ms
    assert qos_drift(rates(missed=10), layout).sum() == pytest.approx(2 * 9 / 99)
    assert drift_caused(rates(delay_ms=15), rates(delay_ms=12), layout) == 0
    assert drift_caused(rates(delay_ms=12), rates(delay_ms=15), layout) == pytest.approx(0.3)


def test_thresholds_lie_where_delay_jumps_and_where_throughput_falls(lab):
    day = [2, 2, 3, 4, 5, 6, 7, 8, 9, 9, 8, 7.5, 7, 6.5]
    history = np.array([rates(mbps, 20 if mbps >= 8 else 1) for mbps in day * 3])
    thresholds = Thresholds.of(history, ranloom.make_twin(lab).layout)
    assert (thresholds.low[0], thresholds.high[0]) == pytest.approx((2, 8))
    assert [state[0] for state in thresholds.states(np.array([[3, 0, 0], [7, 0, 0]]))] == [0, 1]


def test_a_state_that_was_never_seen_is_not_valid():
    table = LookupTable({("power", (0, 0, 0)): 0.0, ("power", (1, 1, 1)): 0.2})
    states = (0, 0, 0), (1, 1, 1), (1, 0, 0)
    assert [table.is_valid("power", state) for state in states] == [True, False, False]
    assert not table.is_valid("delay", (0, 0, 0))


def test_the_shipped_informer_forecasts_a_day_better_than_its_last_hour_does():
    day = 700 * np.array(ranloom.load_scenario("hetnet").traffic.curve)
    history = np.tile(day, 2) * np.random.default_rng(0).normal(1, 0.03, 48)
    forecast = forecast_signs(history[:, None])[:, 0]
    assert np.abs(forecast - day).mean() < 0.3 * np.abs(history[-1] - day).mean()


def test_it_accepts_at_night_what_causes_drift_at_the_peak(lab, app):
    apps = [app("Choke"), app("Nap")]
    whole_day = judge(lab, app("Nap"), 20, **PEAK).verdict
    assert (whole_day.verdict, whole_day.apps) == ("rejected", [])
    night = judge(lab, apps, 20, hours=3, apply=True, seconds=5)
    assert (night.verdict.apps, IntentStore().get(1).now.state) == ([app("Nap")], "met")


def test_the_table_knows_no_amounts_so_a_valid_intent_may_still_be_rejected(lab, app):
    verdict = judge(lab, app("Nap"), 90).verdict
    assert (verdict.predicted["valid"], verdict.verdict) == (True, "rejected")


def test_an_unknown_validator_is_refused(lab):
    with pytest.raises(InputError, match=r"Choices: .*paper"):
        ranloom.intent("cut power by 20%", lab, validator="dice")
