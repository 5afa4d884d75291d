"""Signal and interference in each subband, from the PRBs that neighbours really use."""

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.access import flat, gather, prefetch, sixteen
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.lanes import WIDTH, Lanes, spread, total
from ranloom.twin.kernel.records import LINK_GROUP, Row
from ranloom.twin.kernel.world import World


@inlined
def fading_step(w: World, connection: Row, block: int, ticks_ahead: int = 0) -> int:
    """Return how far the UE has come along the fading banks, as an offset to a block of them."""
    step = (w.clock.tick + ticks_ahead) * connection.pace >> r.PACE_BITS
    return int((step & r.FADING_STEPS - 1) * w.rules.row_floats + block * WIDTH)


@inlined
def faded(w: World, link: Row, step: int) -> Lanes:
    """Return a link's gain at a `fading_step`."""
    return link.gain * flat(w.fading, step, link.fading)


@inlined
def fetch_fading(w: World, index: int, block: int, ticks_ahead: int) -> None:
    """Ask early for the fading that a connection will come to. The banks outgrow the cache."""
    step = fading_step(w, w.connections[index], block, ticks_ahead)
    for n in range(w.connections[index].links):
        prefetch(w.fading, w.links[index, n].fading + step)


@inlined
def through_beams(w: World, link: Row, uplink: int, block: int) -> Lanes:
    """Return the gain of the link's cell towards this UE, in the beams that serve its own."""
    row = 2 * link.spectrum + uplink * w.rules.row_floats
    return gather(w.codebooks, link.direction, w.beams, row + block * WIDTH)


@inlined
def _add_group(w: World, piece: Row, n: int, beamed: bool, sent: Row, unwanted: Lanes) -> Lanes:
    """Add the interference over three of a connection's links. Unused ones have no gain."""
    a, sent_a = _interferer(w, piece, n, beamed, sent)
    b, sent_b = _interferer(w, piece, n + 1, beamed, sent)
    c, sent_c = _interferer(w, piece, n + 2, beamed, sent)
    return a * sent_a + b * sent_b + (c * sent_c + unwanted)


@inlined
def _interferer(w: World, piece: Row, n: int, beamed: bool, sent: Row) -> tuple[Lanes, Lanes]:
    """Return the gain of one of a piece's links, and what its cell sends."""
    link, block = w.links[piece.connection, n], piece.block
    power = flat(sent, block * WIDTH, link.spectrum)
    # Beams are costly, and a lightly loaded cell seldom sends where it matters.
    if beamed and not (power > 0) & piece.subbands:
        return spread(0.0), power
    gain = faded(w, link, fading_step(w, w.connections[piece.connection], block))
    if beamed:
        gain = gain * through_beams(w, link, 0, block)
    return gain, power


@inlined
def _signal_gain(w: World, piece: Row) -> Lanes:
    connection, link = w.connections[piece.connection], w.links[piece.connection, 0]
    return faded(w, link, fading_step(w, connection, piece.block)) * connection.beam_gain


@inlined
def _downlink_sinr(w: World, piece: Row, links: int, beamed: bool, sent: Row) -> Lanes:
    """Return a piece's SINR over this many links, while the cells send `sent` mW/MHz."""
    unwanted = spread(w.connections[piece.connection].floor_mw_per_mhz)
    n = 1
    while n < links:
        unwanted = _add_group(w, piece, n, beamed, sent, unwanted)
        n += LINK_GROUP
    power = flat(w.power, piece.block * WIDTH, w.links[piece.connection, 0].spectrum)
    return _signal_gain(w, piece) * power / unwanted


@inlined
def _uplink_sinr(w: World, piece: Row, heard: Row) -> Lanes:
    """Return a piece's SINR while the cells hear `heard` mW/MHz besides."""
    connection = w.connections[piece.connection]
    return _signal_gain(w, piece) * connection.ul_mw_per_mhz / heard[connection.cell, piece.block]


@inlined
def find_sinr(w: World, count: int, sent: Row, heard: Row) -> None:
    """Find the SINR of the first `count` pieces, given what the cells send and hear."""
    if _find_usual_sinr(w, count, sent):
        _find_other_sinr(w, count, sent, heard)


@inlined
def _is_usual(w: World, piece: Row) -> bool:
    """Say whether a piece is a downlink with no beams and one group of interferers."""
    return bool(piece.kind == 0 and 1 < w.connections[piece.connection].links <= 1 + LINK_GROUP)


@compiled
def _find_usual_sinr(w: World, count: int, sent: Row) -> bool:
    """These have a loop to themselves, which fits in the registers. Say if there are others."""
    keep_apart()
    others = False
    for n in range(count):
        if len(w.connections) > r.CACHED_ROWS:
            later = w.pieces[n + r.AHEAD].connection
            prefetch(w.connections, later)
            prefetch(w.links, (later, 0))
            prefetch(w.links, (later, w.rules.links - 1))
        if _is_usual(w, w.pieces[n]):
            w.piece_sinr[n] = _downlink_sinr(w, w.pieces[n], 1 + LINK_GROUP, False, sent)
        else:
            others = True
    return others


@compiled
def _find_other_sinr(w: World, count: int, sent: Row, heard: Row) -> None:
    keep_apart()
    for n in range(count):
        piece = w.pieces[n]
        if piece.kind & r.UPLINK:
            w.piece_sinr[n] = _uplink_sinr(w, piece, heard)
        elif not _is_usual(w, piece):
            links, beamed = w.connections[piece.connection].links, piece.kind == r.BEAMED
            w.piece_sinr[n] = _downlink_sinr(w, piece, links, beamed, sent)


@inlined
def renew_floor(w: World, index: int) -> None:
    """Add the far cells, at their recent mean load, to a connection's noise."""
    far = spread(0.0)
    for c in range(0, len(w.load), WIDTH):
        far = far + sixteen(w.far_gain, (index, c)) * sixteen(w.load, c)
    w.connections[index].floor_mw_per_mhz = w.rules.noise_mw_per_mhz + total(far)
