"""Completes the sheet at the end of a report's period."""

from ranloom.twin.kernel import records as r
from ranloom.twin.kernel.attachment import rsrp_mw
from ranloom.twin.kernel.compiling import compiled, inlined
from ranloom.twin.kernel.counting import now_s, post_counts, slice_row, time_age, time_busy
from ranloom.twin.kernel.lanes import spread, total
from ranloom.twin.kernel.queues import judge
from ranloom.twin.kernel.records import Row
from ranloom.twin.kernel.world import World


@compiled
def close_period(w: World) -> None:
    """Post every counter, and read off every gauge."""
    for c in range(len(w.cells)):
        _read_cell(w, c)
    for u in range(len(w.ues)):
        _read_ue(w, u)
    # Backhaul flows go first: the packets that they hold count for the flows they came from.
    for f in range(len(w.flows) - 1, -1, -1):
        _read_flow(w, f)


@inlined
def _read_cell(w: World, c: int) -> None:
    cell, sheet, heard = w.cells[c], w.cell_sheet[c], spread(0.0)
    for block in range(w.carriers[cell.carrier].blocks):
        heard = heard + w.mean_heard[c, block] * w.band_share[cell.carrier, block]
    sheet.asleep, sheet.mw_per_mhz = cell.ready_tick > w.clock.tick, cell.mw_per_mhz
    sheet.ul_heard_mw_per_mhz = total(heard)


@inlined
def _read_ue(w: World, u: int) -> None:
    ue, sheet, count = w.ues[u], w.ue_sheet[u], w.rules.connections
    time_busy(ue, sheet, now_s(w))
    sheet.x_m, sheet.y_m, sheet.active = ue.x_m, ue.y_m, ue.present
    for n in range(count - 1, -1, -1):
        index, link = u * count + n, w.link_sheet[u, n]
        connection = w.connections[index]
        _read_link(w, u, connection.cell, link)
        if connection.cell >= 0:
            sheet.first_link = n
            link.beam, link.rate = connection.beam, w.channels[index].rate
            link.rank = w.channels[index].rank
            link.ul_rate = w.channels[index + len(w.channels) - len(w.connections)].rate
            w.cell_sheet[connection.cell].ues += ue.relay < 0
    for n in range(w.rules.neighbours):
        _read_link(w, u, w.neighbours[u, n] if ue.present else -1, w.link_sheet[u, count + n])


@inlined
def _read_link(w: World, u: int, c: int, link: Row) -> None:
    link.cell_index = c
    if c >= 0:
        path = w.paths[u, c]
        link.rsrp_mw, link.direction, link.beam = (
            rsrp_mw(w.cells[c], path),
            path.direction,
            path.beam,
        )


@inlined
def _read_flow(w: World, f: int) -> None:
    flow, sheet, time_s = w.flows[f], w.flow_sheet[f], now_s(w)
    time_busy(flow, sheet, time_s)
    time_age(flow, sheet, time_s)
    sheet.age_ms, sheet.saturated = 1000 * (time_s - flow.fresh_s), flow.saturated
    most = -1.0
    for index in range(f * w.rules.connections, (f + 1) * w.rules.connections):
        leg = w.legs[index]
        if leg.share > most:
            most, sheet.cell_index = leg.share, w.connections[leg.connection].cell
        if not flow.saturated:
            judge(w, index)
            for kind in range(3):
                if w.lists[index, kind].head >= 0:
                    _read_wait(w, w.packets[w.lists[index, kind].head])
        w.counts[index, r.QUEUED_BYTES] = leg.queued_bytes
        post_counts(w, index)


@inlined
def _read_wait(w: World, packet: Row) -> None:
    home = w.legs[packet.home]
    waited_ns, f, row = int(1e9 * (now_s(w) - packet.born_s) + 0.5), home.flow, slice_row(w, home)
    w.flow_counts[f, r.HEAD_DELAY_NS] = max(w.flow_counts[f, r.HEAD_DELAY_NS], waited_ns)
    if row >= 0:
        w.slice_counts[row, r.HEAD_DELAY_NS] = max(w.slice_counts[row, r.HEAD_DELAY_NS], waited_ns)
