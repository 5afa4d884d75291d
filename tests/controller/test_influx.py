import json
import signal
import socket
import subprocess
import threading
import time
from itertools import islice

import numpy as np
import pytest

from ranloom.controller import following
from ranloom.controller import influx as links
from ranloom.controller.influx import influx_links, stream_name
from ranloom.telemetry import influx_server
from ranloom.telemetry.influx_reading import NS
from tests.cli.test_commands import COMMAND
from tests.cli.test_commands import ranloom as command
from tests.conftest import reserved_port
from tests.server.test_rest import SHIFT, Client, served
from tests.telemetry.influxd import running
from tests.upkeep.levels import until


@pytest.fixture
def influxd(tmp_path, monkeypatch):
    monkeypatch.setattr(links, "POLL_S", 0.05)
    monkeypatch.setattr(following, "POLL_S", 0.05)
    monkeypatch.setattr(links, "LAST_WAIT_S", 120)
    with running(tmp_path) as server:
        server.start_ns = time.time_ns() - 1000 * NS
        yield server


def write(influxd, first, end):
    rows = range(first, end)
    influxd.write(f"kpi,cell=a load={SHIFT[n]} {influxd.start_ns + n * NS}" for n in rows)


def test_drift_follows_new_rows_and_finds_what_it_finds_in_all_of_them(influxd):
    url = f"{influxd.url}/ran/kpi"
    write(influxd, 0, 150)
    asked = ["drift", url, "--reference", "200", "--json"]
    with subprocess.Popen([*COMMAND, *asked, "--follow"], stdout=subprocess.PIPE) as process:
        try:
            write(influxd, 150, 400)
            alarm = json.loads(process.stdout.readline())
        finally:
            process.send_signal(signal.SIGINT)
    assert (process.returncode, alarm["series"], 300 <= alarm["row"] < 310) == (0, "cell=a", True)
    assert json.loads(command(*asked).stdout)["alarms"] == {"load": [alarm["row"]]}


def test_forecasts_move_on_with_the_rows_and_wait_out_an_outage(influxd):
    write(influxd, 0, 200)
    told, url = [], f"{influxd.url}/ran/kpi"
    results = following.follow_forecasts(url, "load", 2, model="persistence", told=told.append)
    first = next(results)
    write(influxd, 200, 320)
    influxd.stop()
    restart = threading.Thread(target=lambda: until(lambda: told) and influxd.start())
    restart.start()
    (second,) = islice(results, 1)
    restart.join()
    assert "no answer" in told[0]
    found = [result.frame["forecast"][0] for result in (first, second)]
    np.testing.assert_allclose(found, [SHIFT[199], SHIFT[319]], rtol=1e-5)


def test_upkeep_follows_a_database_across_a_restart_and_writes_back(influxd):
    addresses = {"influx_read": [f"{influxd.url}/ran/kpi"], "influx_write": f"{influxd.url}/ran"}
    name = "kpi.a.load"
    alarms = "SELECT * FROM ranloom_upkeep WHERE step = 'alarm'"
    predictions = "SELECT * FROM ranloom_prediction WHERE samples = 550"
    write(influxd, 0, 300)
    with served(**addresses):
        until(lambda: influxd.ask("SELECT * FROM ranloom_upkeep WHERE step = 'promoted'"))
    write(influxd, 300, 550)
    with served(**addresses) as found, Client(found.url) as client:
        until(lambda: influxd.ask(alarms) and influxd.ask(predictions))
        assert client.read("/healthz")["influxdb"][0]["rows"] == 250
        assert client.read(f"/api/streams/{name}")["samples"] == 550
    # A query may see some fields of a point that is being written, and not the others.
    (alarm,), (last,) = influxd.ask(alarms), influxd.ask(predictions)
    assert (alarm["model"], 300 <= alarm["row"] < 310) == (f"stream.{name}", True)
    assert (last["stream"], last["prediction"]) == (name, pytest.approx(30, abs=3))


def test_reports_wait_on_the_disk_while_the_database_is_down(influxd, workspace, monkeypatch):
    monkeypatch.setenv("INFLUX_TOKEN", "sesame==")
    url, times_s = f"{influxd.url}/ran", []
    influxd.stop()
    with served("testbed") as found, influx_links(found.service, write=url) as about:
        found.service.listen(lambda _, wall_s: times_s.append(wall_s))
        until(lambda: len(times_s) > 2 and about()[0]["waiting"] and about()[0]["error"])
        seen_s = times_s[:]
        assert found.service.health()["status"] == "ok"
    influxd.start()
    with served() as found, influx_links(found.service, write=url):
        until(lambda: len(influxd.ask("SELECT * FROM ranloom_cell")) >= len(seen_s))
    cells = influxd.ask("SELECT * FROM ranloom_cell")
    assert {row["time"] for row in cells} >= {round(wall_s * NS) for wall_s in seen_s}
    assert (cells[0]["cell"], cells[0]["power_w"] > 60) == ("gnb", True)
    assert not any(b"sesame" in file.read_bytes() for file in workspace.rglob("*.sqlite"))


def test_a_database_that_never_answers_holds_nothing_up(monkeypatch):
    monkeypatch.setattr(links, "POLL_S", 0.05)
    monkeypatch.setattr(links, "LAST_WAIT_S", 0.1)
    monkeypatch.setattr(influx_server, "ANSWER_S", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent, served("testbed") as found:
        url = f"influx://127.0.0.1:{silent.getsockname()[1]}/ran"
        with influx_links(found.service, [f"{url}/kpi"], url) as about:
            until(lambda: about()[1]["waiting"] > 30)
            assert [link["error"] for link in about()] == [None, None]  # both calls still hang


def test_the_end_waits_for_the_last_points_to_reach_the_disk(monkeypatch):
    monkeypatch.setattr(links, "LAST_WAIT_S", 0)
    monkeypatch.setattr(links, "POLL_S", 3600)
    monkeypatch.setattr(links._Writer, "_send", lambda _: None)
    with reserved_port() as port, served() as found:
        found.service.streams.push("load", [1, 2])
        with influx_links(found.service, write=f"influx://127.0.0.1:{port}/ran") as about:
            pass
        assert about()[0]["waiting"] == 1


def test_series_that_differ_never_share_a_stream():
    names = {
        stream_name("kpi", {"cell": cell}, "load") for cell in ("a", "A", "a b", "a-b", "a" * 99)
    }
    assert (len(names), max(map(len, names)), "kpi.a.load" in names) == (5, 64, True)
