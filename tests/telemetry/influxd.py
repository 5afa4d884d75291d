"""A real InfluxDB 1.x server of the test's own, on free loopback ports."""

import shutil
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.conftest import missing, reserved_port
from tests.upkeep.levels import until

CONFIG = """
reporting-disabled = true
reporting-enabled = false  # Debian's name for it
bind-address = "127.0.0.1:{backup_port}"
[meta]
dir = "{folder}/meta"
[data]
dir = "{folder}/data"
wal-dir = "{folder}/wal"
[coordinator]
write-timeout = "2m"
[monitor]
store-enabled = false
[http]
bind-address = "127.0.0.1:{port}"
log-enabled = false
auth-enabled = {auth}
"""


class Influxd:
    def __init__(self, folder, port, backup_port, auth=False):
        self._program = shutil.which("influxd") or missing("influxd is not on PATH")
        self.port, self._config = port, folder / "influxd.conf"
        values = {"folder": folder, "port": self.port, "backup_port": backup_port}
        self._config.write_text(CONFIG.format(**values, auth=str(auth).lower()))
        self.url = f"influx://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{self.port}", trust_env=False)
        self.http.timeout = 60

    def start(self):
        command = [self._program, "run", "-config", self._config]
        self._process = subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
        )
        until(self._answers)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        assert self._process.poll() is None, "influxd has ended"
        with suppress(httpx.TransportError):
            return self.http.get("/ping").is_success

    def ask(self, statement, database="ran"):
        """Return a statement's rows, each a dict."""
        answer = self.http.post("/query", params={"q": statement, "db": database, "epoch": "ns"})
        (result,) = answer.raise_for_status().json()["results"]
        assert "error" not in result, result
        pieces = result.get("series", ())
        return [dict(zip(s["columns"], row, strict=True)) for s in pieces for row in s["values"]]

    def write(self, lines, database="ran"):
        self.http.post(
            "/write", params={"db": database}, content="\n".join(lines)
        ).raise_for_status()


@contextmanager
def running(folder, auth=False):
    with reserved_port() as port, reserved_port() as backup_port:
        server = Influxd(folder, port, backup_port, auth)
        try:
            server.start()
            if auth:
                server.ask("CREATE USER ada WITH PASSWORD 'open-sesame' WITH ALL PRIVILEGES")
                server.http.auth = "ada", "open-sesame"
            # By default a shard ends each Monday, and a write across two shows in either order.
            server.ask("CREATE DATABASE ran WITH SHARD DURATION 5000w")
            yield server
        finally:
            server.stop()
            server.http.close()
