"""Times upkeep and the service: a retraining, pushes, reads, and the control loop beside them.

python benchmarks/upkeep.py
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time

import httpx
import numpy as np

import ranloom

RANDOM = np.random.default_rng(0)


def timed(call, *arguments, **options):
    start_s = time.perf_counter()
    call(*arguments, **options)
    return time.perf_counter() - start_s


def row(what, figure):
    print(f"| {what} | {figure} |", flush=True)


def library(predictor):
    with ranloom.Upkeep(ranloom.Plan(predictor)) as upkeep:
        stream = upkeep.stream(predictor)

        def outlast(state):
            while stream.state == state:
                time.sleep(0.005)
                upkeep.poll()

        stream.push(RANDOM.normal(10, 1, 200))
        row(
            f"`{predictor}`: the first training, with the worker's start",
            f"{timed(outlast, 'learning'):.2f} s",
        )
        one_s = sum(timed(stream.push, x) for x in RANDOM.normal(10, 1, 300)) / 300
        many_s = timed(stream.push, RANDOM.normal(10, 1, 5000)) / 5000
        row(
            f"`{predictor}`: a sample, alone and in a block",
            f"{1e3 * one_s:.2f}, {1e3 * many_s:.3f} ms",
        )
        stream.push(RANDOM.normal(100, 1, 64))
        row(f"`{predictor}`: a retraining", f"{timed(outlast, 'training'):.2f} s")


def service():
    command = [sys.executable, "-m", "ranloom", "serve", "hetnet", "--port", "0", "--json"]
    start_s = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            url = json.loads(process.stdout.readline())["url"]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                client.get("/healthz")
                row("`serve hetnet`: to its first answer", f"{time.perf_counter() - start_s:.2f} s")
                requests(client)
        finally:
            process.terminate()


def requests(client):
    def push(level, count):
        values = RANDOM.normal(level, 1, count).tolist()
        return client.post("/api/streams/load/samples", json={"values": values}).raise_for_status()

    push(10, 300)
    times_s = {"a push of one sample": [], "a read of the alarms": []}
    while (version := client.get("/api/streams/load").json()["version"]) != 2:
        times_s["a push of one sample"].append(timed(push, 100 if version else 10, 1))
        times_s["a read of the alarms"].append(timed(client.get, "/api/alarms"))
        time.sleep(0.02)
    for what, found in times_s.items():
        median, worst = 1e3 * np.quantile(found, [0.5, 0.99])
        row(f"{what}, during two trainings: median, p99", f"{median:.1f}, {worst:.1f} ms")
    row("a push of 10,000 samples", f"{timed(push, 100, 10_000):.2f} s")
    network = client.get("/healthz").json()["network"]
    row(
        f"real time lost by the control loop, of {network['time_s']:.0f} s",
        f"{network['lost_s']:.2f} s",
    )


def command_line():
    command = [sys.executable, "-m", "ranloom", "run", "colosseum", "--upkeep"]
    took_s = timed(subprocess.run, command, capture_output=True, check=True)
    row("`run colosseum --upkeep`", f"{took_s:.1f} s")
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    row("the largest process", f"{peak_mb:.0f} MB")


if __name__ == "__main__":
    print("| What | Time |\n|---|--:|")
    with tempfile.TemporaryDirectory() as os.environ["RANLOOM_WORKSPACE"]:
        library("lstm")
        library("linear")
        service()
        command_line()
