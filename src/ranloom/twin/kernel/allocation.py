"""Shares out a part's free PRBs: each subband to the candidate with the best weighted rate."""

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.adaptation import suffices
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.lanes import WIDTH, Lanes, highest, lane, lowest_bit, spread, total, where
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

ANY_SLICE = -1


@inlined
def open_grant(w: World, index: int, candidate: Row, retry: bool) -> int:
    """Return a candidate's grant in this tick, starting it if need be."""
    if candidate.grant >= 0:
        return int(candidate.grant)
    g = candidate.grant = w.clock.grants
    w.clock.grants = g + 1
    grant, leg = w.grants[g], w.legs[candidate.leg]
    if retry:
        w.grants[g] = w.retries[candidate.leg, leg.first_retry]
    else:
        grant.leg, grant.connection = candidate.leg, leg.connection
        grant.rank, grant.attempt = w.channels[leg.channel].rank, 0
    grant.part, grant.prbs, grant.blocks, grant.rate_sum, grant.boost = index, 0, 0, 0.0, 1.0
    for block in range(w.parts[index].blocks):
        w.share[g, block] = 0.0
    return int(g)


@inlined
def allowance(w: World, part: Row, leg: Row, budget: int) -> int:
    """Return how many more PRBs a leg may have, by its slice's quota and its UE's power."""
    if part.has_quota:
        budget = min(budget, w.quotas[leg.part, leg.slice].room)
    if part.uplink:
        spare_mhz = w.channels[leg.channel].most_mhz - w.granted_mhz[leg.connection]
        budget = min(budget, int(min(spare_mhz / part.prb_mhz + 1e-3, 1e6)))
    return budget


@inlined
def give(w: World, part: Row, g: int, block: int, prbs: Lanes, count: int) -> None:
    """Add `count` PRBs, by subband, to a grant."""
    grant = w.grants[g]
    leg = w.legs[grant.leg]
    w.share[g, block] = w.share[g, block] + prbs
    w.free[block] = w.free[block] - prbs
    grant.prbs += count
    grant.rate_sum += total(prbs * w.rate[leg.channel, block])
    grant.blocks |= 1 << block
    if part.special:
        _note_use(w, part, leg, block, prbs, count)


@inlined
def _note_use(w: World, part: Row, leg: Row, block: int, prbs: Lanes, count: int) -> None:
    """The bookkeeping that only quotas, the uplink and beams need."""
    quota = w.quotas[leg.part, leg.slice]
    quota.room -= count
    quota.owed -= count
    quota.reserved -= count
    if part.uplink:
        w.granted_mhz[leg.connection] += count * part.prb_mhz
    row = 2 * part.cell + part.uplink
    w.beams[row, block] = where(prbs > 0, w.connections[leg.connection].beam, w.beams[row, block])


@inlined
def _best_of(w: World, g: int, block: int, offer: Lanes, most: int) -> tuple[Lanes, int]:
    """Return an offer's best subbands, up to `most` PRBs or as many as a new block needs."""
    grant = w.grants[g]
    leg = w.legs[grant.leg]
    sized = grant.attempt == 0 and leg.backlog_bytes != r.ENDLESS_BYTES
    rates = w.rate[leg.channel, block]
    left, taken, count, rate_sum = offer > 0, spread(0.0), 0, float(grant.rate_sum)
    while left and count < most:
        ranked = where(left, rates, -1.0)
        n = lowest_bit(ranked == highest(ranked))
        left &= ~(1 << n)
        prbs, rate = min(int(lane(offer, n)), most - count), lane(rates, n)
        if sized and suffices(w, grant, grant.prbs + count + prbs, rate_sum + prbs * rate):
            prbs = _fewest(w, grant, grant.prbs + count, rate_sum, rate, prbs)
            left = 0
        taken = where(1 << n, prbs, taken)
        count += prbs
        rate_sum += prbs * rate
    return taken, count


@compiled
def _fewest(w: World, grant: Row, held: int, rate_sum: float, rate: float, enough: int) -> int:
    """Bisect for the fewest further PRBs of one subband that carry the backlog."""
    too_few = 0
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if suffices(w, grant, held + middle, rate_sum + middle * rate):
            enough = middle
        else:
            too_few = middle
    return enough


@inlined
def _serve_retries(w: World, index: int, retries: int, only: int, budget: int) -> int:
    """Give due retransmissions their first size again, ahead of new data. Return the PRBs left."""
    part = w.parts[index]
    for n in range(retries):
        candidate = w.retrying[n]
        leg = w.legs[candidate.leg]
        if candidate.grant >= 0 or (only != ANY_SLICE and leg.slice != only):
            continue
        wanted = min(
            allowance(w, part, leg, budget), w.retries[candidate.leg, leg.first_retry].first_prbs
        )
        block = _first_block(w, part)
        while wanted > 0:
            offer = w.free[block]
            if offer > 0:
                g = open_grant(w, index, candidate, True)
                count = int(total(offer))
                if count > wanted:
                    offer, count = _best_of(w, g, block, offer, wanted)
                give(w, part, g, block, offer, count)
                wanted -= count
                budget -= count
            block = block + 1 if block + 1 < part.blocks else 0
    return budget


@inlined
def _first_block(w: World, part: Row) -> int:
    """Cells start at different ends of a wide band, so that light loads seldom collide."""
    return int(part.cell % part.blocks) if part.blocks > 1 else 0


@inlined
def _winners(w: World, first: int, end: int, block: int) -> Lanes:
    """Return the best candidate in each subband, or -1."""
    best, winners = spread(0.0), spread(-1.0)
    for n in range(first, end):
        candidate = w.candidates[n]
        metric = w.rate[candidate.rate_row, block] * candidate.weight
        winners = where(metric > best, n, winners)
        best = max(metric, best)
    return winners


@inlined
def _serve(w: World, index: int, n: int, block: int, offer: Lanes, budget: int) -> int:
    """Give a candidate what it can use of the subbands that it won. Return how many PRBs."""
    part, candidate = w.parts[index], w.candidates[n]
    leg = w.legs[candidate.leg]
    count, most = int(total(offer)), allowance(w, part, leg, budget) if part.special else budget
    if most <= 0:
        candidate.weight = 0.0
        return 0
    g = open_grant(w, index, candidate, False)
    grant, sized = w.grants[g], leg.backlog_bytes != r.ENDLESS_BYTES
    if count > most or (sized and _would_suffice(w, grant, block, offer, count)):
        offer, count = _best_of(w, g, block, offer, most)
    give(w, part, g, block, offer, count)
    if sized and suffices(w, grant, grant.prbs, grant.rate_sum):
        candidate.weight = 0.0
    return count


@inlined
def _would_suffice(w: World, grant: Row, block: int, offer: Lanes, count: int) -> bool:
    rate_sum = grant.rate_sum + total(offer * w.rate[w.legs[grant.leg].channel, block])
    return suffices(w, grant, grant.prbs + count, rate_sum)


@inlined
def fill(w: World, index: int, first: int, end: int, retries: int, only: int, budget: int) -> int:
    """Grant up to `budget` free PRBs to retries and these candidates. Return how many are left."""
    part = w.parts[index]
    if retries:
        budget = _serve_retries(w, index, retries, only, budget)
    block, turn = _first_block(w, part), part.slot % WIDTH
    for _ in range(part.blocks):
        # What a winner leaves, once it has enough, goes to the others in the next round.
        while budget > 0 and w.free[block] > 0:
            free, winners = w.free[block], _winners(w, first, end, block)
            left = (free > 0) & (winners > -1)
            if not left:
                break
            while left and budget > 0:
                # The subband to start from moves on each slot, as a tight budget favours it.
                n = int(lane(winners, (turn + lowest_bit((left | left << WIDTH) >> turn)) % WIDTH))
                won = (winners == n) & left
                left ^= won
                budget -= _serve(w, index, n, block, where(won, free, 0.0), budget)
        block = block + 1 if block + 1 < part.blocks else 0
    return budget
