import numpy as np
import pytest

from ranloom import Report, Table
from ranloom.network.histogram import DELAY_EDGES_MS, delay_quantile_ms
from ranloom.network.merging import MOST_HELD, Window, merge


def report(time_s, period_s, **columns):
    arrays = {name: np.array(values, dtype=float) for name, values in columns.items()}
    return Report.of(time_s, period_s, {"ue": Table.of(["a", "b"], period_s, arrays)})


def test_each_metric_merges_by_its_own_rule():
    first = report(
        1, 1, delivered_bytes=[1e6, np.nan], queued_bytes=[5, 6], cqi=[3, np.nan], delay_ms=[10, 1]
    )
    second = report(
        4, 3, delivered_bytes=[4e6, np.nan], queued_bytes=[7, 8], cqi=[7, 9], delay_ms=[20, 1]
    )
    ue = merge([first, second]).ue
    np.testing.assert_allclose(ue["throughput_mbps"], [10, np.nan])
    np.testing.assert_allclose(ue["queued_bytes"], [7, 8])
    np.testing.assert_allclose(ue["cqi"], [6, 9])
    assert ue["delay_ms"][0] == pytest.approx(18)


def test_a_long_window_gives_the_same_as_one_merge():
    rng = np.random.default_rng(0)
    reports = [
        report(n + 1, 1, delivered_bytes=rng.random(2), prb_used=rng.random(2))
        for n in range(3 * MOST_HELD)
    ]
    window = Window()
    for one in reports:
        window.add(one)
    taken = window.take()
    for metric in ("throughput_mbps", "prb_used"):
        np.testing.assert_allclose(taken.ue[metric], merge(reports).ue[metric])
    assert not window


def test_a_lacking_metric_is_absent_and_not_zero():
    one = report(1, 1, delivered_bytes=[1, 2])
    assert "delay_ms" not in one.ue
    assert len(one.flow) == 0
    with pytest.raises(KeyError, match="Did you mean 'throughput_mbps'"):
        one.ue["througput_mbps"]


def test_one_app_cannot_change_what_another_reads():
    with pytest.raises(ValueError, match="read-only"):
        report(1, 1, cqi=[1, 2]).ue["cqi"][0] = 5


def test_a_histograms_percentile_is_near_the_exact_one():
    delays_ms = np.random.default_rng(1).lognormal(1, 1, 100_000)
    histogram = np.histogram(np.maximum(delays_ms, DELAY_EDGES_MS[0]), DELAY_EDGES_MS)[0]
    found = delay_quantile_ms(np.stack([histogram, 0 * histogram]), 0.99)
    assert found[0] == pytest.approx(np.percentile(delays_ms, 99), rel=0.01)
    assert np.isnan(found[1])
