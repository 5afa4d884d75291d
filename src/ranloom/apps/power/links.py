"""Where each UE is likely to be served, and how fast. Arrays are [UE, link(, group)]."""

import numpy as np

from ranloom.apps.capacity import DATA_SHARE, TOP_BITS
from ranloom.apps.terms import prb_use
from ranloom.network.errors import InputError
from ranloom.network.layout import Layout
from ranloom.network.metrics import Column
from ranloom.network.report import Report
from ranloom.radio.numerology import UE_NOISE_DBM_PER_KHZ

READS = (
    *("link.cell_index", "link.rsrp_dbm", "link.connected", "link.rank"),
    *("cell.prb_available", "cell.prb_use_percent", "cell.asleep", "cell.tx_power_dbm"),
)

PER_DB = np.log(10) / 10
HYSTERESIS_DB = 1.5  # half of A3's, since a UE that moves soon crosses the rest
SOFTNESS_DB = 2.0  # a cell that is this much weaker is e times less likely to serve a UE
LEAST_SNR_DB = -5.0
LATER_CONNECTION_DB = 200.0  # data takes the first connection that works
MARGIN_DB = 12.0  # for coding, long fades and bursts of interference; tuned on the slowest UEs
CHOOSINESS = 4.0  # how strongly a busy cell's scheduler sorts UEs into their better groups


class Links:
    """A UE belongs to each cell that it reports with a `chance` that rises with the cell's signal.

    Handover is a step, but UEs move, and the chance makes all that follows smooth in the powers.
    """

    def __init__(self, layout: Layout, groups: int) -> None:
        cells = layout.cells
        for cell in cells:
            if cell.max_power_dbm is None:
                raise InputError(f"the network does not tell the highest power of cell '{cell.id}'")
        self._ues, self._cells = len(layout.ues), len(cells)
        self.most_dbm = np.array([cell.max_power_dbm for cell in cells])
        self.scs_khz = np.array([cell.scs_khz or 15 for cell in cells])
        self._noise_mw = 10 ** (UE_NOISE_DBM_PER_KHZ / 10) * self.scs_khz
        self._beams = np.array([cell.beams for cell in cells])
        self._carrier = np.unique([cell.carrier or "" for cell in cells], return_inverse=True)[1]
        allowed = [[cell.carrier in names for cell in cells] for names in layout.connections]
        self.turn = np.argmax([*allowed, [True] * len(cells)], axis=0)
        bias_db = np.array([cell.bias_db for cell in cells])
        self._favour_db = bias_db - LATER_CONNECTION_DB * self.turn
        self._scarcity = np.ones((len(cells), groups))

    def update(self, report: Report, shape: Column) -> None:
        """Take the latest report. `shape` [cell, group] holds the factors on each group's power."""
        self.level_db = report.cell["tx_power_dbm"] - self.most_dbm
        self.use = prb_use(report.cell)
        self._associate(report)
        self._find_rates(report, shape)

    def _associate(self, report: Report) -> None:
        link, rows = report.link, (self._ues, -1)
        # An empty row becomes a cell that is too weak to matter.
        cell = self.cell = np.maximum(link["cell_index"], 0).astype(np.intp).reshape(rows)
        rsrp_dbm = np.fmax(link["rsrp_dbm"], -300.0).reshape(rows)
        self.connected = link["connected"].reshape(rows)
        self.rsrp_mw, self.noise_mw = np.exp(PER_DB * rsrp_dbm), self._noise_mw[cell]
        weak = ~self.connected & (self.rsrp_mw < self.noise_mw * 10 ** (LEAST_SNR_DB / 10))
        score_db = rsrp_dbm + self._favour_db[cell] + HYSTERESIS_DB * self.connected
        score_db -= 1e3 * weak + 1e4 * report.cell["asleep"][cell]
        odds = np.exp(np.maximum((score_db - score_db.max(1, keepdims=True)) / SOFTNESS_DB, -50))
        self.chance = odds / odds.sum(axis=1, keepdims=True)
        carrier = self._carrier[cell]
        # [UE, link, link]: 1 where two links interfere.
        self.rivals = (carrier[:, :, None] == carrier[:, None]) - np.eye(cell.shape[1])

    def _find_rates(self, report: Report, shape: Column) -> None:
        cell = self.cell
        signal_mw = self.rsrp_mw[..., None] * shape[cell]
        # A cell's beams point elsewhere, so on average it interferes without their gain.
        self._leak_mw = signal_mw * (self.use / self._beams)[cell][..., None]
        self.unwanted_mw = self.rivals @ self._leak_mw + self.noise_mw[..., None]
        sinr = signal_mw / self.unwanted_mw
        bits = bits_at(sinr)
        liking = (bits / self._scarcity[cell]) ** (CHOOSINESS * self.use**2)[cell][..., None]
        self._share = liking / _over_groups(liking)
        mean_bits = _over_groups(self._share * bits)
        self._rise = self._share * _bits_per_db(sinr) / mean_bits
        width_hz = np.fmax(report.cell["prb_available"], 1e-3) * self.scs_khz * 12e3 * DATA_SHARE
        layers = np.fmax(report.link["rank"], 1.0).reshape(cell.shape)
        self.rate_bps = mean_bits[..., 0] * width_hz[cell] * layers

    def share_out(self, need: Column) -> None:
        """Make the groups that UEs with these needs crowd into less attractive next time."""
        taken = self._by_group((self.chance * need)[..., None] * self._share) + 1e-9
        scarcity = self._scarcity * taken ** (1 / CHOOSINESS)
        self._scarcity = np.clip(scarcity / scarcity.mean(axis=1, keepdims=True), 0.1, 10)

    def by_cell(self, values: Column) -> Column:
        """Return [cell]: the sum of a value over the UEs that each cell is expected to serve."""
        return np.bincount(self.cell.ravel(), (self.chance * values).ravel(), self._cells)

    def saved_by_reach(self, cost: Column) -> Column:
        """Return [cell]: what the UEs that one more dB draws to a cell would save of a cost."""
        return self.by_cell((self.chance * cost).sum(axis=1, keepdims=True) - cost) / SOFTNESS_DB

    def saved_by_sinr(self, cost: Column) -> tuple[Column, Column]:
        """Return [cell, group]: what one more dB saves a cell's UEs, and what it costs others'.

        The cost must be inversely proportional to the link's rate.
        """
        worth = (self.chance * cost)[..., None] * self._rise
        harm = self._leak_mw * (self.rivals @ (worth / self.unwanted_mw))
        return self._by_group(worth), self._by_group(harm)

    def _by_group(self, values: Column) -> Column:
        cell = self.cell.ravel()
        return np.array([np.bincount(cell, v.T.ravel(), self._cells) for v in values.T]).T


def _over_groups(values: Column) -> Column:
    # Several times faster than a sum over so short an axis.
    return np.asarray(values @ np.ones((values.shape[-1], 1)))


def _useful(sinr: Column) -> Column:
    return np.asarray(sinr / (10 ** (MARGIN_DB / 10) + sinr * 2**-TOP_BITS))


def bits_at(sinr: Column) -> Column:
    """Return the bits of a symbol at a mean SINR. Fading rounds off the step to the highest MCS."""
    return np.asarray(np.log2(1.001 + _useful(sinr)))


def _bits_per_db(sinr: Column) -> Column:
    useful = _useful(sinr)
    return np.asarray(useful * (1 - useful * 2**-TOP_BITS) / (1 + useful) * (PER_DB / np.log(2)))
