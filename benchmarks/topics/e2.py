"""E2 over TCP on loopback, with twins as the nodes."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import yaml

import ranloom
from benchmarks.cases import Topic
from benchmarks.inputs import SEED, fresh
from benchmarks.inputs.networks import as_file, labs
from benchmarks.serving import served
from benchmarks.tables import head, row
from benchmarks.timing import RANLOOM
from ranloom.apps.loading import load_apps
from ranloom.experiments.kpis import score
from ranloom.experiments.playing import Play
from tests.oran.e2.peers import ANY_PORT, config_of, flags, lab

topic = Topic()

APP = "slicing.ppo"
SECONDS = 30


def in_step_with(scenario):
    """Return a lab whose nodes wait for the RIC, so that no clock plays a part."""
    return lab(scenario, config_of(as_file(scenario), ["quota"]), seed=scenario.seed)


def half_a_second(nodes, ues):
    topic.stack.close()  # two RICs cannot share a workspace's ledger
    ran = topic.stack.enter_context(in_step_with(labs(nodes, ues)))
    return partial(ranloom.Ric(ran, load_apps(APP)).step, 0.5)


@topic.call(f"five periods of `{APP}`, RIC and node", 6, "UEs", through="E2")
def _(ues):
    return half_a_second(1, ues)


@topic.call(f"five periods of `{APP}`, with 8 UEs a node", 2, "nodes", through="E2")
def _(nodes):
    return half_a_second(nodes, 8)


@topic.command("`e2 config`", 2, "nodes")
def _(nodes):
    return ["e2", "config", as_file(labs(nodes, 8))]


def two_processes(scenario, apps, **settings):
    """Return what `e2 node` printed, what `serve --e2` knew of it, and the latter's CPU seconds."""
    twin, config = as_file(scenario), fresh("e2.yaml")
    values = ranloom.twin_config(twin, ["quota"]) | settings
    config.write_text(yaml.safe_dump(values, sort_keys=False))
    with served("--e2", ANY_PORT, "--e2-config", config, "--apps", apps) as ric:
        address = ric.get("/api/network")["source"]["address"]
        options = ["--ric", address, "--profile", "e2", "--seconds", str(SECONDS), "--json"]
        command = [sys.executable, *RANLOOM, "e2", "node", twin, *options]
        before_s = ric.gauge("process_cpu_seconds_total")
        node = subprocess.run(command, check=True, capture_output=True)
        time.sleep(0.5)
        used_s = ric.gauge("process_cpu_seconds_total") - before_s
        return json.loads(node.stdout), ric.get("/api/network")["source"], used_s


@topic.detail
def scale():
    """Twenty nodes of 32 UEs report every second."""
    node, about, used_s = two_processes(labs(20, 32), "none", period_ms=1000)
    nodes = about["nodes"]
    head("Nodes", "Metrics", "Indications sent", "Read", "Lost", "The RIC's share of a core")
    row(
        len(nodes),
        len(nodes[0]["metrics"]),
        node["messages"]["indications"],
        sum(entry["reports"] + entry["strays"] for entry in nodes),
        sum(entry["reports_lost"] for entry in nodes),
        f"{used_s / SECONDS:.0%}",
    )


@topic.detail
def latency():
    """From an indication to its control, timed at a node of 8 UEs."""
    changes = {"ues.phone.count": 6, "traffic.load": 1.5}
    node, _, _ = two_processes(ranloom.load_scenario("testbed", changes, seed=SEED), APP)
    delay_ms = node["control_delay_ms"]
    head("Controls", "Median, ms", "p99, ms")
    row(node["messages"]["controls"], f"{delay_ms['median']:.1f}", f"{delay_ms['p99']:.1f}")


@topic.detail
def slicing():
    """An app over E2 in real time, against the same in process."""
    scenarios = congested(2)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(partial(two_processes, apps=APP), scenarios))
    flagged = [flag["why"] for _, about, _ in runs for flag in about["flagged"]]
    compare(scenarios, [node["slices"] for node, _, _ in runs], flagged)


@topic.detail
def in_step():
    """The same, but the node waits for the RIC."""
    scenarios, scores, flagged = congested(20), [], []
    for scenario in scenarios:
        with in_step_with(scenario) as ran:
            ric = ranloom.Ric(ran, load_apps(APP))
            while ran.twin.time_s < SECONDS:
                ric.step(1)
            scores.append(score(ran.truth.peek(), ran.twin.layout).slices)
            flagged += flags(ran)
    compare(scenarios, scores, flagged)


def congested(count):
    seeds = range(SEED, SEED + count)
    return [ranloom.load_scenario("testbed", {"traffic.load": 1.5}, seed=seed) for seed in seeds]


def compare(scenarios, over_e2, flagged):
    def in_process(apps):
        twins = [ranloom.make_twin(scenario, profile="e2") for scenario in scenarios]
        return [Play(twin, load_apps(apps)).finish(SECONDS).slices for twin in twins]

    runs = [in_process("none"), in_process(APP), over_e2]
    head("", "No apps", "In process", "Over E2", "Difference")
    for key in ("sla_met_percent", "throughput_mbps", "delay_ms"):
        for name in ("urllc", "embb"):
            none, own, e2 = (np.mean([run[name][key] for run in of]) for of in runs)
            row(f"{name} `{key}`", f"{none:.2f}", f"{own:.2f}", f"{e2:.2f}", f"{e2 / own - 1:+.1%}")
    print("\nFlagged as without effect:", sum("without effect" in why for why in flagged))
