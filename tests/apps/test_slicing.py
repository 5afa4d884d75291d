import pytest

from ranloom import Ric, compare, make_twin
from ranloom.apps.loading import load_apps

SEEDS = "200-202"


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_slicing_keeps_urllc_deadlines_in_a_congested_cell(profile):
    result = compare(
        "testbed", "slicing", seeds=SEEDS, seconds=10, profile=profile, changes=["traffic.load=1.5"]
    )
    met = result.slices["urllc"]["sla_met_percent"]
    assert met["mean"] > 95 > 85 > met["against"]
    assert result.kpi["throughput_mbps"]["change_percent"] > -3


def test_slicing_never_lowers_an_operators_own_minimum():
    ric = Ric(
        make_twin("testbed", {"slices.embb.quota.min_percent": 60, "traffic.load": 1.5}),
        load_apps("slicing"),
    )
    while ric.time_s < 3:
        ric.step(1)
    actions = ric.take_actions()
    assert {action.status for action in actions} == {"applied"}
    assert min(a.value.min_percent for a in actions if a.target[1] == "embb") >= 60
