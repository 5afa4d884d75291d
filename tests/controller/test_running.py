from pathlib import Path

import polars as pl
import pytest

from ranloom import InputError, open_run, replay, run
from ranloom.store.runs import TABLES


def write_packets(path, rows):
    path.write_text("time,length\n" + "".join(f"{time_s},{size}\n" for time_s, size in rows))
    return path


def test_the_resolved_scenario_reproduces_every_number(tmp_path):
    packets = write_packets(tmp_path / "urllc_robot.csv", [(n / 100, 200 + n) for n in range(300)])
    first = run(
        "hetnet", "sleep,steering", seconds=2, seed=5, traffic=packets, changes=["traffic.load=0.7"]
    )
    again = run(f"{first.out}/scenario.yaml")
    assert (again.kpi, again.bytes, again.apps) == (first.kpi, first.bytes, ["sleep", "steering"])
    for table in TABLES:
        assert open_run(again.out).table(table).equals(open_run(first.out).table(table))


def test_the_tables_add_up_to_the_summary():
    result = run("colosseum", seconds=1.25)
    stored = open_run(result.out)
    for table in ("cell", "ue", "flow", "cell_slice"):
        mbit = (
            stored.table(table)
            .select((pl.col("throughput_mbps") * pl.col("period_s")).sum())
            .item()
        )
        assert mbit == pytest.approx(result.bytes["delivered"] * 8e-6)
    assert result.bytes["offered"] == sum(
        result.bytes[k] for k in ("delivered", "dropped", "queued")
    )
    assert sum(kpis["power_w"] for kpis in result.slices.values()) == pytest.approx(
        result.kpi["power_w"]
    )
    assert result.slots == 10_000


def test_the_baseline_is_the_same_run_with_no_apps():
    assert run("testbed", seconds=2).no_apps["kpi"] == pytest.approx(
        run("testbed", "none", seconds=2).kpi
    )


def test_recorded_packets_are_what_the_network_is_offered(tmp_path):
    packets = write_packets(tmp_path / "list.csv", [(n / 10, 1000) for n in range(100)])
    alone = {"ues": {"phone": {"count": 1, "slices": ["embb"]}}, "traffic.load": 2}
    assert (
        run("testbed", "none", seconds=4.95, traffic=packets, changes=alone).bytes["offered"]
        == 100_000
    )


def test_an_earlier_run_is_replaced_only_when_asked_and_other_files_stay(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    run("testbed", seconds=0.2, out=tmp_path)
    with pytest.raises(InputError, match="--overwrite"):
        run("testbed", seconds=0.3, out=tmp_path)
    with pytest.raises(InputError, match="unknown app"):
        run("testbed", "nothing", out=tmp_path, overwrite=True)
    assert open_run(tmp_path).summary["seconds"] == 0.2
    run("testbed", seconds=0.3, out=tmp_path, overwrite=True)
    assert open_run(tmp_path).summary["seconds"] == 0.3
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_e2_profile_leaves_out_default_apps_that_need_more_but_refuses_named_ones():
    result = run("hetnet", seconds=0.5, profile="e2")
    assert (result.apps, len(result.left_out)) == (["slicing"], 2)
    assert result.kpi["power_w"] > 0
    with pytest.raises(InputError, match="app 'sleep'"):
        run("hetnet", "sleep", profile="e2")


def test_a_run_from_a_later_release_is_refused(tmp_path):
    (tmp_path / "run.json").write_text('{"version": 2}')
    with pytest.raises(InputError, match="later release"):
        open_run(tmp_path)


def test_replay_starts_apps_afresh_in_each_run_and_changes_nothing(shared, tmp_path):
    result = replay(shared / "data/tractor/kpm/trial2_multi10", out=tmp_path / "actions.parquet")
    assert (result.apps, result.set_aside) == (["slicing"], {})
    assert max(entry["ues"] for entry in result.runs) == 10
    actions = pl.read_parquet(tmp_path / "actions.parquet")
    assert set(actions["status"]) == {"shadow"}
    assert actions.group_by("run").agg(pl.col("time_s").min())["time_s"].to_list() == [0.25] * len(
        result.runs
    )


def test_a_period_of_one_step_is_stored_like_one_of_many(monkeypatch):
    # Every period gets its own piece. The last holds a single step, as after an interruption.
    monkeypatch.setattr("ranloom.controller.recording.FLUSH_EVERY_S", 0.0)
    result = run("testbed", "slicing", seconds=1.1, record_s=0.5)
    assert open_run(result.out).table("cell")["period_s"].to_list() == [0.5, 0.5, 0.1]


def test_a_report_stops_growing_with_the_run():
    # 400 periods are the most that a figure draws, and the longer run has three times as many.
    runs = [
        run("testbed", "slicing", seconds=s, record_s=0.001, baseline=False) for s in (0.4, 1.2)
    ]
    short, long = (Path(result.report).stat().st_size for result in runs)
    assert long < short + 50_000 < 10e6
