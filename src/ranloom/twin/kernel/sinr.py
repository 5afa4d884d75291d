"""Signal and interference in each subband, from the PRBs that neighbours really use."""

from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.lanes import WIDTH, Lanes, lane, lowest_bit, spread, total, where
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World, gather


@inlined
def fading_step(w: World, connection: Row) -> int:
    """Return how far the UE has come along the fading banks."""
    return int(w.clock.tick * connection.steps_per_tick)


@inlined
def _faded(w: World, link: Row, step: int, block: int) -> Lanes:
    return link.gain * w.fading[link.bank + ((step + link.offset) & w.rules.fading_mask), block]


@inlined
def _through_beams(w: World, link: Row, uplink: int, block: int) -> Lanes:
    """The gain of the link's cell towards this UE, in the beams that it points at its own."""
    return gather(w.codebooks, link.direction, w.beams[2 * link.cell + uplink, block])


@inlined
def _signal_gain(w: World, index: int, step: int, block: int) -> Lanes:
    return _faded(w, w.links[index, 0], step, block) * w.connections[index].beam_gain


@inlined
def downlink_sinr(w: World, index: int, block: int, beamed: bool, sent: Row) -> Lanes:
    """Return a connection's SINR while the cells send `sent` [cell, block] mW/MHz."""
    connection = w.connections[index]
    step = fading_step(w, connection)
    unwanted = spread(connection.floor_mw_per_mhz)
    if beamed:
        for n in range(1, connection.links):
            link = w.links[index, n]
            gain = _faded(w, link, step, block) * _through_beams(w, link, 0, block)
            unwanted = unwanted + gain * sent[link.cell, block]
    else:
        for n in range(1, connection.links):
            link = w.links[index, n]
            unwanted = unwanted + _faded(w, link, step, block) * sent[link.cell, block]
    return _signal_gain(w, index, step, block) * w.power[connection.cell, block] / unwanted


@inlined
def uplink_sinr(w: World, index: int, block: int, heard: Row) -> Lanes:
    """Return a connection's SINR while the cells hear `heard` [cell, block] mW/MHz besides."""
    connection = w.connections[index]
    gain = _signal_gain(w, index, fading_step(w, connection), block)
    return gain * connection.ul_mw_per_mhz / heard[connection.cell, block]


@inlined
def renew_floor(w: World, index: int) -> None:
    """Add the far cells, at their recent mean load, to a connection's noise."""
    far = spread(0.0)
    for block in range(len(w.load)):
        far = far + w.far_gain[index, block] * w.load[block]
    w.connections[index].floor_mw_per_mhz = w.rules.noise_mw_per_mhz + total(far)


@inlined
def _memory(w: World, part: Row) -> float:
    """The weight of one slot in a recent mean."""
    return float(min(part.slot_s / w.rules.load_memory_s, 1.0))


@inlined
def emit(w: World, index: int, first_grant: int, boosted: bool) -> None:
    """Put a downlink part's grants on the air, and count the energy."""
    part = w.parts[index]
    c, cell = part.cell, w.cells[part.cell]
    memory, own_mw, all_mw = _memory(w, part), spread(0.0), spread(0.0)
    for block in range(w.carriers[cell.carrier].blocks):
        prbs = w.room[index, block] - w.free[block]
        if boosted:
            prbs = boosted_prbs(w, first_grant, block)
        power = w.power[c, block]
        filled = prbs * part.prb_mhz * w.per_mhz[cell.carrier, block]
        own_mw = own_mw + prbs * power
        w.filled[index, block] = filled
        if part.sibling >= 0:
            filled = filled + w.filled[part.sibling, block]
        sent = w.sent[c, block] = filled * power
        # The small constant keeps a silent cell's mean out of the slow, subnormal numbers.
        mean = w.mean_sent[c, block] * (1 - memory) + sent * memory + 1e-12
        w.mean_sent[c, block] = mean
        all_mw = all_mw + mean * w.band_share[cell.carrier, block]
    w.cell_sheet[c].radiated_j += total(own_mw) * (part.prb_mhz * part.slot_s / 1000)
    w.load[c // WIDTH] = where(1 << c % WIDTH, total(all_mw), w.load[c // WIDTH])


@inlined
def boosted_prbs(w: World, first_grant: int, block: int) -> Lanes:
    """Return the PRBs of the grants from this one on, each weighted by its power."""
    prbs = spread(0.0)
    for g in range(first_grant, w.clock.grants):
        prbs = prbs + w.share[g, block] * w.grants[g].boost
    return prbs


@inlined
def fall_silent(w: World, index: int) -> None:
    """Take a downlink part off the air for an uplink slot. Its recent mean stays."""
    part = w.parts[index]
    for block in range(w.carriers[w.cells[part.cell].carrier].blocks):
        w.filled[index, block] = 0.0
        w.sent[part.cell, block] = 0.0


@compiled
def listen(w: World) -> None:
    """Add up what each cell hears of other cells' UEs in this tick."""
    for block in range(len(w.far_heard)):
        w.far_heard[block] = 0.0
    for c in range(len(w.cells)):
        for block in range(w.carriers[w.cells[c].carrier].blocks):
            w.heard[c, block] = w.rules.ul_noise_mw_per_mhz
    for g in range(w.clock.grants):
        if w.parts[w.grants[g].part].uplink:
            _interfere(w, g)
    for index in range(len(w.parts)):
        part = w.parts[index]
        if part.uplink and part.form >= 0 and part.next_tick == w.clock.tick + part.slot_ticks:
            c, memory = part.cell, _memory(w, part)
            # Taken once, though a cell may have two parts.
            far = lane(w.far_heard[c // WIDTH], c % WIDTH)
            w.far_heard[c // WIDTH] = where(1 << c % WIDTH, 0.0, w.far_heard[c // WIDTH])
            for block in range(w.carriers[w.cells[c].carrier].blocks):
                heard = w.heard[c, block] = w.heard[c, block] + far
                w.mean_heard[c, block] = w.mean_heard[c, block] * (1 - memory) + heard * memory


@inlined
def _interfere(w: World, g: int) -> None:
    grant = w.grants[g]
    index, part = grant.connection, w.parts[grant.part]
    connection, k = w.connections[index], w.cells[part.cell].carrier
    step, mw_per_prb = fading_step(w, connection), connection.ul_mw_per_mhz * part.prb_mhz
    blocks = int(grant.blocks)
    while blocks:
        block = lowest_bit(blocks)
        blocks &= blocks - 1
        sent = w.share[g, block] * w.per_mhz[k, block] * mw_per_prb
        for n in range(1, connection.links):
            link = w.links[index, n]
            gain = _faded(w, link, step, block)
            if w.carriers[k].beamed:
                gain = gain * _through_beams(w, link, 1, block)
            w.heard[link.cell, block] = w.heard[link.cell, block] + gain * sent
    mean_sent = grant.prbs * mw_per_prb / w.carriers[k].width_mhz
    for block in range(len(w.far_heard)):
        w.far_heard[block] = w.far_heard[block] + w.far_gain[index, block] * mean_sent
