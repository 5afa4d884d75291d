"""`ranloom serve --e2` and `ranloom e2 node`, as processes."""

import json
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial

import pytest
import yaml
from typer.testing import CliRunner

from ranloom.cli.main import app
from ranloom.controller.e2_nodes import offer_twin, twin_config
from ranloom.experiments.twins import make_twin
from ranloom.network.errors import InputError
from ranloom.network.goal import Goal, Intent
from ranloom.oran.e2.nodes.connecting import Nodes
from ranloom.store.history import History
from ranloom.store.intents import IntentStore
from tests.conftest import ROOT, reserved_port
from tests.oran.e2.peers import NEVER_STALE, quotas_at, until
from tests.server import test_rest
from tests.server.test_standards import ENFORCED, LIMIT, POLICIES

BASELINE = {"embb": (0, 100, 0), "urllc": (0, 100, 0)}


@pytest.fixture
def address():
    with reserved_port() as port:
        yield f"tcp://127.0.0.1:{port}"


@contextmanager
def served(*arguments, **streams):
    command = [sys.executable, "-m", "ranloom", "serve", "--port", "0", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **streams) as process:
        try:
            with test_rest.Client(json.loads(process.stdout.readline())["url"]) as process.client:
                yield process
        finally:
            process.kill()


def step_until(nodes, holds):
    until(lambda: nodes.step() or nodes._closed.wait(0.05) or holds())


@contextmanager
def served_here(folder, config, apps):
    (folder / "e2.yaml").write_text(yaml.safe_dump(config | NEVER_STALE))
    with (
        test_rest.served(None, apps, e2="tcp://127.0.0.1:0", e2_config=folder / "e2.yaml") as found,
        test_rest.Client(found.url) as client,
    ):
        yield found.service, client, client.read("/api/network")["source"]["address"]


def test_an_intent_applied_to_the_twin_stays_off_the_nodes_whose_day_is_the_walls(tmp_path):
    intent = Intent(goals=[Goal(metric="delay", direction="down")])
    IntentStore().add("testbed", "less delay", intent, 24, ["slicing"], "", [])
    with (
        served_here(tmp_path, twin_config("testbed", ["quota"]), "none") as (service, _, address),
        Nodes(make_twin("testbed", profile="e2"), address, 411) as nodes,
    ):
        step_until(nodes, lambda: service.session and service.session.steward.ready)
        assert (service.session.ric.apps, nodes.counts["controls"]) == ([], 0)
        ric = service.session.ric

        def jump(most_s):  # on the control loop, which alone may write its clocks
            del ric.step
            ric.ran.time_s = ric.time_s = 5 * 3600.0
            return ric.step(most_s)

        ric.step = jump
        step_until(nodes, lambda: service.session.steward.situation.reports[-1].time_s > 5 * 3600)
        hour, now = service.session.steward.situation.hour, datetime.now()
    assert abs((hour - now.hour - now.minute / 60 + 12) % 24 - 12) < 0.1


def test_a_policy_is_enforced_only_where_its_cells_grant_control(tmp_path):
    config = twin_config("hotspot", ["quota"])
    barred = list(config["cells"])[-1]
    del config["cells"][barred]["control"]
    with served_here(tmp_path, config, "slicing") as (service, client, address):
        assert "starts as soon as" in client.read("/api/apps")[0]["why"]
        client.put(f"{POLICIES}/all", json=LIMIT).raise_for_status()
        with Nodes(make_twin("hotspot", profile="e2"), address, 411) as nodes:
            step_until(nodes, lambda: service.session)
            assert service.session.policies
            (status,) = client.read("/api/a1/policies")
            assert f"'{barred}' (quota is not granted)" in status["why"]
            cells = client.read("/api/a1/identities")["cells"]
            listed = {"sliceSlaResources": {"cellIdList": list(cells.values())[:1]}}
            client.put(f"{POLICIES}/one", json=LIMIT | listed).raise_for_status()
            step_until(nodes, lambda: client.read(f"{POLICIES}/one/status") == ENFORCED)


def test_the_history_goes_on_when_a_node_with_more_ues_joins(tmp_path):
    config = {"slices": {"embb": {"sst": 1}}, "other_ues": ["embb"]}
    crowded = make_twin("testbed", {"ues.phone.count": 20}, profile="e2")

    def cells():
        return client.get("/api/network/latest").json().get("cells", ())

    with (
        served_here(tmp_path, config, "none") as (service, client, address),
        Nodes(make_twin("testbed", profile="e2"), address, 411) as first,
    ):
        step_until(first, cells)
        with Nodes(crowded, address, 412) as second:
            step_until(second, lambda: first.step() or len(cells()) == 2 or service.faults)
        assert service.faults == {}
        assert len(service.layout.ues) > 20


def test_baselines_come_back_after_kill_9_and_on_sigterm(tmp_path, workspace, address):
    printed = CliRunner().invoke(app, ["e2", "config", "testbed", "--grant", "quota"]).stdout
    (tmp_path / "lab.yaml").write_text(yaml.safe_dump(yaml.safe_load(printed) | NEVER_STALE))
    twin = make_twin("testbed", profile="e2")
    flags = "--e2", address, "--e2-config", tmp_path / "lab.yaml", "--detector", "threshold"

    with Nodes(twin, address, 411) as nodes:
        with served(*flags, "--apps", "slicing") as service:
            step_until(nodes, lambda: quotas_at(twin) not in ({}, BASELINE))
            (node,) = service.client.read("/api/network")["source"]["nodes"]
            assert (node["cell"], node["state"]) == ("gnb", "reporting")
        assert quotas_at(twin) != BASELINE

        with served(*flags, "--apps", "none") as service:
            step_until(nodes, lambda: quotas_at(twin) == BASELINE)
            until(lambda: not list(workspace.glob("e2/owed/*")))
            until(lambda: service.client.read("/api/audit", who="e2"))

        with served(*flags, "--apps", "slicing") as service:
            step_until(nodes, lambda: quotas_at(twin) != BASELINE)
            service.terminate()
            assert service.wait(60) == 0
        assert quotas_at(twin) == BASELINE
        assert not list(workspace.glob("e2/owed/*"))
    with closing(History(workspace / "service/history.sqlite", "")) as history:
        whys = [entry["why"] for entry in history.entries(["restored"], 100, who="e2")]
    assert (whys[0], whys[-1]) == ("an earlier run had changed them", "the apps have stopped")


def test_with_its_log_gone_it_still_falls_back_and_a_hang_up_restores_baselines(tmp_path, address):
    (tmp_path / "lab.yaml").write_text(yaml.safe_dump(twin_config("testbed", ["quota"])))
    twin = make_twin("testbed", profile="e2")
    flags = "--e2", address, "--e2-config", tmp_path / "lab.yaml", "--detector", "threshold"
    usual = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup

    with served(*flags, stderr=subprocess.PIPE, preexec_fn=usual) as service:
        service.stderr.close()
        with Nodes(twin, address, 411) as nodes:
            step_until(nodes, lambda: quotas_at(twin) not in ({}, BASELINE))
            until(lambda: quotas_at(twin) == BASELINE)  # as the reports have stopped
            step_until(nodes, lambda: quotas_at(twin) != BASELINE)
            for _ in range(2):
                service.send_signal(signal.SIGHUP)
            service.wait(60)
            assert quotas_at(twin) == BASELINE


def test_a_node_that_finds_no_ric_says_so():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"no RIC at .* accepted a node"):
            offer_twin("testbed", f"tcp://127.0.0.1:{deaf.getsockname()[1]}", seconds=0.2)


def test_the_example_controls_the_nodes(capsys, monkeypatch):
    # Or its two seconds could pass while the reports of a busy machine count as stale.
    monkeypatch.setattr("ranloom.oran.e2.config.LEAST_STALE_MS", 60_000)
    runpy.run_path(str(ROOT / "examples/over_e2.py"), run_name="__main__")
    assert "slicing applied quota" in capsys.readouterr().out
