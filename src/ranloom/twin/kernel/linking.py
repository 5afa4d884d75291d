"""The tables that follow from who is connected where: each connection's links, each part's legs."""

from ranloom.twin.kernel import draws
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.records import FADING_STEPS, LINK_GROUP, PACE_BITS, Row
from ranloom.twin.kernel.sinr import renew_floor
from ranloom.twin.kernel.world import World


@compiled
def renew_links(w: World, index: int) -> None:
    """Set a connection's serving link and beam, its strongest interferers, and its uplink power."""
    connection = w.connections[index]
    u, own = connection.ue, connection.cell
    if own < 0:
        return
    k = connection.carrier = w.cells[own].carrier
    carrier, path = w.carriers[k], w.paths[u, own]
    connection.links = _rank_cells(w, index, k)
    fading_key = draws.stream(w.clock.key, draws.FADING, u)
    for n in range(connection.links):
        link = w.links[index, n]
        c, seen = link.cell, w.paths[u, link.cell]
        link.gain, link.direction = seen.gain, seen.direction
        row = carrier.los_bank if seen.sight else carrier.nlos_bank
        row += draws.bits(fading_key, c) % FADING_STEPS
        link.fading, link.spectrum = row * w.rules.row_floats, c * w.rules.row_floats
        w.far_gain[index, c] = 0.0
    for n in range(connection.links, connection.links + (1 - connection.links) % LINK_GROUP):
        w.links[index, n] = w.links[index, 0]
        w.links[index, n].gain = 0.0
    steps_per_s = max(w.ues[u].speed_mps * carrier.steps_per_m, carrier.least_steps_per_s)
    connection.pace = round(steps_per_s * w.rules.tick_s * (1 << PACE_BITS))
    beam = path.beam if connection.asked_beam < 0 else connection.asked_beam
    connection.beam, connection.beam_gain = beam, w.codebooks[path.direction + beam]
    renew_floor(w, index)
    if w.rules.directions > 1:
        _control_power(w, index, carrier, path.gain * connection.beam_gain)


@inlined
def _strength(w: World, u: int, c: int) -> float:
    return float(w.cells[c].most_mw_per_mhz * w.paths[u, c].gain)


@inlined
def _rank_cells(w: World, index: int, k: int) -> int:
    """List the serving cell, then the strongest on its carrier. Return how many there are."""
    u, own = w.connections[index].ue, w.connections[index].cell
    w.links[index, 0].cell = own
    count, size = 1, w.rules.links
    for c in range(len(w.cells)):
        shared = w.cells[c].carrier == k
        w.far_gain[index, c] = w.paths[u, c].gain * shared
        if shared and c != own:
            n, strength = count, _strength(w, u, c)
            while n > 1 and _strength(w, u, w.links[index, n - 1].cell) < strength:
                if n < size:
                    w.links[index, n].cell = w.links[index, n - 1].cell
                n -= 1
            if n < size:
                w.links[index, n].cell = c
                count = min(count + 1, size)
    return count


@inlined
def _control_power(w: World, index: int, carrier: Row, gain: float) -> None:
    """Open-loop power control. A UE's power is shared evenly among its connections and parts."""
    connection, rules = w.connections[index], w.rules
    most_mw = rules.ul_most_mw / (rules.connections * carrier.parts)
    if w.ues[connection.ue].relay >= 0:
        most_mw = w.cells[w.ues[connection.ue].relay].most_mw_per_mhz * carrier.width_mhz
    wanted = rules.ul_p0_mw_per_mhz * max(gain, 1e-30) ** -rules.ul_alpha
    connection.ul_mw_per_mhz = min(wanted, most_mw / carrier.widest_prb_mhz)
    w.channels[index + len(w.connections)].most_mhz = most_mw / connection.ul_mw_per_mhz


@compiled
def regroup(w: World) -> None:
    """Sort the legs by part, and within a part by slice."""
    for index in range(len(w.parts)):
        w.parts[index].end_member = 0
    for index in range(len(w.legs)):
        leg = w.legs[index]
        c, leg.part = w.connections[leg.connection].cell, -1
        if c >= 0:
            k = w.cells[c].carrier
            within = leg.uplink * w.carriers[k].parts + w.slice_part[k, leg.slice]
            leg.part = w.cells[c].first_part + within
            w.parts[leg.part].end_member += 1
    start = 0
    for index in range(len(w.parts)):
        part = w.parts[index]
        size = int(part.end_member)
        part.first_member = part.end_member = start
        start += size
    for s in range(len(w.slices)):
        for index in range(len(w.legs)):
            leg = w.legs[index]
            if leg.slice == s and leg.part >= 0:
                w.members[w.parts[leg.part].end_member] = index
                w.parts[leg.part].end_member += 1
    w.clock.regroup = False
