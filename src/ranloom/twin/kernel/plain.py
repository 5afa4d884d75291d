"""Slots in which no claim can be cut short, as a downlink's with full buffers and no quotas.

No claim then depends on another, so those of all cells go through each loop together.
"""

from ranloom.twin.kernel.allocation import find_winners, first_block
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.granting import add_up, open_grant, worth
from ranloom.twin.kernel.lanes import spread, where
from ranloom.twin.kernel.world import World


@inlined
def fill_plain_slots(w: World) -> None:
    """Grant each free subband of the plain slots to its best candidate."""
    first = w.clock.pieces
    _claim_pieces(w)
    _grant_pieces(w, first)


@compiled
def _claim_pieces(w: World) -> None:
    """Make a piece of each claim in a plain slot. Its owner is still the candidate."""
    keep_apart()
    count = w.clock.pieces
    for s in range(w.clock.slots):
        slot = w.slots[s]
        part, first, end = w.parts[slot.part], slot.first_candidate, slot.end_candidate
        block = first_block(w, part)
        for _ in range(part.blocks if slot.plain else 0):
            free = w.free[slot.part, block]
            winners, number = find_winners(w, first, end, block, free), spread(0.0)
            w.free[slot.part, block] = where(winners > -1, 0.0, free)
            for n in range(first, end):
                won = winners == number
                piece = w.pieces[count]
                piece.owner, piece.block = n, block
                w.share[count] = where(won, free, 0.0)
                count, number = count + (won != 0), number + 1
            block = block + 1 if block + 1 < part.blocks else 0
    w.clock.pieces = count


@compiled
def _grant_pieces(w: World, first: int) -> None:
    keep_apart()
    for n in range(first, w.clock.pieces):
        piece = w.pieces[n]
        candidate = w.candidates[piece.owner]
        piece.connection, piece.kind = w.legs[candidate.leg].connection, 0
        piece.owner = open_grant(w, candidate, False)
    # A downlink's channel has its connection's number.
    for n in range(first, w.clock.pieces):
        piece = w.pieces[n]
        add_up(w.grants[piece.owner], worth(w, piece.connection, piece.block, w.share[n]))
