"""What users stored with a release must open in every later one. Never write these files again."""

from pathlib import Path

import pytest

import ranloom

HERE = Path(__file__).parent / "version_1"


def test_a_saved_twin_goes_on_with_its_queues_and_settings():
    twin = ranloom.Twin.restore(HERE / "lab.twin")
    assert twin.time_s == 1.0
    report = twin.advance(0.5)
    flow = report.flow
    left_bytes = sum(flow[f"{kind}_bytes"].sum() for kind in ("delivered", "dropped", "queued"))
    assert left_bytes - flow["offered_bytes"].sum() == 1_376_800
    assert report.cell["tx_power_dbm"][0] == pytest.approx(2)
    assert 20 < report.cell["throughput_mbps"][0] < 75


def test_a_runs_folder_opens_whole():
    stored = ranloom.open_run(HERE / "run")
    assert stored.summary["slots"] == 600
    rows = {name: len(stored.table(name)) for name in ("kpi", "cell", "ue", "flow", "delays")}
    assert rows == {"kpi": 9, "cell": 3, "ue": 18, "flow": 18, "delays": 320}
    assert set(stored.table("actions")["app"]) == {"slicing"}
    assert ranloom.load_scenario(HERE / "run/scenario.yaml").duration_s == 0.3


def test_a_trajectory_opens():
    assert ranloom.read_trajectories(HERE / "trajectories")["step"].n_unique() == 3
