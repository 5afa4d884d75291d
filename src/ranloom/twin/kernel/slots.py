"""The slots that start in a tick, and who may send in each, with what weight."""

import numpy as np

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.access import prefetch
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.counting import now_s
from ranloom.twin.kernel.queues import tend
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World

LEAST_SERVED = np.float32(1e-3)  # bit/s/Hz × PRBs; keeps a long-idle leg's weight finite
LEAST_URGENCY = 0.02  # of a packet that has only just arrived, or a full buffer


@compiled
def open_slots(w: World) -> None:
    """List the parts whose slot starts now, each with its candidates and its retransmissions."""
    keep_apart()
    slots, candidates, retries = 0, 0, 0
    for index in range(len(w.parts)):
        part = w.parts[index]
        if part.next_tick != w.clock.tick:
            continue
        slot = w.slots[slots]
        slots += 1
        slot.part, slot.plain, slot.boosted = index, False, False
        slot.first_candidate, slot.first_retry = candidates, retries
        if _turn_over(w, index) and w.cells[part.cell].ready_tick <= w.clock.tick:
            candidates, retries = _gather(w, slot, candidates, retries)
            if w.cells[part.cell].scheduler != r.PROPORTIONAL_FAIR:
                for n in range(slot.first_candidate, candidates):
                    _reweigh(w, w.candidates[n], w.cells[part.cell].scheduler)
        slot.end_candidate, slot.end_retry = candidates, retries
    for n in range(retries):
        retry = w.retrying[n]
        retry.grant = -1
        prefetch(w.retries, (retry.leg, w.legs[retry.leg].first_retry))
    w.clock.slots = slots


@inlined
def _turn_over(w: World, index: int) -> bool:
    """Move a part on to its next slot, with all PRBs free. Return whether it may use it."""
    part = w.parts[index]
    part.next_tick += part.slot_ticks
    part.form = w.frames[part.frame + part.phase]
    part.phase = part.phase + 1 if part.phase + 1 < part.frame_slots else 0
    part.slot += part.form >= 0
    # A relay on its donor's carrier is served in every other open slot, and serves in the rest.
    if part.relayed == 1 + part.slot % 2:
        part.form = -1
    if part.form < 0:
        return False
    sheet = w.cell_sheet[part.cell]
    if part.uplink:
        sheet.ul_prb_ticks += part.prbs * part.prb_ticks
    else:
        sheet.prb_ticks += part.prbs * part.prb_ticks
    for block in range(part.blocks):
        w.free[index, block] = w.room[index, block]
    return True


@compiled
def _gather(w: World, slot: Row, candidates: int, retries: int) -> tuple[int, int]:
    """Add the legs with new data, and those with a retransmission due. Return the lists' ends."""
    keep_apart()
    part, tick, time_s = w.parts[slot.part], w.clock.tick, now_s(w)
    keep, serving, backlogs = np.float32(1) - part.memory, 2 - part.slot % 2, 0
    for m in range(part.first_member, part.end_member):
        if len(w.members) > r.CACHED_ROWS and m + 2 * r.AHEAD < len(w.members):
            prefetch(w.legs, w.members[m + 2 * r.AHEAD])
            prefetch(w.channels, w.legs[w.members[m + r.AHEAD]].channel)
        index = w.members[m]
        leg = w.legs[index]
        if leg.chore_s <= time_s:
            tend(w, int(index))
        served = leg.served = max(leg.served * keep, LEAST_SERVED)
        if not (leg.backlog_bytes or leg.retries):
            continue
        row = leg.channel
        channel = w.channels[row]
        # Written whether or not they count: a branch here would often be mispredicted.
        candidate = w.candidates[candidates]
        candidate.leg, candidate.rate_row, candidate.grant = index, row, -1
        candidate.weight = np.float32(channel.rank) / served
        w.retrying[retries].leg = index
        if channel.usable_tick <= tick and channel.relayed != serving:
            retries += leg.retry_tick <= tick
            candidates += (leg.backlog_bytes > 0) & (leg.retries < r.HARQ_PROCESSES)
            backlogs |= leg.backlog_bytes
    # Every other backlog is smaller, and so sets a lower bit.
    slot.plain = (
        backlogs == r.ENDLESS_BYTES and not part.special and part.next_plan >= part.end_plan
    )
    return candidates, retries


@inlined
def _reweigh(w: World, candidate: Row, scheduler: int) -> None:
    leg = w.legs[candidate.leg]
    if scheduler == r.ROUND_ROBIN:
        candidate.weight, candidate.rate_row = w.clock.tick - leg.served_tick + 1, len(w.channels)
    elif scheduler == r.DELAY_AWARE:
        # M-LWDF: the fair weight, times the share of its deadline that the oldest packet has used.
        head = w.lists[candidate.leg, r.WAITING].head
        waited_s = now_s(w) - w.packets[head].born_s if head >= 0 else 0.0
        candidate.weight *= LEAST_URGENCY + min(waited_s / w.slices[leg.slice].deadline_s, 1.0)
    else:
        candidate.weight = 0.0  # only explicit grants are made
