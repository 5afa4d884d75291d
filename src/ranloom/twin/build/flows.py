"""Slices, traffic sources, flows and their legs. Backhaul flows come after the real ones."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ranloom.network.scenario import Scenario
from ranloom.network.scenario.traffic import Source
from ranloom.twin.build.blocks import bler_targets
from ranloom.twin.build.ues import group_rows
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.adaptation import OLLA_UP_DB
from ranloom.twin.kernel.lanes import WIDTH
from ranloom.twin.kernel.tables import COLUMNS, GRANT_COLUMNS
from ranloom.twin.kernel.world import World

DISCARD_DEADLINES = 4
FIRST_POOL_PACKETS = 4096

_MODELS = ("constant", "poisson", "pareto", "uniform", "full_buffer", "trace")


class Origin(NamedTuple):
    """One row of the kernel's sources: a group's traffic in one slice and direction."""

    group: str
    slice: str
    uplink: bool
    source: Source


def origins(scenario: Scenario) -> list[Origin]:
    """Return the scenario's sources, in the kernel's order."""
    return [
        Origin(name, *entry)
        for name, group in scenario.ues.items()
        for entry in scenario.sources_of(group)
    ]


def set_source(row: Any, source: Source) -> None:
    """Have a source's flows start afresh with this traffic, at the kernel's next look."""
    timed = source.model not in ("full_buffer", "trace")
    row["model"] = r.SILENT if timed and not source.packets_per_s else _MODELS.index(source.model)
    row["on_s"], row["off_s"] = (source.on_s, source.off_s) if timed and source.on_s else (0, 0)
    duty = row["on_s"] / (row["on_s"] + row["off_s"]) if row["on_s"] else 1.0
    row["gap_s"] = duty / source.packets_per_s if source.packets_per_s else 0.0
    row["shape"], row["packet_bytes"], row["restart"] = source.shape, source.packet_bytes, True


def build_flows(w: World, scenario: Scenario) -> None:
    """Fill the tables of slices, sources, flows, legs and packets."""
    _build_slices(w, scenario)
    listed, slices = origins(scenario), list(scenario.slices)
    sources = w.make("sources", len(listed) + 1)
    by_group: dict[str, list[tuple[int, int, bool]]] = {name: [] for name in scenario.ues}
    for s, origin in enumerate(listed):
        set_source(sources[s], origin.source)
        by_group[origin.group].append((s, slices.index(origin.slice), origin.uplink))
    sources["model"][-1], sources["restart"][-1] = r.SILENT, True
    sources["load"] = scenario.traffic.load

    rows = [
        (u, *flow)
        for name, ues in group_rows(scenario).items()
        for u in range(ues.start, ues.stop)
        for flow in by_group[name]
    ]
    directions = range(w.rules["directions"])
    for u in np.flatnonzero(w.ues["relay"] >= 0).tolist():
        w.cells["backhaul_flow"][w.ues["relay"][u]] = len(rows)
        rows += [(u, len(listed), s, bool(up)) for s in range(len(slices)) for up in directions]
    flows = w.make("flows", len(rows))
    flows["ue"], flows["source"], flows["slice"], flows["uplink"] = np.array(rows).T
    w.ues["first_flow"], w.ues["end_flow"] = _ranges(flows["ue"], len(w.ues))
    sources["first_member"], sources["end_member"] = _ranges(flows["source"], len(sources))
    w.make("source_members", len(flows))[:] = np.argsort(flows["source"], kind="stable")
    w.fill("curve", np.array(scenario.traffic.curve or [1.0], dtype=np.float64))
    _build_legs(w)


def _ranges(owners: NDArray[Any], count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    sizes = np.bincount(owners, minlength=count)
    return np.cumsum(sizes) - sizes, np.cumsum(sizes)


def _build_slices(w: World, scenario: Scenario) -> None:
    entries: Sequence[Any] = list(scenario.slices.values())
    for row, entry in zip(w.make("slices", len(entries)), entries, strict=True):
        row["deadline_s"] = entry.deadline_ms / 1000
        row["discard_s"] = (entry.discard_ms or DISCARD_DEADLINES * entry.deadline_ms) / 1000
        row["buffer_bytes"] = entry.buffer_kb * 1000
        row["first_size"] = bler_targets(scenario).index(entry.bler_target) * len(w.curves)
        row["olla_down_db"] = OLLA_UP_DB * entry.bler_target / (1 - entry.bler_target)


def _build_legs(w: World) -> None:
    per_flow = int(w.rules["connections"])
    legs = w.make("legs", len(w.flows) * per_flow)
    legs["flow"] = np.arange(len(legs)) // per_flow
    flows = w.flows[legs["flow"]]
    legs["slice"], legs["uplink"] = flows["slice"], flows["uplink"]
    legs["connection"] = flows["ue"] * per_flow + np.arange(len(legs)) % per_flow
    legs["channel"] = legs["connection"] + flows["uplink"].astype(np.int64) * len(w.connections)
    legs["chore_s"], legs["retry_tick"], legs["unjudged"], legs["part"] = math.inf, r.NEVER, -1, -1
    lists = w.make("lists", len(legs), 3)
    lists["head"] = lists["cursor"] = -1
    w.make("retries", len(legs), r.HARQ_PROCESSES)
    w.make("members", len(legs))
    w.make("counts", len(legs), COLUMNS["counts"])
    w.make("candidates", len(legs) + 1)
    w.make("retrying", len(legs) + 1)
    # A leg has at most two grants in a tick, and a grant at least one PRB.
    most_grants = min(2 * len(legs), int(w.parts["layer_rows"].sum()))
    w.make("grants", most_grants)
    w.make("piece_of", most_grants, w.band_share.shape[1])
    w.make("share", w.piece_of.size + 1)
    w.make("piece_sinr", max(most_grants, len(w.channels)) * w.band_share.shape[1])
    w.make("pieces", len(w.piece_sinr) + r.AHEAD)
    w.make("claims", WIDTH + 1)
    # These are read sixteen rows at a time, and so past their last one in use.
    for name in GRANT_COLUMNS:
        w.make(name, most_grants + WIDTH)
    w.make("wideband", len(w.channels) + WIDTH)
    w.make("sums", max(most_grants, len(w.channels)) + WIDTH)
    w.make("plan", 0)
    w.make("packets", 0)
    grow_pool(w)


def grow_pool(w: World) -> None:
    """Double the pool of packets, when none is free."""
    old = w.packets
    pool = w.make("packets", max(2 * len(old), FIRST_POOL_PACKETS))
    pool[: len(old)] = old
    pool["next"][len(old) :] = np.arange(len(old), len(pool)) + 1
    pool["next"][-1], w.clock["free_packet"] = -1, len(old)
