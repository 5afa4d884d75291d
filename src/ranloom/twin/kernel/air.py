"""What is on the air in a tick: what each cell sends, and what it hears of other cells' UEs."""

from ranloom.twin.kernel.access import put_sixteen, sixteen
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.lanes import WIDTH, Lanes, lowest_bit, spread, two_totals
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.sinr import faded, fading_step, through_beams
from ranloom.twin.kernel.world import World


@inlined
def _memory(w: World, part: Row) -> float:
    """The weight of one slot in a recent mean."""
    return float(min(part.slot_s / w.rules.load_memory_s, 1.0))


@compiled
def emit(w: World) -> None:
    """Put the grants of this tick's downlink slots on the air."""
    keep_apart()
    for n in range(w.clock.slots):
        slot = w.slots[n]
        if w.parts[slot.part].uplink:
            continue
        if w.parts[slot.part].form < 0:
            _fall_silent(w, slot.part)
        else:
            _send(w, slot)


@inlined
def _send(w: World, slot: Row) -> None:
    """Set what a part's cell sends, now and of late, and count the energy."""
    index, part = slot.part, w.parts[slot.part]
    c, cell = part.cell, w.cells[part.cell]
    memory, own_mw, all_mw = _memory(w, part), spread(0.0), spread(0.0)
    for block in range(w.carriers[cell.carrier].blocks):
        prbs = w.room[index, block] - w.free[index, block]
        if slot.boosted:
            prbs = boosted_prbs(w, slot, block)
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
    radiated, w.load[c] = two_totals(own_mw, all_mw)
    w.cell_sheet[c].radiated_j += radiated * (part.prb_mhz * part.slot_s / 1000)


@inlined
def boosted_prbs(w: World, slot: Row, block: int) -> Lanes:
    """Return the PRBs of a slot's grants, each weighted by its power."""
    prbs = spread(0.0)
    for g in range(slot.first_grant, slot.end_grant):
        if w.grants[g].blocks >> block & 1:
            prbs = prbs + w.share[w.piece_of[g, block]] * w.grants[g].boost
    return prbs


@inlined
def _fall_silent(w: World, index: int) -> None:
    """Take a downlink part off the air for an uplink slot. Its recent mean stays."""
    part = w.parts[index]
    for block in range(w.carriers[w.cells[part.cell].carrier].blocks):
        w.filled[index, block] = 0.0
        w.sent[part.cell, block] = 0.0


@compiled
def listen(w: World) -> None:
    """Add up what each cell hears of other cells' UEs in this tick."""
    keep_apart()
    for c in range(len(w.cells)):
        w.far_heard[c] = 0.0
        for block in range(w.carriers[w.cells[c].carrier].blocks):
            w.heard[c, block] = w.rules.ul_noise_mw_per_mhz
    for g in range(w.clock.grants):
        if w.parts[w.legs[w.grants[g].leg].part].uplink:
            _interfere(w, g)
    for index in range(len(w.parts)):
        part = w.parts[index]
        if part.uplink and part.form >= 0 and part.next_tick == w.clock.tick + part.slot_ticks:
            c, memory = part.cell, _memory(w, part)
            # Taken once, though a cell may have two parts.
            far, w.far_heard[c] = w.far_heard[c], 0.0
            for block in range(w.carriers[w.cells[c].carrier].blocks):
                heard = w.heard[c, block] = w.heard[c, block] + far
                w.mean_heard[c, block] = w.mean_heard[c, block] * (1 - memory) + heard * memory


@inlined
def _interfere(w: World, g: int) -> None:
    grant = w.grants[g]
    index, part = w.legs[grant.leg].connection, w.parts[w.legs[grant.leg].part]
    connection, k = w.connections[index], w.cells[part.cell].carrier
    mw_per_prb = connection.ul_mw_per_mhz * part.prb_mhz
    blocks = int(grant.blocks)
    while blocks:
        block = lowest_bit(blocks)
        blocks &= blocks - 1
        step = fading_step(w, connection, block)
        sent = w.share[w.piece_of[g, block]] * w.per_mhz[k, block] * mw_per_prb
        for n in range(1, connection.links):
            link = w.links[index, n]
            gain = faded(w, link, step)
            if w.carriers[k].beamed:
                gain = gain * through_beams(w, link, 1, block)
            w.heard[link.cell, block] = w.heard[link.cell, block] + gain * sent
    mean_sent = grant.prbs * mw_per_prb / w.carriers[k].width_mhz
    for c in range(0, len(w.far_heard), WIDTH):
        far = sixteen(w.far_gain, (index, c)) * mean_sent
        put_sixteen(w.far_heard, c, sixteen(w.far_heard, c) + far)
