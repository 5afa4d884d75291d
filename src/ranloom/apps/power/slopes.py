"""What one more dB of transmit power is worth: the model behind the apps `power` and `beams`."""

import numpy as np

from ranloom.apps.power import links
from ranloom.apps.power.links import PER_DB, Links
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report

READS = (*links.READS, "flow.offered_bytes", "flow.offered_packets")

WAIT_SLOTS = 1.5
TOP_LOAD = 0.85  # past this, queues are taken to grow in a straight line
SLOWEST = 4.0  # no flow counts for more than so many typical ones, or one in outage would rule
DEMAND_MEMORY_S = 2.0
FIRST_PACKET_BITS = 12e3  # of a flow that has sent nothing yet
ENDLESS_BITS = 1e9  # the packet of a full buffer
LEAST_STAKE = 0.05  # slopes that add up to less than this are not worth a move
TREND_MEMORY_S = 0.55


class Slopes:
    """The slopes of a cost: each downlink flow's time for a packet, over the typical in its slice.

        time = 1.5 slots + size / rate × full buffers in the cell / (1 − the cell's load)

    A slice's slowest UEs thus count the most, whatever the size of its packets. Power drawn costs
    `energy_weight` for each flow, per idle power of the network. A positive slope asks for more dB:

    `reach_wait`, `reach_load` [cell]: UEs change cell, and so their slots, or their rates and loads
    `signal`, `harm` [cell, group]: the rates of the cell's own UEs, and of other cells' UEs
    `energy` [cell, group]: the amplifier

    `urge` [cell] is their sum over their `stake`, the sum of their sizes, so it lies within ±1.
    `trend` is its recent mean.
    """

    def __init__(self, layout: Layout, groups: int, energy_weight: float) -> None:
        cells, flows = layout.cells, layout.flows
        self.links = Links(layout, groups)
        self._wait_s = WAIT_SLOTS * 0.015 / self.links.scs_khz
        self._ues = len(layout.ues)
        self.flow_ue = np.array([layout.ue_index[flow.ue] for flow in flows], dtype=np.intp)
        self._slice = np.array([layout.slice_index[flow.slice] for flow in flows], dtype=np.intp)
        self.downlink = np.array([not flow.uplink for flow in flows], dtype=bool)
        idle_w = sum(cell.idle_w or 0 for cell in cells) or 1
        self.cost_per_w = energy_weight * self.downlink.sum() / idle_w
        self._load_w = np.array([(cell.full_load_w or 0) - (cell.idle_w or 0) for cell in cells])
        self._recent = np.zeros((3, len(flows)))  # bits, packets and seconds
        self._size_bits = np.full(len(flows), FIRST_PACKET_BITS)
        self._urges = np.zeros((2, len(cells)))  # a fading sum, and its weight

    def update(self, report: Report, shape: Column) -> None:
        """Take the latest report. `shape` [cell, group] holds the factors on each group's power."""
        self.links.update(report, shape)
        self._find_slopes(report, shape)
        reach = np.abs(self.reach_wait) + np.abs(self.reach_load)
        self.stake = reach + (self.signal + self.harm + self.energy).sum(axis=1) + LEAST_STAKE
        self.by_group = self.signal - self.harm - self.energy
        self.urge = (self.reach_wait + self.reach_load + self.by_group.sum(axis=1)) / self.stake
        self._urges *= np.exp(-report.period_s / TREND_MEMORY_S)
        self._urges[0] += self.urge
        self._urges[1] += 1
        self.trend = self._urges[0] / self._urges[1]

    def _find_slopes(self, report: Report, shape: Column) -> None:
        links = self.links
        demand_bps, endless = self._read_traffic(report)
        cell, absent = links.cell, 1 - links.chance
        need = np.minimum(demand_bps / links.rate_bps, 1.0) * links.connected.any(1, keepdims=True)
        # A UE that came to a cell would bring its own load with it.
        load = links.by_cell(need)[cell] + absent * need
        sharers = np.maximum(links.by_cell(endless)[cell] + absent * endless, 1.0)
        queueing = 1 / (1 - np.minimum(load, TOP_LOAD))
        crowding = queueing + queueing**2 * np.maximum(load - TOP_LOAD, 0)
        bit_s = sharers * crowding / links.rate_bps
        weight, weighted_bits = self._weights(bit_s, report.flow.active & self.downlink)
        sending = weighted_bits * bit_s

        # What a UE's load, or its full buffer, costs the others in its cell and at the mains.
        at_full_load = self.cost_per_w * self._load_w * np.exp(PER_DB * links.level_db)
        per_load = links.by_cell(sending / crowding * queueing**2) + at_full_load
        per_sharer = links.by_cell(sending / sharers)
        self.slowness = sending + need * per_load[cell]

        self.reach_wait = links.saved_by_reach(weight * self._wait_s[cell])
        self.reach_load = links.saved_by_reach(self.slowness + endless * per_sharer[cell])
        self.signal, self.harm = links.saved_by_sinr(self.slowness)
        self.energy = (PER_DB * at_full_load * links.use / shape.shape[1])[:, None] * shape
        self.need = need + endless / sharers
        links.share_out(self.need)

    def _read_traffic(self, report: Report) -> tuple[Column, Column]:
        """Return each UE's recent demand in packets, and its number of full buffers."""
        flow = report.flow
        self._recent *= np.exp(-report.period_s / DEMAND_MEMORY_S)
        # A full buffer sends bytes, but no packets.
        sized = flow["offered_packets"] > 0
        self._recent[0] += 8 * flow["offered_bytes"] * sized
        self._recent[1] += flow["offered_packets"]
        self._recent[2] += report.period_s
        bits, packets, seconds = self._recent
        np.divide(bits, packets, out=self._size_bits, where=sized)
        self._size_bits[~sized & (flow["offered_bytes"] > 0)] = ENDLESS_BITS
        there = flow.active & self.downlink
        endless = self._size_bits == ENDLESS_BITS
        return self._by_ue(bits / seconds * there), self._by_ue(endless * there)

    def _weights(self, bit_s: Column, there: Column) -> tuple[Column, Column]:
        """Return each UE's cost for a second of waiting, and for a second that a bit takes."""
        chance, ue = self.links.chance, self.flow_ue
        wait_s = (chance * self._wait_s[self.links.cell]).sum(axis=1)[ue]
        time_s = wait_s + (chance * bit_s).sum(axis=1)[ue] * self._size_bits
        flows = np.maximum(np.bincount(self._slice, there), 1)
        typical_s = np.exp(np.bincount(self._slice, np.log(time_s) * there) / flows)[self._slice]
        weight = there / np.maximum(typical_s, time_s / SLOWEST)
        return self._by_ue(weight), self._by_ue(weight * self._size_bits)

    def _by_ue(self, values: Column) -> Column:
        return np.bincount(self.flow_ue, values, self._ues)[:, None]
