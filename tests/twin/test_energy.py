import pytest

from ranloom import Control, Quota
from tests.twin.cases import cell, data, lab, series, settled, steady

ENERGY = {"idle_w": 50, "slope": 4, "sleep_w": 10, "wake_ms": 70}


@pytest.mark.parametrize(("used_percent", "power_dbm"), [(0, 30), (25, 30), (100, 30), (100, 20)])
def test_power_follows_the_earth_model(used_percent, power_dbm):
    twin = lab(cells={"a": cell(energy=ENERGY)})
    twin.apply(Control(quota={("a", "data"): Quota(0, used_percent)}, power_dbm={"a": power_dbm}))
    radiated_w = 10 ** (power_dbm / 10 - 3) * used_percent / 100
    report = twin.advance(0.1).cell
    assert report["power_w"][0] == pytest.approx(50 + 4 * radiated_w)
    assert report["tx_power_dbm"][0] == pytest.approx(power_dbm)


def test_a_sleeping_cell_draws_sleep_power_and_hands_its_ues_over_without_loss():
    twin = lab(cells={"a": cell(energy=ENERGY), "b": cell(300)}, slices=data(steady(5)))
    twin.advance(0.1)
    twin.apply(Control(sleep={"a": True}))
    report = twin.advance(1)
    assert report.cell["power_w"][0] == pytest.approx(10)
    assert report.cell["ues"].tolist() == [0, 1]
    assert report.ue["throughput_mbps"][0] == pytest.approx(5, rel=0.01)
    assert report.ue["dropped_bytes"][0] == report.ue["link_failures"][0] == 0


def test_a_waking_cell_draws_idle_power_and_serves_only_after_its_wake_up_time():
    twin = lab({"radio.measurement_ms": 1}, cells={"a": cell(energy=ENERGY)})
    twin.apply(Control(sleep={"a": True}))
    assert twin.advance(0.1).ue["cell_index"][0] == -1
    twin.apply(Control(sleep={"a": False}))
    assert twin.apply(Control(handover={"u": "a"})).status == "refused"
    assert series(twin, "cell.power_w", 72)[:, 0] == pytest.approx([50] * 70 + [54] * 2)


def test_a_ue_returns_to_its_cell_once_that_is_awake():
    twin = lab(cells={"a": cell(), "b": cell(300)})
    for asleep, expected in ((True, 1), (False, 0)):
        twin.apply(Control(sleep={"a": asleep}))
        assert settled(twin, 0.1).ue["cell_index"][0] == expected


def test_a_coverage_cell_refuses_to_sleep():
    twin = lab(cells={"a": cell(may_sleep=False)})
    assert twin.apply(Control(sleep={"a": True})).status == "refused"
    assert twin.advance(0.1).cell["asleep_s"][0] == 0
