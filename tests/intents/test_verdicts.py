import json

import pytest

import ranloom
from ranloom import Goal, InputError, Intent, IntentStore
from ranloom.intents.futures import Situation
from ranloom.intents.planning import plan


def power(**amount):
    return Goal(metric="power", direction="down", **amount)


def judge(lab, apps, *goals, protect=(), **options):
    return ranloom.intent(Intent(goals=goals, protect=protect), lab, apps=apps, **options).verdict


def test_an_accepted_intent_is_then_met_by_a_network_that_the_rehearsal_never_saw(
    lab, app, workspace
):
    verdict = judge(lab, [app("Choke"), app("Crash"), app("Nap")], power(by_percent=25))
    assert (verdict.verdict, verdict.apps) == ("accepted", [app("Nap")])
    assert (verdict.period["hours"], len(verdict.assumed) > 0) == (24, True)
    real = ranloom.compare(lab, verdict.apps, seeds="900-901").kpi["power_w"]
    assert real["mean"] == pytest.approx(verdict.predicted["kpi"]["power_w"]["with"], rel=0.04)
    assert not workspace.exists()


def test_too_much_is_partial_and_the_amount_called_safe_is_then_accepted(lab, app):
    verdict = judge(lab, app("Nap"), power(by_percent=60))
    (safe,) = verdict.predicted["safe"]
    assert (verdict.verdict, 25 < safe["by_percent"] < 35) == ("partial", True)
    assert judge(lab, app("Nap"), Goal(**safe)).verdict == "accepted"


def test_a_gain_that_breaks_an_sla_is_rejected_with_no_apps(lab, app):
    verdict = judge(lab, app("Choke"), power(by_percent=25))
    assert (verdict.verdict, verdict.apps) == ("rejected", [])


def test_the_busiest_hour_decides_and_hours_that_avoid_it_are_accepted(lab, app):
    peak = {"changes": {"traffic.curve": [0.3] * 19 + [5.5, 5.5] + [0.3] * 3}}
    assert judge(lab, app("Nap"), power(by_percent=20), **peak).verdict == "rejected"
    night = judge(lab, app("Nap"), power(by_percent=20, hours=(23, 5)), **peak)
    assert night.verdict == "accepted"
    assert judge(lab, app("Nap"), power(by_percent=20), hours=1, **peak).verdict == "accepted"


def test_a_protected_metric_and_a_cell_to_leave_alone_are_honoured(lab, app):
    assert judge(lab, app("Drowse"), power()).verdict == "accepted"
    assert judge(lab, app("Drowse"), power(), protect=["delay"]).verdict == "rejected"
    assert judge(lab, app("Nap"), power(except_cells=["gnb-2"])).verdict == "rejected"


def test_a_bound_that_holds_needs_no_app_and_one_out_of_reach_is_rejected(lab, app):
    def bound(to):
        return judge(lab, app("Nap"), Goal(metric="delay", direction="down", to=to, slice="urllc"))

    assert (bound(50).verdict, bound(50).apps) == ("accepted", [])
    assert bound(0.01).verdict == "rejected"


def test_a_refusal_says_when_users_ask_for_less_throughput_than_the_goal(lab, app):
    goal = Goal(metric="throughput", direction="up", by_percent=50)
    assert "Users ask for only" in judge(lab, app("Nap"), goal, hours=1).reason
    endless = {"slices.embb.downlink": {"model": "full_buffer"}}
    assert "Users" not in judge(lab, app("Nap"), goal, hours=1, changes=endless).reason


def test_only_knobs_that_the_network_obeys_are_used(lab):
    assert judge(lab, None, power(by_percent=20), profile="e2", hours=1).verdict == "rejected"


def test_making_the_network_worse_is_rejected_and_unknown_names_are_listed(lab):
    assert judge(lab, None, Goal(metric="delay", direction="up")).verdict == "rejected"
    with pytest.raises(InputError, match="Choices: embb, urllc"):
        judge(lab, None, power(slice="video"))


def test_a_new_intent_may_not_break_one_in_force(lab, app):
    keep = Goal(
        metric="delay", direction="down", to=1.09 * ranloom.run(lab, "none").kpi["delay_ms"]
    )
    assert judge(lab, "none", keep, apply=True, seconds=0.5).verdict == "accepted"
    assert judge(lab, app("Drowse"), power()).verdict == "rejected"
    IntentStore().withdraw(1)
    assert judge(lab, app("Drowse"), power()).verdict == "accepted"


def test_a_protection_may_name_a_slice(lab, app):
    def sparing(name):
        intent = Intent(goals=[power()], protect=["delay"], protect_slices={"delay": [name]})
        return ranloom.intent(intent, lab, apps=app("Drowse")).verdict

    assert (sparing("urllc").verdict, sparing("embb").verdict) == ("accepted", "rejected")
    with pytest.raises(InputError, match="Choices: embb, urllc"):
        sparing("video")
    with pytest.raises(ValueError, match="delay is not in protect"):
        Intent(goals=[power()], protect_slices={"delay": ["urllc"]})


def test_the_futures_cover_the_day_and_follow_its_load(lab, app):
    curve = {"traffic.curve": [0.2] * 12 + [1.0] * 12}
    futures = judge(lab, app("Nap"), power(by_percent=20), changes=curve).predicted["futures"]
    spans = [span for window in futures for span in window["hours"]]
    assert sum(end - start for start, end in spans) == pytest.approx(24, abs=0.3)
    for window in json.loads(json.dumps(futures, allow_nan=False)):
        power_w, mbps = window["kpi"]["power_w"], window["kpi"]["throughput_mbps"]["with"]
        assert power_w["with"]["high"] < power_w["without"]["low"]
        assert mbps["median"] == pytest.approx(24.6 * window["load"], rel=0.15)


def test_an_app_that_the_goal_does_not_need_is_left_out(lab):
    verdict = judge(lab, "sleep,slicing,power", power(by_percent=20), hours=1)
    assert verdict.apps == ["sleep.rule"]


def test_a_path_loss_that_only_the_reports_show_lasts_through_a_whole_day(lab):
    known = ranloom.load_scenario(lab)

    def delay_ms(loss_db):
        twin = ranloom.make_twin(known, {"ues.ue.loss_db": loss_db}, seed=7)
        situation = Situation(known, twin.layout, [twin.advance(0.5) for _ in range(4)])
        verdict = plan(Intent(goals=[power()]), situation, candidates=[])
        return verdict.predicted["kpi"]["delay_ms"]["without"]

    assert delay_ms(40) > 1.5 * delay_ms(0)
