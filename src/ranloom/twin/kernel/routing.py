"""A packet's way: which leg it takes, the transport network, and the hops between relays."""

import math

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.counting import change_pending, count_delivery, count_drop, now_s
from ranloom.twin.kernel.queues import drop, enqueue, pop, pop_waiting, push, retire
from ranloom.twin.kernel.records import FLYING, TRANSIT, WAITING, Row
from ranloom.twin.kernel.world import World

SHARED_PIPES = 3  # CU, midhaul and DU
PIPE_BUFFER_S = 1.0
CORE = -1


@compiled
def renew_route(w: World, f: int) -> None:
    """Share a flow among the legs that work: as controlled if possible, else all on the first."""
    keep_apart()
    flow, count = w.flows[f], w.rules.connections
    first, asked, fallback, rank = f * count, 0.0, 0, 0
    for n in range(count):
        leg = w.legs[first + n]
        connection = w.connections[leg.connection]
        asked += leg.asked * connection.usable
        if connection.usable + (connection.cell >= 0) > rank:
            fallback, rank = n, connection.usable + (connection.cell >= 0)
    source = w.sources[flow.source]
    saturated = source.model == r.FULL_BUFFER and source.load > 0 and w.ues[flow.ue].present != 0
    for n in range(count):
        leg = w.legs[first + n]
        usable = w.connections[leg.connection].usable
        leg.share = leg.asked * usable / asked if asked > 0 else n == fallback
        if saturated and not flow.saturated:
            # A full buffer takes the place of whatever packets an event had left.
            left = _unload(w, first + n)
            while left.head >= 0:
                drop(w, pop(w, left))
        if saturated or flow.saturated:
            leg.backlog_bytes = r.ENDLESS_BYTES if saturated and leg.share > 0 else 0
    if saturated != flow.saturated:
        change_pending(w, f, 1 if saturated else -1, now_s(w))
        flow.saturated = saturated


@inlined
def _choose_leg(w: World, f: int, size_bytes: int) -> int:
    """Return the leg that is furthest behind its share of the bytes."""
    first = f * w.rules.connections
    chosen, most = first, -math.inf
    for index in range(first, first + w.rules.connections):
        leg = w.legs[index]
        leg.credit += leg.share * size_bytes
        if leg.share > 0 and leg.credit > most:
            chosen, most = index, leg.credit
    w.legs[chosen].credit -= size_bytes
    return int(chosen)


@compiled
def admit(w: World, f: int, born_s: float, size_bytes: int) -> None:
    """Take a new packet into the network. The pool must have a free one."""
    p, home = w.clock.free_packet, _choose_leg(w, f, size_bytes)
    packet, leg = w.packets[p], w.legs[home]
    packet.born_s, packet.size_bytes, packet.home = born_s, size_bytes, home
    packet.late, packet.lost = False, False
    w.counts[home, r.OFFERED_BYTES] += size_bytes
    w.counts[home, r.OFFERED_PACKETS] += 1
    ready_s = math.inf
    if leg.queued_bytes + size_bytes <= w.slices[leg.slice].buffer_bytes:
        ready_s = born_s + w.rules.ul_delay_s if leg.uplink else _transport(w, leg, packet, born_s)
    if ready_s == math.inf:
        count_drop(w, packet)
        return
    w.clock.free_packet = packet.next
    packet.ready_s = ready_s
    leg.queued_bytes += size_bytes
    change_pending(w, f, 1, now_s(w))
    enqueue(w, _hop(w, home, CORE), p)


@inlined
def _transport(w: World, leg: Row, packet: Row, time_s: float) -> float:
    """Return when a packet is through the CU, midhaul, DU and fronthaul; never, if one is full."""
    if not w.rules.has_transport:
        return time_s
    cell = max(w.connections[leg.connection].cell, 0)
    while w.cells[cell].donor >= 0:
        cell = w.cells[cell].donor
    for step in range(SHARED_PIPES + 1):
        n = SHARED_PIPES - step if leg.uplink else step
        pipe = w.pipes[leg.uplink, n + cell * (n == SHARED_PIPES)]
        if pipe.free_s - time_s > PIPE_BUFFER_S:
            return math.inf
        service_s = pipe.s_per_packet + pipe.s_per_byte * packet.size_bytes
        # A tick's packets come by flow, not by time, so their work counts from its start.
        pipe.free_s = max(pipe.free_s, time_s - w.rules.tick_s) + service_s
        time_s = max(pipe.free_s, time_s + service_s) + pipe.delay_s
    return time_s


@inlined
def _backhaul_leg(w: World, relay: Row, leg: Row) -> int:
    flow = relay.backhaul_flow + leg.slice * w.rules.directions + leg.uplink
    return int(flow * w.rules.connections)


@inlined
def _hop(w: World, home: int, at_cell: int) -> int:
    """Return the leg that takes a packet from a cell, or the core, towards its home leg's end."""
    leg, hop = w.legs[home], home
    cell = w.connections[leg.connection].cell
    while not leg.uplink and cell >= 0 and cell != at_cell and w.cells[cell].donor >= 0:
        hop = _backhaul_leg(w, w.cells[cell], leg)
        cell = w.cells[cell].donor
    return hop


@compiled
def _reroute(w: World, p: int, at_cell: int) -> None:
    """Send on a packet whose UE may have changed cell, or left."""
    keep_apart()
    packet = w.packets[p]
    old = w.legs[packet.home]
    if not w.ues[w.flows[old.flow].ue].present:
        drop(w, p)
        return
    old.queued_bytes -= packet.size_bytes
    packet.home = _choose_leg(w, old.flow, packet.size_bytes)
    w.legs[packet.home].queued_bytes += packet.size_bytes
    enqueue(w, _hop(w, packet.home, at_cell), p)


@compiled
def release(w: World, index: int, decoded_byte: int, time_s: float) -> None:
    """Pass on the packets that end by this byte of a leg's stream."""
    leg, flying = w.legs[index], w.lists[index, FLYING]
    connection = w.connections[leg.connection]
    receiver = connection.cell if leg.uplink else w.ues[connection.ue].relay
    while flying.head >= 0 and w.packets[flying.head].end_byte <= decoded_byte:
        p = pop(w, flying)
        packet = w.packets[p]
        packet.ready_s = time_s
        if packet.lost:
            drop(w, p)
        elif receiver < 0 or w.cells[receiver].donor < 0:
            _deliver(w, leg, p, time_s)
        elif leg.uplink:
            enqueue(w, _backhaul_leg(w, w.cells[receiver], leg), p)
        else:
            _reroute(w, p, receiver)


@inlined
def _deliver(w: World, leg: Row, p: int, time_s: float) -> None:
    end_s = _transport(w, leg, w.packets[p], time_s) if leg.uplink else time_s
    if end_s == math.inf:
        drop(w, p)
    else:
        count_delivery(w, w.packets[p], end_s)
        retire(w, p, time_s)


@compiled
def _unload(w: World, index: int) -> Row:
    """End a leg's HARQ processes, and return all its packets as one list, oldest first."""
    leg, packets = w.legs[index], w.lists[index, FLYING]
    for n in range(leg.retries):
        retry = w.retries[index, (leg.first_retry + n) % r.HARQ_PROCESSES]
        if retry.first_byte < 0:
            w.counts[index, r.DROPPED_BYTES] += retry.size_bytes
            leg.queued_bytes -= retry.size_bytes
    leg.retries, leg.retry_tick = 0, r.NEVER
    while w.lists[index, WAITING].head >= 0:
        push(w, packets, pop_waiting(w, index))
    while w.lists[index, TRANSIT].head >= 0:
        push(w, packets, pop(w, w.lists[index, TRANSIT]))
    return packets


@compiled
def evacuate(w: World, index: int) -> None:
    """Route a leg's packets afresh after its cell has changed. None is lost."""
    keep_apart()
    packets = _unload(w, index)
    while packets.head >= 0:
        p = pop(w, packets)
        w.packets[p].lost = False
        _reroute(w, p, CORE)
