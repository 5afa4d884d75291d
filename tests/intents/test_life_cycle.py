import json
import shutil

import pytest

import ranloom
from ranloom import Goal, InputError, Intent, IntentStore
from ranloom.controller.sources import TwinSource
from ranloom.experiments.playing import Play
from ranloom.intents.planning import plan
from ranloom.intents.steward import Steward
from tests.cli.test_commands import ranloom as command
from tests.conftest import ROOT

SAVE = Intent(goals=[Goal(metric="power", direction="down", by_percent=20)])


def states(number=1):
    return [step.state for step in IntentStore().history(number)]


def restarted(lab, app, seconds, at=None):
    """Run a new controller on the stored intents. Return whether gnb-2 slept, by time."""
    play, asleep = Play(ranloom.make_twin(lab, seed=77), []), {}
    steward = Steward(play.ric, play.twin.scenario, candidates=[app("Nap")])
    for report in play.steps(seconds, 0.5):
        steward.step(report)
        steward.tend()
        asleep[report.time_s] = bool(report.cell["asleep"][1])
        (at or {}).get(report.time_s, lambda: None)()
    return asleep


def test_an_intent_is_met_survives_a_restart_and_is_undone_when_withdrawn(lab, app):
    assert ranloom.intent(SAVE, lab, apps=app("Nap"), apply=True).applied.now.state == "met"
    asleep = restarted(lab, app, 10, {8.0: lambda: IntentStore().withdraw(1)})
    assert (asleep[2.0], asleep[8.0], asleep[10.0]) == (True, True, False)
    assert states() == ["applied", "met", "applied", "met", "withdrawn"]


def test_its_apps_run_only_in_its_hours(lab, app):
    night = Intent(goals=[SAVE.goals[0].model_copy(update={"hours": (2, 4)})])
    ranloom.intent(night, lab, apps=app("Nap"), apply=True, seconds=0.5)
    asleep = restarted(lab, app, 10)  # an hour takes 2 s
    assert (asleep[3.5], asleep[6.0], asleep[9.5]) == (False, True, False)


def test_an_intent_that_the_load_outgrows_is_degraded_and_then_rolled_back(lab, app):
    play = Play(
        ranloom.make_twin(lab, {"events": [{"kind": "traffic", "at_s": 8, "load": 5.5}]}), []
    )
    # The operator's scenario knows nothing of the surge.
    steward = Steward(play.ric, ranloom.load_scenario(lab), candidates=[app("Nap")])
    for report in play.steps(18, 0.5):
        steward.step(report)
        if report.time_s == 2:
            steward.apply("save", SAVE, 24, *steward.rehearse(SAVE, 24))
        steward.tend()
    assert states() == ["applied", "met", "degraded", "withdrawn"]
    assert not report.cell["asleep"].any()


def test_an_app_switched_during_a_rehearsal_calls_for_another(lab, app):
    ranloom.intent(SAVE, lab, apps=app("Nap"), apply=True, seconds=0.5)
    play, premises = Play(ranloom.make_twin(lab, seed=77), []), []

    def planner(*asked, **options):
        premises.append(options["own_apps"])
        steward.take_own_apps(("slicing.rule",))
        return plan(*asked, **options)

    steward = Steward(play.ric, play.twin.scenario, planner=planner, candidates=[app("Nap")])
    for report in play.steps(3, 0.5):
        steward.step(report)
        steward.tend()
    assert premises == [(), ("slicing.rule",)]


def test_only_an_accepted_intent_is_applied(lab, app):
    much = Intent(goals=[Goal(metric="power", direction="down", by_percent=90)])
    result = ranloom.intent(much, lab, apps=app("Nap"), apply=True)
    assert (result.verdict.verdict, result.applied, IntentStore().all()) == ("partial", None, [])


def test_an_intent_rehearsed_without_one_that_came_meanwhile_is_not_stored():
    store = IntentStore()
    store.add("lab", "first", SAVE, 24, [], "", [])
    with pytest.raises(InputError, match="changed during the rehearsal"):
        store.add("lab", "second", SAVE, 24, [], "", [])
    store.withdraw(1)
    assert store.update(1, "met", "late news").now.state == "withdrawn"


def test_a_twin_stores_nothing_under_a_name_of_real_nodes():
    named = ranloom.load_scenario("testbed", {"name": "e2-lab"})
    with pytest.raises(ranloom.InputError, match="kept for E2 nodes"):
        ranloom.intent("cut power by 5%", named, apply=True)
    with pytest.raises(ranloom.InputError, match="kept for E2 nodes"):
        TwinSource(named)


def test_a_store_of_format_1_opens(workspace):
    workspace.mkdir()
    shutil.copy(ROOT / "tests/stored/version_1/intents.sqlite", workspace)
    (stored,) = IntentStore().in_force("hetnet")
    assert (stored.intent.goals[0].hours, stored.now.apps) == ((1, 5), ("sleep",))
    assert states() == ["applied", "met"]


def test_the_commands_take_words_flags_json_and_files(lab, app, tmp_path):
    def goals(*arguments):
        return json.loads(command("intent", *arguments, "--parse-only", "--json").stdout)

    wanted = [SAVE.goals[0].as_dict()]
    assert goals("cut power by 20%")["goals"] == wanted
    assert goals("--goal", "metric=power,by_percent=20")["goals"] == wanted
    lines = ["cut power by 20%", "", json.dumps({"goals": wanted}), "open port 22"]
    (tmp_path / "asks.txt").write_text("\r\n".join(lines), encoding="utf-16")
    results = goals("--file", tmp_path / "asks.txt")["results"]
    assert [result["kind"] for result in results] == ["intent", "intent", "unsupported"]
    assert "metric" in command("intent", "--goal", "metric=joy", code=2).stderr

    on_lab = "--scenario", lab, "--apps", app("Nap"), "--seconds", 6
    assert "Nothing was changed" in command("intent", "cut power by 20%", *on_lab).stdout
    assert "Intent 1 is met" in command("intent", "cut power by 20%", *on_lab, "--apply").stdout
    command("intents", "withdraw", 1)
    assert "withdrawn" in command("intents", "list").stdout
    assert len(json.loads(command("intents", "show", 1, "--json").stdout)["history"]) == 3
    assert "no intent 7" in command("intents", "show", 7, code=2).stderr
