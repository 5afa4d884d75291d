"""What each UE could get from each cell that it reports: the model behind steering and sleep."""

import numpy as np

from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report

READS = (
    *("link.cell_index", "link.rsrp_dbm", "link.sinr_db", "link.rank", "link.connected"),
    *("flow.offered_mbps", "flow.queued_bytes", "cell.prb_available", "cell.prb_use_percent"),
    "cell.asleep",
)

NOISE_DBM_PER_KHZ = -144.0 + 9.0
FADING_LOSS_DB = 2.5  # what a link's measured SINR lacks of its mean
CODING_GAP_DB = 2.5
TOP_BITS = 7.4
DATA_SHARE = 0.72  # of a PRB's width, after prefixes, overhead and retransmissions
LEAST_SINR_DB = -3.0
MEMORY_S = 1.0
DRAIN_S = 1.0  # a backlog counts as the rate that would clear it in this time


class Capacity:
    """Keeps recent demand, and each link's rate if it had its cell alone. Arrays are [UE, link]."""

    def __init__(self, layout: Layout) -> None:
        cells = layout.cells
        self._scs_khz = np.array([cell.scs_khz or 15 for cell in cells])
        self._beams = np.array([cell.beams for cell in cells])
        self._carrier = np.unique([cell.carrier or "" for cell in cells], return_inverse=True)[1]
        self._ues = len(layout.ues)
        self._downlink = np.array([not flow.uplink for flow in layout.flows])
        self._offered_mbps: Column | None = None
        self.flow_ue = np.array([layout.ue_index[flow.ue] for flow in layout.flows])
        # [connection, cell]: whether that connection of a UE may use the cell.
        self.allowed = np.array(
            [[cell.carrier in names for cell in cells] for names in layout.connections]
        )

    def update(self, report: Report) -> None:
        """Take the latest report."""

        def by_link(metric: str) -> Column:
            return report.link[metric].reshape(self._ues, -1)

        self.cell, self.connected = by_link("cell_index"), by_link("connected")
        self.rsrp_dbm = np.nan_to_num(by_link("rsrp_dbm"), nan=-300.0)
        use = np.nan_to_num(report.cell["prb_use_percent"]) / 100
        signal_mw = 10 ** (self.rsrp_dbm / 10)
        # A cell's beams point elsewhere, so on average it interferes without their gain.
        leak_mw = signal_mw * (use / self._beams)[self.cell]
        carrier = self._carrier[self.cell]
        others_mw = ((carrier[:, :, None] == carrier[:, None]) * leak_mw[:, None]).sum(
            axis=2
        ) - leak_mw
        noise_mw = 10 ** (NOISE_DBM_PER_KHZ / 10) * self._scs_khz[self.cell]
        guess_db = 10 * np.log10(signal_mw / (noise_mw + np.maximum(others_mw, 0))) - FADING_LOSS_DB
        # One report is a snapshot of the fading, so it only corrects the guess by half.
        sinr_db = np.where(self.connected, (guess_db + by_link("sinr_db")) / 2, guess_db)
        bits = np.minimum(np.log2(1 + 10 ** ((sinr_db - CODING_GAP_DB) / 10)), TOP_BITS)
        width_mhz = report.cell["prb_available"] * self._scs_khz * 12 / 1000 * DATA_SHARE
        rate_mbps = width_mhz[self.cell] * bits * np.nan_to_num(by_link("rank"), nan=1.0)
        self.usable = (self.cell >= 0) & (sinr_db > LEAST_SINR_DB)
        self.rate_mbps = np.maximum(np.nan_to_num(rate_mbps), 1e-3)

        offered_mbps = report.flow["offered_mbps"]
        before_mbps = offered_mbps if self._offered_mbps is None else self._offered_mbps
        weight = min(report.period_s / MEMORY_S, 1.0)
        self._offered_mbps = before_mbps + (offered_mbps - before_mbps) * weight
        backlog_mbps = report.flow["queued_bytes"] * 8e-6 / DRAIN_S
        self.demand_mbps = (self._offered_mbps + backlog_mbps) * self._downlink
