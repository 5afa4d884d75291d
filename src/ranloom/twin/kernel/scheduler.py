"""Grants the PRBs of a tick's slots: first as planned, then under the slices' quotas."""

import math

from ranloom.twin.kernel.adaptation import set_boost
from ranloom.twin.kernel.air import boosted_prbs
from ranloom.twin.kernel.allocation import ANY_SLICE, fill, serve_retries
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.granting import allowance, give, open_grant, worth
from ranloom.twin.kernel.lanes import WIDTH, counted, spread, total
from ranloom.twin.kernel.plain import fill_plain_slots
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

GOLDEN_RATIO = 0.6180339887498949


@compiled
def schedule(w: World) -> None:
    """Make the grants of every open slot."""
    keep_apart()
    w.clock.grants = w.clock.pieces = w.clock.repeats = 0
    plain = False
    for n in range(w.clock.slots):
        slot = w.slots[n]
        retries = slot.first_retry < slot.end_retry
        if slot.plain:
            plain = True
            if retries:
                serve_retries(w, slot, ANY_SLICE, int(w.parts[slot.part].prbs))
        elif retries or slot.first_candidate < slot.end_candidate:
            _schedule_slot(w, slot)
    if plain:
        fill_plain_slots(w)


@compiled
def _schedule_slot(w: World, slot: Row) -> None:
    keep_apart()
    index, part = slot.part, w.parts[slot.part]
    budget, planned = int(part.prbs), part.next_plan < part.end_plan
    slot.first_grant = w.clock.grants
    if part.uplink:
        for m in range(part.first_member, part.end_member):
            w.granted_mhz[w.legs[w.members[m]].connection] = 0.0
    if part.has_quota:
        _open_quotas(w, slot)
    if planned:
        budget = _follow_plan(w, slot)
    # First each slice up to its minimum, then all together on what is not dedicated.
    for s in range(0 if part.has_quota else len(w.slices), len(w.slices) + 1):
        first, end = int(slot.first_candidate), int(slot.end_candidate)
        only, allowed = ANY_SLICE, budget
        if s < len(w.slices):
            quota = w.quotas[index, s]
            first, end, only = quota.first_candidate, quota.end_candidate, s
            allowed = min(quota.owed, budget)
        elif part.has_quota:
            for other in range(len(w.slices)):
                allowed -= max(w.quotas[index, other].reserved, 0)
        if allowed > 0:
            budget -= allowed - fill(w, slot, first, end, only, allowed)
    slot.end_grant, slot.boosted = w.clock.grants, planned and not part.uplink
    if slot.boosted:
        _keep_to_power(w, slot)


@compiled
def _open_quotas(w: World, slot: Row) -> None:
    """Turn shares into this slot's PRBs. Rounding varies by slot, so that it evens out."""
    keep_apart()
    part, n = w.parts[slot.part], int(slot.first_candidate)
    rounding = part.slot * GOLDEN_RATIO % 1
    before = 0.0
    for s in range(len(w.slices)):
        quota = w.quotas[slot.part, s]
        # Rounding running totals keeps the minimums from adding up to more than the part.
        start = before * part.prbs + rounding
        quota.owed = math.floor(start + quota.least * part.prbs) - math.floor(start)
        quota.reserved = math.floor(start + quota.dedicated * part.prbs) - math.floor(start)
        quota.room = math.floor(start + quota.most * part.prbs) - math.floor(start)
        before += quota.least
        quota.first_candidate = n
        while n < slot.end_candidate and w.legs[w.candidates[n].leg].slice == s:
            n += 1
        quota.end_candidate = n


@compiled
def _follow_plan(w: World, slot: Row) -> int:
    """Make the explicit grants of this slot, to legs with data. Return the PRBs left."""
    keep_apart()
    part = w.parts[slot.part]
    budget, has_quota = int(part.prbs), part.has_quota
    part.has_quota = False  # explicit grants count towards quotas, but are not held to them
    while part.next_plan < part.end_plan and w.plan[part.next_plan].tick <= w.clock.tick:
        plan = w.plan[part.next_plan]
        part.next_plan += 1
        retry = _candidate_of(w, w.retrying, slot.first_retry, slot.end_retry, plan.flow)
        fresh = _candidate_of(w, w.candidates, slot.first_candidate, slot.end_candidate, plan.flow)
        if plan.tick < w.clock.tick or max(retry, fresh) < 0:
            continue
        candidate = w.retrying[retry] if retry >= 0 else w.candidates[fresh]
        spare = min(part.prbs - plan.first_prb, budget)
        prbs = allowance(w, part, w.legs[candidate.leg], min(plan.prbs, spare))
        if prbs > 0:
            candidate.weight = 0.0
            _grant_range(w, slot.part, open_grant(w, candidate, retry >= 0), plan, prbs)
            budget -= prbs
    part.has_quota = has_quota
    return budget


@inlined
def _candidate_of(w: World, candidates: Row, first: int, end: int, flow: int) -> int:
    for n in range(first, end):
        if w.legs[candidates[n].leg].flow == flow:
            return int(n)
    return -1


@inlined
def _grant_range(w: World, index: int, g: int, plan: Row, prbs: int) -> None:
    part, grant = w.parts[index], w.grants[g]
    first, size = part.first_prb + plan.first_prb, part.prbs_per_subband
    if not part.uplink:
        set_boost(grant, (grant.boost * grant.prbs + plan.boost * prbs) / (grant.prbs + prbs))
    for block in range(part.blocks):
        starts = counted(block * WIDTH) * size
        inside = max(min(starts + size, first + prbs) - max(starts, first), 0.0)
        if inside > 0:
            give(w, index, g, block, inside, worth(w, w.legs[grant.leg].channel, block, inside))


@compiled
def _keep_to_power(w: World, slot: Row) -> None:
    """Scale a slot's grants down together if they ask for more than the part's power."""
    keep_apart()
    part = w.parts[slot.part]
    asked, usual = spread(0.0), spread(0.0)
    for block in range(part.blocks):
        asked = asked + boosted_prbs(w, slot, block) * w.power[part.cell, block]
        usual = usual + w.room[slot.part, block] * w.power[part.cell, block]
    if total(asked) > total(usual):
        for g in range(slot.first_grant, slot.end_grant):
            set_boost(w.grants[g], w.grants[g].boost * (total(usual) / total(asked)))
