"""Link adaptation: from reported rates to an MCS, and from there to a filled transport block."""

import math

import numpy as np

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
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
def _levels(db: np.float32) -> int:
    """Round to levels. The offset keeps the number positive, so that cutting it off rounds down."""
    return int(db * _PER_DB + np.float32(2 * LEVELS + 0.5)) - 2 * LEVELS


@inlined
def _mcs_at(w: World, part: Row, level: int) -> int:
    return int(w.mcs_of_level[part.mcs_table, min(max(level, 0), LEVELS - 1)])


@inlined
def _expected_level(w: World, grant: Row, prbs: int, rate_sum: float) -> int:
    """Return the SINR expected of a grant of this size and summed rate, less the outer loop's."""
    level = w.level_of_rate[int(np.float32(rate_sum) * _PER_BIT / np.float32(prbs))]
    level -= _levels(w.legs[grant.leg].olla_db)
    if grant.boost != 1:
        level += _levels(np.float32(10 * math.log10(grant.boost)))
    return int(level)


@inlined
def _block_row(w: World, grant: Row, prbs: int) -> int:
    part = w.parts[grant.part]
    return int(part.form + (grant.rank - 1) * part.layer_rows + prbs)


@inlined
def _choose_mcs(w: World, grant: Row, row: int, level: int) -> int:
    """Return the highest MCS whose threshold is far enough under a level for the BLER target.

    Short blocks have flatter curves, and so need more of a margin.
    """
    part, margin = w.parts[grant.part], w.slices[w.legs[grant.leg].slice].margin
    return _mcs_at(
        w, part, level - _levels(margin * w.blocks[row, _mcs_at(w, part, level)].spread_db)
    )


@inlined
def suffices(w: World, grant: Row, prbs: int, rate_sum: float) -> bool:
    """Say whether a grant of this size would carry all that its leg has waiting."""
    row = _block_row(w, grant, prbs)
    mcs = _choose_mcs(w, grant, row, _expected_level(w, grant, prbs, rate_sum))
    return bool(w.blocks[row, mcs].bits >= 8 * w.legs[grant.leg].backlog_bytes)


@compiled
def load_blocks(w: World) -> None:
    """Give each new grant its MCS and its bytes, and charge every grant to its leg."""
    keep_apart()
    for g in range(w.clock.grants):
        grant = w.grants[g]
        grant.level = _expected_level(w, grant, grant.prbs, grant.rate_sum)
    for g in range(w.clock.grants):
        grant = w.grants[g]
        row = _block_row(w, grant, grant.prbs)
        mcs = _choose_mcs(w, grant, row, grant.level)
        # A retransmission keeps its own. Choosing anyway is cheaper than a mispredicted branch.
        keep = -np.int64(grant.attempt > 0)
        grant.block_row, grant.mcs = (
            row & ~keep | grant.block_row & keep,
            mcs & ~keep | grant.mcs & keep,
        )
    repeats = 0
    for g in range(w.clock.grants):
        grant = w.grants[g]
        index, part, block = grant.leg, w.parts[grant.part], w.blocks[grant.block_row, grant.mcs]
        leg, prbs = w.legs[index], np.float32(grant.prbs)
        # Charged only for what it decodes, a UE near outage would take over its cell.
        leg.served += grant.rate_sum * np.float32(grant.rank) * part.memory
        leg.served_tick = w.clock.tick
        w.counts[index, r.PRB_TICKS] += grant.prbs * part.prb_ticks
        w.eesm_exponent[g], w.grant_prbs[g] = grant.boost * grant.gain * block.per_beta, prbs
        w.threshold_db[g], w.spread_db[g], w.sums[g] = block.threshold_db, block.spread_db, 0.0
        w.eesm_scale[g], w.grant_sinr[g] = block.beta, 0.0
        # Retransmissions are only listed here: a branch on them would often be mispredicted.
        fresh = grant.attempt == 0
        w.repeats[repeats] = g
        repeats += not fresh
        w.counts[index, r.BLOCKS] += fresh
        w.counts[index, r.MCS_SUM] += grant.mcs * fresh
        size_bytes = min(block.bits >> 3, leg.backlog_bytes) * fresh
        grant.size_bytes += size_bytes
        if leg.backlog_bytes == r.ENDLESS_BYTES:
            w.counts[index, r.OFFERED_BYTES] += size_bytes
            leg.queued_bytes += size_bytes
        elif fresh:
            grant.first_byte = leg.sent_bytes
            cut_segments(w, int(index), size_bytes)
            leg.sent_bytes += size_bytes
    w.clock.repeats = repeats
    for n in range(repeats):
        g = w.repeats[n]
        # A retransmission on fewer PRBs than the first adds that much less.
        w.eesm_scale[g] *= w.grants[g].prbs / w.grants[g].first_prbs
        w.grant_sinr[g] = w.grants[g].sinr
