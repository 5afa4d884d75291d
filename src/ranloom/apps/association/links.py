"""Each UE's links to its strongest radio units, and the handovers between them."""

import numpy as np

from ranloom.network.control import Control
from ranloom.network.errors import InputError
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.radio.numerology import UE_NOISE_DBM_PER_KHZ

READS = ("link.cell_index", "link.rsrp_dbm", "ue.offered_packets", "cell.asleep")
PERIOD_S = 0.04  # at 30 km/h and 26 GHz, a line of sight is lost within a few of these

LINKS = 4
RENEW_S = 1.0  # well within the time for which the network keeps to a commanded handover
IDLE_S = 1.0  # a UE with no packets for this long is left to the network


class Links:
    """Arrays are [UE, link]. A UE's own unit is its link 0."""

    def __init__(self, layout: Layout) -> None:
        if len(layout.cells) < 2:
            raise InputError("the network has only one cell")
        if len(layout.connections) > 1 or len({cell.carrier for cell in layout.cells}) > 1:
            raise InputError("it needs one carrier and one connection for each UE: use steering")
        if all(flow.uplink for flow in layout.flows):
            raise InputError("the network has no downlink traffic")
        self._layout, count = layout, len(layout.ues)
        self.noise_dbm = UE_NOISE_DBM_PER_KHZ + 10 * np.log10(layout.cells[0].scs_khz or 15)
        self.ues = np.arange(count)
        # A UE with several slices counts for its most urgent.
        self.slice, self.deadline_ms = np.zeros(count, dtype=int), np.full(count, np.inf)
        for flow in layout.flows:
            u, s = layout.ue_index[flow.ue], layout.slice_index[flow.slice]
            if not flow.uplink and (layout.slices[s].deadline_ms or np.inf) <= self.deadline_ms[u]:
                self.slice[u], self.deadline_ms[u] = s, layout.slices[s].deadline_ms or np.inf
        self._asked, self._asked_s = np.full(count, -1), np.zeros(count)
        self._busy_s = np.full(count, -np.inf)

    def of(self, report: Report, metric: str) -> Column:
        """Return a metric of the report's link table."""
        column = report.link[metric]
        return column.reshape(len(self.ues), -1, *column.shape[1:])[:, :LINKS]

    def update(self, report: Report) -> None:
        """Take the latest report."""
        self._time_s = report.time_s
        self.cell = self.of(report, "cell_index")
        self.snr_db = np.fmax(self.of(report, "rsrp_dbm") - self.noise_dbm, -30.0)
        self.usable = (self.snr_db > 0) & ~report.cell["asleep"][self.cell]
        self._busy_s[report.ue["offered_packets"] > 0] = report.time_s
        self.steered = (self._busy_s > report.time_s - IDLE_S) & self.usable[:, 0]

    def move(self, link: Column, gain: Column, hold: Column | bool = True) -> Control:
        """Move each UE to its `link`, and keep it there if `hold`, or else leave it to the network.

        A unit takes one UE in a period, that of the highest `gain`: all see the same free room, and
        would otherwise swamp it together.
        """
        own, target = self.cell[:, 0], self.cell[self.ues, link]
        movers = np.flatnonzero((link > 0) & self.steered & self.usable[self.ues, link])
        movers = movers[np.argsort(-gain[movers], kind="stable")]
        movers = movers[np.unique(target[movers], return_index=True)[1]]
        wanted = np.where(self.steered & hold, own, -1)
        wanted[movers] = target[movers]
        stale = (wanted >= 0) & (self._asked_s <= self._time_s - RENEW_S)
        due = np.flatnonzero((wanted != self._asked) | stale)
        self._asked, self._asked_s[due] = wanted, self._time_s
        ues, cells = self._layout.ues, self._layout.cells
        handover = {ues[u]: cells[wanted[u]].id if wanted[u] >= 0 else None for u in due}
        return Control(handover=handover, reason="the best unit for its load and interference")
