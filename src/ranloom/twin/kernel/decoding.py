"""Whether each transport block is decoded, and what follows: delivery, HARQ and the outer loop."""

import math

from ranloom.twin.kernel import draws
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.counting import now_s
from ranloom.twin.kernel.lanes import exp2, lane, log2, lowest_bit, spread, total
from ranloom.twin.kernel.queues import mark_lost
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.routing import release
from ranloom.twin.kernel.sinr import downlink_sinr, uplink_sinr
from ranloom.twin.kernel.world import World

OLLA_UP_DB = 0.5
OLLA_RANGE_DB = (-5.0, 15.0)
LN_2 = math.log(2)


@inlined
def receive(w: World) -> None:
    """Find each grant's effective SINR (EESM) over the subbands that it has."""
    for g in range(w.clock.grants):
        grant = w.grants[g]
        part = w.parts[grant.part]
        beta = w.blocks[grant.block_row, grant.mcs].beta
        gain = grant.boost * w.layer_gain[part.antennas * r.LAYER_STRIDE + grant.rank]
        weighted, blocks = spread(0.0), int(grant.blocks)
        while blocks:
            block = lowest_bit(blocks)
            blocks &= blocks - 1
            if part.uplink:
                sinr = uplink_sinr(w, grant.connection, block, w.heard)
            else:
                sinr = downlink_sinr(w, grant.connection, block, part.beamed, w.sent)
            weighted = weighted + w.share[g, block] * exp2(sinr * (-gain / (beta * LN_2)))
        grant.sinr = -beta * LN_2 * lane(log2(spread(total(weighted) / grant.prbs)), 0)


@inlined
def decode(w: World) -> None:
    """Settle each grant. Chase combining adds up the SINR of a block's transmissions."""
    for g in range(w.clock.grants):
        grant = w.grants[g]
        index, block = grant.leg, w.blocks[grant.block_row, grant.mcs]
        leg = w.legs[index]
        if grant.attempt:
            grant.sinr = grant.earlier_sinr + grant.sinr * grant.prbs / grant.first_prbs
            _close_process(w, index)
        decoded = grant.sinr >= block.sure_sinr or _is_lucky(w, grant, block)
        if grant.attempt == 0:
            step_db = -w.slices[leg.slice].olla_down_db if decoded else OLLA_UP_DB
            leg.olla_db = min(max(leg.olla_db + step_db, OLLA_RANGE_DB[0]), OLLA_RANGE_DB[1])
            w.counts[index, r.BLOCK_ERRORS] += not decoded
        if not decoded and grant.attempt + 1 < w.rules.transmissions:
            _open_process(w, g)
        elif grant.first_byte < 0:
            w.counts[index, r.DELIVERED_BYTES if decoded else r.DROPPED_BYTES] += grant.size_bytes
            leg.queued_bytes -= grant.size_bytes
        elif not decoded:
            mark_lost(w, int(index), grant.first_byte, grant.first_byte + grant.size_bytes)
    # Only now is it known which of a leg's bytes are still owed.
    for g in range(w.clock.grants):
        if w.grants[g].first_byte >= 0:
            _pass_on(w, w.grants[g])


@inlined
def _is_lucky(w: World, grant: Row, block: Row) -> bool:
    """Draw against the block's error rate, Q((SINR − threshold) / spread)."""
    sinr_db = 10 * math.log10(2) * lane(log2(spread(max(grant.sinr, 1e-9))), 0)
    z = (sinr_db - block.threshold_db) / block.spread_db
    key = draws.stream(w.clock.key, draws.DECODING, int(grant.leg))
    draw = draws.uniform(key, 2 * w.clock.tick + (grant.attempt > 0))
    return bool(z > -r.SURE_SPREADS and draw > 0.5 * math.erfc(z / math.sqrt(2)))


@inlined
def _open_process(w: World, g: int) -> None:
    """Keep a failed block. A leg's blocks fall due in the order in which they failed."""
    grant = w.grants[g]
    leg = w.legs[grant.leg]
    grant.earlier_sinr = grant.sinr
    grant.attempt += 1
    grant.due_tick = w.clock.tick + w.rules.round_trip_slots * w.parts[grant.part].slot_ticks
    w.retries[grant.leg, (leg.first_retry + leg.retries) % r.HARQ_PROCESSES] = grant
    leg.retries += 1
    leg.retry_tick = min(leg.retry_tick, grant.due_tick)


@inlined
def _close_process(w: World, index: int) -> None:
    leg = w.legs[index]
    leg.first_retry = (leg.first_retry + 1) % r.HARQ_PROCESSES
    leg.retries -= 1
    leg.retry_tick = w.retries[index, leg.first_retry].due_tick if leg.retries else r.NEVER


@compiled
def _pass_on(w: World, grant: Row) -> None:
    leg = w.legs[grant.leg]
    decoded_byte = leg.sent_bytes
    for n in range(leg.retries):
        retry = w.retries[grant.leg, (leg.first_retry + n) % r.HARQ_PROCESSES]
        decoded_byte = min(decoded_byte, retry.first_byte)
    release(w, int(grant.leg), decoded_byte, now_s(w) + w.parts[grant.part].slot_s)
