"""`ranloom serve`: REST and A1 on `hetnet`, its jobs, and all of it under load."""

import shutil
import time
from contextlib import contextmanager
from functools import partial

import ranloom
from benchmarks.cases import Topic
from benchmarks.clients import CLIENTS, READS, keep_busy, percentiles_ms, push, training_requests
from benchmarks.inputs import saved
from benchmarks.inputs.logs import cell_log, ue_log
from benchmarks.inputs.networks import as_file, with_ues
from benchmarks.serving import served, until
from benchmarks.tables import duration, head, row
from benchmarks.timing import Cost, once
from ranloom.apps.loading import load_apps
from ranloom.experiments.playing import Play
from ranloom.oran.a1.guidance import Preference, Target, as_policies
from ranloom.oran.a1.types import QOS_TARGET

topic = Topic()
rest = partial(topic.call, through="REST")

UES, SERVED_S, FASTEST = 60, 5, 100_000
POLICIES = f"/A1-P/v2/policytypes/{QOS_TARGET}/policies"
DAY_S, DAYS = 120, 18
BROWSER_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def paused(ues):
    """Yield a service with some history. It stands still, so as to slow no other."""
    with served(as_file(with_ues("hetnet", ues)), "--speed", FASTEST) as server:
        server.wait_for_a_report()
        play(server, SERVED_S)
        yield server


def play(server, seconds):
    end_s = server.ask("PATCH", "/api/network", json={"paused": False}).json()["time_s"] + seconds
    until(lambda: server.get("/api/network")["time_s"] >= end_s)
    server.ask("PATCH", "/api/network", json={"paused": True})


def uploaded(path):
    server = topic.kept(paused, UES)
    answer = server.ask("POST", f"/api/uploads?name={path.name}", content=path.read_bytes())
    return server, answer.json()["id"]


@topic.measured("command", "`serve hetnet`, until its first report")
def _(_):
    start_s = time.perf_counter()
    with served("hetnet") as server:
        server.wait_for_a_report()
        return Cost(time.perf_counter() - start_s, server.gauge("process_cpu_seconds_total"))


@rest(f"serving {SERVED_S} s at full speed", UES, "UEs")
def _(ues):
    return partial(play, topic.kept(paused, ues), SERVED_S)


def read(route, ues):
    return partial(topic.kept(paused, ues).ask, "GET", route)


for route in ("/metrics", "/api/network/latest", "/api/network/forecast", "/api/decisions"):
    rest(f"`GET {route}`", UES, "UEs")(partial(read, route))


@rest("`GET /api/history`", 20, "rows")
def _(rows):
    return partial(topic.kept(paused, UES).get, "/api/history", level="cell", limit=rows)


@rest("`POST /api/ask`", UES, "UEs")
def _(ues):
    return partial(topic.kept(paused, ues).post, "/api/ask", text="which cell has the most delay?")


@rest("`POST /api/intents`, only to parse", UES, "UEs")
def _(ues):
    return partial(topic.kept(paused, ues).post, "/api/intents", text="cut delay", parse_only=True)


@rest("A1: `PUT` of policies, and `GET` of their status", 6, "policies")
def _(count):
    server = topic.kept(paused, UES)
    ues = list(server.get("/api/a1/identities")["ues"].items())[:count]

    def put():
        for name, ue in ues:
            policy = {"scope": {"ueId": ue, "qosId": {"5qI": 9}}, "qosObjectives": {"pdb": 50}}
            server.ask("PUT", f"{POLICIES}/{name}", json=policy)
            server.get(f"{POLICIES}/{name}/status")

    return put


@topic.call("A1: a second of `hetnet` with `slicing` and `steering`", 6, "policies")
def _(count):
    loop = Play(ranloom.make_twin("hetnet"), load_apps("slicing,steering"))
    layout, statements = loop.twin.layout, {}
    for flow in layout.flows[: count // 2]:
        statements[flow.id] = Preference((flow.id,), avoid=("mid-1",))
        statements[flow.ue] = Target(flow.slice, tuple(layout.cell_index), flow.ue, delay_ms=50)
    for policy in as_policies(statements):
        loop.ric.publish("a1", policy)
    return lambda: loop.finish(loop.twin.time_s + 1)


@rest("an inspection of an upload", 50_000, "rows")
def _(rows):
    server, upload = uploaded(saved(ue_log, rows))
    return partial(server.job, "/api/inspections", upload=upload)


@rest("a forecast of an upload", 200, "rows")
def _(rows):
    server, upload = uploaded(saved(cell_log, rows))
    return partial(server.job, "/api/forecasts", upload=upload, column="kpi_0", horizon=1)


@rest("drift in an upload", 5000, "rows")
def _(rows):
    server, upload = uploaded(saved(cell_log, rows))
    return partial(server.job, "/api/drifts", upload=upload, reference=2000)


@rest("a comparison on `testbed`: 10 s a run", 2, "seeds")
def _(seeds):
    asked = {"scenario": "testbed", "apps": ["slicing"], "against": [], "seconds": 10}
    return partial(topic.kept(paused, UES).job, "/api/comparisons", seeds=seeds, **asked)


@rest("a rehearsal of an hour", UES, "UEs", slow=True)
def _(ues):
    return partial(topic.kept(paused, ues).job, "/api/rehearsals", text="cut power by 20%", hours=1)


@topic.detail
def load():
    """Clients read while a model is retrained, an intent is rehearsed and a browser looks on."""
    from playwright.sync_api import sync_playwright

    head("What", "Measured")
    with served("hetnet") as server, sync_playwright() as playwright:
        server.wait_for_a_report()
        chromium = shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS).new_page()
        start_s = time.perf_counter()
        page.goto(str(server.client.base_url), wait_until="commit")
        for what, selector in (("its figures", ".tile"), ("its map and charts too", ".main-svg")):
            page.wait_for_selector(selector)
            row(f"the first page, uncached: {what}", duration(time.perf_counter() - start_s))
        before = server.get("/api/network")
        times_s = keep_busy(server)
        after = server.get("/api/network")
        reads = f"{len(times_s):,} reads of {len(READS)} routes by {CLIENTS} clients"
        row(f"{reads}: median, p99", percentiles_ms(times_s))
        row(
            "periods of 100 ms missed meanwhile", after["missed_periods"] - before["missed_periods"]
        )
        row("the latest that a step has ended", duration(after["worst_late_s"]))
        row("trainings begun", len(server.get("/api/events", step="training")))
        row("rehearsals begun", len(server.get("/api/jobs")))


@topic.detail
def streams():
    """Pushes and reads, and the control loop beside them, during two trainings."""
    head("What", "Measured")
    with served("hetnet") as server:
        for what, times_s in training_requests(server).items():
            row(f"{what}: median, p99", percentiles_ms(times_s))
        row("a push of 10,000 samples", duration(once(push, server, 100, 10_000).wall_s))
        network = server.get("/api/network")
        lost = f"real time lost by the control loop, of {network['time_s']:.0f} s"
        row(lost, f"{network['lost_s']:.2f} s")


@topic.detail
def memory():
    """The service's memory as `hetnet`'s days of 120 s go by."""
    head("Days", "MB")
    with served("hetnet", "--speed", 100) as server:
        server.wait_for_a_report()
        for day in range(1, DAYS + 1, 3):
            while server.get("/api/network")["time_s"] < DAY_S * day:
                server.client.get("/api/network/forecast")
                time.sleep(0.5)
            row(day, f"{server.gauge('process_resident_memory_bytes') / 1e6:.0f}")
