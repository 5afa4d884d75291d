"""Logs, packets and labelled flows."""

import struct

import numpy as np
import polars as pl

from benchmarks.inputs import SEED, fresh

START_S = 1_700_000_000
PERIOD_MS = 250
OTHER_COLUMNS = 10
FEATURES, MODES = 23, 40
PHONE, SERVER = (10, 45, 0, 2), (100, 128, 0, 7)  # a private address, and a public one


def ue_log(rows, ues=20):
    """Return interleaved UEs in two slices, with ten KPIs."""
    random, row = np.random.default_rng(SEED), np.arange(rows)
    means = {"throughput_mbps": 0.6, "ul_throughput_mbps": 0.2, "prb_used": 30 / ues}
    means |= {"sinr_db": 12, "delay_ms": 6, "mcs": 6}
    counts = {"queued_bytes": 5000, "ul_queued_bytes": 5000, "cqi": 15, "retransmissions": 5000}
    return pl.DataFrame(
        {
            "timestamp": 1000 * START_S + row // ues * PERIOD_MS,
            "ue": 1000 + row % ues,
            "slice": row % 2,
            **{name: random.gamma(2, mean / 2, rows).round(4) for name, mean in means.items()},
            **{name: random.integers(1, most, rows) for name, most in counts.items()},
        }
    )


def cell_log(rows, cells=1, period_s=120):
    """Return so many rows of each cell: a daily cycle, and other columns that follow it."""
    random = np.random.default_rng(SEED)
    time_s = START_S + period_s * np.repeat(np.arange(rows), cells)
    load = (2 + np.sin(2 * np.pi * time_s / 86_400)) * random.lognormal(0, 0.2, len(time_s))
    others = {f"kpi_{n}": load + random.normal(size=len(load)) for n in range(OTHER_COLUMNS)}
    cell = np.tile(np.arange(cells), rows)
    return pl.DataFrame({"timestamp": time_s, "cell": cell, "throughput_mbps": load, **others})


def noise(rows, columns):
    return pl.DataFrame(np.random.default_rng(SEED).normal(size=(rows, columns)).round(4))


def flows(rows, classes):
    """Return flows from overlapping modes, each of one class."""
    random = np.random.default_rng(SEED)
    centres, modes = random.normal(8, 0.7, (MODES, FEATURES)), random.integers(MODES, size=rows)
    return pl.DataFrame(random.lognormal(centres[modes]).round(2)).with_columns(
        service=modes % classes
    )


def packets(rows):
    """Return one phone's packets as Wireshark lists them. A fifth go up."""
    random = np.random.default_rng(SEED)
    up, ends = random.random(rows) < 0.2, [".".join(map(str, end)) for end in (PHONE, SERVER)]
    return pl.DataFrame(
        {
            "Time": random.exponential(0.002, rows).cumsum().round(6),
            "Source": np.where(up, *ends),
            "Destination": np.where(up, *ends[::-1]),
            "Length": random.integers(60, 1500, rows),
        }
    )


def capture(rows):
    """Return the file of those packets' IP headers, as pcap."""
    records = [struct.pack("<IHHiIII", 0xA1B2C3D4, 2, 4, 0, 0, 20, 101)]
    for time_s, source, _, length in packets(rows).iter_rows():
        ends = (*PHONE, *SERVER) if source.startswith("10.") else (*SERVER, *PHONE)
        records.append(struct.pack("<4I", START_S + int(time_s), int(time_s % 1 * 1e6), 20, length))
        records.append(struct.pack(">BxH4xBB2x8B", 0x45, length, 64, 6, *ends))
    path = fresh("phone.pcap")
    path.write_bytes(b"".join(records))
    return path
