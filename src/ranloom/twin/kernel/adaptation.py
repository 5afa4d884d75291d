"""Link adaptation: from reported rates to an MCS, and from there to a filled transport block."""

import math

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.compiling import inlined
from ranloom.twin.kernel.queues import cut_segments
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

# The resolution of the tables `db_of_rate` and `mcs_of_db`.
RATE_STEPS_PER_BIT = 128
DB_STEPS = 8
LOWEST_DB, HIGHEST_DB = -20.0, 50.0


@inlined
def _mcs_at(w: World, table: int, sinr_db: float) -> int:
    return int(
        w.mcs_of_db[table, int((min(max(sinr_db, LOWEST_DB), HIGHEST_DB) - LOWEST_DB) * DB_STEPS)]
    )


@inlined
def choose_block(w: World, grant: Row, prbs: int, rate_sum: float) -> tuple[int, int]:
    """Return the block table's row and the MCS for a grant of this size and summed rate.

    The MCS is the highest whose threshold lies far enough under the expected SINR for the slice's
    BLER target. Short blocks have flatter curves, and so need more of a margin.
    """
    leg, part = w.legs[grant.leg], w.parts[grant.part]
    row = part.form + (grant.rank - 1) * part.layer_rows + prbs
    sinr_db = w.db_of_rate[int(rate_sum * RATE_STEPS_PER_BIT / prbs)] - leg.olla_db
    if grant.boost != 1:
        sinr_db += 10 * math.log10(grant.boost)
    spread_db = w.blocks[row, _mcs_at(w, part.mcs_table, sinr_db)].spread_db
    return row, _mcs_at(w, part.mcs_table, sinr_db - w.slices[leg.slice].margin * spread_db)


@inlined
def suffices(w: World, grant: Row, prbs: int, rate_sum: float) -> bool:
    """Say whether a grant of this size would carry all that its leg has waiting."""
    row, mcs = choose_block(w, grant, prbs, rate_sum)
    return bool(w.blocks[row, mcs].bits >= 8 * w.legs[grant.leg].backlog_bytes)


@inlined
def load_blocks(w: World) -> None:
    """Charge each grant to its leg, and give each new one its MCS and its bytes."""
    for g in range(w.clock.grants):
        grant = w.grants[g]
        index, part = grant.leg, w.parts[grant.part]
        leg = w.legs[index]
        # Charged only for what it decodes, a UE near outage would take over its cell.
        leg.served += grant.rate_sum * grant.rank * part.memory
        leg.served_tick = w.clock.tick
        w.counts[index, r.PRB_S] += grant.prbs * part.prb_s
        if grant.attempt:
            continue
        row, mcs = choose_block(w, grant, grant.prbs, grant.rate_sum)
        size_bytes = min(w.blocks[row, mcs].bits >> 3, leg.backlog_bytes)
        grant.block_row, grant.mcs, grant.first_prbs = row, mcs, grant.prbs
        grant.size_bytes, grant.earlier_sinr = size_bytes, 0.0
        w.counts[index, r.BLOCKS] += 1
        w.counts[index, r.MCS_SUM] += mcs
        if leg.backlog_bytes == r.ENDLESS_BYTES:
            grant.first_byte = -1
            w.counts[index, r.OFFERED_BYTES] += size_bytes
            leg.queued_bytes += size_bytes
        else:
            grant.first_byte = leg.sent_bytes
            cut_segments(w, index, size_bytes)
            leg.sent_bytes += size_bytes
