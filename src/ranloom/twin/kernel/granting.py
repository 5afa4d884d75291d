"""A grant as it is put together: opening it, what it may have, and adding PRBs to it."""

from ranloom.twin.kernel.access import put_sixteen, sixteen
from ranloom.twin.kernel.compiling import inlined
from ranloom.twin.kernel.lanes import WIDTH, Lanes, two_totals, where
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World


@inlined
def open_grant(w: World, candidate: Row, retry: bool) -> int:
    """Return a candidate's grant in this tick, starting it if need be."""
    if candidate.grant >= 0:
        return int(candidate.grant)
    g = candidate.grant = w.clock.grants
    w.clock.grants = g + 1
    grant, leg = w.grants[g], w.legs[candidate.leg]
    if retry:
        w.grants[g] = w.retries[candidate.leg, leg.first_retry]
        w.repeats[w.clock.repeats] = g
        w.clock.repeats += 1
    else:
        grant.leg, grant.gain = candidate.leg, w.channels[leg.channel].gain
        grant.rank, grant.attempt = w.channels[leg.channel].rank, 0
    grant.prbs, grant.blocks, grant.rate_sum = 0, 0, 0.0
    grant.boost, grant.boost_levels = 1.0, 0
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
def worth(w: World, channel: int, block: int, prbs: Lanes) -> tuple[int, float]:
    """Return the number of these PRBs, and their summed rate on a channel."""
    count, rate_sum = two_totals(prbs, prbs * w.rate[channel, block])
    return int(count), rate_sum


@inlined
def add_up(grant: Row, sums: tuple[int, float]) -> None:
    """Add the `worth` of some PRBs to a grant."""
    grant.prbs += sums[0]
    grant.rate_sum += sums[1]


@inlined
def give(w: World, index: int, g: int, block: int, prbs: Lanes, sums: tuple[int, float]) -> None:
    """Add a part's PRBs, by subband, to a grant. `sums` is their `worth`."""
    part, grant = w.parts[index], w.grants[g]
    leg = w.legs[grant.leg]
    if grant.blocks >> block & 1:
        n = w.piece_of[g, block]
        w.share[n] = w.share[n] + prbs
    else:
        n = w.piece_of[g, block] = w.clock.pieces
        w.clock.pieces += 1
        piece = w.pieces[n]
        piece.owner, piece.connection, piece.block, piece.kind = g, leg.connection, block, part.kind
        w.share[n] = prbs
        grant.blocks |= 1 << block
    w.pieces[n].subbands = w.share[n] > 0
    w.free[index, block] = w.free[index, block] - prbs
    add_up(grant, sums)
    if part.special:
        _note_use(w, part, leg, block, prbs, sums[0])


@inlined
def _note_use(w: World, part: Row, leg: Row, block: int, prbs: Lanes, count: int) -> None:
    """The bookkeeping that only quotas, the uplink and beams need."""
    quota = w.quotas[leg.part, leg.slice]
    quota.room -= count
    quota.owed -= count
    quota.reserved -= count
    if part.uplink:
        w.granted_mhz[leg.connection] += count * part.prb_mhz
    place = 2 * part.cell + part.uplink, block * WIDTH
    beams = where(prbs > 0, w.connections[leg.connection].beam, sixteen(w.beams, place))
    put_sixteen(w.beams, place, beams)
