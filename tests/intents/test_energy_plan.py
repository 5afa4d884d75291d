import json
import re
import runpy
import shutil
import sys

import numpy as np
import polars as pl
import pytest

from ranloom import Control, Goal, InputError, Intent, load_scenario
from ranloom.controller.energy_planning import FILES, plan_energy
from ranloom.experiments.fitting.counters import flows
from ranloom.experiments.fitting.counters.sampling import load_at, steady_twin
from ranloom.experiments.kpis import score
from tests.cli.test_commands import ranloom
from tests.conftest import ROOT
from tests.experiments.exports import ASLEEP_W, IDLE_W, fitted, tables

NIGHT = "save as much energy as is safe at night"


def at_four(**keys):
    return Intent(goals=[Goal(metric="power", direction="down", hours=(3, 5), **keys)])


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    folder = tmp_path_factory.mktemp("town")
    fitted(folder, tables(stations=2, trial=True))
    return folder / "mine.yaml"


@pytest.fixture(scope="module")
def night(town):
    return plan_energy(NIGHT, town, town.parent / "plan")


def test_capacity_cells_sleep_in_quiet_hours_and_coverage_cells_never_change(night):
    table = pl.read_csv(night.files[0])
    changed = table.filter(pl.col("sleep") | (pl.col("power_change_db") != 0))
    assert night.values["verdict"] == "accepted"
    assert changed["cell"].str.contains("high").all()
    assert set(changed["hour"]) <= {22, 23, 0, 1, 2, 3, 4, 5}
    asleep = dict(table.filter(hour=3).group_by("day").agg(pl.sum("sleep")).rows())
    assert (asleep["Wed"], asleep["Sun"]) == (6, 0)  # the party is on Saturday night


def test_the_steps_give_the_schedule_and_the_undo_restores_it_at_any_time(night):
    table, steps, undo = (pl.read_csv(path) for path in night.files[:3])

    def after(state, commands):
        return state | dict(commands.select("cell", "power_dbm").rows())

    state = usual = dict.fromkeys(table["cell"], 46.0)
    for day, hour in table.select("day", "hour").unique(maintain_order=True).rows() * 2:
        now = steps.filter(day=day, time=f"{hour:02d}:00")
        state = after(state, now)
        assert state == after({}, table.filter(day=day, hour=hour))
        assert after(state, undo) == usual
        down = now["action"].is_in(["sleep", "lower_power"])
        assert down.is_sorted()
    spans = night.values["schedule"]
    assert sum(span["hours"] for span in spans if span["sleep"]) == table["sleep"].sum()


def test_the_saving_is_the_sleepers_less_what_their_traffic_then_costs(town, tmp_path):
    found = plan_energy(at_four(), town, tmp_path, changes=["planning.most_dimming_db=0"]).values
    saved, (low, high) = (
        found["predicted"][f"saved_kwh_per_week{end}"] for end in ("", "_interval")
    )
    resting_kwh = sum(cell["asleep_hours"] for cell in found["cells"]) * (IDLE_W - ASLEEP_W) / 1000
    assert 0.7 * resting_kwh < saved < resting_kwh
    assert low < saved < high
    assert found["backtest"]["saved_kwh"] == pytest.approx(saved, rel=0.05)


@pytest.mark.parametrize("change", ["traffic.load=3", "planning.capacity_percent=[25,110]"])
def test_more_traffic_or_doubt_gives_a_smaller_plan(town, night, tmp_path, change):
    found = plan_energy(NIGHT, town, tmp_path, changes=[change]).values
    assert found["predicted"]["saved_percent"] < 0.8 * night.values["predicted"]["saved_percent"]


def test_an_hour_that_fails_on_the_held_back_weeks_is_reported_and_cut_back(tmp_path):
    def crowd(hours, load):
        return np.where((hours == 3 * 168 + 51)[:, None], 0.6, load)

    _, scenario = fitted(tmp_path, tables(stations=2, change=crowd))
    plan = plan_energy(at_four(), scenario, tmp_path / "plan")
    test = plan.values["backtest"]
    assert test["draft_overloaded_hours"] >= 1
    assert "Wed 03:00" in test["cut_back"]
    assert test["overloaded_hours"] == 0
    table = pl.read_csv(plan.files[0]).filter(hour=3)
    assert (table.filter(day="Wed")["sleep"].sum(), table.filter(day="Tue")["sleep"].sum()) == (
        0,
        6,
    )


@pytest.mark.parametrize(
    ("intent", "verdict", "words"),
    [
        (at_four(by_percent=3), "accepted", "holds"),
        (at_four(by_percent=60), "partial", "Only this is sure: power down by"),
        (at_four(to=100), "partial", "Only this is sure: power under"),
        (at_four().model_copy(update={"protect": ("delay",)}), "partial", "delay no worse"),
        (at_four(cell="S0-low-0"), "rejected", "No change is safe"),
    ],
)
def test_the_verdict_says_what_cannot_be_promised(town, tmp_path, intent, verdict, words):
    found = plan_energy(intent, town, tmp_path).values
    assert found["verdict"] == verdict
    assert words in found["reason"]


def test_a_cell_can_be_left_alone(town, tmp_path):
    cells = plan_energy(at_four(except_cells=["S0-high-0"]), town, tmp_path).values["cells"]
    touched = {c["cell"] for c in cells if c["asleep_hours"] + c["dimmed_hours"]}
    assert len(touched) == 5
    assert "S0.high.0" not in touched


def test_a_cell_that_lacks_most_of_its_counters_is_left_alone(tmp_path):
    frames = tables(weeks=1, stations=1)
    lost = (pl.col("Cell") == "S0.high.0") & (pl.col("Time").dt.weekday() > 1)
    frames["counters"] = frames["counters"].filter(~lost)
    found = plan_energy(at_four(), fitted(tmp_path, frames)[1], tmp_path / "plan").values
    assert {span["cell"] for span in found["schedule"]} == {"S0.high.120", "S0.high.240"}
    assert any("(S0.high.0) are missing" in sentence for sentence in found["assumed"])


def test_a_short_record_with_no_positions_is_not_called_sure(tmp_path):
    frames = tables(weeks=1, stations=1)
    frames["sites"] = frames["sites"].drop("x", "y", "Power dBm")
    plan = plan_energy(at_four(), fitted(tmp_path, frames)[1], tmp_path / "plan")
    assert plan.values["verdict"] == "partial"
    assert all(words in plan.values["reason"] for words in ("5 days", "no positions", "lack"))
    assert pl.read_csv(plan.files[0])["power_dbm"].is_null().all()


def test_a_scenario_that_was_not_fitted_is_checked_on_its_own_twins(tmp_path):
    found = plan_energy(at_four(), "hetnet", tmp_path).values
    assert found["predicted"]["saved_percent"] > 55
    assert found["predicted"]["sla_lost_points"] <= 1
    strict = ["slices.urllc.deadline_ms=1"]  # which the LTE cell's slots cannot keep
    less = plan_energy(at_four(), "hetnet", tmp_path, overwrite=True, changes=strict).values
    assert less["backtest"]["cut_back"]
    assert less["predicted"]["sla_lost_points"] <= 1


def test_the_examples_plan_does_on_the_true_twin_what_it_says(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["example", str(tmp_path)])
    plan = runpy.run_path(str(ROOT / "examples/energy_plan.py"))["plan"]
    hetnet, table = load_scenario("hetnet"), pl.read_csv(plan.files[0]).filter(day="Wed")
    saved_w, lost_points = [], []
    for hour in (22, 23, 0, 1, 2, 3, 4, 5):
        now = table.filter(hour=hour)
        control = Control(
            sleep=dict(now.select("cell", "sleep").rows()),
            power_dbm=dict(now.select("cell", "power_dbm").rows()),
        )
        load = load_at(hetnet, np.array(hour + 0.5))
        twins = [steady_twin(hetnet, load, 0, one) for one in (Control(), control)]
        before, after = (score(twin.advance(1.5), twin.layout).kpi for twin in twins)
        saved_w.append(before["power_w"] - after["power_w"])
        lost_points.append(before["sla_met_percent"] - after["sla_met_percent"])
    by_hour = plan.values["by_hour"]
    predicted_w = np.subtract(by_hour["without_w"], by_hour["with_w"])[48:72].sum()
    assert predicted_w == pytest.approx(sum(saved_w), rel=0.1)
    assert np.mean(saved_w) > 350
    assert np.mean(lost_points) < 1


def test_a_spot_is_weak_on_its_own_cell_however_loud_a_band_that_it_shuns():
    # Cell 0 sleeps. Its users prefer cell 1, a faint small one, to the loud coverage cell 2.
    cells, spots = np.ones(3, flows.CELL), np.ones((3, 1), flows.SPOT)
    cells["gain"], cells["pull"], spots["own_snr"] = [0, 1, 1], [1, 1, 1e-10], 100
    heard, snr = (np.tile(row, (3, 1, 1, 1)) for row in (np.int32([1, 2]), np.float32([0.5, 1e3])))
    link = flows.attach(spots, heard, snr, cells, 0.3)[0, 0]
    assert (link["server"], link["weak"]) == (1, True)


def test_the_command_writes_a_plan_once_and_stores_no_intent(town, night, tmp_path, workspace):
    command = "intent", NIGHT, "--scenario", town, "--plan", tmp_path / "plan"
    printed = json.loads(ranloom(*command, "--json").stdout)
    assert printed["predicted"] == night.values["predicted"]
    assert sorted(path.name for path in (tmp_path / "plan").iterdir()) == sorted(FILES)
    assert not list(workspace.glob("*.sqlite"))
    assert "--overwrite" in ranloom(*command, code=2).stderr
    assert "changes no network" in ranloom(*command, "--apply", code=2).stderr


def test_other_requests_get_no_plan(town, tmp_path):
    with pytest.raises(InputError, match="saves the energy of whole cells"):
        plan_energy("reduce delay by 10%", town, tmp_path)
    assert plan_energy("make me a coffee", town, tmp_path).files == []
    assert not list(tmp_path.glob("*.*"))


def test_the_report_draws_and_names_stay_text(browser, tmp_path):
    name = "=<img src=x onerror=document.title=1>"
    frames = {
        key: frame.with_columns(pl.col("^Cell$").replace("S0.high.0", name))
        for key, frame in tables(weeks=1, stations=1).items()
    }
    plan = plan_energy(at_four(), fitted(tmp_path, frames)[1], tmp_path / "plan")
    assert f"'{name}" in plan.files[1].read_text()
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(plan.files[-1].as_uri())
    page.wait_for_selector(".plot .main-svg")
    text = page.inner_text("body")
    assert re.search(r"should save [\d.]+ kWh a week", text)
    assert name in text
    assert (errors, page.locator("img").count()) == ([], 0)


def test_a_scenario_and_history_of_version_1_still_give_a_plan(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/version_1/exports_fit", tmp_path / "moved")
    found = plan_energy(at_four(), folder / "mine.yaml", tmp_path / "plan").values
    assert {cell["cell"] for cell in found["cells"] if cell["asleep_hours"]} == {
        f"S0.high.{azimuth}" for azimuth in (0, 120, 240)
    }
