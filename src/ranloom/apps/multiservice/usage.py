"""What reports teach about each flow: the SINR that it can really use, and its bursts."""

import numpy as np

from ranloom.apps.multiservice.network import Network
from ranloom.network.metrics import Column
from ranloom.network.report import Report

READS = (
    *("flow.offered_bytes", "flow.offered_packets", "flow.mcs"),
    *("link.cell_index", "link.sinr_db"),
)
FIRST_MARGIN_DB = (4.0, 8.0)
LEAST_MARGIN_DB = 4.0
MARGIN_GAIN = 0.2
# At the top MCS the margin is only known to be under what was seen, so it is tried lower.
PROBE_DB = 1.0
KEPT = 0.995  # of the traffic's totals, each frame
NO_SINR_DB = -20.0


class Usage:
    """Running estimates, each [UE, service] unless it says otherwise."""

    def __init__(self, network: Network) -> None:
        self._network, shape = network, network.flows.shape
        self._margin_db = np.zeros(shape) + FIRST_MARGIN_DB
        self._busy = np.zeros(shape, dtype=bool)
        # Bytes, packets, frames with data, frames after one without, and bursts begun.
        self._totals, self._frames = np.zeros((5, *shape)), 0.0

    def add(self, report: Report, route: Column) -> None:
        """Take a frame's report, and the cell that each UE is to use next."""
        network = self._network
        on_route = network.of_links(report, "cell_index") == route[:, None]
        reported_db = np.where(on_route, network.of_links(report, "sinr_db"), NO_SINR_DB)
        reported_db = np.fmax.reduce(reported_db, axis=1, initial=NO_SINR_DB)[:, None]
        # Reports assume mean interference. The MCS in use shows how far link adaptation backs off.
        mcs = network.of_flows(report, "mcs", np.nan)
        seen_db = reported_db - network.needed_db(mcs)
        probed_db = np.minimum(seen_db, np.maximum(self._margin_db - PROBE_DB, LEAST_MARGIN_DB))
        seen_db = np.where(mcs > network.top_mcs - 1, probed_db, seen_db)
        self._margin_db += np.where(np.isnan(mcs), 0, MARGIN_GAIN * (seen_db - self._margin_db))
        self.sinr_db = reported_db - self._margin_db

        offered = network.of_flows(report, "offered_bytes")
        busy, was_idle = offered > 0, ~self._busy & (network.flows >= 0)
        packets = network.of_flows(report, "offered_packets")
        self._totals = KEPT * self._totals + (offered, packets, busy, was_idle, busy & was_idle)
        self._busy, self._frames = busy, KEPT * self._frames + 1
        size, packets, frames, idle, begun = self._totals.sum(axis=1) + 1e-9
        self.packet_bytes = size / packets  # [service]
        self.start_chance = begun / idle  # [service], in a frame
        self.frame_bytes = size / self._frames  # [service], the network's mean
        # What a frame with data holds. A flow that has had none is taken to be like the others.
        self.burst_bytes = (self._totals[0] + size / frames) / (self._totals[2] + 1)
