"""A whole workspace of release 0.1.0 must work in every later one. Never write it again.

The commands made it: `forecast --save` twice and `models rollback`, `services learn`, `run`,
`sweep`, `intent --apply` twice and `intents withdraw`, and `serve`, which got a policy, a switch,
an upload and a stream. Only lock files and the run's report were taken out.
"""

import json
import shutil
from pathlib import Path

import pytest

from ranloom import open_run
from ranloom.charts.report import write_report
from ranloom.oran.a1.types import SLICE_SLA
from ranloom.store.sweeps import SweepStore
from tests.cli.test_faults import invoke
from tests.server.test_rest import Client, served


@pytest.fixture(autouse=True)
def stored(workspace, tmp_path, monkeypatch):
    shutil.copytree(Path(__file__).parent / "release_0.1.0", workspace)
    monkeypatch.chdir(tmp_path)


def printed(command):
    return json.loads(invoke(f"{command} --json").splitlines()[0])


def test_its_models_keep_their_history_answer_and_go_on_learning(workspace):
    shown = printed("models show load")
    assert (shown["version"], shown["history"][-1]["reason"]) == (1, "it lags")
    shutil.copy(next(workspace.glob("service/uploads/*/load.csv")), ".")
    for model, expected in (("load", 4), ("load@2", 3)):
        (row,) = printed(f"forecast load.csv --model {model}")["forecasts"]
        assert row["forecast"] == pytest.approx(expected, abs=0.1)

    Path("flows.csv").write_text("packets,bytes\n2,130\n22,1030\n")
    invoke("services predict flows.csv --out labels.csv")
    assert Path("labels.csv").read_text().split() == ["label", "voice", "video"]
    rows = [f"{90 + n},{5000 + n},backup" for n in range(30)]
    Path("more.csv").write_text("\n".join(["packets,bytes,service", *rows]))
    learned = printed("services learn more.csv --label service")
    assert (learned["version"], set(learned["classes"])) == (2, {"voice", "video", "backup"})


def test_its_run_sweep_and_notes_are_read(workspace):
    (folder,) = (workspace / "runs").iterdir()
    run = open_run(folder)
    answer = printed("ask 'what was the mean throughput?'")
    assert answer["value"] == pytest.approx(run.summary["kpi"]["throughput_mbps"])
    assert "slicing" in write_report(run).read_text("utf-8")
    assert printed(f"run {folder}/scenario.yaml --no-baseline")["slots"] == run.summary["slots"]
    assert "Tuesday" in printed("ask 'when is the gNB restarted?'")["answer"]
    (sweep,) = (workspace / "sweeps").iterdir()
    assert sorted(seed for _, seed in SweepStore(sweep).runs()) == [1, 1, 2, 2]


def test_its_intents_are_listed_and_can_be_withdrawn():
    first, second = printed("intents list")["intents"]
    assert (first["state"], first["goals"][0]["to"]) == ("withdrawn", 400)
    assert (second["state"], second["goals"][0]["to"]) == ("applied", 500)
    invoke("intents withdraw 2")
    assert printed("intents show 2")["history"][-1]["state"] == "withdrawn"


def test_a_service_comes_back_with_all_that_it_had():
    invoke("intents withdraw 2")  # or it would be rehearsed again
    with served("testbed", predictor="linear") as found, Client(found.url) as client:
        assert client.read(f"/A1-P/v2/policytypes/{SLICE_SLA}/policies") == ["embb"]
        assert {app["name"]: app["mode"] for app in client.read("/api/apps")}["slicing"] == "shadow"
        assert [upload["name"] for upload in client.read("/api/uploads")] == ["load.csv"]
        assert client.read("/api/streams/site")["samples"] == 140
        events = client.read("/api/events", model="stream.site")
        assert [event["step"] for event in events[:2]] == ["training", "promoted"]
        assert "slicing" in json.dumps(client.read("/api/audit/requests"))
        assert [run["apps"] for run in client.read("/api/runs")] == [["slicing"]]
