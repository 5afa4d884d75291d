"""The PRBs that each UE would need on each unit, and those that its beam would cost other UEs."""

import numpy as np

from ranloom.apps.association import links
from ranloom.apps.capacity import DATA_SHARE, TOP_BITS
from ranloom.network.errors import InputError
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report

READS = (
    *links.READS,
    *("link.beam_rsrp_dbm", "link.beam", "ue.prb_used", "ue.offered_mbps", "ue.queued_bytes"),
    "cell.prb_available",
)
MOST_UES = 500  # the work grows with the square of their number

GAP = 4.0  # to Shannon's rate, as a factor on the SINR
PRB_BITS = 12 * DATA_SHARE  # symbols of a PRB for each hertz of spacing, after all overheads
MEMORY_S = 0.5
DRAIN_S = 0.2  # a backlog counts as the rate that would clear it in this time
TRUST = 0.3  # in the PRBs that a UE has just used, against those expected
URGENT_MS = 4.0  # a UE's PRBs cost this much more, over its deadline: it has no time to retransmit
HARM = 0.7  # units start their grants at different ends of the band, so not all of them collide
FULL = 0.8  # the load at which the price stops rising, or UEs would flee to very weak links


def _bits(sinr: Column) -> Column:
    """Return bits a symbol. Fading rounds off the corner at the highest modulation."""
    bits = np.log2(1.01 + sinr / GAP)
    return np.asarray(bits / np.sqrt(np.sqrt(1 + np.square(np.square(bits / TOP_BITS)))))


def _price(load: Column) -> Column:
    """Return what a PRB costs in a unit, which rises as queues begin to form."""
    return np.asarray(1 + 3 * np.minimum(load, FULL) ** 2)


class Coupling(links.Links):
    """Arrays are [UE, link]. `need` and `others` are shares of a unit's PRBs.

    `cost` is the price of a UE's own PRBs, and `harm` that of those which its interference adds.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        if len(self.ues) > MOST_UES:
            raise InputError(f"it serves {MOST_UES} UEs at most, not {len(self.ues)}")
        # A missing link's index, -1, lands on a spare last unit.
        self._units = np.arange(-1, len(layout.cells))
        self._prb_mbps = PRB_BITS * (layout.cells[0].scs_khz or 15) / 1000
        self._offered_mbps = np.zeros(len(self.ues))

    def update(self, report: Report) -> None:
        super().update(report)
        cell, own, ue = self.cell, self.cell[:, 0], self.ues[:, None]
        prbs = np.fmax(report.cell["prb_available"], 1)
        demand = self._demand_mbps(report)[:, None] / (prbs[cell] * self._prb_mbps)
        self.used = used = report.ue["prb_used"] / prbs[own]
        leak, snr = self._leak(report), 10 ** (self.snr_db / 10)
        # Interference is over the noise, and a unit's UEs do not hear each other.
        by_unit = (leak[:, :, 0] * used) @ (own[:, None] == self._units)
        unwanted = 1 + by_unit.sum(axis=1, keepdims=True) - by_unit[ue, cell + 1]
        self.sinr = snr / unwanted
        expected = np.minimum(demand / _bits(self.sinr), 2) + 1e-9
        self.surprise = np.maximum(used / expected[:, 0], 0.3)
        self.need = need = expected.copy()
        need[:, 0] *= self.surprise**TRUST
        load = np.bincount(own + 1, need[:, 0], len(self._units))
        self.others = load[cell + 1] - need[:, :1] * (cell == own[:, None])
        urgency = URGENT_MS / self.deadline_ms
        self.cost = need * (_price(self.others + need / 2) + urgency[:, None])

        leak *= own[:, None, None] != cell
        without = (unwanted[:, :1] - leak[:, :, 0] * used)[..., None]
        sent = np.minimum(need * self.surprise.clip(0.7, 1.5)[:, None], 1)
        signal = snr[:, :1, None]
        slower = 1 / _bits(signal / (without + leak * sent)) - 1 / _bits(signal / without)
        worth = HARM * (_price(load[own + 1]) + urgency) * demand[:, 0] * self.usable[:, 0]
        self.harm = np.tensordot(worth, slower, 1)

    def best_other(self) -> tuple[Column, Column]:
        """Return each UE's cheapest other link, and the logarithm of what a move would save."""
        total = np.where(self.usable, self.cost + self.harm + 1e-9, 1e9)
        # The own link is the other of a UE that reports no neighbours.
        total, own = np.where(self.cell == self.cell[:, :1], 1e9, total), total[:, 0]
        link = total.argmin(axis=1)
        return link, np.log(own / total[self.ues, link])

    def _demand_mbps(self, report: Report) -> Column:
        weight = min(report.period_s / min(report.time_s, MEMORY_S), 1)
        self._offered_mbps += (report.ue["offered_mbps"] - self._offered_mbps) * weight
        return np.asarray(self._offered_mbps + report.ue["queued_bytes"] * 8e-6 / DRAIN_S)

    def _leak(self, report: Report) -> Column:
        """Return [victim, UE, link]: what a victim would hear of that link's beam, over noise."""
        snr_db = self.of(report, "beam_rsrp_dbm") - self.noise_dbm
        heard = np.zeros((len(self.ues), len(self._units), snr_db.shape[2]))
        heard[self.ues[:, None], self.cell] = np.fmax(10 ** (snr_db / 10), 0)
        leak = heard[:, self.cell, self.of(report, "beam")]
        leak[self.ues, self.ues] = 0
        return leak
