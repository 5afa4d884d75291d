"""Channel reports: measured once a period, and known to the cell only after a delay."""

from ranloom.twin.kernel.access import put_sixteen, totals
from ranloom.twin.kernel.compiling import compiled, inlined, keep_apart
from ranloom.twin.kernel.lanes import WIDTH, counted, exp2, highest, lane, log2, lowest_bit, spread
from ranloom.twin.kernel.records import BEAMED, NEVER, UPLINK
from ranloom.twin.kernel.sinr import fetch_fading, find_sinr
from ranloom.twin.kernel.world import World


@inlined
def turn(tick: int, period: int, count: int) -> tuple[int, int]:
    """Return the range of rows whose turn it is, so that each comes up once a period."""
    phase = tick % period
    return phase * count // period, (phase + 1) * count // period


@inlined
def report_channels(w: World) -> None:
    """Measure the channels whose turn it is, and hand over those measured a delay ago."""
    rules, tick = w.rules, w.clock.tick
    first, end = turn(tick, rules.csi_ticks, len(w.channels))
    delayed = turn(tick + rules.csi_ticks - rules.csi_delay_ticks, rules.csi_ticks, len(w.channels))
    # With a delay of a whole period, the old report must arrive before the new one replaces it.
    if rules.csi_delay_ticks:
        for index in range(delayed[0], delayed[1]):
            hand_over(w, index)
    if first < end:
        measure(w, first, end)
    if not rules.csi_delay_ticks:
        for index in range(first, end):
            hand_over(w, index)


@inlined
def _connection_of(w: World, index: int) -> int:
    return index - len(w.connections) if index >= len(w.connections) else index


@compiled
def measure(w: World, first: int, end: int) -> None:
    """Find channels' best ranks, and each subband's rate, under the recent mean interference."""
    keep_apart()
    count = _list_pieces(w, first, end)
    find_sinr(w, count, w.mean_sent, w.mean_heard)
    for n in range(count):
        piece = w.pieces[n]
        index, block, k = piece.owner, piece.block, piece.carrier
        rate = w.next_rate[index, block] = log2(1 + min(w.piece_sinr[n], w.carriers[k].most_sinr))
        w.sums[index - first] = w.sums[index - first] + rate * w.band_share[k, block]
        fetch_fading(w, piece.connection, block, w.rules.csi_ticks)
    for index in range(first, end, WIDTH):
        put_sixteen(w.wideband, index - first, totals(w.sums, index - first))
    for index in range(first, end):
        k, channel = w.connections[_connection_of(w, index)].carrier, w.channels[index]
        channel.next_rate, channel.next_rank, channel.next_gain = w.wideband[index - first], 1, 1
        if w.carriers[k].layers > 1 and index < len(w.connections):
            _choose_rank(w, index, k)


@inlined
def _list_pieces(w: World, first: int, end: int) -> int:
    """List every block of these channels that have a cell. Return how many there are."""
    count = 0
    for index in range(first, end):
        j = _connection_of(w, index)
        k = w.connections[j].carrier
        kind = UPLINK * (j != index) + BEAMED * w.carriers[k].beamed
        w.sums[index - first] = 0.0
        for block in range(w.carriers[k].blocks if w.connections[j].cell >= 0 else 0):
            piece = w.pieces[count]
            piece.owner, piece.connection, piece.block = index, j, block
            piece.kind, piece.carrier, piece.subbands = kind, k, (1 << WIDTH) - 1
            count += 1
    return count


@inlined
def _choose_rank(w: World, index: int, k: int) -> None:
    """Try each rank in a lane of its own, and restate the rates for one layer of the best."""
    carrier, channel = w.carriers[k], w.channels[index]
    ranks, gains = counted(1.0), w.layer_gain[carrier.layers]
    rates = log2(1 + (exp2(spread(channel.next_rate)) - 1) * gains)
    carried = ranks * min(rates, carrier.most_rate)
    best = lowest_bit(carried == highest(carried))
    channel.next_rank, channel.next_gain = best + 1, lane(gains, best)
    for block in range(carrier.blocks):
        sinr = (exp2(w.next_rate[index, block]) - 1) * lane(gains, best)
        w.next_rate[index, block] = log2(1 + min(max(sinr, 0.0), carrier.most_sinr))


@inlined
def hand_over(w: World, index: int) -> None:
    """Let the cell know a channel's last measurement. It grants nothing to a UE in outage."""
    connection, channel = w.connections[_connection_of(w, index)], w.channels[index]
    if connection.cell < 0:
        return
    for block in range(w.carriers[connection.carrier].blocks):
        w.rate[index, block] = w.next_rate[index, block]
    channel.rate, channel.rank, channel.gain = (
        channel.next_rate,
        channel.next_rank,
        channel.next_gain,
    )
    channel.usable_tick = connection.ready_tick if channel.rate >= w.rules.outage_rate else NEVER
