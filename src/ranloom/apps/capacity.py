"""What each UE could get from each cell that it reports, and what its flows ask for."""

import math

import numpy as np

from ranloom.apps.terms import prb_use
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.radio.numerology import UE_NOISE_DBM_PER_KHZ
from ranloom.twin.kernel.compiling import jitted

READS = (
    *("link.cell_index", "link.rsrp_dbm", "link.rank", "link.connected"),
    *("flow.offered_bytes", "flow.offered_packets", "flow.queued_bytes", "flow.cell_index"),
    *("flow.delivered_bytes", "flow.delivered_packets", "flow.prb_used"),
    *("cell.prb_available", "cell.prb_use_percent", "cell.asleep"),
)

# These four are fitted to the rates that flows get on the twin.
GAP_DB = 9.0  # to Shannon's rate: coding, fading and stale reports
WIDE_BEAMS = 3  # more beams than this seldom collide, so less than their mean power does harm
TOP_BITS = 7.4
DATA_SHARE = 0.76  # of a PRB's width, after prefixes, overhead and retransmissions

DEMAND_MEMORY_S = 2.0
DRAIN_S = 0.4  # a backlog counts as the rate that would clear it in this time
LEARNING_PACKETS = 25  # so many on a link move its estimate halfway to what they got
FORGETTING_S = 10.0

# `rate_mbps` is what a link would carry with its cell to itself. `surprise` is the logarithm of
# that over the rate that its SINR promises.
LINK = np.dtype(
    [("cell", "i8"), ("connected", "?")]
    + [(name, "f8") for name in ("rsrp_dbm", "snr_db", "sinr_db", "rate_mbps", "surprise")],
    align=True,
)
# `got_mbps` is what the flow's link carried while it had the PRBs, or NaN if that is not known.
FLOW = np.dtype(
    [("ue", "i8"), ("downlink", "?")]
    + [(name, "f8") for name in ("offered_mbps", "demand_mbps", "packets_per_s", "got_mbps")],
    align=True,
)
_CELL = np.dtype([("carrier", "i8"), ("floor_dbm", "f8"), ("leak", "f8"), ("prb_mhz", "f8")])


class Capacity:
    """Keeps the tables `links` [UE, link] and `flows`, and each cell's `use` of its PRBs.

    A rate follows from signal and interference, corrected by what the UE lately got from that cell.
    """

    def __init__(self, layout: Layout) -> None:
        scs_khz = np.array([cell.scs_khz or 15 for cell in layout.cells])
        beams = np.array([cell.beams for cell in layout.cells])
        self.carrier = np.unique([c.carrier or "" for c in layout.cells], return_inverse=True)[1]
        cells = self._cells = np.empty(len(beams), _CELL)
        cells["carrier"], cells["prb_mhz"] = self.carrier, scs_khz * 12 / 1000
        cells["floor_dbm"] = UE_NOISE_DBM_PER_KHZ + 10 * np.log10(scs_khz)
        cells["leak"] = np.minimum(WIDE_BEAMS / beams, 1) / beams
        self.flows = np.zeros(len(layout.flows), FLOW)
        self.flows["ue"] = [layout.ue_index[flow.ue] for flow in layout.flows]
        self.flows["downlink"] = [not flow.uplink for flow in layout.flows]
        self._surprise = np.zeros((len(layout.ues), len(cells)))
        self._seen_s = 0.0

    def update(self, report: Report, whole: Column) -> None:
        """Take the latest report. `whole` marks the flows that had one cell all through it."""
        link, flow, period_s = report.link, report.flow, report.period_s
        prbs, shape = report.cell["prb_available"], (len(self._surprise), -1)
        self.use = prb_use(report.cell)
        links = np.empty(len(link), LINK)
        links["cell"], links["connected"] = link["cell_index"], link["connected"]
        links["rsrp_dbm"] = np.fmax(link["rsrp_dbm"], -300.0)
        self.links = links.reshape(shape)
        _promise(self.links, link["rank"].reshape(shape), self._cells, self.use, prbs)

        self._surprise *= math.exp(-period_s / FORGETTING_S)
        served = flow["cell_index"], flow["delivered_bytes"], flow["delivered_packets"]
        prb_s = flow["prb_used"] * whole * period_s
        _learn(self.links, self.flows, self._surprise, served, prb_s, prbs)

        self._seen_s = min(self._seen_s + period_s, DEMAND_MEMORY_S)
        asked = flow["offered_bytes"], flow["offered_packets"], flow["queued_bytes"]
        _follow_demand(self.flows, asked, period_s, min(period_s / self._seen_s, 1.0))


@jitted
def _promise(links: Column, ranks: Column, cells: Column, use: Column, prbs: Column) -> None:
    """Set each link's SINR under the cells' present loads, and the rate that it promises."""
    snr, heard = np.empty(links.shape[1]), np.empty(len(cells))
    for u in range(len(links)):
        heard[:] = 1.0
        for n, link in enumerate(links[u]):
            cell = cells[link.cell]
            link.snr_db = link.rsrp_dbm - cell.floor_dbm
            snr[n] = math.exp(link.snr_db * (math.log(10) / 10))
            heard[cell.carrier] += snr[n] * use[link.cell] * cell.leak
        for n, link in enumerate(links[u]):
            cell, layers = cells[link.cell], ranks[u, n] if ranks[u, n] > 1 else 1.0
            sinr = snr[n] / max(heard[cell.carrier] - snr[n] * use[link.cell] * cell.leak, 1.0)
            link.sinr_db = math.log(sinr) * (10 / math.log(10))
            bits = math.log2(1 + sinr / layers * 10 ** (-GAP_DB / 10))
            # Fading rounds off the corner where the highest modulation is reached.
            bits /= math.sqrt(math.sqrt(1 + (bits / TOP_BITS) ** 4))
            link.rate_mbps = max(prbs[link.cell] * cell.prb_mhz * DATA_SHARE * layers * bits, 1e-3)


@jitted
def _learn(
    links: Column,
    flows: Column,
    surprise: Column,
    served: tuple[Column, Column, Column],
    prb_s: Column,
    prbs: Column,
) -> None:
    """Move `surprise` [UE, cell] towards what flows got, and correct the links' rates by it."""
    cells, delivered_bytes, packets = served
    # Small packets waste part of their PRBs, so only a UE's largest flow counts.
    most_bytes = np.zeros(len(links))
    for f, flow in enumerate(flows):
        most_bytes[flow.ue] = max(most_bytes[flow.ue], delivered_bytes[f] * flow.downlink)
    for f, flow in enumerate(flows):
        flow.got_mbps, c = np.nan, cells[f]
        if not (flow.downlink and c >= 0 and prb_s[f] > 0 and delivered_bytes[f] > 0):
            continue
        flow.got_mbps = delivered_bytes[f] * 8e-6 / prb_s[f] * prbs[c]
        for link in links[flow.ue]:
            if link.cell == c and delivered_bytes[f] == most_bytes[flow.ue]:
                error = math.log(flow.got_mbps / link.rate_mbps) - surprise[flow.ue, c]
                surprise[flow.ue, c] += error * packets[f] / (packets[f] + LEARNING_PACKETS)
    for u in range(len(links)):
        for link in links[u]:
            link.surprise = surprise[u, link.cell]
            if link.surprise:
                link.rate_mbps *= math.exp(link.surprise)


@jitted
def _follow_demand(
    flows: Column, asked: tuple[Column, Column, Column], period_s: float, weight: float
) -> None:
    offered_bytes, packets, queued_bytes = asked
    for f, flow in enumerate(flows):
        flow.offered_mbps += weight * (offered_bytes[f] * 8e-6 / period_s - flow.offered_mbps)
        flow.packets_per_s += weight * (packets[f] / period_s - flow.packets_per_s)
        flow.demand_mbps = (flow.offered_mbps + queued_bytes[f] * 8e-6 / DRAIN_S) * flow.downlink
