"""Packets arriving.

Each source keeps a time of its own, which runs at its load times the day's curve. Gaps are drawn
in that time, so a change of load acts at once, whatever their distribution.
"""

import math

from ranloom.twin.kernel import draws
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.counting import now_s
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.routing import admit, renew_route
from ranloom.twin.kernel.world import World


@inlined
def _elapsed_s(w: World, source: Row) -> float:
    return float(
        source.elapsed_s + source.speed * (w.clock.tick - source.base_tick) * w.rules.tick_s
    )


@compiled
def follow_curve(w: World) -> None:
    """Set each source's speed from the time of day, and start those that have changed."""
    place = (w.rules.start_days + now_s(w) * w.rules.days_per_s) * len(w.curve)
    before = math.floor(place)
    low, high = w.curve[before % len(w.curve)], w.curve[(before + 1) % len(w.curve)]
    for s in range(len(w.sources)):
        source = w.sources[s]
        source.elapsed_s, source.base_tick = _elapsed_s(w, source), w.clock.tick
        # A trace has its own rhythm, so load scales its packets instead.
        on_curve = source.load * (low + (place - before) * (high - low))
        source.speed = 1.0 if source.model == r.TRACE else on_curve
        if source.restart:
            for m in range(source.first_member, source.end_member):
                _restart(w, source, w.source_members[m])
            source.restart, source.next_s = False, source.elapsed_s
    w.clock.curve_tick = w.clock.tick + w.rules.curve_ticks


@inlined
def _restart(w: World, source: Row, f: int) -> None:
    flow, start_s = w.flows[f], source.elapsed_s
    renew_route(w, f)
    flow.on_until_s = math.inf
    if source.model == r.TRACE and flow.trace_end > flow.trace_first:
        _seek_trace(w, flow, start_s)
    elif source.model >= r.FULL_BUFFER:
        flow.next_s = math.inf
    else:
        if source.on_s > 0:
            key = draws.stream(w.clock.key, draws.BURST, f)
            is_on = draws.uniform(key, flow.bursts) * (source.on_s + source.off_s) < source.on_s
            flow.on_until_s = start_s + is_on * source.on_s * draws.exponential(
                key, flow.bursts + 1
            )
            flow.bursts += 2
        # A random phase keeps constant-rate flows from sending in step.
        phase = draws.uniform(draws.stream(w.clock.key, draws.GAP, f), -1 - flow.draws)
        flow.next_s = start_s - phase * source.gap_s * (source.model == r.CONSTANT)
        _draw_next(w, source, f)


@inlined
def _seek_trace(w: World, flow: Row, start_s: float) -> None:
    position_s = (start_s + flow.trace_offset_s) % flow.trace_s
    low, high = flow.trace_first, flow.trace_end
    while low < high:
        middle = (low + high) // 2
        if w.trace[middle].time_s < position_s:
            low = middle + 1
        else:
            high = middle
    flow.trace_origin_s, flow.trace_row, flow.trace_packet = start_s - position_s, low, 0
    _time_trace(w, flow)


@inlined
def _time_trace(w: World, flow: Row) -> None:
    if flow.trace_row == flow.trace_end:
        flow.trace_row = flow.trace_first
        flow.trace_origin_s += flow.trace_s
    row = w.trace[flow.trace_row]
    flow.next_s = flow.trace_origin_s + row.time_s + flow.trace_packet * row.gap_s


@inlined
def _play_trace(w: World, source: Row, flow: Row) -> int:
    """Return the size of the trace's next packet, and move on."""
    row = w.trace[flow.trace_row]
    flow.carry_bytes += row.packet_bytes * source.load
    size_bytes = int(min(flow.carry_bytes + 1e-6, 1e9))
    flow.carry_bytes -= size_bytes
    flow.trace_packet += 1
    if flow.trace_packet == row.packets:
        flow.trace_row, flow.trace_packet = flow.trace_row + 1, 0
    _time_trace(w, flow)
    return size_bytes


@inlined
def _draw_next(w: World, source: Row, f: int) -> None:
    flow = w.flows[f]
    u = draws.uniform(draws.stream(w.clock.key, draws.GAP, f), flow.draws)
    flow.draws += 1
    gap = 1.0
    if source.model == r.POISSON:
        gap = -math.log(u)
    elif source.model == r.PARETO:
        gap = (source.shape - 1) / source.shape * u ** (-1 / source.shape)
    elif source.model == r.UNIFORM:
        gap = 2 * u
    flow.next_s += gap * source.gap_s
    while flow.next_s > flow.on_until_s:
        key = draws.stream(w.clock.key, draws.BURST, f)
        pause_s = source.off_s * draws.exponential(key, flow.bursts)
        flow.next_s += pause_s
        flow.on_until_s += pause_s + source.on_s * draws.exponential(key, flow.bursts + 1)
        flow.bursts += 2


@inlined
def arrive(w: World) -> bool:
    """Admit the packets born since the last tick. If the pool runs out, return False to resume."""
    for s in range(len(w.sources)):
        source = w.sources[s]
        if source.next_s < _elapsed_s(w, source) and not _arrive_from(w, source):
            return False
    return True


@compiled
def _arrive_from(w: World, source: Row) -> bool:
    elapsed_s, next_s, time_s = _elapsed_s(w, source), math.inf, now_s(w)
    for m in range(source.first_member, source.end_member):
        f = int(w.source_members[m])
        flow = w.flows[f]
        while flow.next_s < elapsed_s:
            if w.clock.free_packet < 0:
                return False
            born_s = time_s - min((elapsed_s - flow.next_s) / source.speed, w.rules.tick_s)
            size_bytes = int(source.packet_bytes)
            if source.model == r.TRACE:
                size_bytes = _play_trace(w, source, flow)
            else:
                _draw_next(w, source, f)
            if size_bytes and w.ues[flow.ue].present:
                admit(w, f, born_s, size_bytes)
        next_s = min(next_s, flow.next_s)
    source.next_s = next_s
    return True
