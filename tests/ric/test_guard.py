import numpy as np
import pytest

from ranloom import App, Control, Policy, Quota, Ric, make_twin
from ranloom.experiments.playing import Play
from ranloom.network.control import KNOBS


class Scripted(App):
    may_write = KNOBS

    def __init__(self, decide, name="app", period_s=0.1):
        self.decide, self.name, self.period_s = decide, name, period_s

    def step(self, report):
        return self.decide(report)


def at(time_s, control):
    return Scripted(lambda report: control if report.time_s == time_s else None)


def play(scenario, apps, seconds, changes=None, **options):
    """Return the score, the actions and the reports."""
    loop = Play(make_twin(scenario, changes or {}, **options), apps)
    reports = list(loop.steps(seconds, 0.1))
    assert not loop.ric.set_aside
    return loop.score(), loop.ric.take_actions(), reports


def having(actions, status):
    return [action for action in actions if action.status == status]


# Two cells that are far apart, with every UE at the first.
LONELY = {"cells.gnb.sites": [[0, 0], [3000, 0]], "cells.gnb.may_sleep": True}


def test_only_a_cell_that_no_ue_depends_on_may_sleep():
    app = at(0.1, Control(sleep={"gnb-1": True, "gnb-2": True}))
    score, actions, reports = play("testbed", [app], 1, LONELY)
    assert reports[-1].cell["asleep"].tolist() == [False, True]
    assert "no other coverage for UE" in having(actions, "overruled")[0].why
    assert score.kpi["packet_loss_percent"] == 0


def test_two_cells_that_cover_for_each_other_may_not_both_sleep_at_once():
    changes = LONELY | {"cells.gnb.sites": [[-5, 0], [5, 0]]}
    _, _, reports = play(
        "testbed", [at(0.1, Control(sleep={"gnb-1": True, "gnb-2": True}))], 1, changes
    )
    assert reports[-1].cell["asleep"].tolist() == [True, False]


@pytest.mark.parametrize(
    "control",
    [Control(handover={"phone-1": "gnb-2"}), Control(subband_power={"gnb-1": [0.0] * 13})],
)
def test_other_ways_to_strand_a_ue_are_overruled(control):
    _, actions, _ = play("testbed", [at(0.1, control)], 0.3, LONELY)
    assert [action.status for action in actions] == ["overruled"]


def test_a_sleeping_cell_is_woken_for_ues_that_arrive_there():
    there = {"ues.robot.regions": [{"centre": [3000, 0], "radius_m": 10}]}
    changes = LONELY | there | {"events": [{"kind": "crowd", "at_s": 0.5, "ues": "robot"}]}
    _, actions, reports = play("testbed", [at(0.1, Control(sleep={"gnb-2": True}))], 3, changes)
    assert reports[3].cell["asleep"][1]
    assert not reports[-1].cell["asleep"][1]
    assert "needs its coverage" in having(actions, "restored")[0].why


def test_a_deep_cut_in_power_arrives_in_steps():
    changes = {"cells.gnb.power_dbm": 40}
    _, actions, reports = play("testbed", [at(0.1, Control(power_dbm={"gnb": 10}))], 1, changes)
    powers_dbm = np.array([report.cell["tx_power_dbm"][0] for report in reports])
    assert (powers_dbm[-1], np.diff(powers_dbm).min()) == pytest.approx((10, -12), abs=1e-3)
    assert [action.status for action in actions] == ["clamped"] * 3 + ["applied"]


def test_a_cell_cannot_be_switched_off_and_on_without_pause():
    flip = Scripted(lambda report: Control(sleep={"gnb-2": not report.cell["asleep"][1]}))
    _, actions, _ = play("testbed", [flip], 5, LONELY)
    assert 4 <= sum(action.value for action in having(actions, "applied")) <= 7


STARVE = Control(quota={("gnb", "urllc"): Quota(0, 3)})


@pytest.mark.parametrize("profile", ["full", "e2"])
def test_the_last_good_settings_come_back_when_an_sla_collapses(profile):
    good = Control(quota={("gnb", "urllc"): Quota(60), ("gnb", "embb"): Quota(40)})
    apps = [Scripted(lambda report: {0.1: good, 3.0: STARVE}.get(report.time_s))]
    guarded, actions, _ = play("testbed", apps, 10, profile=profile)
    bare, _, _ = play("testbed", apps, 10, {"controller.guard": False}, profile=profile)
    (undone,) = having(actions, "restored")
    assert (undone.value, undone.time_s <= 3.7) == (Quota(60), True)
    assert "the SLA of slice 'urllc' fell" in undone.why
    assert (
        guarded.slices["urllc"]["sla_met_percent"]
        > 90
        > 40
        > bare.slices["urllc"]["sla_met_percent"]
    )


def test_an_app_that_insists_is_held_off_for_longer_each_time():
    score, actions, _ = play("testbed", [Scripted(lambda _: STARVE)], 30)
    gaps_s = np.diff([action.time_s for action in having(actions, "restored")])
    assert len(gaps_s) == 2
    assert gaps_s[1] > 3 * gaps_s[0]
    assert score.slices["urllc"]["sla_met_percent"] > 90


def test_a_change_that_was_not_to_blame_is_put_back():
    outage = {"kind": "outage", "at_s": 1.2, "cell": "gnb"}
    app = at(1.0, Control(scheduler={"gnb": "round_robin"}))
    _, actions, _ = play("testbed", [app], 5, {"events": [outage]})
    assert [action.value for action in having(actions, "restored")] == [None, "round_robin"]


def test_in_a_full_cell_the_patient_slice_may_pay_for_the_urgent_one():
    def favour(report):
        return Control(quota={("gnb", "urllc"): Quota(90 + report.time_s % 1)})

    changes = {"traffic.load": 1.6, "slices.urllc.downlink.rate_mbps": 5}
    score, actions, _ = play("testbed", [Scripted(favour)], 20, changes, seed=5)
    assert score.slices["embb"]["sla_met_percent"] < 80
    assert not having(actions, "restored")


def test_what_the_guard_does_is_the_same_however_the_loop_is_stepped():
    def restored(most_s):
        ric = Ric(make_twin("testbed"), [Scripted(lambda _: STARVE, period_s=0.7)])
        while ric.time_s < 6:
            ric.step(most_s)
        return [action.time_s for action in having(ric.take_actions(), "restored")]

    assert restored(0.013) == pytest.approx(restored(5), abs=1e-3)
    assert len(restored(5)) == 2


def test_no_traffic_is_steered_onto_a_cell_that_is_about_to_sleep():
    drain = Scripted(lambda _: Policy("drain", {"before": "sleep"}, cell="gnb-2"), "sleep", 0.2)
    steer = Scripted(lambda _: Control(handover={"phone-1": "gnb-2"}), "steering")
    _, actions, _ = play("testbed", [steer, drain], 0.2, {"cells.gnb.sites": [[-5, 0], [5, 0]]})
    assert [(a.status, a.why) for a in actions if a.app == "steering"] == [
        *(("applied", ""), ("overruled", "cell 'gnb-2' is about to sleep"))
    ]


def test_apps_that_are_kept_apart_share_no_cell():
    first = Scripted(lambda _: Control(power_dbm={"gnb-1": 3}), "first")
    second = Scripted(lambda _: Control(scheduler=dict.fromkeys(["gnb-1", "gnb-2"])), "second")
    changes = {"cells.gnb.sites": [[-5, 0], [5, 0]], "controller.apart": [["first", "second"]]}
    _, actions, _ = play("testbed", [first, second], 0.1, changes)
    assert [(a.target, a.status) for a in actions if a.app == "second"] == [
        *(("gnb-1", "overruled"), ("gnb-2", "applied"))
    ]
