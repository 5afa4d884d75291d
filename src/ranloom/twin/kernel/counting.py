"""Writes what happens onto the period's sheet."""

import math

from ranloom.network.histogram import BINS_PER_OCTAVE, DELAY_BINS, LOWEST_MS
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World


@inlined
def now_s(w: World) -> float:
    """Return the time at the start of this tick."""
    return float(w.clock.tick * w.rules.tick_s)


@inlined
def slice_row(w: World, leg: Row) -> int:
    """Return the leg's row among the cells' slices, or -1 while it has no cell."""
    cell = w.connections[leg.connection].cell
    row = (cell * len(w.slices) + leg.slice) * w.rules.directions + leg.uplink
    return int(row if cell >= 0 else -1)


@inlined
def post_counts(w: World, index: int) -> None:
    """Move a leg's counters to its flow and its cell: when a period closes or the cell changes."""
    leg = w.legs[index]
    flow, row = leg.flow, slice_row(w, leg)
    for counter in range(r.HEAD_DELAY_NS):
        count = w.counts[index, counter]
        w.counts[index, counter] = 0
        w.flow_counts[flow, counter] += count
        if row >= 0:
            w.slice_counts[row, counter] += count


@inlined
def time_busy(owner: Row, sheet: Row, time_s: float) -> None:
    """Bring a UE's or a flow's time with data pending up to date."""
    if time_s > owner.busy_from_s:
        if owner.pending:
            sheet.busy_s += time_s - owner.busy_from_s
        owner.busy_from_s = time_s


@inlined
def change_pending(w: World, f: int, change: int, time_s: float) -> None:
    """Note that a flow has one packet more or less to deliver."""
    flow = w.flows[f]
    ue = w.ues[flow.ue]
    time_busy(flow, w.flow_sheet[f], time_s)
    time_busy(ue, w.ue_sheet[flow.ue], time_s)
    flow.pending += change
    ue.pending += change


@inlined
def time_age(flow: Row, sheet: Row, time_s: float) -> None:
    """Bring a flow's age of information up to date."""
    if time_s > flow.aged_s:
        age_ms = 1000 * (time_s - flow.fresh_s)
        span_s = time_s - flow.aged_s
        sheet.age_area_ms_s += (age_ms - 500 * span_s) * span_s
        sheet.age_peak_ms = max(sheet.age_peak_ms, age_ms)
        flow.aged_s = time_s


@inlined
def mark_late(w: World, packet: Row) -> None:
    """Count a missed deadline, once."""
    if not packet.late:
        packet.late = True
        w.counts[packet.home, r.MISSED_PACKETS] += 1


@compiled
def count_delivery(w: World, packet: Row, time_s: float) -> None:
    """Count a packet that reached its end."""
    home, leg = packet.home, w.legs[packet.home]
    delay_ms = 1000 * (time_s - packet.born_s)
    w.counts[home, r.DELIVERED_BYTES] += packet.size_bytes
    w.counts[home, r.DELIVERED_PACKETS] += 1
    w.counts[home, r.DELAY_SUM_NS] += int(1e6 * delay_ms + 0.5)
    if packet.late or delay_ms > 1000 * w.slices[leg.slice].deadline_s + 1e-6:
        mark_late(w, packet)
    else:
        w.counts[home, r.ON_TIME_PACKETS] += 1
    octaves = math.log2(max(delay_ms / LOWEST_MS, 1.0))
    column, row = min(int(BINS_PER_OCTAVE * octaves), DELAY_BINS - 1), slice_row(w, leg)
    w.flow_delays[leg.flow, column] += 1
    w.clock.delivered = True
    if row >= 0:
        w.slice_delays[row, column] += 1
    flow = w.flows[leg.flow]
    time_age(flow, w.flow_sheet[leg.flow], time_s)
    flow.fresh_s = max(flow.fresh_s, packet.born_s)


@inlined
def count_drop(w: World, packet: Row) -> None:
    """Count a packet that was lost."""
    w.counts[packet.home, r.DROPPED_BYTES] += packet.size_bytes
    w.counts[packet.home, r.DROPPED_PACKETS] += 1
    mark_late(w, packet)
