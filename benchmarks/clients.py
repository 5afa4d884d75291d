"""Clients that keep a service busy."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.inputs import SEED
from benchmarks.timing import once

CLIENTS, THINKING_S, BUSY_S = 20, 0.1, 30
READS = (
    *("/healthz", "/metrics", "/api/network/latest", "/api/history", "/api/history?level=slice"),
    *("/api/network/forecast", "/api/apps", "/api/decisions", "/api/intents", "/api/streams"),
)
STREAM = "/api/streams/load"
RANDOM = np.random.default_rng(SEED)


def percentiles_ms(times_s):
    return "{:.1f}, {:.1f} ms".format(*1e3 * np.percentile(times_s, [50, 99]))


def push(server, level, count):
    return server.post(f"{STREAM}/samples", values=RANDOM.normal(level, 1, count).tolist())


def training_requests(server):
    """Return the times of pushes and reads, from a stream's first training to its second."""
    pushes_s, reads_s = [], []
    push(server, 10, 300)
    while (version := server.get(STREAM)["version"]) != 2:
        pushes_s.append(once(push, server, 100 if version else 10, 1).wall_s)
        reads_s.append(once(server.get, "/api/alarms").wall_s)
        time.sleep(0.02)
    return {"a push of one sample": pushes_s, "a read of the alarms": reads_s}


def keep_busy(server):
    """Have a retraining and a rehearsal under way all the time, and return the reads' times."""
    end_s, times_s = time.monotonic() + BUSY_S, []

    async def read_all():
        url = server.client.base_url
        await asyncio.gather(*(_read(url, end_s, times_s) for _ in range(CLIENTS)))

    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(asyncio.run, read_all())
        job, level = {"state": "done"}, 10
        stream = push(server, level, 100)
        while time.monotonic() < end_s:
            if job["state"] not in ("queued", "running"):
                job = server.post("/api/rehearsals", text="cut delay")
            if stream["state"] != "training":
                level += 20 * (stream["state"] == "steady")
                push(server, level, 100)
            time.sleep(0.5)
            job, stream = server.get(f"/api/jobs/{job['id']}"), server.get(STREAM)
        reading.result()
    return times_s


async def _read(url, end_s, times_s):
    """One client, on a bare socket: a library's own time would count as the server's."""
    reader, writer = await asyncio.open_connection(url.host, url.port)
    while time.monotonic() < end_s:
        await asyncio.sleep(RANDOM.exponential(THINKING_S))
        start_s = time.perf_counter()
        writer.write(f"GET {RANDOM.choice(READS)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
        times_s.append(time.perf_counter() - start_s)
    writer.close()
