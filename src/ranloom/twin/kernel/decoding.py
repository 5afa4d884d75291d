"""Whether each transport block is decoded, and what follows: delivery, HARQ and the outer loop."""

import math

import numpy as np

from ranloom.twin.kernel import draws
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.access import put_sixteen, sixteen, totals
from ranloom.twin.kernel.adaptation import OLLA_RANGE_DB, OLLA_UP_DB
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.counting import now_s
from ranloom.twin.kernel.lanes import WIDTH, exp2, log2
from ranloom.twin.kernel.queues import mark_lost
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.routing import release
from ranloom.twin.kernel.sinr import find_sinr
from ranloom.twin.kernel.world import World

# The table `error_rates` reaches this many spreads either side of a block's threshold.
SPREADS, STEPS_PER_SPREAD = 6, 64


@compiled
def receive(w: World) -> None:
    """Find each grant's effective SINR, −β ln(mean(exp(−SINR / β))), and add its earlier tries'.

    Each step is a loop of its own: the processor overlaps short loop bodies far better.
    """
    keep_apart()
    find_sinr(w, w.clock.pieces, w.sent, w.heard)
    _note_curves(w)
    for n in range(w.clock.pieces):
        g = w.pieces[n].owner
        w.sums[g] = w.sums[g] + w.share[n] * exp2(w.piece_sinr[n] * w.eesm_exponent[g])
    for g in range(0, w.clock.grants, WIDTH):
        mean = totals(w.sums, g) / sixteen(w.grant_prbs, g)
        sinr = max(sixteen(w.grant_sinr, g) + sixteen(w.eesm_scale, g) * log2(mean), 1e-9)
        put_sixteen(w.grant_sinr, g, sinr)
        margin = (10 * math.log10(2) * log2(sinr) - sixteen(w.threshold_db, g)) / sixteen(
            w.spread_db, g
        )
        put_sixteen(
            w.error_step, g, min(max(margin + SPREADS, 0.0), 2 * SPREADS) * STEPS_PER_SPREAD
        )


@compiled
def _note_curves(w: World) -> None:
    """Lay out, in columns, what receiving needs to know of each grant."""
    keep_apart()
    for g in range(w.clock.grants):
        grant = w.grants[g]
        curve = w.curves[grant.block_row, grant.mcs]
        w.eesm_exponent[g], w.eesm_scale[g] = grant.boost * grant.gain * curve.per_beta, curve.beta
        w.threshold_db[g], w.spread_db[g] = curve.threshold_db, curve.spread_db
        w.sums[g], w.grant_sinr[g], w.draw_counters[g] = 0.0, 0.0, 2 * grant.leg
    for n in range(w.clock.repeats):
        g = w.repeats[n]
        # A retransmission on fewer PRBs than the first adds that much less.
        w.eesm_scale[g] *= w.grants[g].prbs / w.grants[g].first_prbs
        w.grant_sinr[g] = w.grants[g].sinr
        w.draw_counters[g] += 1


@compiled
def decode(w: World) -> None:
    """Settle each grant by a draw against its error rate."""
    keep_apart()
    _draw(w, draws.stream(w.clock.key, draws.DECODING, w.clock.tick), w.clock.grants)
    failures = 0
    for g in range(w.clock.grants):
        w.failures[failures] = g
        failures += w.draws[g] < w.error_rates[w.error_step[g]]
    for n in range(w.clock.repeats):
        grant = w.grants[w.repeats[n]]
        _close_process(w, grant.leg)
        _book_bytes(w, grant, 1)
    for n in range(failures):
        _fail(w, w.failures[n])
    # Only now is it known which of a leg's bytes are still owed.
    for g in range(w.clock.grants):
        if w.grants[g].first_byte >= 0:
            _pass_on(w, w.grants[g])


@compiled
def _draw(w: World, key: int, count: int) -> None:
    """Draw 31 bits for each grant. This loop touches no rows, so LLVM vectorises it."""
    keep_apart()
    for g in range(count):
        w.draws[g] = draws.bits(key, w.draw_counters[g]) >> 32


@inlined
def _book_bytes(w: World, grant: Row, sign: int) -> None:
    """Count a full buffer's block as delivered, or take that back. Packets count as they leave."""
    if grant.first_byte < 0:
        w.counts[grant.leg, r.DELIVERED_BYTES] += sign * grant.size_bytes
        w.legs[grant.leg].queued_bytes -= sign * grant.size_bytes


@inlined
def _fail(w: World, g: int) -> None:
    grant = w.grants[g]
    index, leg = grant.leg, w.legs[grant.leg]
    _book_bytes(w, grant, -1)
    if grant.attempt == 0:
        leg.olla_db = min(w.olla_db[g] + np.float32(OLLA_UP_DB), OLLA_RANGE_DB[1])
        w.counts[index, r.BLOCK_ERRORS] += 1
    if grant.attempt + 1 < w.rules.transmissions:
        _open_process(w, g)
    elif grant.first_byte < 0:
        w.counts[index, r.DROPPED_BYTES] += grant.size_bytes
        leg.queued_bytes -= grant.size_bytes
    else:
        mark_lost(w, int(index), grant.first_byte, grant.first_byte + grant.size_bytes)


@inlined
def _open_process(w: World, g: int) -> None:
    """Keep a failed block. A leg's blocks fall due in the order in which they failed."""
    grant = w.grants[g]
    leg = w.legs[grant.leg]
    process = (leg.first_retry + leg.retries) % r.HARQ_PROCESSES
    w.retries[grant.leg, process] = grant
    retry = w.retries[grant.leg, process]
    retry.sinr, retry.attempt = w.grant_sinr[g], grant.attempt + 1
    retry.first_prbs = grant.first_prbs if grant.attempt else grant.prbs
    retry.due_tick = w.clock.tick + w.rules.round_trip_slots * w.parts[leg.part].slot_ticks
    leg.retries += 1
    leg.retry_tick = min(leg.retry_tick, retry.due_tick)


@inlined
def _close_process(w: World, index: int) -> None:
    leg = w.legs[index]
    leg.retries -= 1
    # An empty ring starts over, so that the same few rows stay in the processor's cache. Each
    # leg's starts elsewhere, or they would all compete for one set of it.
    leg.first_retry = (leg.first_retry + 1 if leg.retries else index) % r.HARQ_PROCESSES
    leg.retry_tick = w.retries[index, leg.first_retry].due_tick if leg.retries else r.NEVER


@compiled
def _pass_on(w: World, grant: Row) -> None:
    keep_apart()
    leg = w.legs[grant.leg]
    decoded_byte = leg.sent_bytes
    for n in range(leg.retries):
        retry = w.retries[grant.leg, (leg.first_retry + n) % r.HARQ_PROCESSES]
        if retry.first_byte >= 0:
            decoded_byte = min(decoded_byte, retry.first_byte)
    release(w, int(grant.leg), decoded_byte, now_s(w) + w.parts[leg.part].slot_s)
