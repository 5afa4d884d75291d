import numpy as np
import pytest

from ranloom import InputError, Trace, Twin
from tests.twin.cases import data, lab, scenario, series, steady, ue


def gaps_s(model, **keys):
    """The gaps between the packets of twenty flows, of mean 50 ms, to the nearest tick."""
    source = {"model": model, "interval_ms": 50, "packet_bytes": 100} | keys
    counts = series(lab(slices=data(source), ues={"u": ue(count=20)}), "flow.offered_packets", 5000)
    times = [np.repeat(np.arange(len(column)), column.astype(int)) for column in counts.T]
    return np.concatenate([np.diff(each) for each in times]) / 1000


@pytest.mark.parametrize(
    ("model", "keys", "quantiles"),
    [
        ("constant", {}, [1, 1, 1]),
        ("poisson", {}, -np.log([0.9, 0.5, 0.1])),
        ("uniform", {}, [0.2, 1, 1.8]),
        ("pareto", {"shape": 2}, 0.5 / np.sqrt([0.9, 0.5, 0.1])),
    ],
)
def test_gaps_have_their_models_distribution(model, keys, quantiles):
    found = np.quantile(gaps_s(model, **keys), [0.1, 0.5, 0.9]) / 0.05
    assert found == pytest.approx(quantiles, rel=0.07, abs=0.03)


@pytest.mark.parametrize("model", ["constant", "poisson", "uniform", "pareto"])
@pytest.mark.parametrize("bursts", [{}, {"on_s": 0.02, "off_s": 0.06}])
def test_the_mean_rate_is_the_one_asked_for_times_the_load(model, bursts):
    source = steady(1, model=model, shape=2.5, **bursts)
    twin = lab({"traffic.load": 1.5}, slices=data(source), ues={"u": ue(count=20)})
    assert twin.advance(15).slice["offered_mbps"][0] == pytest.approx(30, rel=0.04)


def test_bursts_and_pauses_have_their_mean_lengths():
    twin = lab(slices=data(steady(1, on_s=0.5, off_s=1.5)), ues={"u": ue(count=20)})
    on = series(twin, "flow.offered_packets", 3000, 0.01) > 0
    assert on.mean() == pytest.approx(0.25, abs=0.04)
    assert on.sum() * 0.01 / (on[1:] & ~on[:-1]).sum() == pytest.approx(0.5, rel=0.2)


def test_constant_rate_flows_do_not_send_in_step():
    twin = lab(slices=data(steady(0.08)), ues={"u": ue(count=50)})
    assert series(twin, "slice.offered_packets", 101).max() <= 5


def test_load_follows_the_curve_from_the_start_hour_and_round_midnight():
    traffic = {"curve": [0, 2, 4, 2], "day_s": 4, "start_hour": 12}
    offered = series(lab(slices=data(steady(4)), traffic=traffic), "slice.offered_mbps", 5, 1)
    assert offered[:, 0] == pytest.approx([12, 4, 4, 12, 12], abs=0.06)


def playing(trace, changes=()):
    return Twin(scenario(changes, slices=data({"model": "trace"})), [trace])


@pytest.mark.parametrize("load", [1, 2])
def test_a_packet_list_plays_on_time_and_repeats(load):
    trace = Trace("t", np.array([0, 0.0125, 0.0127, 0.035]), np.array([10.0, 200, 300, 4000]), 0.05)
    offered = series(playing(trace, {"traffic.load": load}), "flow.offered_bytes", 10, 0.01)
    assert offered[:, 0].tolist() == [load * size for size in [10, 500, 0, 4000, 0] * 2]


def test_a_logs_bytes_are_spread_over_its_period():
    trace = Trace("t", np.array([0, 0.25]), np.array([1e6, 2e5]), 0.5, span_s=0.25)
    offered = series(playing(trace), "flow.offered_bytes", 10, 0.05)
    assert offered[:, 0] == pytest.approx([2e5] * 5 + [4e4] * 5, abs=5500)


def test_ues_come_and_go_at_their_rates_and_offer_nothing_while_away():
    twin = lab(slices=data(steady(0.1)), ues={"u": {"count": 60, "stay_s": 1.5, "away_s": 0.5}})
    reports = [twin.advance(0.04).ue for _ in range(400)]
    active, offered, cells = (
        np.array([r[name] for r in reports]) for name in ("active", "offered_bytes", "cell_index")
    )
    assert active.mean() == pytest.approx(0.75, abs=0.04)
    assert active.sum() * 0.04 / (active[:-1] & ~active[1:]).sum() == pytest.approx(1.5, rel=0.15)
    assert not offered[1:][~active[1:] & ~active[:-1]].any()
    np.testing.assert_array_equal(cells >= 0, active)


@pytest.mark.parametrize(("size_bytes", "duration_s", "span_s"), [(5e14, 2, 1), (100, 1e-9, 0)])
def test_a_trace_too_fast_to_play_is_refused(size_bytes, duration_s, span_s):
    times_s = np.array([0, duration_s / 2])
    trace = Trace("odd", times_s, np.array([100, size_bytes], dtype=float), duration_s, span_s)
    with pytest.raises(InputError, match=r"'odd' reaches .* packets a second"):
        Twin(scenario(), [trace])
