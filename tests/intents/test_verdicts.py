import pytest

import ranloom
from ranloom import Goal, InputError, Intent, IntentStore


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
