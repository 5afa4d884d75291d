import json
import subprocess
import sys
from importlib.util import find_spec

import polars as pl
import pytest

import ranloom
from ranloom import Plan, Registry
from ranloom.experiments.rehearsal import as_it_is, rehearse
from ranloom.upkeep.keeper import Candidate
from tests.conftest import missing
from tests.upkeep.levels import Level
from tests.upkeep.shares import Capped, share

# URLLC is light at first, and then needs far more than the 20% that its app gives it.
SURGE = {
    "slices.urllc.downlink.rate_mbps": 1,
    "slices.urllc.downlink.packet_bytes": 500,
    "slices.embb.downlink": {"model": "poisson", "rate_mbps": 1},
    "events": [{"kind": "traffic", "at_s": 25, "slice": "urllc", "load": 9}],
}


def steps(result, model):
    return [event["step"] for event in result.upkeep["events"] if event["model"] == model]


def surge(app, *later):
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    Registry().add("capped", share(20))
    changes = SURGE | {"events": [*SURGE["events"], *later]}
    return ranloom.run(
        "testbed", app, seconds=65, changes=changes, upkeep=Plan(Level()), baseline=False
    )


def capped(percent):
    app = Capped()
    app.model = Candidate.of("capped", share(percent))
    return [app]


def test_one_flag_shows_the_papers_sequence_and_leaves_the_workspaces_models_alone(workspace):
    if not find_spec("torch"):
        missing("PyTorch is not installed")
    command = [sys.executable, "-Ximporttime", "-m", "ranloom", "run", "colosseum", "--upkeep"]
    done = subprocess.run(
        [*command, "--no-baseline", "--json"], capture_output=True, text=True, check=True
    )
    upkeep = json.loads(done.stdout)["upkeep"]
    changed, steady = upkeep["models"].values()
    assert (upkeep["predictor"], changed["retrainings"], changed["version"]) == ("lstm", 2, 3)
    assert (steady["retrainings"], steady["version"]) == (0, 1)
    assert changed["mrtt_s"] < 2.5
    assert changed["mae_mbps"] < 0.1
    assert not (workspace / "models").exists()
    assert (" numba\n" in done.stderr, " torch\n" in done.stderr) == (True, False)


def test_a_run_is_stored_and_its_scenario_gives_the_same_steps_again(tmp_path):
    options = {"apps": "none", "upkeep": Plan(Level()), "out": tmp_path / "run", "overwrite": True}
    first = ranloom.run("colosseum", seconds=24, **options)
    stored = ranloom.open_run(first.out)
    assert stored.table("upkeep").to_dicts() == first.upkeep["events"]
    alarms = stored.table("upkeep").filter(step="alarm", model="stream.colosseum.embb")
    assert (alarms["time_s"] - alarms["mrtt_s"]).to_list() == pytest.approx([8, 16])
    rows = stored.table("predictions").filter(model="stream.colosseum.embb").drop_nulls()
    error = rows.select((pl.col("predicted") - pl.col("actual")).abs().mean()).item()
    assert error == pytest.approx(first.upkeep["models"]["stream.colosseum.embb"]["mae_mbps"])
    assert (
        ranloom.run(f"{first.out}/scenario.yaml", **options).upkeep["events"]
        == first.upkeep["events"]
    )


def test_upkeep_of_predictors_changes_nothing_in_the_network():
    options = {"seconds": 3, "baseline": False}
    kept = ranloom.run("testbed", upkeep=Plan(Level()), **options)
    assert kept.bytes == ranloom.run("testbed", **options).bytes
    assert "--seconds" in kept.upkeep["notes"][0]


def test_an_app_is_retrained_on_the_new_load_and_promoted_after_a_rehearsal():
    result = surge(Capped())
    assert steps(result, "capped") == ["alarm", "training", "judging", "promoted", "kept"]
    met = ranloom.open_run(result.out).table("kpi").filter(slice="urllc")
    during, after = (met.filter(pl.col("time_s").is_between(t, t + 10)) for t in (30, 54))
    assert during["sla_met_percent"].mean() < 20 < 80 < after["sla_met_percent"].mean()
    assert Registry().versions("capped") == [1]


def test_an_app_that_rehearses_worse_is_left_as_it_was():
    app = Capped()
    app.recipe = app.recipe.replace("generous", "mean")
    result = surge(app)
    assert steps(result, "capped")[:4] == ["alarm", "training", "judging", "rejected"]
    assert (result.upkeep["models"]["capped"]["version"], app.percent) == (1, 20)


def test_an_app_under_which_the_network_does_worse_gets_its_old_model_back():
    app = Capped()
    result = surge(app, {"kind": "outage", "cell": "gnb", "at_s": 47.5})
    assert [step for step in steps(result, "capped") if step != "alarm"][:4] == [
        *("training", "judging", "promoted", "rolled_back")
    ]
    assert (app.model.version, app.percent) == (1, 20)


def test_a_rehearsal_sees_the_present_load_and_not_what_is_to_come():
    twin = ranloom.make_twin("testbed", SURGE | {"events.0.at_s": 3, "events.0.until_s": 9})
    early, late = ([twin.advance(0.5) for _ in range(6)] for _ in range(2))
    assert as_it_is(twin.scenario, early[:4], 0).scenario.events == []
    assert not rehearse(twin.scenario, early[:4], capped(90), capped(50)).better
    found = rehearse(twin.scenario, late, capped(90), capped(20))
    assert found.better
    assert "packets on time" in found.reason
