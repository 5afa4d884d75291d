"""Channel reports: measured once a period, and known to the cell only after a delay."""

from ranloom.twin.kernel.compiling import inlined
from ranloom.twin.kernel.lanes import counted, exp2, highest, lane, log2, lowest_bit, spread, total
from ranloom.twin.kernel.records import LAYER_STRIDE, NEVER
from ranloom.twin.kernel.sinr import downlink_sinr, uplink_sinr
from ranloom.twin.kernel.world import World, gather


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
    for index in range(first, end):
        measure(w, index)
        if not rules.csi_delay_ticks:
            hand_over(w, index)


@inlined
def _connection_of(w: World, index: int) -> int:
    return index - len(w.connections) if index >= len(w.connections) else index


@inlined
def measure(w: World, index: int) -> None:
    """Find the best rank, and each subband's rate at it, under the recent mean interference."""
    j = _connection_of(w, index)
    if w.connections[j].cell < 0:
        return
    k = w.cells[w.connections[j].cell].carrier
    carrier, channel = w.carriers[k], w.channels[index]
    antennas = carrier.layers if j == index else 1
    mean = spread(0.0)
    for block in range(carrier.blocks):
        if j == index:
            sinr = downlink_sinr(w, j, block, carrier.beamed, w.mean_sent)
        else:
            sinr = uplink_sinr(w, j, block, w.mean_heard)
        rate = w.next_rate[index, block] = log2(1 + min(sinr, carrier.most_sinr))
        mean = mean + rate * w.band_share[k, block]
    channel.next_rate, channel.next_rank = total(mean), 1
    if antennas > 1:
        _choose_rank(w, index, k)


@inlined
def _choose_rank(w: World, index: int, k: int) -> None:
    """Try each rank in a lane of its own, and restate the rates for one layer of the best."""
    carrier, channel = w.carriers[k], w.channels[index]
    ranks = min(counted(1.0), carrier.layers)
    gains = gather(w.layer_gain, carrier.layers * LAYER_STRIDE, ranks)
    rates = log2(1 + (exp2(spread(channel.next_rate)) - 1) * gains)
    carried = ranks * min(rates, carrier.most_rate)
    best = lowest_bit(carried == highest(carried))
    channel.next_rank = best + 1
    for block in range(carrier.blocks):
        sinr = (exp2(w.next_rate[index, block]) - 1) * lane(gains, best)
        w.next_rate[index, block] = log2(1 + min(max(sinr, 0.0), carrier.most_sinr))


@inlined
def hand_over(w: World, index: int) -> None:
    """Let the cell know a channel's last measurement. It grants nothing to a UE in outage."""
    connection, channel = w.connections[_connection_of(w, index)], w.channels[index]
    if connection.cell < 0:
        return
    for block in range(w.carriers[w.cells[connection.cell].carrier].blocks):
        w.rate[index, block] = w.next_rate[index, block]
    channel.rate, channel.rank = channel.next_rate, channel.next_rank
    channel.usable_tick = connection.ready_tick if channel.rate >= w.rules.outage_rate else NEVER
