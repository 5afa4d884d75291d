"""`ranloom serve` as a process of its own, on a free loopback port."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from benchmarks.timing import RANLOOM

PATIENCE_S = 300


@dataclass(frozen=True)
class Server:
    """Any answer but a success raises."""

    client: httpx.Client

    def ask(self, method, route, **options):
        return self.client.request(method, route, **options).raise_for_status()

    def get(self, route, **params):
        return self.ask("GET", route, params=params).json()

    def post(self, route, **body):
        return self.ask("POST", route, json=body).json()

    def job(self, route, **body):
        """Start a job, and wait for its result."""
        route = f"/api/jobs/{self.post(route, **body)['id']}"
        until(lambda: self.get(route)["state"] not in ("queued", "running"))
        job = self.get(route)
        assert job["state"] == "done", job
        return job["result"]

    def gauge(self, name):
        """Return one of the figures for Prometheus."""
        return float(self.ask("GET", "/metrics").text.split(f"\n{name} ")[1].split()[0])

    def wait_for_a_report(self):
        until(lambda: self.client.get("/api/network/latest").is_success)


def until(holds, pause_s=0.01):
    end_s = time.monotonic() + PATIENCE_S
    while not holds():
        assert time.monotonic() < end_s, "it never came about"
        time.sleep(pause_s)


@contextmanager
def served(*flags):
    command = [sys.executable, *RANLOOM, "serve", *map(str, flags), "--port", "0", "--json"]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        variables = os.environ | {"RANLOOM_WORKSPACE": folder}
        with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=errors) as own:
            try:
                if not (ready := own.stdout.readline()):
                    errors.seek(0)
                    raise RuntimeError(f"serve did not start: {errors.read()}")
                url = json.loads(ready)["url"]
                with httpx.Client(base_url=url, trust_env=False, timeout=PATIENCE_S) as client:
                    yield Server(client)
            finally:
                own.terminate()
