"""Which cells a UE is connected to: selection, A3 handover and radio-link failure."""

from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.counting import now_s, post_counts
from ranloom.twin.kernel.csi import hand_over, measure
from ranloom.twin.kernel.linking import renew_links
from ranloom.twin.kernel.movement import come_or_go, place, walk
from ranloom.twin.kernel.paths import renew_paths
from ranloom.twin.kernel.queues import tend
from ranloom.twin.kernel.records import NEVER, Row
from ranloom.twin.kernel.routing import evacuate, renew_route
from ranloom.twin.kernel.sinr import renew_floor
from ranloom.twin.kernel.world import World


@inlined
def visit(w: World, u: int) -> None:
    """A UE's periodic turn: it moves, measures, and may change cell."""
    come_or_go(w, u)
    walk(w, u)
    reconsider(w, u)
    ue, count = w.ues[u], w.rules.connections
    for index in range(u * count, (u + 1) * count):
        renew_floor(w, index)
    # A leg that no scheduler looks at must still drop what is too old.
    for index in range(ue.first_flow * count, ue.end_flow * count):
        if w.legs[index].chore_s <= now_s(w):
            tend(w, index)


@compiled
def reconsider(w: World, u: int) -> None:
    """Bring a UE's connections in line with its place, the cells' states and any command."""
    keep_apart()
    ue, count = w.ues[u], w.rules.connections
    present = ue.expected != 0 and ue.crowds > 0
    moved = ue.unsurveyed_m > w.rules.update_m or not ue.placed
    if present != ue.present:
        ue.present, ue.flagged = present, True
        for f in range(ue.first_flow, ue.end_flow):
            w.flows[f].fresh_s = w.flows[f].aged_s = now_s(w)
    if not ue.placed:
        place(w, u)
    if moved:
        renew_paths(w, u)
    changed = moved or ue.flagged or ue.epoch != w.clock.epoch
    reroute = ue.flagged != 0
    for index in range(u * count, (u + 1) * count):
        connection = w.connections[index]
        if moved or ue.flagged:
            renew_links(w, index)
        if changed:
            _find_best(w, index)
        cell = _next_cell(w, index) if present else -1
        if cell != connection.cell:
            _connect(w, index, cell)
            _find_best(w, index)
            changed = True
        usable = connection.cell >= 0 and connection.outage_tick == NEVER
        reroute |= usable != connection.usable
        connection.usable = usable
    if reroute:
        _reroute_flows(w, u)
    if changed:
        _rank_neighbours(w, u)
    ue.epoch, ue.flagged = w.clock.epoch, False


@inlined
def rsrp_mw(cell: Row, path: Row) -> float:
    """Return the power of a cell's reference signal, on one subcarrier in its best beam."""
    return float(cell.mw_per_mhz * cell.subcarrier_mhz * path.gain * path.beam_gain)


@inlined
def _score(w: World, u: int, c: int) -> float:
    return float(rsrp_mw(w.cells[c], w.paths[u, c]) * w.cells[c].favour)


@inlined
def _holder(w: World, u: int, c: int) -> int:
    """Return the UE's connection to a cell, or -1."""
    for index in range(u * w.rules.connections, (u + 1) * w.rules.connections):
        if w.connections[index].cell == c:
            return index
    return -1


@inlined
def _snr(w: World, u: int, c: int) -> float:
    path = w.paths[u, c]
    return float(w.cells[c].mw_per_mhz * path.gain * path.beam_gain / w.rules.noise_mw_per_mhz)


@compiled
def _find_best(w: World, index: int) -> None:
    """Note the cell that a connection would be best on, and since when A3 has held for it."""
    connection = w.connections[index]
    u, best, most = connection.ue, -1, 0.0
    for c in range(len(w.cells)):
        cell = w.cells[c]
        if connection.carriers >> cell.carrier & 1 and cell.ready_tick <= w.clock.tick:
            score = _score(w, u, c)
            strong = score > most and _snr(w, u, c) >= w.rules.least_snr
            # An earlier connection has first pick.
            if strong and not 0 <= _holder(w, u, c) < index:
                best, most = c, score
    own = connection.cell
    fading_out = own >= 0 and _snr(w, u, own) * w.rules.hysteresis < w.rules.least_snr
    if own < 0 or not (most > _score(w, u, own) * w.rules.hysteresis or (fading_out and best >= 0)):
        connection.best_tick = NEVER
    elif best != connection.best or connection.best_tick == NEVER:
        connection.best_tick = w.clock.tick
    connection.best = best


@inlined
def _next_cell(w: World, index: int) -> int:
    """Return the cell that a connection should have now, or -1."""
    connection, rules, tick = w.connections[index], w.rules, w.clock.tick
    cell, commanded = int(connection.cell), int(connection.commanded)
    relay = w.ues[connection.ue].relay
    if relay >= 0:
        return int(w.cells[relay].donor if connection.carriers else -1)
    connection.commanded = -1
    if commanded >= 0 and w.cells[commanded].ready_tick <= tick:
        connection.held_tick = tick + rules.hold_ticks
        return commanded
    if cell < 0:
        return int(connection.best if tick >= connection.ready_tick else -1)
    in_outage = w.channels[index].rate < rules.outage_rate
    connection.outage_tick = min(connection.outage_tick, tick) if in_outage else NEVER
    if w.cells[cell].outages or tick - connection.outage_tick >= rules.failure_ticks:
        w.ue_sheet[connection.ue].link_failures += 1
        connection.ready_tick, connection.held_tick = tick + rules.recovery_ticks, 0
        return -1
    if w.cells[cell].ready_tick > tick:
        connection.held_tick = 0
        return int(connection.best)
    triggered = tick - connection.best_tick >= rules.trigger_ticks and tick >= connection.held_tick
    return int(connection.best if triggered else cell)


@compiled
def _connect(w: World, index: int, cell: int) -> None:
    """Move a connection to a cell, or to none."""
    connection, tick = w.connections[index], w.clock.tick
    u, old = connection.ue, connection.cell
    rival = _holder(w, u, cell) if cell >= 0 else -1
    if rival >= 0:
        _set_cell(w, rival, -1)
    if old >= 0 and cell >= 0:
        connection.ready_tick = tick + w.rules.interruption_ticks
        recent = tick - connection.changed_tick < w.rules.ping_pong_ticks
        w.ue_sheet[u].handovers += 1
        w.ue_sheet[u].ping_pongs += recent and cell == connection.previous
        w.cell_sheet[cell].handovers += 1
    connection.previous, connection.changed_tick = old, tick
    _set_cell(w, index, cell)


@compiled
def _set_cell(w: World, index: int, cell: int) -> None:
    keep_apart()
    connection, count = w.connections[index], w.rules.connections
    ue = w.ues[connection.ue]
    first_leg, end_leg = ue.first_flow * count + index % count, ue.end_flow * count
    for leg in range(first_leg, end_leg, count):
        post_counts(w, leg)
        w.legs[leg].olla_db = 0.0
    connection.cell, connection.usable, connection.asked_beam = cell, cell >= 0, -1
    connection.best_tick = connection.outage_tick = NEVER
    w.clock.regroup = True
    renew_links(w, index)
    for channel in range(index, len(w.channels), len(w.connections)):
        measure(w, channel, channel + 1)
        hand_over(w, channel)
    _reroute_flows(w, connection.ue)
    for leg in range(first_leg, end_leg, count):
        evacuate(w, leg)


@compiled
def _reroute_flows(w: World, u: int) -> None:
    """Renew a UE's routes, and rescue the packets that wait where it has no cell."""
    keep_apart()
    count = w.rules.connections
    for f in range(w.ues[u].first_flow, w.ues[u].end_flow):
        renew_route(w, f)
        for index in range(f * count, (f + 1) * count):
            if w.connections[w.legs[index].connection].cell < 0:
                evacuate(w, index)


@compiled
def _rank_neighbours(w: World, u: int) -> None:
    """List the strongest cells that the UE is not connected to. Sleeping ones can be measured."""
    size = w.rules.neighbours
    for n in range(size):
        w.neighbours[u, n] = -1
    for c in range(len(w.cells)):
        n, score = size, _score(w, u, c)
        while n > 0 and (
            w.neighbours[u, n - 1] < 0 or _score(w, u, w.neighbours[u, n - 1]) < score
        ):
            n -= 1
        if n < size and not w.cells[c].outages and _holder(w, u, c) < 0:
            for later in range(size - 1, n, -1):
                w.neighbours[u, later] = w.neighbours[u, later - 1]
            w.neighbours[u, n] = c
