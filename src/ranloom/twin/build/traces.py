"""Deals recorded traffic out to flows."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ranloom.network.errors import InputError
from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import MOST_PACKETS_PER_S
from ranloom.network.trace import Trace
from ranloom.twin.build.flows import Origin, origins
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.world import World

SST_OF_SERVICE = {"embb": 1, "urllc": 2, "mmtc": 3}
# A KPI log's bytes are cut into packets of this size, as it does not tell their real sizes.
LOG_PACKET_BYTES = 1500


def deal(scenario: Scenario, traces: Sequence[Trace]) -> dict[Origin, list[int]]:
    """Return the traces that each source's flows take in turn. Others keep their own traffic.

    A trace goes to the slices of its service type. One that has no type, or none that a slice
    has, goes to the eMBB slices, or to all if there are none. Where some source says
    `model: trace`, only such sources play.
    """
    listed = [origin for origin in origins(scenario) if scenario.ues[origin.group].count]
    marked = [origin for origin in listed if origin.source.model == "trace"]
    dealt: dict[Origin, list[int]] = {}
    for number, trace in enumerate(traces):
        takers = [origin for origin in marked or listed if origin.uplink == trace.uplink]
        for sst in (SST_OF_SERVICE.get(trace.service or ""), SST_OF_SERVICE["embb"], None):
            alike = [origin for origin in takers if scenario.slices[origin.slice].sst == sst]
            if alike:
                break
        for origin in alike or takers:
            dealt.setdefault(origin, []).append(number)
    for origin in marked:
        fitting = [n for n, trace in enumerate(traces) if trace.uplink == origin.uplink]
        if not dealt.setdefault(origin, fitting):
            direction = "uplink" if origin.uplink else "downlink"
            raise InputError(
                f"slices.{origin.slice}.{direction} plays a trace, but none was given for that "
                "direction. Set traffic.files, or use --traffic."
            )
    if traces and not dealt:
        raise InputError("the recorded traffic has no direction that the scenario's flows have")
    return dealt


def build_traces(w: World, scenario: Scenario, traces: Sequence[Trace]) -> None:
    """Fill the trace table, and point the flows that play at their rows."""
    ends = np.cumsum([len(trace.time_s) for trace in traces], dtype=np.int64)
    table = w.make("trace", int(ends[-1]) if traces else 0)
    for trace, end in zip(traces, ends, strict=True):
        rows = table[end - len(trace.time_s) : end]
        packets = np.ceil(trace.size_bytes / LOG_PACKET_BYTES) if trace.span_s else 1.0
        _check_pace(trace, packets)
        rows["time_s"], rows["packets"] = trace.time_s, np.maximum(packets, 1)
        rows["gap_s"] = trace.span_s / rows["packets"]
        rows["packet_bytes"] = trace.size_bytes / rows["packets"]
    dealt = deal(scenario, traces)
    turns: Counter[tuple[int, ...]] = Counter()
    played: Counter[int] = Counter()
    rng = np.random.default_rng([scenario.seed, len(scenario.ues)])
    for source, origin in zip(w.sources, origins(scenario), strict=False):
        if origin not in dealt:
            continue
        source["model"], choices = r.TRACE, tuple(dealt[origin])
        for f in w.source_members[source["first_member"] : source["end_member"]]:
            number = choices[turns[choices] % len(choices)]
            flow, trace = w.flows[f], traces[number]
            flow["trace_first"], flow["trace_end"] = ends[number] - len(trace.time_s), ends[number]
            flow["trace_s"] = trace.duration_s
            # A trace's first flow plays it from the start; its others must not burst in step.
            flow["trace_offset_s"] = rng.random() * trace.duration_s if played[number] else 0.0
            turns[choices] += 1
            played[number] += 1


def _check_pace(trace: Trace, packets: NDArray[np.float64] | float) -> None:
    """The kernel makes every packet, so one absurd sample would hold it up for hours."""
    if trace.span_s:
        per_s = np.max(packets, initial=0) / trace.span_s
    else:
        per_s = len(trace.time_s) / trace.duration_s
    if per_s > MOST_PACKETS_PER_S:
        raise InputError(
            f"the recorded traffic '{trace.name}' reaches {per_s:.3g} packets a second, and a flow "
            f"has at most {MOST_PACKETS_PER_S:,.0f}. Check its largest value, and its units."
        )
