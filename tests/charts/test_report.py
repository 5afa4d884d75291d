import re

import polars as pl
import pytest

import ranloom
from ranloom import App, Control
from ranloom.charts.report import write_report
from ranloom.store.runs import StoredRun

HOSTILE = "<b>&lt;%{x}<img src=x>"
BREAKOUT = "</script><script>window.broken = 1</script><!-- $title"


class Nap(App):
    name, period_s, writes, priority = "nap", 0.1, ("sleep", "power_dbm"), 1

    def step(self, report):
        return Control(
            sleep={"mid-1": report.time_s > 0.45},
            power_dbm={"mid-2": 60.0},
            reason=f"quiet for {report.time_s:g} s",
        )


class Rival(App):
    name, period_s, writes = "rival", 0.1, ("sleep",)

    def step(self, report):
        if report.time_s > 0.65:
            raise FileNotFoundError("cannot open '/home/ada/my models/policy.onnx'")
        return Control(sleep={"mid-1": False})


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    outage = {"kind": "outage", "cell": "high-1", "at_s": 0.2, "until_s": 0.4}
    changes = {"traffic.start_hour": 18, "traffic.day_s": 4, "events": [outage]}
    out = tmp_path_factory.mktemp("run")
    ranloom.run("hetnet", [Nap(), Rival()], seconds=1, seed=7, changes=changes, out=out)
    return ranloom.open_run(out)


def test_the_summary_says_what_ran_and_how_it_did_beside_no_apps(show, run):
    shown = show(run.folder / "report.html")
    assert shown.text("dd").split("\n")[:4] == ["nap, rival", "1 s", "7", "full"]
    power_w, before_w = run.summary["kpi"]["power_w"], run.summary["no_apps"]["kpi"]["power_w"]
    tile = shown.page.locator(".tile", has_text="Power")
    assert f"{power_w:,.0f}" in tile.inner_text()
    assert f"no apps: {before_w:,.0f}" in tile.inner_text()
    assert tile.locator(".good").count() == (power_w < 0.995 * before_w)
    verdicts = {row[0]: row[1] for row in shown.rows("SLAs against their targets")}
    assert verdicts == {
        entry["id"]: "met" if kpis["sla_met_percent"] >= entry["target_percent"] else "missed"
        for entry, kpis in zip(
            run.summary["layout"]["slices"], run.summary["slices"].values(), strict=True
        )
    }
    assert "ranloom run DIR/scenario.yaml\n" in shown.text("pre")


def test_figures_hold_the_recorded_numbers_with_the_clock_and_events(show, run):
    shown = show(run.folder / "report.html")
    kpis = run.table("kpi")
    video = next(trace for trace in shown.traces("Throughput") if trace.get("name") == "video")
    recorded = kpis.filter(pl.col("slice") == "video")["throughput_mbps"]
    assert video["y"] == pytest.approx(recorded.to_list(), rel=1e-4)
    stacked = [trace["y"] for trace in shown.traces("Power over time") if "stackgroup" in trace]
    total_w = kpis.filter(pl.col("slice").is_null())["power_w"].to_list()
    assert list(map(sum, zip(*stacked, strict=True))) == pytest.approx(total_w, rel=1e-4)
    assert {"18:00", "21:00", "E1"} <= set(shown.labels("Throughput"))
    assert shown.rows("Events") == [["E1", "0.2 s (19:12)", "0.4 s (20:24)", "high-1 fails"]]
    assert {"mid-1 · 50%", "high-1 · 20%"} <= set(shown.labels("Load and sleep of each cell"))
    deadlines_ms = shown.plot("The tail").evaluate("plot => plot.layout.shapes.map(s => s.x0)")
    assert set(deadlines_ms) == {entry["deadline_ms"] for entry in run.summary["layout"]["slices"]}


def test_the_map_has_equal_axes_and_its_slider_shows_who_slept_when(show, run):
    shown = show(run.folder / "report.html")

    def asleep():
        tips = [
            tip for trace in shown.traces("Cells and UEs") for tip in trace.get("hovertext", [])
        ]
        return [re.match("<b>(.*?)</b>", tip)[1] for tip in tips if "asleep" in tip]

    across, up = shown.plot("Cells and UEs").evaluate(
        "({_fullLayout: {xaxis, yaxis}}) => [xaxis, yaxis].map(a => a.l2p(100) - a.l2p(0))"
    )
    assert across == pytest.approx(-up, rel=0.01)
    assert asleep() == ["mid-1"]
    shown.page.get_by_role("slider").fill("2")
    assert shown.text("output") == "0.3 s (19:48)"
    assert asleep() == ["high-1"]


def test_it_tells_who_was_overruled_clamped_or_set_aside_and_why(show, run):
    shown = show(run.folder / "report.html")
    hindered = {(row[0], row[1]): row[2:4] for row in shown.rows("What did not go through")}
    assert hindered["rival", "overruled"] == ["6", "held by nap"]
    assert hindered["nap", "clamped"][0] == "10"
    assert shown.rows("own words") == [["nap", "20", "quiet for 0.1 s"]]
    assert "rival was set aside" in shown.text(".banner")
    assert "cannot open 'policy.onnx'" in shown.text(".banner")


def test_no_folder_of_the_machine_is_in_the_page(run):
    page = (run.folder / "report.html").read_text("utf-8")
    assert "/home/ada" not in page
    assert str(run.folder.parent) not in page


def test_a_narrow_window_needs_no_sideways_scrolling(show, run):
    shown = show(run.folder / "report.html", width_px=380)
    assert shown.page.evaluate("document.documentElement.scrollWidth") == 380


def test_an_interrupted_run_says_so_and_how_to_repeat_that_much(show, tmp_path):
    ranloom.run("testbed", "none", seconds=0.3, out=tmp_path)
    summary = ranloom.open_run(tmp_path).summary | {"complete": False}
    shown = show(write_report(StoredRun(tmp_path, summary)))
    assert "interrupted" in shown.text(".banner")
    assert "scenario.yaml --seconds 0.3" in shown.text("pre")


@pytest.mark.parametrize(
    "scenario",
    ["colosseum", "testbed", "hotspot", "hetnet", "calibration-uma", "calibration-inh"],
)
def test_the_briefest_run_with_no_apps_still_has_its_figures(show, tmp_path, scenario):
    ranloom.run(scenario, "none", seconds=0.01, out=tmp_path)
    shown = show(tmp_path / "report.html")
    assert shown.plot("Throughput").locator(".scatterlayer .point").count() > 0
    assert "No app ran" in shown.text("#apps")
    assert not re.search(r"\b(nan|None|null|inf)\b", shown.text())


def test_full_buffer_traffic_has_no_delay_rather_than_zero(show, tmp_path):
    ranloom.run("urban-macro", "none", seconds=0.05, out=tmp_path)
    shown = show(tmp_path / "report.html")
    assert "No delay was measured" in shown.text("#delay")
    assert shown.plot("Mean delay").count() == 0


def test_an_uplink_network_shows_its_uplink_load(show, tmp_path):
    ranloom.run("relay", "none", seconds=0.2, out=tmp_path)
    load = show(tmp_path / "report.html").traces("Load and sleep of each cell")[0]["z"]
    assert min(map(max, load)) > 0


def test_hostile_names_stay_text_in_tables_legends_and_tips(show, tmp_path):
    class Hostile(App):
        name, period_s, writes = HOSTILE, 0.1, ("power_dbm",)

        def step(self, report):
            return Control(power_dbm={self.layout.cells[0].id: 0.0}, reason=BREAKOUT)

    name = "<b>&lt;%{x}<br><a href>"  # as much as a scenario's names may hold
    values = ranloom.load_scenario("testbed").model_dump(mode="json", exclude_defaults=True)
    scenario = ranloom.Scenario.model_validate(
        {
            "name": HOSTILE,
            "description": BREAKOUT,
            "carriers": {name: values["carriers"]["n78"]},
            "cells": {name: values["cells"]["gnb"] | {"carrier": name}},
            "slices": {name: values["slices"]["urllc"]},
            "ues": {name: values["ues"]["phone"] | {"slices": [name]}},
        }
    )
    ranloom.run(scenario, [Hostile()], seconds=0.3, out=tmp_path)
    shown = show(tmp_path / "report.html")
    assert shown.text("h1") == HOSTILE
    assert shown.text(".lead") == BREAKOUT
    assert shown.rows("own words")[0][::2] == [HOSTILE, BREAKOUT]
    assert name in shown.labels("Throughput", ".legendtext")
    assert shown.labels("The tail").count(name) == 2  # in the legend, and on its deadline
    assert name in shown.labels("Cells and UEs", ".annotation-text")
    shown.plot("Power by cell").locator(".point path").hover(force=True)
    tip = shown.plot("Power by cell").locator(".hovertext")
    assert tip.text_content().startswith(f"{name}: ")
    assert shown.page.evaluate("window.broken") is None
    assert shown.page.locator("img").count() == 0
