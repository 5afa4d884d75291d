"""The series of studies/retraining.py: throughput in Mbit/s every 250 ms, with known changes.

The changes come up to 19 samples late, by seed, so that no detector's window lines up with them.
"""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ranloom
from ranloom.controller.keeping import with_sequence

PERIOD_S, PHASE = 0.25, 500
PACKETS = Path(__file__).parents[2] / "shared/data/tractor/packets"
SITES = [[-166, -166], [166, -166], [-166, 166], [166, 166]]


class Case(NamedTuple):
    series: np.ndarray
    changes: list[int]


def phase_of(seed):
    return PHASE + int(np.random.default_rng(seed).integers(20))


def throughput(scenario, samples):
    twin = ranloom.make_twin(scenario)
    return np.array([twin.advance(PERIOD_S).slice["throughput_mbps"][0] for _ in range(samples)])


def qos(seed):
    """Section 5.1: four pedestrians in a cell, and then six more UEs with other rates."""
    phase = phase_of(seed)

    def group(count, rate_mbps):
        source = {"model": "poisson", "rate_mbps": rate_mbps, "packet_bytes": 1400}
        own = {"count": count, "speed_kmh": 5, "slices": ["embb"], "downlink": {"embb": source}}
        return own | {"regions": [{"size_m": [30, 20]}], "least_distance_m": 2}

    groups = {"pedestrian": group(4, 1), "light": group(3, 0.5), "heavy": group(3, 2.5)}
    events = [{"kind": "crowd", "at_s": phase * PERIOD_S, "ues": n} for n in ("light", "heavy")]
    scenario = ranloom.load_scenario("testbed", ues=groups, events=events, seed=seed)
    return Case(throughput(scenario, 2 * phase), [phase])


def slicing(radius_m, speed_kmh, seed):
    """Section 5.2: the slice that `ranloom run colosseum --upkeep` changes."""
    phase = phase_of(seed)
    regions = [{"centre": site, "radius_m": radius_m} for site in SITES]
    changes = {"ues.ue.regions": regions, "ues.ue.speed_kmh": speed_kmh}
    scenario = ranloom.load_scenario("colosseum", changes, seed=seed)
    sequence = with_sequence(scenario, 3 * phase * PERIOD_S)
    return Case(throughput(sequence, 3 * phase), [phase, 2 * phase])


@cache
def recorded():
    """Return each class's downlink, from a real phone's packets."""
    by_service = {"embb": [], "mmtc": [], "urllc": []}
    for trace in ranloom.read_traces(PACKETS):
        if not trace.uplink:
            sizes = np.bincount((trace.time_s / PERIOD_S).astype(int), trace.size_bytes)
            by_service[trace.service].append(sizes * 8e-6 / PERIOD_S)
    return by_service


def tractor(seed):
    """The same sequence from TRACTOR: a random stretch of a random recording of each class."""
    phase, random, parts = phase_of(seed), np.random.default_rng([seed, 1]), []
    for recordings in recorded().values():
        series = recordings[random.integers(len(recordings))]
        parts.append(series[random.integers(len(series) - phase) :][:phase])
    return Case(np.concatenate(parts), [phase, 2 * phase])


CASES = {
    "slow close": partial(slicing, 20, 10.8),
    "static close": partial(slicing, 20, 0),
    "static far": partial(slicing, 100, 0),
    "qos": qos,
    "tractor": tractor,
}
