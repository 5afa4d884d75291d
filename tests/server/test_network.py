import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from ranloom import App, InputError
from ranloom.controller.service.streams import Streams
from tests.intents.conftest import APPS, LAB
from tests.server.test_rest import Client, served
from tests.upkeep.levels import until


@pytest.fixture
def lab(tmp_path):
    (tmp_path / "lab.yaml").write_text(LAB)
    (tmp_path / "small.py").write_text(APPS)
    return tmp_path / "lab.yaml"


@pytest.fixture
def nap(lab):
    return f"{lab.with_name('small.py')}:Nap"


@contextmanager
def running(*arguments, **options):
    with served(*arguments, **options) as found, Client(found.url) as client:
        until(lambda: client.get("/api/network/latest").is_success)
        yield client


@contextmanager
def command(*arguments):
    """`ranloom serve` in a process of its own, which is killed at the end."""
    words = [
        sys.executable,
        "-m",
        "ranloom",
        "serve",
        *map(str, arguments),
        "--port",
        "0",
        "--json",
    ]
    with subprocess.Popen([*words, "--predictor", "linear"], stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())["url"]
        finally:
            process.send_signal(signal.SIGKILL)


def is_asleep(client):
    return client.read("/api/network/latest")["cells"]["gnb-2"]["asleep"]


def switch(client, name, mode):
    return client.put(f"/api/apps/{name}", json={"mode": mode}).raise_for_status().json()


def test_an_app_acts_only_while_it_is_on_and_every_change_is_audited(lab, nap):
    with running(lab, nap, speed=5) as client:
        until(lambda: is_asleep(client))
        assert switch(client, "Nap", "shadow")["mode"] == "shadow"
        until(lambda: not is_asleep(client))
        (shadowed,) = until(lambda: client.read("/api/decisions", who="Nap (shadow)"))
        assert [shadowed[key] for key in ("status", "what", "target")] == [
            "shadow",
            "sleep",
            "gnb-2",
        ]
        assert not is_asleep(client)
        switch(client, "Nap", "on")
        until(lambda: is_asleep(client))
        until(lambda: len(client.read("/api/audit")) == 5)
        changes = [
            (entry["who"], entry["status"], entry["what"]) for entry in client.read("/api/audit")
        ]
    assert changes == [
        ("Nap", "applied", "sleep"),
        ("127.0.0.1", "asked", "switch Nap shadow"),
        ("Nap", "restored", "sleep"),
        ("127.0.0.1", "asked", "switch Nap on"),
        ("Nap", "applied", "sleep"),
    ]


def test_a_request_switches_only_listed_apps_and_hears_why_one_cannot_run(lab):
    with running(lab, "none", profile="e2") as client:
        for name in ("small.py:Nap", "os:system", "sleep@1"):
            assert client.put(f"/api/apps/{name}", json={"mode": "on"}).status_code == 404
        refused = switch(client, "sleep", "on")
        assert (refused["mode"], "the profile 'e2' does not offer" in refused["why"]) == (
            "off",
            True,
        )
        assert switch(client, "slicing", "on")["mode"] == "on"
    with pytest.raises(InputError, match="does not offer"), served(lab, "sleep", profile="e2"):
        pass


class FailsOnce(App):
    failures = 0

    def step(self, report):
        if not FailsOnce.failures:
            FailsOnce.failures += 1
            raise ValueError("not today")


def test_an_app_that_failed_says_why_and_can_be_started_again(lab):
    with running(lab, FailsOnce()) as client:
        until(lambda: "not today" in client.read("/api/apps")[0]["why"])
        assert client.read("/api/apps")[0]["mode"] == "off"
        assert switch(client, "FailsOnce", "on")["why"] == ""
        assert client.read("/healthz")["network"]["set_aside"] == {}


def test_two_apps_that_set_one_knob_show_as_a_conflict(lab, nap):
    with running(lab, [nap, nap.replace("Nap", "Choke")], speed=5) as client:
        found = until(lambda: (c := client.read("/api/conflicts"))["latest"] and c)
    assert found["shared"] == [{"apps": ["Nap", "Choke"], "knobs": ["sleep"]}]
    assert (list(found["overruled"]), found["latest"][0]["why"]) == (["Choke"], "held by Nap")


def test_a_pause_stops_the_clock_and_the_history_adds_up_to_it(lab):
    with running(lab, "none", speed=20) as client:
        ahead = until(lambda: client.read("/api/network/forecast")["slices"])
        assert ahead["embb"]["forecast"][0] == pytest.approx(24, rel=0.2)
        assert ahead["embb"]["lower"][0] < ahead["embb"]["forecast"][0] < ahead["embb"]["upper"][0]
        client.patch("/api/network", json={"paused": True})
        switch(client, "sleep", "off")  # this waits for the loop, so no step is under way
        time_s = client.read("/api/network")["time_s"]
        until(lambda: client.read("/api/history")[-1]["time_s"] == pytest.approx(time_s))
        rows = client.read("/api/history", level="slice", name="embb", limit=10_000)
        assert sum(row["period_s"] for row in rows) == pytest.approx(time_s)
        megabits = sum(row["period_s"] * row["throughput_mbps"] for row in rows)
        assert megabits / time_s == pytest.approx(24, rel=0.05)
        assert client.read("/api/network")["time_s"] == time_s
        client.patch("/api/network", json={"paused": False, "speed": 2})
        until(lambda: client.read("/api/network")["time_s"] > time_s)
    with running(lab, "none") as client:
        minutes = client.read("/api/history", level="cell", name="gnb-1", grain="minute")
        assert sum(row["period_s"] for row in minutes) > time_s


def test_reports_stream_without_a_gap_and_show_as_metrics(lab):
    with running(lab, "none", profile="e2") as client:
        lines = client.get("/api/network/stream", params={"count": 3}).text.splitlines()
        reports = [json.loads(line[6:]) for line in lines if line.startswith("data: ")]
        families = text_string_to_metric_families(client.get("/metrics").text)
    assert [r["number"] - reports[0]["number"] for r in reports] == [0, 1, 2]
    # A gNB tells neither power nor slices: the first is absent, the second comes from the UEs.
    assert reports[-1]["kpi"]["power_w"] is None
    by_slice = sum(figures["throughput_mbps"] for figures in reports[-1]["slices"].values())
    assert by_slice == pytest.approx(reports[-1]["kpi"]["throughput_mbps"])
    samples = {family.name: family.samples for family in families}
    assert {s.labels["cell"] for s in samples["ranloom_cell_throughput_mbps"]} == {"gnb-1", "gnb-2"}
    assert "ranloom_network_power_w" not in samples


def test_a_log_is_served_over_and_over_in_shadow(tmp_path):
    rows = [f"2026-01-05 00:{n:02d}:00,north,{10 + n}" for n in range(6)]
    (log := tmp_path / "site.csv").write_text("\n".join(["time,cell,throughput_mbps", *rows]))
    with running(log=log, speed=1000) as client:
        until(lambda: client.read("/api/network")["source"]["passes"] > 2)
        state = client.read("/api/network")
        assert (state["kind"], state["shadow"], client.read("/healthz")["faults"]) == (
            "log",
            True,
            {},
        )
        assert 10 <= client.read("/api/network/latest")["cells"]["north"]["throughput_mbps"] <= 15
        refused = client.post("/api/intents", json={"text": "cut power by 20%"})
    assert refused.status_code == 409
    assert "ranloom fit" in refused.text


def test_a_log_and_its_apps_are_there_between_two_passes(tmp_path):
    rows = [f"2026-01-05 00:{n:02d}:00,north,{10 + n}" for n in range(6)]
    (log := tmp_path / "site.csv").write_text("\n".join(["time,cell,throughput_mbps", *rows]))
    serving, seen = [], []

    class Looker(App):
        period_s = 60.0

        def start(self):
            for service in serving:
                seen.append((service.network()["connected"], service.apps[0]))

        def step(self, report):
            return None

    with served(log=log, apps=[Looker()], speed=10_000) as found:
        before = found.service.apps[0]
        serving.append(found.service)
        until(lambda: len(seen) > 2)
    assert before.mode == "shadow"
    assert seen[:3] == [(True, before)] * 3


def test_switches_and_all_but_the_last_moments_survive_a_kill(lab, nap):
    with command(lab, "--apps", nap) as url, Client(url) as client:
        switch(client, "Nap", "off")
        latest = until(lambda: client.get("/api/network/latest").json().get("at_s"))
        killed_s = time.time()
    with running(lab, nap) as client:
        assert client.read("/api/apps")[0]["mode"] == "off"
        assert latest in [row["at_s"] for row in client.read("/api/history", until_s=killed_s)]
        assert client.read("/api/audit/requests")[0]["what"] == "switch Nap off"


def test_a_gap_in_a_log_is_no_sample_of_zero(tmp_path):
    rows = [f"2026-01-05 00:{n:02d}:00,north,{'' if 5 < n < 12 else 10},50" for n in range(50)]
    header = "time,cell,throughput_mbps,prb_use_percent"
    (log := tmp_path / "site.csv").write_text("\n".join([header, *rows]))
    with served(log=log, speed=10_000) as found:
        until(lambda: found.service.streams.all()[0].samples > 50)
        (stream,) = found.service.streams.upkeep.streams.values()
    assert set(stream.normal) == {10}


def test_an_unexpected_error_stays_in_the_health_and_ends_no_watch(lab, monkeypatch):
    calls = []

    def tend(_):
        calls.append(1)
        assert len(calls) > 1, "only once"

    monkeypatch.setattr(Streams, "tend", tend)
    with running(lab, "none") as client:
        until(lambda: len(calls) > 2)
        health = client.get("/healthz")
    assert (health.status_code, "only once" in health.json()["faults"]["upkeep loop"]) == (
        503,
        True,
    )
