import pytest

from ranloom import Control, LearnedSlicing, Quota, Ric, compare, make_twin
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play

SEEDS = "200-202"


@pytest.mark.parametrize("app", ["slicing", "slicing.ppo"])
@pytest.mark.parametrize("profile", ["full", "e2"])
def test_slicing_keeps_urllc_deadlines_in_a_congested_cell(app, profile):
    result = compare(
        "testbed", app, seeds=SEEDS, seconds=10, profile=profile, changes=["traffic.load=1.5"]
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


def lab(robot_loss_db):
    """A still robot and its neighbour, among phones that fill the rest of the cell."""
    still = {"count": 1, "slices": ["urllc"], "positions": [[5, 0]]}
    changes = {
        "ues.robot": still,
        "ues.shadowed": still | {"loss_db": robot_loss_db},
        "ues.phone.positions": [[0, 5]],
        "slices.embb.downlink": {"model": "poisson", "rate_mbps": 7},
        "radio.shadowing": "none",
        "radio.line_of_sight": "always",
    }
    return make_twin("testbed", changes, profile="e2")


def test_a_ue_that_no_quota_can_save_does_not_starve_the_patient_slice():
    fixed = lab(41)
    fixed.apply(Control(quota={("gnb", "urllc"): Quota(90)}))
    starved, spared = Play(fixed, []).finish(6), Play(lab(41), load_apps("slicing")).finish(6)
    assert starved.slices["embb"]["sla_met_percent"] < 30
    assert spared.slices["embb"]["sla_met_percent"] > 80
    assert spared.slices["urllc"]["sla_met_percent"] > 45  # the other robot's half


def test_the_more_urgent_slice_is_granted_its_minimum_first():
    ric = Ric(make_twin("testbed"), [LearnedSlicing(lambda rows: [1, 0.4])])
    ric.step(1)
    assert {a.target[1]: a.value.min_percent for a in ric.take_actions()} == {
        "embb": 30,
        "urllc": 70,
    }
    ric.step(1)
    assert ric.take_actions() == []


@pytest.mark.parametrize("app", ["slicing.rule", "slicing.dqn", "slicing.ppo"])
@pytest.mark.parametrize("scenario", ["hetnet", "colosseum", "relay"])
def test_every_variant_runs_on_other_networks_over_e2(app, scenario):
    play = Play(make_twin(scenario, profile="e2"), load_apps(app))
    assert play.finish(0.6).kpi["throughput_mbps"] > 0
    assert play.ric.set_aside == {}
