"""Link adaptation: from reported rates to an MCS, and from there to a filled transport block."""

import math

import numpy as np

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import inlined
from ranloom.twin.kernel.queues import cut_segments
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

# The resolution of the tables `level_of_rate` and `mcs_of_level`. A level counts from LOWEST_DB.
RATE_STEPS_PER_BIT = 128
LEVELS_PER_DB = 16
LOWEST_DB = -20
LEVELS = 70 * LEVELS_PER_DB

_PER_DB, _PER_BIT = np.float32(LEVELS_PER_DB), np.float32(RATE_STEPS_PER_BIT)


@inlined
def _mcs_at(w: World, part: Row, level: int) -> int:
    return int(w.mcs_of_level[part.mcs_table, min(max(level, 0), LEVELS - 1)])


@inlined
def choose_block(w: World, grant: Row, prbs: int, rate_sum: float) -> tuple[int, int]:
    """Return the block table's row and the MCS for a grant of this size and summed rate.

    The MCS is the highest whose threshold lies far enough under the expected SINR for the slice's
    BLER target. Short blocks have flatter curves, and so need more of a margin.
    """
    leg, part = w.legs[grant.leg], w.parts[grant.part]
    row = part.form + (grant.rank - 1) * part.layer_rows + prbs
    level = w.level_of_rate[int(np.float32(rate_sum) * _PER_BIT / np.float32(prbs))]
    level -= int(leg.olla_db * _PER_DB)
    if grant.boost != 1:
        level += int(10 * LEVELS_PER_DB * math.log10(grant.boost))
    spread_db = w.blocks[row, _mcs_at(w, part, level)].spread_db
    return row, _mcs_at(w, part, level - int(w.slices[leg.slice].margin * _PER_DB * spread_db))


@inlined
def suffices(w: World, grant: Row, prbs: int, rate_sum: float) -> bool:
    """Say whether a grant of this size would carry all that its leg has waiting."""
    row, mcs = choose_block(w, grant, prbs, rate_sum)
    return bool(w.blocks[row, mcs].bits >= 8 * w.legs[grant.leg].backlog_bytes)


@inlined
def load_blocks(w: World) -> None:
    """Give each new grant its MCS and its bytes, and charge every grant to its leg."""
    for g in range(w.clock.grants):
        grant = w.grants[g]
        if grant.attempt == 0:
            grant.block_row, grant.mcs = choose_block(w, grant, grant.prbs, grant.rate_sum)
    for g in range(w.clock.grants):
        grant = w.grants[g]
        index, part, block = grant.leg, w.parts[grant.part], w.blocks[grant.block_row, grant.mcs]
        leg, prbs = w.legs[index], np.float32(grant.prbs)
        # Charged only for what it decodes, a UE near outage would take over its cell.
        leg.served += grant.rate_sum * np.float32(grant.rank) * part.memory
        leg.served_tick = w.clock.tick
        w.counts[index, r.PRB_S] += grant.prbs * part.prb_s
        gain = grant.boost * w.layer_gain[part.antennas * r.LAYER_STRIDE + grant.rank]
        w.eesm_exponent[g], w.grant_prbs[g] = gain * block.per_beta, prbs
        w.threshold_db[g], w.spread_db[g], w.sums[g] = block.threshold_db, block.spread_db, 0.0
        if grant.attempt:
            # A retransmission on fewer PRBs than the first adds that much less.
            w.eesm_scale[g], w.grant_sinr[g] = block.beta * prbs / grant.first_prbs, grant.sinr
        else:
            w.eesm_scale[g], w.grant_sinr[g] = block.beta, 0.0
            _fill_block(w, grant, min(block.bits >> 3, leg.backlog_bytes))


@inlined
def _fill_block(w: World, grant: Row, size_bytes: int) -> None:
    index, leg = grant.leg, w.legs[grant.leg]
    grant.size_bytes = size_bytes
    w.counts[index, r.BLOCKS] += 1
    w.counts[index, r.MCS_SUM] += grant.mcs
    if leg.backlog_bytes == r.ENDLESS_BYTES:
        grant.first_byte = -1
        w.counts[index, r.OFFERED_BYTES] += size_bytes
        leg.queued_bytes += size_bytes
    else:
        grant.first_byte = leg.sent_bytes
        cut_segments(w, int(index), size_bytes)
        leg.sent_bytes += size_bytes
