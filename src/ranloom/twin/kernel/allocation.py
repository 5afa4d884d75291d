"""Shares out a part's free PRBs: each subband to the candidate with the best weighted rate."""

from typing import Any

import numpy as np

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.adaptation import suffices
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart, keep_aside
from ranloom.twin.kernel.granting import allowance, give, open_grant, worth
from ranloom.twin.kernel.lanes import (
    Lanes,
    ahead,
    highest,
    lane,
    lowest_bit,
    spread,
    where,
)
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.sinr import fetch_fading
from ranloom.twin.kernel.world import World

ANY_SLICE = -1


@inlined
def _best(w: World, channel: int, block: int, offer: Lanes, most: int) -> Lanes:
    """Return the `most` PRBs of an offer that are best on a channel."""
    better = ahead(w.rate[channel, block], offer)
    return min(max(most - better, 0.0), offer)


@compiled
def _enough(w: World, grant: Row, block: int, offer: Lanes) -> tuple[Lanes, tuple[int, Any]]:
    """Return no more of an offer's best subbands than carry the backlog, and their `worth`."""
    keep_aside()
    rates = w.rate[w.legs[grant.leg].channel, block]
    left, taken, count, rate_sum = offer > 0, spread(0.0), 0, 0.0
    while left:
        ranked = where(left, rates, -1.0)
        n = lowest_bit(ranked == highest(ranked))
        left &= ~(1 << n)
        prbs, rate = int(lane(offer, n)), lane(rates, n)
        held, held_sum = grant.prbs + count, grant.rate_sum + rate_sum
        if suffices(w, grant, held + prbs, held_sum + prbs * rate):
            prbs, left = _fewest(w, grant, held, held_sum, rate, prbs), 0
        taken = where(1 << n, prbs, taken)
        count += prbs
        rate_sum += prbs * rate
    return taken, (count, np.float32(rate_sum))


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


@compiled
def serve_retries(w: World, slot: Row, only: int, budget: int) -> int:
    """Give due retransmissions their first size again, ahead of new data. Return the PRBs left."""
    keep_apart()
    index, part = slot.part, w.parts[slot.part]
    for n in range(slot.first_retry, slot.end_retry):
        candidate = w.retrying[n]
        leg = w.legs[candidate.leg]
        if only != ANY_SLICE and leg.slice != only:
            continue
        held = w.grants[candidate.grant].prbs if candidate.grant >= 0 else 0
        lacking = w.retries[candidate.leg, leg.first_retry].first_prbs - held
        wanted = min(allowance(w, part, leg, budget), lacking)
        block = first_block(w, part)
        while wanted > 0:
            offer = w.free[index, block]
            if offer > 0:
                g = open_grant(w, candidate, True)
                offer = _best(w, leg.channel, block, offer, wanted)
                sums = worth(w, leg.channel, block, offer)
                give(w, index, g, block, offer, sums)
                wanted -= sums[0]
                budget -= sums[0]
            block = block + 1 if block + 1 < part.blocks else 0
    return budget


@inlined
def first_block(w: World, part: Row) -> int:
    """Cells start at different ends of a wide band, so that light loads seldom collide."""
    return int(part.cell % part.blocks) if part.blocks > 1 else 0


@inlined
def find_winners(w: World, first: int, end: int, block: int, free: Lanes) -> Lanes:
    """Return each free subband's best candidate, counted from `first`; -1 where there is none."""
    best, winners, number = spread(0.0), spread(-1.0), spread(0.0)
    for n in range(first, end):
        candidate = w.candidates[n]
        metric = w.rate[candidate.rate_row, block] * candidate.weight
        winners = where(metric > best, number, winners)
        best, number = max(metric, best), number + 1
    return where(free > 0, winners, -1.0)


@inlined
def _claim(w: World, first: int, end: int, block: int, free: Lanes) -> int:
    """List the candidates that are the best in some free subband. Return how many there are."""
    winners, number, count = find_winners(w, first, end, block, free), spread(0.0), 0
    for n in range(first, end):
        won = winners == number
        w.claims[count].candidate, w.claims[count].subbands = n, won
        count, number = count + (won != 0), number + 1
    return count


@inlined
def _serve(w: World, index: int, n: int, block: int, offer: Lanes, budget: int) -> int:
    """Give a candidate what it can use of the subbands that it won. Return how many PRBs."""
    part, candidate = w.parts[index], w.candidates[n]
    leg = w.legs[candidate.leg]
    most = allowance(w, part, leg, budget) if part.special else budget
    if most <= 0:
        candidate.weight *= budget <= 0
        return 0
    fetch_fading(w, leg.connection, block, 0)
    g, sums = open_grant(w, candidate, False), worth(w, leg.channel, block, offer)
    grant, sized = w.grants[g], leg.backlog_bytes != r.ENDLESS_BYTES
    if sums[0] > most:
        offer = _best(w, leg.channel, block, offer, most)
        sums = worth(w, leg.channel, block, offer)
    if sized and suffices(w, grant, grant.prbs + sums[0], grant.rate_sum + sums[1]):
        offer, sums = _enough(w, grant, block, offer)
        candidate.weight = 0.0
    give(w, index, g, block, offer, sums)
    return sums[0]


@compiled
def _serve_claims(w: World, index: int, claims: int, block: int, budget: int) -> int:
    """Serve each winner in turn. Return the PRBs left."""
    keep_apart()
    part, free = w.parts[index], w.free[index, block]
    # A quota's budget favours whoever comes first, so that changes from slot to slot.
    n = part.slot % claims if part.has_quota else 0
    for _ in range(claims):
        claim = w.claims[n]
        offer = where(claim.subbands, free, 0.0)
        budget -= _serve(w, index, claim.candidate, block, offer, budget)
        n = n + 1 if n + 1 < claims else 0
    return budget


@compiled
def fill(w: World, slot: Row, first: int, end: int, only: int, budget: int) -> int:
    """Grant up to `budget` free PRBs to retries and these candidates. Return how many are left."""
    keep_apart()
    index, part = slot.part, w.parts[slot.part]
    if slot.first_retry < slot.end_retry:
        budget = serve_retries(w, slot, only, budget)
    block = first_block(w, part)
    for _ in range(part.blocks if first < end else 0):
        # What a winner leaves, once it has enough, goes to the others in the next round.
        while budget > 0 and w.free[index, block] > 0:
            claims = _claim(w, first, end, block, w.free[index, block])
            if not claims:
                break
            budget = _serve_claims(w, index, claims, block, budget)
        block = block + 1 if block + 1 < part.blocks else 0
    return budget
