"""Link adaptation: from reported rates to an MCS, and from there to a filled transport block.

Nine blocks in ten are decoded at their first try. So each is booked here as if it will be, while
its leg is at hand, and `decoding` corrects the books for those that fail.
"""

import math
from typing import Any

import numpy as np

from ranloom.radio.scalar import scalar
from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.queues import cut_segments
from ranloom.twin.kernel.records import LEVELS, LEVELS_PER_DB, RATE_STEPS_PER_BIT, Row
from ranloom.twin.kernel.world import World

OLLA_UP_DB = 0.5
OLLA_RANGE_DB = (np.float32(-5), np.float32(15))

_PER_DB, _PER_BIT = np.float32(LEVELS_PER_DB), np.float32(RATE_STEPS_PER_BIT)


@scalar
def levels_of(db: Any) -> Any:
    """Round to levels. The offset keeps the number positive, so that cutting it off rounds down."""
    return np.int32(db * _PER_DB + np.float32(2 * LEVELS + 0.5)) - 2 * LEVELS


@inlined
def _rate_step(prbs: float, rate_sum: float) -> int:
    return int(np.int32(np.float32(rate_sum) * _PER_BIT / np.float32(prbs)))


@inlined
def _mcs_at(w: World, part: Row, level: int) -> int:
    return int(w.mcs_of_level[part.mcs_table, min(max(level, 0), LEVELS - 1)])


@inlined
def _choose_block(
    w: World, grant: Row, prbs: int, rate_step: int, olla_levels: int
) -> tuple[int, int, int]:
    """Return the row, the MCS and the bits of a block on these PRBs, of this mean rate."""
    leg = w.legs[grant.leg]
    part = w.parts[leg.part]
    row = part.form + (grant.rank - 1) * part.layer_rows + prbs
    size_row = w.slices[leg.slice].first_size + row
    level = w.level_of_rate[rate_step] + grant.boost_levels - olla_levels
    mcs = _mcs_at(w, part, level - w.sizes[size_row, _mcs_at(w, part, level)].margin)
    return row, mcs, w.sizes[size_row, mcs].bits


@inlined
def set_boost(grant: Row, boost: float) -> None:
    """Give a grant this many times its cell's usual power."""
    grant.boost = boost
    grant.boost_levels = levels_of(np.float32(10 * math.log10(grant.boost)))


@inlined
def suffices(w: World, grant: Row, prbs: int, rate_sum: float) -> bool:
    """Say whether a grant of this size would carry all that its leg has waiting."""
    leg = w.legs[grant.leg]
    bits = _choose_block(w, grant, prbs, _rate_step(prbs, rate_sum), levels_of(leg.olla_db))[2]
    return bool(bits >= 8 * leg.backlog_bytes)


@inlined
def load_blocks(w: World) -> None:
    """Give each new grant its MCS and its bytes, and charge every grant to its leg."""
    _charge(w)
    _round(w, w.clock.grants)
    if _fill_blocks(w):
        for g in range(w.clock.grants):
            grant = w.grants[g]
            if grant.attempt == 0 and grant.first_byte >= 0:
                cut_segments(w, int(grant.leg), int(grant.size_bytes))


@compiled
def _charge(w: World) -> None:
    """Charge each grant to its leg, and step the outer loop down."""
    keep_apart()
    for g in range(w.clock.grants):
        grant = w.grants[g]
        leg = w.legs[grant.leg]
        part = w.parts[leg.part]
        # Charged only for what it decodes, a UE near outage would take over its cell.
        leg.served += grant.rate_sum * np.float32(grant.rank) * part.memory
        leg.served_tick = w.clock.tick
        w.grant_prbs[g], w.rate_sums[g], w.olla_db[g] = grant.prbs, grant.rate_sum, leg.olla_db
        w.counts[grant.leg, r.PRB_TICKS] += grant.prbs * part.prb_ticks
        if grant.attempt == 0:
            leg.olla_db = max(leg.olla_db - w.slices[leg.slice].olla_down_db, OLLA_RANGE_DB[0])


@compiled
def _round(w: World, count: int) -> None:
    """Leave only whole numbers to choosing an MCS. This touches no rows, so LLVM vectorises it."""
    keep_apart()
    for g in range(count):
        w.rate_steps[g] = _rate_step(w.grant_prbs[g], w.rate_sums[g])
        w.olla_levels[g] = levels_of(w.olla_db[g])


@compiled
def _fill_blocks(w: World) -> bool:
    """Size each new block. Return whether some take packets, rather than a full buffer's bytes."""
    keep_apart()
    packets = False
    for g in range(w.clock.grants):
        grant = w.grants[g]
        if grant.attempt:
            continue
        index, leg = grant.leg, w.legs[grant.leg]
        row, mcs, bits = _choose_block(w, grant, grant.prbs, w.rate_steps[g], w.olla_levels[g])
        grant.block_row, grant.mcs = row, mcs
        w.counts[index, r.BLOCKS] += 1
        w.counts[index, r.MCS_SUM] += mcs
        if leg.backlog_bytes == r.ENDLESS_BYTES:
            grant.first_byte, grant.size_bytes = -1, bits >> 3
            w.counts[index, r.OFFERED_BYTES] += bits >> 3
            w.counts[index, r.DELIVERED_BYTES] += bits >> 3
        else:
            grant.first_byte, grant.size_bytes = leg.sent_bytes, min(bits >> 3, leg.backlog_bytes)
            packets = True
    return packets
