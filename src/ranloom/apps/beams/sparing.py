"""Finds the beams that serve a UE almost as well as its best, and miss other cells' UEs."""

import numpy as np

from ranloom.apps.power.links import PER_DB, bits_at
from ranloom.apps.power.slopes import Slopes
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report

READS = ("link.beam", "link.beam_rsrp_dbm")

CANDIDATES = 3
MOST_LOSS_DB = 12.0
# A beam that is set stays put, so a UE that crosses beams faster than this keeps the tracked best.
STILL_S = 0.5
BURST_COST = 0.5  # a burst of interference also spoils blocks, which a UE then waits for again
LEAST_SAVING = 0.002


class Sparing:
    """Weighs each UE's loss in a weaker beam against the rate that its victims would get back.

    `saving` [cell] is what the cell's other beams would take off the cost of `Slopes`.
    """

    def __init__(self, layout: Layout) -> None:
        self._ues, self._cells = layout.ues, [cell.id for cell in layout.cells]
        self._beamed = np.array([cell.beams > 1 for cell in layout.cells])
        self._rows = np.arange(len(layout.ues))
        self._best = np.full(len(layout.ues), -1)
        self._still_s = np.zeros(len(layout.ues))
        self._set_in = np.full(len(layout.ues), -1)  # the cell in which a UE's beam is ours

    def update(self, report: Report, slopes: Slopes) -> None:
        """Take the latest report, which `slopes` has taken already."""
        links, rows = slopes.links, self._rows
        own = rows, links.connected.argmax(axis=1)
        self._cell = np.where(links.connected[own], links.cell[own], -1)
        self._in_use = report.link["beam"].reshape(links.cell.shape)[own]
        beam_dbm = report.link["beam_rsrp_dbm"].reshape(*links.cell.shape, -1)
        beams, loss_db = _strongest(beam_dbm[own])
        same = beams[:, 0] == self._best
        self._best, self._still_s = beams[:, 0], (self._still_s + report.period_s) * same

        sinr = links.rsrp_mw[own] / links.unwanted_mw[own].mean(axis=1)
        bits = bits_at(sinr[:, None] * np.exp(-PER_DB * loss_db))
        harm = self._harm(slopes, own, beam_dbm)[self._cell[:, None], beams]
        cost = slopes.slowness[own][:, None] * bits[:, :1] / bits + slopes.need[own][:, None] * harm
        cost[loss_db > MOST_LOSS_DB] = np.inf
        self._beam, saved = beams[rows, cost.argmin(axis=1)], cost[:, 0] - cost.min(axis=1)
        self._worth = (saved > LEAST_SAVING) & (self._still_s >= STILL_S) & (self._cell >= 0)
        self.saving = np.bincount(self._cell[self._worth], saved[self._worth], len(self._cells))

    def _harm(self, slopes: Slopes, own: tuple[Column, Column], beam_dbm: Column) -> Column:
        """Return [cell, beam]: what a beam that was always on would cost other cells' UEs."""
        links = slopes.links
        heard = (links.rivals[own] > 0) & (links.rsrp_mw > links.noise_mw)
        ue, link = np.nonzero(heard & self._beamed[links.cell] & (self._cell >= 0)[:, None])
        noise_mw = links.noise_mw[own][ue, None].astype(np.float32)
        snr = links.rsrp_mw[own][ue, None].astype(np.float32) / noise_mw
        leak_mw = np.exp(PER_DB * np.fmax(beam_dbm[ue, link], -300.0), dtype=np.float32)
        lost = 1 - bits_at(snr / (1 + leak_mw / noise_mw)) / bits_at(snr)
        at_stake = slopes.slowness[own][ue] + BURST_COST
        of_cell = links.cell[ue, link] == np.arange(len(self._cells))[:, None]
        return np.asarray((of_cell * at_stake) @ lost)

    def settings(self, sparing: Column) -> dict[tuple[str, str], int | None]:
        """Return the beams to change, if those cells spare their victims and the rest do not."""
        cell = self._cell
        wanted, ours = self._worth & sparing[cell], (self._set_in == cell) & (cell >= 0)
        changed = np.where(wanted, ~ours | (self._beam != self._in_use), ours)
        self._set_in = np.where(wanted, cell, -1)
        return {
            (self._ues[u], self._cells[cell[u]]): int(self._beam[u]) if wanted[u] else None
            for u in np.flatnonzero(changed).tolist()
        }


def _strongest(beam_dbm: Column) -> tuple[Column, Column]:
    """Return [UE, candidate]: the strongest beams, best first, and how many dB under it each is."""
    left, rows = np.fmax(beam_dbm, -300.0), np.arange(len(beam_dbm))
    beams, found_dbm = [], []
    for _ in range(CANDIDATES):
        beams.append(left.argmax(axis=1))
        found_dbm.append(left[rows, beams[-1]])
        left[rows, beams[-1]] = -300.0
    return np.array(beams).T, (found_dbm[0] - np.array(found_dbm)).T
