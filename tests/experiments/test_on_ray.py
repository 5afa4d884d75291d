"""Against a real Ray cluster of two nodes, on loopback."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
import ray

import ranloom
from ranloom import InputError, Registry
from ranloom.experiments import on_ray
from ranloom.experiments.pool import each
from tests.cli.test_commands import ranloom as command
from tests.upkeep.levels import until
from tests.upkeep.shares import Capped, share

pytestmark = pytest.mark.xdist_group("ray")

HOST = "127.0.0.2"  # for 127.0.0.1, Ray would take the machine's outer address
# An app of the user's that takes its process down, once, when it is at work on the cluster.
FRAGILE = """
import os, pathlib, signal
from ranloom import LearnedSlicing

class Fragile(LearnedSlicing):
    name, steps = "fragile", 0

    def observe(self, report):
        self.steps += 1
        if self.steps == 3 and os.getpid() != {pid} and not pathlib.Path({mark!r}).exists():
            pathlib.Path({mark!r}).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return super().observe(report)
"""


@pytest.fixture(scope="module")
def address():
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    start = [Path(sys.executable).with_name("ray"), "start", "--block", "--num-cpus", "1"]
    start += ["--node-ip-address", HOST, "--object-store-memory", str(10**8)]
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        head = ["--head", "--port", str(port), "--include-dashboard", "false", "--temp-dir", folder]
        for role in (head, ["--address", f"{HOST}:{port}"]):
            node = subprocess.Popen(
                [*start, *role],
                stdout=subprocess.PIPE,
                cwd=folder,
                process_group=0,
                env=os.environ | {"PYTHONUNBUFFERED": "1"},
            )
            stack.enter_context(node)
            stack.callback(os.killpg, node.pid, signal.SIGKILL)
            assert any(b"Ray runtime started" in line for line in node.stdout)
        yield f"{HOST}:{port}"


def test_runs_give_the_same_with_the_workspaces_own_models_on_both_nodes(address, tmp_path):
    Registry().add("capped", share(3))

    def compare():
        return ranloom.compare("testbed", Capped(), seeds="1-4", seconds=0.5)

    def node_id(_):
        # Or the node whose worker is up first might take every call.
        (tmp_path / f"{(own := ray.get_runtime_context().get_node_id())}.node").touch()
        end_s = time.monotonic() + 120
        while len(list(tmp_path.glob("*.node"))) < 2:
            assert time.monotonic() < end_s, "the other node took no call"
            time.sleep(0.02)
        return own

    local = compare()
    with ranloom.cluster(address):
        until(lambda: on_ray.cores() == 2)
        assert compare() == local
        assert len(set(each(node_id, range(8)))) == 2
    assert local.kpi["throughput_mbps"]["change_percent"] < -10


def test_a_killed_worker_changes_neither_a_training_nor_a_sweep(address, tmp_path):
    mark, file = tmp_path / "killed", tmp_path / "fragile.py"
    file.write_text(FRAGILE.format(pid=os.getpid(), mark=str(mark)))
    app, options = f"{file}:Fragile", {"twins": 3, "imitate": 0, "episode_s": 1.5}

    def train():
        ranloom.train(app, "testbed", steps=60, options=options, device="cpu", promote=True)
        return Registry().get("fragile").read("weights.safetensors")

    def sweep(out):
        return ranloom.sweep("testbed", apps=[app], seeds="1-4", seconds=1, out=tmp_path / out)

    weights, swept = train(), sweep("here")
    with ranloom.cluster(address):
        assert train() == weights
        mark.unlink()
        assert sweep("there").points == swept.points
        assert mark.exists()


def test_a_node_with_another_version_is_refused(address, monkeypatch):
    monkeypatch.setattr(on_ray, "source_digest", lambda: "another")
    with ranloom.cluster(address), pytest.raises(InputError, match="another version of ranloom"):
        each(abs, [1])


def test_an_address_at_which_no_cluster_listens_is_refused_at_once():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        nowhere = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "no Ray cluster answers" in command("compare", "--ray", nowhere, code=2).stderr
