import socket

import httpx
import numpy as np
import pytest

import ranloom
from ranloom.controller.service import uploads
from tests.server.test_rest import Client, served
from tests.upkeep.levels import until


def site_log():
    """A load that doubles at row 300."""
    load = np.random.default_rng(0).normal(np.repeat([20, 40], [300, 100]), 1)
    times = np.datetime64("2026-01-13T00:00") + np.arange(len(load))
    return "\n".join(["time,load", *(f"{t},{v:.2f}" for t, v in zip(times, load, strict=True))])


@pytest.fixture
def client():
    with served() as found, Client(found.url) as made:
        yield made


def upload(client, content, name="site.csv"):
    return client.post("/api/uploads", params={"name": name}, content=content)


def test_an_upload_is_inspected_forecast_and_watched_and_no_answer_names_a_path(client, workspace):
    stored = upload(client, site_log(), "../../site.csv").json()
    assert [path.parent.name for path in workspace.parent.rglob("*site.csv")] == [stored["id"]]
    source = {"upload": stored["id"]}
    jobs = [
        client.finish("/api/inspections", **source),
        client.finish("/api/forecasts", **source, column="load", horizon=3),
        client.finish("/api/drifts", **source, reference=200),
        client.finish("/api/forecasts", **source, column="laod", horizon=3),
    ]
    inspected, forecast, drift, _ = (job["result"] for job in jobs)
    assert inspected["rows"] == 400
    assert [row["forecast"] for row in forecast["forecasts"]] == pytest.approx([40] * 3, abs=5)
    assert 300 <= drift["alarms"]["load"][0] < 305
    assert (jobs[3]["state"], "Did you mean 'load'" in jobs[3]["error"]) == ("failed", True)
    assert str(workspace) not in str(jobs)
    assert client.delete(f"/api/uploads/{stored['id']}").status_code == 204
    assert client.post("/api/inspections", json=source).status_code == 404


def test_uploads_are_bounded_and_a_refused_one_leaves_nothing(client, monkeypatch, workspace):
    monkeypatch.setattr(uploads, "MOST_BYTES", 1000)
    monkeypatch.setattr(uploads, "MOST_UPLOADS", 1)
    assert upload(client, iter([b"1" * 600] * 2)).status_code == 413
    assert list((workspace / "service/uploads").iterdir()) == []
    assert [upload(client, "a").status_code for _ in range(2)] == [201, 409]


def test_a_comparison_gives_what_the_library_gives_and_a_long_one_can_be_cancelled(client):
    asked = {"scenario": "testbed", "apps": ["slicing"], "seeds": 2, "seconds": 0.5}
    long = client.post("/api/comparisons", json=asked | {"seeds": 100, "seconds": 30}).json()
    queued = client.post("/api/comparisons", json=asked).json()
    assert client.post(f"/api/jobs/{queued['id']}/cancel").json()["state"] == "cancelled"
    until(lambda: client.read(f"/api/jobs/{long['id']}")["progress"])
    client.post(f"/api/jobs/{long['id']}/cancel")
    result = client.finish("/api/comparisons", **asked)["result"]
    assert [job["state"] for job in client.read("/api/jobs")] == ["cancelled", "cancelled", "done"]
    assert result["kpi"] == ranloom.compare("testbed", "slicing", seeds="100-101", seconds=0.5).kpi


@pytest.mark.parametrize("named", [{"scenario": "mine.yaml"}, {"apps": ["mine.py:Mine"]}])
def test_a_comparison_names_no_file_and_no_code(client, named):
    asked = {"scenario": "testbed", "apps": []} | named
    refused = client.post("/api/comparisons", json=asked)
    assert (refused.status_code, refused.json()["detail"][:7]) == (422, "unknown")


def test_an_upload_keeps_its_letters_and_one_that_a_kill_cut_short_is_cleared(workspace):
    (cut := workspace / "service/uploads/0123456789abcdef").mkdir(parents=True)
    (cut / ".site.csv.draft").write_text("time,")
    with served() as found, Client(found.url) as client:
        for name, kept in (("Zürich 北.csv",) * 2, ("北" * 190 + ".csv", "北" * 32 + ".csv")):
            stored = client.post("/api/uploads", params={"name": name}, content="a")
            assert stored.json()["name"] == kept
    assert not cut.exists()


def test_an_upload_that_is_given_up_leaves_no_file_and_no_traceback(workspace, caplog):
    with served() as found:
        url = httpx.URL(found.url)
        with socket.create_connection((url.host, url.port)) as link:
            link.sendall(b"POST /api/uploads?name=a HTTP/1.1\r\n")
            link.sendall(b"Host: localhost\r\nContent-Length: 99\r\n\r\ntime,")
            until(lambda: list(workspace.glob("service/uploads/*")))
        until(lambda: not list(workspace.glob("service/uploads/*")))
    assert "Traceback" not in caplog.text


def test_a_curve_keeps_a_short_spike_and_a_flag_that_a_finding_names_can_be_given(client):
    down = np.random.default_rng(0).normal(20, 1, 20_000)
    down[15_002:15_005] = 500
    text = "\n".join(["time_s,down", *(f"{n},{v:.2f}" for n, v in enumerate(down))])
    source = {"upload": upload(client, text).json()["id"]}
    assert "--rate-unit" in str(client.finish("/api/inspections", **source)["result"]["findings"])
    source["reading"] = {"rate_unit": "Mbit/s"}
    read = client.finish("/api/inspections", **source)["result"]["columns"]["down"]
    assert read["metric"] == "throughput_mbps"
    curve = client.finish("/api/drifts", **source, reference=2000)["result"]["curve"]
    assert (max(curve["values"]), len(curve["values"]) <= 2000) == (500, True)
